"""Finding text alike on both databases: by how it starts, through an ordinary index, or by what it holds."""

import re
from collections.abc import Iterable
from typing import Any

import orjson
from django.db import models

from ledger.database import is_postgresql, read_chunks

NO_LIMIT = 2**31 - 1


class BytewiseText(models.TextField):
    """Sorts by code point. A language's collation would skip spaces, or put `ch` after `h`."""

    def db_type(self, connection: Any) -> str:
        return 'text COLLATE "C"' if connection.vendor == "postgresql" else "text"


def starting_with(
    model: type[models.Model], text: str, other: str, prefixes: Iterable[str], each: int = NO_LIMIT
) -> list[tuple[str, str, Any]]:
    """The prefix and both columns of the first rows whose `text`, which is ASCII, starts with each prefix."""
    if not (listed := sorted(prefixes)):
        return []
    table = model._meta.db_table
    first = f"FROM {table} WHERE {text} >= value AND {text} < value || '~' ORDER BY {text} LIMIT {each:d}"
    if is_postgresql():
        found = f"SELECT {text}, {other} {first}"
        sql = f"SELECT value, found.* FROM json_array_elements_text(%s::json), LATERAL ({found}) found"
    else:
        sql = (
            f"SELECT value, found.{text}, found.{other} FROM json_each(%s) CROSS JOIN {table} found"
            f" WHERE found.rowid IN (SELECT rowid {first})"
        )
    return [row for rows in read_chunks(sql, [orjson.dumps(listed).decode()]) for row in rows]


def containing(field: str, text: str) -> models.Q:
    """In any letter case. SQLite, and PostgreSQL in some locales, know the cases of ASCII only."""
    if text.isascii():
        return models.Q(**{f"{field}__icontains": text})
    cases = ({case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1} for letter in text)
    return models.Q(**{f"{field}__regex": "".join(f"[{re.escape(''.join(sorted(each)))}]" for each in cases)})
