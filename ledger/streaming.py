"""Reading more rows than should be in memory at once."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import connection

STREAMED_ROWS = 2000


def stream(sql: str, params: Sequence[Any] = ()) -> Iterator[tuple[Any, ...]]:
    """Rows as they are needed. PostgreSQL keeps the rest on its side."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(sql, params)
        while rows := cursor.fetchmany(STREAMED_ROWS):
            yield from rows
