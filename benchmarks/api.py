"""A list page against a plain `ModelViewSet`, and a whole CSV against the database's own dump of the same query.

Run `python -m benchmarks.api` with ELOBOOK_DATA or DATABASE_URL naming a large registry, which it only reads.
Both sides pass through the same middleware in one process.
"""

import csv
import io
import os
import time
import tracemalloc
from collections.abc import Callable
from itertools import count
from statistics import median
from wsgiref.util import setup_testing_defaults

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "elobook.settings", "ELOBOOK_READS_A_MINUTE": str(10**9)}
django.setup()

from django.core.wsgi import get_wsgi_application  # noqa: E402
from django.db import connection, models  # noqa: E402
from django.urls import path  # noqa: E402
from rest_framework import pagination, serializers, viewsets  # noqa: E402

from elobook.urls import urlpatterns  # noqa: E402
from ledger.database import execute, insert_rows, is_postgresql  # noqa: E402
from ratings.formats.rows import TEXT_FIELDS, ListRow  # noqa: E402
from ratings.reading.catalogue import find_list  # noqa: E402
from ratings.reading.list_query import TOP, Filters, ListQuery  # noqa: E402
from ratings.reading.lists import list_chunks, list_page  # noqa: E402
from ratings.reading.moment import Moment  # noqa: E402
from tournaments.formats.rates import Rate  # noqa: E402

LIST = "/api/v1/lists/standard/current/"
application = get_wsgi_application()


def serve_flat_table(rows: list[tuple]) -> None:
    """The peer: the same rows, ready ranked, in a temporary table."""
    kinds = {name: models.TextField if name in TEXT_FIELDS else models.BigIntegerField for name in ListRow._fields}
    kinds["inactive"] = models.BooleanField
    meta = type("Meta", (), {"app_label": "ledger", "db_table": "flat", "managed": False})
    fields = {name: kind(null=True) for name, kind in kinds.items()} | {"place": models.IntegerField(primary_key=True)}
    flat = type("Flat", (models.Model,), {"__module__": __name__, "Meta": meta, **fields})
    columns = ", ".join(f"{name} {field.db_type(connection)}" for name, field in fields.items())
    execute(f"CREATE TEMPORARY TABLE flat ({columns} PRIMARY KEY)")
    insert_rows(flat, list(fields), [(*row, place) for place, row in enumerate(rows)])
    execute("ANALYZE flat")

    class Rows(serializers.ModelSerializer):
        class Meta:
            model, fields = flat, ListRow._fields

    class Pages(pagination.CursorPagination):
        ordering, page_size = "place", 100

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


def compare(rounds: int, jobs: dict[str, Callable[[], object]]) -> None:
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _round in range(rounds):
        for name, job in jobs.items():
            began = time.perf_counter()
            job()
            seconds[name].append(time.perf_counter() - began)
    for name, each in seconds.items():
        print(f"{name:28} median {1000 * median(each):8.2f} ms   best {1000 * min(each):8.2f} ms")


def main() -> None:
    moment, everyone = Moment.now(), Filters(inactive="include")
    rating_list = find_list(moment, Rate.STANDARD, "current")
    rows = [row for chunk in list_chunks(moment, rating_list, everyone) for row in chunk]
    serve_flat_table(rows)
    last = list_page(moment, rating_list, everyone, size=len(rows) - 100).next
    print(f"{connection.vendor}, {len(rows)} rows")
    # A new `_` makes a URL new, so that no kept page answers it.
    fresh = count()
    pages = {
        "ModelViewSet, first page": lambda: get("/peer/"),
        "first page, asked before": lambda: get(LIST),
        "first page, anew": lambda: get(f"{LIST}?_={next(fresh)}"),
        "last page, anew": lambda: get(f"{LIST}?inactive=include&cursor={last}&_={next(fresh)}"),
    }
    for name, job in [*pages.items()] * 2:
        compare(150, {name: job})

    [statement] = ListQuery(moment, rating_list, everyone).statements(TOP, walks_index=False)
    whole = f"{LIST}?inactive=include&format=csv"
    compare(5, {"the database's dump": lambda: dump(*statement), "whole CSV": lambda: get(whole)})
    tracemalloc.start()
    size = get(whole)
    print(f"{size / 2**20:.1f} MB of CSV in {tracemalloc.get_traced_memory()[1] / 2**20:.1f} MB of memory")


if __name__ == "__main__":
    main()
