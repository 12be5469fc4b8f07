"""A list page against a plain `ModelViewSet`, and a whole CSV against the database's own dump of the same query.

Both sides pass through the same middleware in one process.
"""

import csv
import io
from itertools import count
from operator import attrgetter
from wsgiref.util import setup_testing_defaults

from django.core.wsgi import get_wsgi_application
from django.db import connection, models
from django.urls import path
from rest_framework import pagination, serializers, viewsets

from benchmarks.timing import best_of
from elobook.formats.exports.registry import COLUMNS
from elobook.queries.editions import find_list
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.rows import list_page
from elobook.queries.lists.sql import TOP, ListQuery
from elobook.queries.moment import Moment
from elobook.urls import urlpatterns
from ledger.database import execute, insert_rows, is_postgresql
from tournaments.rates import Rate

LIST = "/api/v1/lists/standard/current/"
TEXT_FIELDS = ("id", "name", "sex", "federation", "title", "club", "region", "club_code", "national_title")
application = get_wsgi_application()


def serve_flat_table(rows: list[tuple]) -> None:
    """The peer: the same rows, ready ranked, in a temporary table."""
    kinds = {name: models.TextField if name in TEXT_FIELDS else models.BigIntegerField for name in COLUMNS}
    kinds["inactive"] = models.BooleanField
    meta = type("Meta", (), {"app_label": "ledger", "db_table": "flat", "managed": False})
    fields = {name: kind(null=True) for name, kind in kinds.items()} | {"number": models.IntegerField(primary_key=True)}
    flat = type("Flat", (models.Model,), {"__module__": __name__, "Meta": meta, **fields})
    columns = ", ".join(f"{name} {field.db_type(connection)}" for name, field in fields.items())
    execute(f"CREATE TEMPORARY TABLE flat ({columns} PRIMARY KEY)")
    insert_rows(flat, list(fields), [(*row, place) for place, row in enumerate(rows)])
    execute("ANALYZE flat")

    class Rows(serializers.ModelSerializer):
        class Meta:
            model, fields = flat, COLUMNS

    class Pages(pagination.CursorPagination):
        ordering, page_size = "number", 100

    class Peer(viewsets.ModelViewSet):
        queryset, serializer_class, pagination_class = flat.objects.all(), Rows, Pages

    urlpatterns.insert(0, path("peer/", Peer.as_view({"get": "list"})))


def get(url: str) -> int:
    def expect_success(status: str, headers: list) -> None:
        assert status == "200 OK", (url, status)

    address, _mark, query = url.partition("?")
    setup_testing_defaults(environ := {"PATH_INFO": address, "QUERY_STRING": query})
    response = application(environ, expect_success)
    size = sum(map(len, response))
    response.close()
    return size


def dump(sql: str, params: list) -> None:
    """PostgreSQL's COPY. SQLite's library has no dump of a query, so its rows go straight to `csv`."""
    with connection.cursor() as cursor:
        if is_postgresql():
            with cursor.copy(f"COPY ({sql}) TO STDOUT CSV", params) as copy:
                sum(map(len, copy))
        else:
            csv.writer(io.StringIO()).writerows(connection.connection.execute(sql.replace("%s", "?"), params))


def measure() -> dict[str, float]:
    moment, everyone = Moment.now(), Filters(inactive="include")
    rating_list = find_list(moment, Rate.STANDARD, "current")
    rows = list(map(attrgetter(*COLUMNS), list_page(moment, rating_list, everyone, size=rating_list.rated_players)))
    serve_flat_table(rows)
    # A new `_` makes a URL new, so that no kept page answers it.
    fresh = count()
    pages = {
        "peer": lambda: get(f"/peer/?_={next(fresh)}"),
        "kept page": lambda: get(LIST),
        "new page": lambda: get(f"{LIST}?_={next(fresh)}"),
    }
    [statement] = ListQuery(moment, rating_list, everyone)._statements(TOP, walks_index=False)
    whole = f"{LIST}?inactive=include"
    files = {
        "dump": lambda: dump(*statement),
        "csv": lambda: get(f"{whole}&format=csv&_={next(fresh)}"),
        "xlsx": lambda: get(f"{whole}&format=xlsx&_={next(fresh)}"),
    }
    return best_of(100, pages) | best_of(3, files)
