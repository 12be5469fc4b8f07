"""Tournaments and their crosstables."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from elobook.api.queries import Choice, PagedByRate
from elobook.api.schema.describe import documented, page_of
from elobook.api.views import Reader, collection
from elobook.queries.crosstables.scoreboard import crosstable
from elobook.queries.crosstables.values import Crosstable
from elobook.queries.moment import Moment
from elobook.queries.tournaments import STATUS_CODES, Summary, tournament_page

_STATUSES = {code: status for status, code in STATUS_CODES.items()}
_ID = OpenApiParameter("key", int, OpenApiParameter.PATH, description="The tournament's id.")


class TournamentsQuery(PagedByRate):
    status = Choice(list(_STATUSES), required=False, help_text="Withdrawn tournaments come only when asked for.")
    search = serializers.CharField(required=False, max_length=200, help_text="Words of the name or the place.")


@documented("tournaments", "Tournaments, the latest first", page_of(Summary))
class Tournaments(Reader):
    query = TournamentsQuery

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        filters = (query.get("rate"), _STATUSES.get(query.get("status", ""), ""), query.get("search", ""))
        return collection(request, tournament_page(moment, *filters, query.get("cursor"), query["page_size"]))


@documented(
    "tournament", "Standings and crosstable, with par, change and performance; teams and matches", Crosstable, [_ID]
)
class Tournament(Reader):
    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return crosstable(moment, path["key"])
