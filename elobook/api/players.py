"""Players: finding them, their ratings, games and results."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from elobook.api.queries import (
    MOST_ROWS,
    ByRate,
    OneEdition,
    OneRate,
    PagedByRate,
    Query,
    Whole,
    WholeAtOneRate,
    WholeByRate,
)
from elobook.api.schema import describe
from elobook.api.schema.describe import RATE_IN_PATH, page_of
from elobook.api.views import Reader, collection, sliced
from elobook.queries import players
from elobook.queries.careers import calculations, games, history, profiles, results
from elobook.queries.editions import month_named, rate_named
from elobook.queries.moment import Moment
from elobook.queries.tournaments import find_tournament
from elobook.queries.values import Missing, Unknown
from players.ids import fide_number
from players.models import Player
from tournaments.rates import Rate

MOST_FOUND = 100
_ID = OpenApiParameter("national_id", str, OpenApiParameter.PATH, description="The federation's own id.")
_MONTH = OpenApiParameter(
    "month",
    {"type": "string", "pattern": "^([0-9]{4}-[0-9]{2}|current|upcoming)$", "example": "current"},
    OpenApiParameter.PATH,
    description="YYYY-MM, `current` or `upcoming`. A month not yet published gives the live calculation.",
)
_MERGED = {302: OpenApiResponse(description="The record was merged into the one at `Location`.")}


def documented(name: str, summary: str, value: type, *path: OpenApiParameter, responses: Any = None) -> Any:
    return describe.documented(name, summary, value, [_ID, *path], _MERGED | (responses or {}))


class PlayersQuery(Whole):
    search = serializers.CharField(required=False, max_length=240, help_text="Part of a name or of any id.")
    ids = serializers.CharField(required=False, help_text="Up to 1000 of the federation's ids, with commas between.")
    fide_ids = serializers.CharField(required=False, help_text="Up to 1000 FIDE ids, with commas between.")

    def validate_ids(self, text: str) -> list[str]:
        if not 0 < len(ids := [each.strip() for each in text.split(",") if each.strip()]) <= MOST_ROWS:
            raise ValidationError(_("Give from 1 to %(most)s ids.") % {"most": MOST_ROWS})
        return ids

    def validate_fide_ids(self, text: str) -> list[int | None]:
        if not all(numbers := list(map(fide_number, self.validate_ids(text)))):
            raise ValidationError(_("A FIDE id is a whole number."))
        return numbers

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(given := [name for name in ("search", "ids", "fide_ids") if name in attrs]) > 1:
            raise ValidationError({given[1]: [_("Give only one of search, ids and fide_ids.")]})
        return attrs


class OnDate(OneRate):
    date = serializers.DateField(help_text="YYYY-MM-DD.")


class GamesQuery(PagedByRate):
    opponent = serializers.CharField(required=False, help_text="Another player's id.")
    tournament = serializers.IntegerField(required=False, help_text="A tournament's id.")


class Against(Query):
    opponent = serializers.CharField(help_text="Another player's id.")


@dataclass
class Results(results.ByColour):
    frequent_opponents: list[results.Rival]
    best_wins: list[results.Win]


@describe.documented("players", "Players by name, by id, or all of them", page_of(players.Card))
class Players(Reader):
    """`ids` and `fide_ids` answer in the order asked, and leave out an id that nobody has.

    A search gives at most 100 players, the closest first. With none of the three, everyone comes, 100 to a page.
    """

    query = PlayersQuery

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        if "search" in query:
            return sliced(request, query, players.search(moment, query["search"], MOST_FOUND))
        if "ids" in query:
            return sliced(request, query, players.by_ids(moment, query["ids"]))
        if "fide_ids" in query:
            return sliced(request, query, players.by_fide_ids(moment, query["fide_ids"]))
        return collection(request, players.player_page(moment, query.get("cursor"), query.get("page_size", 100)))


class PlayerReader(Reader):
    """A subclass defines `about`. A merged id redirects, and not for good, since a merge can be undone."""

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        raise NotImplementedError

    def find(self, national_id: str, moment: Moment, query: dict[str, Any]) -> Player:
        return players.find_player(national_id)

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        player = self.find(path["national_id"], moment, query)
        if player.national_id != path["national_id"] and request.resolver_match:
            name, parts = request.resolver_match.view_name, path | {"national_id": player.national_id}
            return HttpResponseRedirect(reverse(name, kwargs=parts, query=request.query_params))
        return self.about(player, moment, query)


def _named_record(query: dict[str, Any], name: str, find: Any) -> Any:
    """A parameter that names no record is a fault of the request, not a missing page."""
    try:
        return find(query[name]) if name in query else None
    except Missing as missing:
        raise Unknown(name, str(missing)) from None


@documented("player", "A player's ratings, ranks, K, clubs and title marks", profiles.Profile)
class Profile(PlayerReader):
    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return profiles.profile(moment, player)


@documented("player_history", "The rating on each list, oldest first", page_of(history.Point))
class History(PlayerReader):
    query = WholeByRate

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return sliced(self.request, query, history.history(moment, player, query.get("rate")))


@documented("player_rating", "The rating in force on a date, as first published and as revised", history.InForce)
class RatingOnDate(PlayerReader):
    query = OnDate

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return history.rating_on(moment, player, query["rate"], query["date"])


@documented("player_games", "Each game with its calculation, the newest first", page_of(games.GameLine))
class Games(PlayerReader):
    query = GamesQuery

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        opponent = _named_record(query, "opponent", players.find_player)
        _named_record(query, "tournament", find_tournament)
        filters = (query.get("rate"), opponent, query.get("tournament"))
        page = games.player_games(moment, player, *filters, query.get("cursor"), query["page_size"])
        return collection(self.request, page)


@documented("player_calculation", "How one list came to the rating", calculations.Calculation, RATE_IN_PATH, _MONTH)
class Calculation(PlayerReader):
    """In an `edition` from before a merge, each of the two ids has its own calculation."""

    query = OneEdition

    def find(self, national_id: str, moment: Moment, query: dict[str, Any]) -> Player:
        return calculations.record_in_edition(moment, national_id, *self._list(moment), query.get("edition"))

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return calculations.calculation(moment, player, *self._list(moment), query.get("edition"))

    def _list(self, moment: Moment) -> tuple[Rate, int]:
        return rate_named(self.kwargs["rate"]), month_named(moment, self.kwargs["month"])


@documented("player_live", "The calculations behind the live rating", page_of(calculations.Calculation))
class LiveCalculations(PlayerReader):
    query = WholeAtOneRate

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return sliced(self.request, query, calculations.live_calculations(moment, player, query["rate"]))


@documented("player_tournaments", "Tournaments with change and performance", page_of(results.Appearance))
class Tournaments(PlayerReader):
    query = WholeByRate

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return sliced(self.request, query, results.player_tournaments(moment, player, query.get("rate")))


@documented("player_results", "Results by colour, the most frequent opponents and the best wins", Results)
class ByColour(PlayerReader):
    query = ByRate

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        encounters = results.Encounters(moment, player)
        by_colour = encounters.by_colour(query.get("rate"))
        rivals, wins = encounters.notable(query.get("rate"))
        return Results(**vars(by_colour), frequent_opponents=rivals, best_wins=wins)


@documented("head_to_head", "The games and the score against one opponent", results.HeadToHead)
class HeadToHead(PlayerReader):
    query = Against

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return results.head_to_head(moment, player, _named_record(query, "opponent", players.find_player))
