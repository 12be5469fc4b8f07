"""Saved rankings, and a player's ranks."""

from typing import Any

from django.http import HttpResponseRedirect
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from elobook.api import players
from elobook.api.queries import FORMAT, OneRate, Query, Whole, page_size_field
from elobook.api.schema.describe import documented, page_of
from elobook.api.views import Reader, sliced
from elobook.queries.lists.rankings import Rank, SavedRanking, find_ranking, ranks_of, saved_rankings
from elobook.queries.moment import Moment
from players.models import Player

_SLUG = OpenApiParameter("slug", str, OpenApiParameter.PATH, description="The ranking's `slug`.")


class RankingQuery(Query):
    page_size = page_size_field(100)
    format = FORMAT


@documented("rankings", "The rankings that officers have saved", page_of(SavedRanking))
class Rankings(Reader):
    query = Whole

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return sliced(request, query, saved_rankings())


@documented("ranking", "Sends on to a ranking's rows on the list in force", None, [_SLUG], {302: None})
class Ranking(Reader):
    query = RankingQuery

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        found = find_ranking(path["slug"])
        return HttpResponseRedirect(reverse("api:list", args=[found.rate, "current"], query=found.filters | query))


@players.documented("player_ranks", "Places in the federation, club, age group and among women", page_of(Rank))
class PlayerRanks(players.PlayerReader):
    query = OneRate

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return {"next": None, "results": ranks_of(moment, player, query["rate"])}
