"""What differs between SQLite and PostgreSQL: settings, snapshots, and moving many rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, islice
from typing import Any

import numpy as np
import orjson
from django.core.exceptions import EmptyResultSet
from django.db import connection, transaction
from django.db.models import Field, Lookup, Model
from numpy.typing import NDArray

WRITERS_CACHE_KILOBYTES = 256 * 1024
IN_MEMORY = 2
CHUNK_ROWS = 20_000
# The most that every build of SQLite takes in one statement.
SQLITE_PARAMETERS = 999


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


@contextmanager
def sqlite_pragmas(**values: int) -> Iterator[None]:
    """Settings of SQLite's connection for a while. Inside a transaction they stay as they are."""
    if is_postgresql() or connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    run = connection.connection.execute
    usual = {name: run(f"PRAGMA {name}").fetchone()[0] for name in values}
    for name, value in values.items():
        run(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        for name, value in usual.items():
            run(f"PRAGMA {name} = {value}")


def room_to_write() -> AbstractContextManager[None]:
    """For one transaction, let SQLite keep index pages and undo records in memory. It takes only what it needs."""
    return sqlite_pragmas(cache_size=-WRITERS_CACHE_KILOBYTES, temp_store=IN_MEMORY)


def empty_write_ahead_log() -> None:
    """SQLite's log keeps the old bytes of what was deleted. If a long reader is in the way, later writes wipe them."""
    if not is_postgresql() and not connection.in_atomic_block:
        with sqlite_pragmas(busy_timeout=1000):
            execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the registry as it stands at one moment, holding up no writer."""
    connection.ensure_connection()
    if connection.in_atomic_block or (not is_postgresql() and connection.connection.in_transaction):
        yield
    elif is_postgresql():
        with transaction.atomic():
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # `atomic` would begin an immediate transaction, which is the writers' lock.
        execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            execute("ROLLBACK")


def execute(sql: str, params: Sequence[Any] | None = None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)


def select(sql: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """PostgreSQL keeps the plan of a statement that recurs, since planning takes as long as reading a page."""
    with connection.cursor() as cursor:
        # Django's log of queries cannot see the text of a prepared one.
        if is_postgresql() and not connection.queries_logged:
            # Django's own cursors write the parameters into the text, which cannot be prepared.
            cursor.cursor = connection.Database.Cursor(connection.connection)  # type: ignore[attr-defined]
        cursor.execute(sql, params)
        return cursor.fetchall()


def among(values: Iterable[int] | Iterable[str]) -> tuple[str, str]:
    """SQL that follows a column to test it against any number of values, and its one parameter."""
    listed = values.tolist() if isinstance(values, np.ndarray) else list(values)
    if not is_postgresql():
        return "IN (SELECT value FROM json_each(%s))", orjson.dumps(listed).decode()
    quoted = (f'"{_ARRAY_SYNTAX.sub(_ESCAPED, value)}"' if isinstance(value, str) else str(value) for value in listed)
    return "= ANY(%s)", "{" + ",".join(quoted) + "}"


_ARRAY_SYNTAX, _ESCAPED = re.compile(r'["\\]'), r"\\\g<0>"


@Field.register_lookup
class Among(Lookup):
    """`column__among=values`: like `in`, but one parameter however many the values. Keys need `player__pk__among`."""

    lookup_name = "among"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, params = self.process_lhs(compiler, connection)
        test, values = among(self.rhs)
        if values in ("[]", "{}"):  # as with `in`, the database is not asked
            raise EmptyResultSet
        return f"{column} {test}", [*params, values]


def read_chunks(sql: str, params: Sequence[Any] = ()) -> Iterator[list[tuple[Any, ...]]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        while rows := cursor.fetchmany(CHUNK_ROWS):
            yield rows


def read_integers(columns: Sequence[str], source: str, params: Sequence[Any] = ()) -> NDArray[np.int32]:
    """One array row for each of these integer columns, none of which may be null, from `source`."""
    # Each column comes as one string, which spares Python an object for every value.
    joined = "string_agg(({})::text, ',')" if is_postgresql() else "group_concat({})"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(joined.format, columns))} FROM {source}", params)
        return np.array([np.fromstring(text or "", np.int32, sep=",") for text in cursor.fetchone()])


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Store rows as fast as the database takes them. Dates, times and JSON come as text."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if is_postgresql():
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            # Each statement opens every index anew, so many rows go in one.
            remaining, marks = iter(rows), f"({', '.join('?' * len(columns))})"
            while batch := list(islice(remaining, SQLITE_PARAMETERS // len(columns))):
                values = ", ".join([marks] * len(batch))
                connection.connection.execute(f"INSERT INTO {target} VALUES {values}", [*chain.from_iterable(batch)])


def reserve_keys(model: type[Model], count: int) -> range:
    """Keys for rows about to be inserted under the writers' lock."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if is_postgresql():
            sequence = "pg_get_serial_sequence(%s, 'id')"
            cursor.execute(
                f"SELECT setval({sequence}, nextval({sequence}) + %s, false) - %s", [table, table, count, count]
            )
        else:
            cursor.execute("SELECT COALESCE(MAX(seq), 0) + 1 FROM sqlite_sequence WHERE name = %s", [table])
        (first,) = cursor.fetchone()
    return range(first, first + count)


def refresh_statistics() -> None:
    """Tell the query planner how the tables have grown."""
    # Unless tables are named, PostgreSQL also locks catalogues that all its databases share.
    tables = map(connection.ops.quote_name, connection.introspection.table_names()) if is_postgresql() else ()
    execute(f"ANALYZE {', '.join(tables)}")


def forget_samples() -> None:
    """Some builds of SQLite keep samples of each index for the planner, and so of names."""
    if not is_postgresql() and select("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat4'"):
        execute("DELETE FROM sqlite_stat4")


def sweep_after_commit(model: type[Model]) -> None:
    """PostgreSQL's readers step over deleted rows until a vacuum, and its own may be minutes away."""
    if is_postgresql():
        transaction.on_commit(lambda: execute(f"VACUUM {model._meta.db_table}"), robust=True)
