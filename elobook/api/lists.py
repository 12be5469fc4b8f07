"""Lists, their exports, the change feed and the home page's figures."""

from dataclasses import dataclass
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from elobook.api.queries import (
    FORMAT,
    Choice,
    OneEdition,
    OneRate,
    Paged,
    PagedByRate,
    Query,
    page_size_field,
)
from elobook.api.schema.describe import RATE_IN_PATH, documented, page_of
from elobook.api.views import Reader, collection
from elobook.formats.exports.registry import EXPORT_FORMATS
from elobook.queries.change_feed import Change, changes_since
from elobook.queries.cursors import bad_cursor
from elobook.queries.editions import RatingList, catalogue_page, find_list, rate_named
from elobook.queries.home import Home, home
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.rows import START, RankedRow, export_list, export_name, page_from, resume_list
from elobook.queries.moment import Moment
from elobook.queries.values import Unknown
from players.models import Sex

MONTH_IN_PATH = OpenApiParameter(
    "month",
    {"type": "string", "pattern": "^([0-9]{4}-[0-9]{2}|current|upcoming|live)$", "example": "current"},
    OpenApiParameter.PATH,
    description="YYYY-MM, `current`, `upcoming` or `live`.",
)
Rows = list[RankedRow]


def _bound(name: str, about: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=0, max_value=Filters.LIMITS[name], help_text=about)


class RowsQuery(Paged, OneEdition):
    inactive = Choice(["exclude", "include", "only"], default="exclude", help_text="Whether inactive players come too.")
    club = serializers.IntegerField(required=False, help_text="The id of the main club on the list's date.")
    region = serializers.CharField(required=False, help_text="The region of that club.")
    sex = Choice(Sex.values, required=False)
    min_age = _bound("min_age", "By year of birth.")
    max_age = _bound("max_age", "By year of birth.")
    federation = serializers.CharField(required=False, help_text="Our own code takes in those who have none stated.")
    licensed = Choice(["true", "false"], required=False, help_text="On the list's date.")
    min_games = _bound("min_games", "Of `year_games`.")
    min_rating = _bound("min_rating", "This rating or more.")
    max_rating = _bound("max_rating", "This rating or less.")
    sort = Choice(["rating", "gain"], default="rating", help_text="`gain` is by `year_change`, falling.")
    format = FORMAT


class ChangesQuery(Query):
    since = serializers.CharField(required=False, max_length=100, help_text="The `cursor` of the last change seen.")
    page_size = page_size_field(100)


@dataclass
class ListPage:
    """`next` stays on the edition or the live ratings of the first page, whatever is entered or published meanwhile."""

    next: str | None
    list: RatingList
    results: Rows


@documented("lists", "The published lists and their editions, the newest first", page_of(RatingList))
class Catalogue(Reader):
    query = PagedByRate

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return collection(request, catalogue_page(moment, query.get("rate"), query.get("cursor"), query["page_size"]))


_FILES = {(200, export.content_type.partition(";")[0]): OpenApiTypes.BINARY for export in EXPORT_FORMATS.values()}


@documented("list_rows", "A list's rows, or the list as a file", ListPage, [RATE_IN_PATH, MONTH_IN_PATH], _FILES)
class ListRows(Reader):
    """`rank` is on the whole list, and `place` among the rows that the filters leave.

    Age is the list's year minus the birth year. `revised` marks a row that a correction changed.
    """

    query = RowsQuery

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        filters = Filters.among(query)
        rate, cursor = rate_named(path["rate"]), query.get("cursor")
        if cursor and query["format"] != "json":
            raise Unknown("cursor", _("A file holds every row, so it takes no cursor."))
        if cursor:
            rating_list, last = resume_list(moment, rate, cursor)
        else:
            rating_list, last = find_list(moment, rate, path["month"], query.get("edition")), START
        if rating_list.is_live != (path["month"] == "live"):
            raise bad_cursor()
        if export := EXPORT_FORMATS.get(query["format"]):
            disposition = content_disposition_header(True, export_name(rating_list, filters, export))
            content = export_list(moment, rating_list, filters, export)
            return StreamingHttpResponse(content, export.content_type, headers={"Content-Disposition": disposition})
        page = collection(request, page_from(moment, rating_list, filters, query["page_size"], last))
        return ListPage(page["next"], rating_list, page["results"])


@documented("changes", "What was published, revised, merged, withheld or erased, in order", page_of(Change))
class Changes(Reader):
    """Keep the `cursor` of the last change that you dealt with, and ask with it as `since`. None is ever missed."""

    query = ChangesQuery

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return collection(request, changes_since(query.get("since"), query["page_size"]), "since")


@documented("overview", "Top players, biggest gains, recent and running tournaments, and the next list", Home)
class Overview(Reader):
    query = OneRate

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return home(moment, query["rate"])
