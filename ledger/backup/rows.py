"""A table's rows as the lines of PostgreSQL's COPY text, written and read on either database.

Fields are parted by tabs, null is `\\N`, and a backslash escapes tabs, line ends and itself.
"""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import IO, Any, NamedTuple

from django.db import connection
from django.db.models import Field, Model

from ledger.database import insert_rows, is_postgresql

BLOCK_BYTES = 2**20
NULL = r"\N"
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}


class Spelling(NamedTuple):
    """How SQLite's form of a value becomes COPY text, as SQL around `{0}`, and how it comes back."""

    write: str
    read: Callable[[str], Any]


def _read_text(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text) if "\\" in text else text


@lru_cache(maxsize=256)  # the rows of one change share their moment
def _read_moment(text: str) -> str:
    return str(datetime.fromisoformat(text).astimezone(UTC).replace(tzinfo=None))


_INTEGER = Spelling("{0}", int)
_TEXT = Spelling(
    r"replace(replace(replace(replace({0}, '\', '\\'), char(9), '\t'), char(10), '\n'), char(13), '\r')", _read_text
)
_SPELLINGS = {
    **dict.fromkeys(("AutoField", "BigAutoField", "SmallAutoField"), _INTEGER),
    **dict.fromkeys(("IntegerField", "BigIntegerField", "SmallIntegerField"), _INTEGER),
    **dict.fromkeys(("PositiveIntegerField", "PositiveBigIntegerField", "PositiveSmallIntegerField"), _INTEGER),
    **dict.fromkeys(("CharField", "GenericIPAddressField", "JSONField", "SlugField", "TextField"), _TEXT),
    **dict.fromkeys(("DateField", "DecimalField"), Spelling("{0}", str)),
    "BinaryField": Spelling(
        r"CASE WHEN {0} IS NOT NULL THEN '\\x' || lower(hex({0})) END", lambda text: bytes.fromhex(text[3:])
    ),
    "BooleanField": Spelling("CASE {0} WHEN 1 THEN 't' WHEN 0 THEN 'f' END", {"t": 1, "f": 0}.__getitem__),
    "DateTimeField": Spelling("{0} || '+00'", _read_moment),
    # SQLite's own conversions between numbers and text can lose the last digit.
    "FloatField": Spelling("exact_digits({0})", float),
    "UUIDField": Spelling("{0}", lambda text: text.replace("-", "")),
}


def stored_fields(model: type[Model]) -> list[Field]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def spelling_of(field: Any) -> Spelling:
    return spelling_of(field.target_field) if field.is_relation else _SPELLINGS[field.get_internal_type()]


def write_rows(model: type[Model], out: IO[bytes]) -> int:
    """Write every row, and count them."""
    quote = connection.ops.quote_name
    table, fields = quote(model._meta.db_table), stored_fields(model)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if is_postgresql():
            cursor.execute("SET LOCAL DateStyle = ISO; SET LOCAL bytea_output = hex; SET LOCAL extra_float_digits = 1")
            with cursor.copy(f"COPY {table} ({_columns(fields)}) TO STDOUT") as copy:
                out.writelines(copy)
            return cursor.rowcount
        connection.connection.create_function("exact_digits", 1, lambda value: None if value is None else repr(value))
        values = (f"ifnull({spelling_of(field).write.format(quote(field.column))}, '{NULL}')" for field in fields)
        count = 0
        cursor.execute(f"SELECT CAST({' || char(9) || '.join(values)} || char(10) AS BLOB) FROM {table}")
        for (line,) in cursor.cursor:
            out.write(line)
            count += 1
        return count


def load_rows(model: type[Model], fields: Sequence[Field], source: IO[bytes]) -> int:
    """Replace the rows of a table that no foreign key is guarding, and count them."""
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if is_postgresql():
            cursor.execute(f"TRUNCATE {table}")
            with cursor.copy(f"COPY {table} ({_columns(fields)}) FROM STDIN (FREEZE)") as copy:
                while block := source.read(BLOCK_BYTES):
                    copy.write(block)
            return cursor.rowcount
        cursor.execute(f"DELETE FROM {table}")
    count, width = 0, len(fields)
    while block := source.read(BLOCK_BYTES) + source.readline():
        cells = block.decode().replace("\n", "\t").split("\t")[:-1]
        columns = [_read_column(cells[place::width], spelling_of(field).read) for place, field in enumerate(fields)]
        insert_rows(model, [field.column for field in fields], zip(*columns, strict=True))
        count += len(cells) // width
    return count


def _read_column(cells: list[str], read: Callable[[str], Any]) -> list[Any]:
    return [None if cell == NULL else read(cell) for cell in cells] if NULL in cells else list(map(read, cells))


def _columns(fields: Sequence[Field]) -> str:
    return ", ".join(connection.ops.quote_name(field.column) for field in fields)
