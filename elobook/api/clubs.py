"""Clubs, and their rosters as JSON or as a table for their own sites."""

from typing import Any

from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.views.decorators.clickjacking import xframe_options_exempt
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from elobook.api.queries import Paged, Whole
from elobook.api.schema.describe import documented, page_of
from elobook.api.views import Reader, collection, sliced
from elobook.queries import clubs
from elobook.queries.moment import Moment

_ID = OpenApiParameter("key", int, OpenApiParameter.PATH, description="The club's id.")


class ClubsQuery(Paged):
    region = serializers.CharField(required=False)


@documented("clubs", "Clubs, by id", page_of(clubs.ClubSummary))
class Clubs(Reader):
    query = ClubsQuery

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        page = clubs.club_page(moment, query.get("region", ""), query.get("cursor"), query["page_size"])
        return collection(request, page)


@documented("club", "A club's averages, recent results and roster", clubs.ClubDetail, [_ID])
class Club(Reader):
    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return clubs.club(moment, path["key"])


@documented("club_players", "A club's roster, with all three ratings", page_of(clubs.Member), [_ID])
class Roster(Reader):
    """Today's members by official standard rating, the inactive and the unrated included."""

    query = Whole

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return sliced(request, query, clubs.Roll(moment, path["key"]).members())


@documented("club_embed", "The roster as a page for an iframe", None, [_ID], {(200, "text/html"): OpenApiTypes.STR})
@method_decorator(xframe_options_exempt, "dispatch")
class EmbeddedRoster(Reader):
    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        roll = clubs.Roll(moment, path["key"])
        context = {"name": roll.club.name, "key": path["key"], "members": list(roll.members()), "month": moment.current}
        return render(request._request, "api/roster.html", context)
