"""Database triggers that refuse a change whatever the caller. A model lists its own in `guards`."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from django.apps import apps
from django.db import connection

from ledger.database import execute, is_postgresql

PREFIX = "guard_"
_REFUSE = """
    CREATE OR REPLACE FUNCTION elobook_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE EXCEPTION USING MESSAGE = TG_ARGV[0], ERRCODE = 'integrity_constraint_violation'; END $$
"""


class Guard(NamedTuple):
    """Refuse an action on a row for which `when`, SQL over OLD and NEW, holds."""

    action: Literal["INSERT", "UPDATE", "DELETE"]
    message: str
    when: str = "TRUE"
    # A further test for SQLite, where INSERT OR REPLACE deletes rows without firing delete triggers.
    replaces: str = "FALSE"


def install_triggers() -> None:
    """Run after every `migrate`, since Django drops a SQLite table's triggers when it alters the table."""
    drop_triggers()
    if is_postgresql():
        execute(_REFUSE)
    for _name, statements in _definitions():
        for statement in statements:
            execute(statement)


def drop_triggers() -> None:
    for name, table in _installed():
        execute(f"DROP TRIGGER {name} ON {table}" if is_postgresql() else f"DROP TRIGGER {name}")


def missing_triggers() -> list[str]:
    installed = {name for name, _table in _installed(only_enabled=True)}
    return [name for name, _statements in _definitions() if name not in installed]


def _installed(*, only_enabled: bool = False) -> list[tuple[str, str]]:
    if is_postgresql():
        sql = "SELECT tgname, tgrelid::regclass::text FROM pg_trigger WHERE pg_table_is_visible(tgrelid)"
        sql += " AND tgenabled <> 'D'" if only_enabled else ""
    else:
        sql = "SELECT name, tbl_name FROM sqlite_master WHERE type = 'trigger'"
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return [row for row in cursor.fetchall() if row[0].startswith(PREFIX)]


def _definitions() -> Iterator[tuple[str, list[str]]]:
    tables = connection.introspection.table_names()
    for model in apps.get_models():
        table = model._meta.db_table
        for guard in getattr(model, "guards", ()) if table in tables else ():
            name = f"{PREFIX}{table}_{guard.action.lower()}"
            yield name, (_postgresql if is_postgresql() else _sqlite)(name, table, guard)


def _sqlite(name: str, table: str, guard: Guard) -> list[str]:
    return [
        f"CREATE TRIGGER {name} BEFORE {guard.action} ON {table} WHEN ({guard.when}) OR ({guard.replaces}) "
        f"BEGIN SELECT RAISE(ABORT, '{guard.message}'); END"
    ]


def _postgresql(name: str, table: str, guard: Guard) -> list[str]:
    """Inserts and updates are tested once a statement, which leaves COPY its speed."""
    if guard.action == "DELETE":
        refuse = f"EXECUTE FUNCTION elobook_refuse('{guard.message}')"
        return [
            f"CREATE TRIGGER {name} BEFORE DELETE ON {table} FOR EACH ROW WHEN ({guard.when}) {refuse}",
            f"CREATE TRIGGER {PREFIX}{table}_truncate BEFORE TRUNCATE ON {table} {refuse}",
        ]
    if guard.action == "INSERT":
        tables, rows, when = "NEW TABLE AS added", "added AS n", guard.when
    else:
        tables = "OLD TABLE AS removed NEW TABLE AS added"
        rows, when = "removed AS o FULL JOIN added AS n USING (id)", f"o.id IS NULL OR n.id IS NULL OR ({guard.when})"
    when = when.replace("OLD.", "o.").replace("NEW.", "n.")
    return [
        f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"IF EXISTS (SELECT FROM {rows} WHERE {when}) THEN "
        f"RAISE EXCEPTION '{guard.message}' USING ERRCODE = 'integrity_constraint_violation'; END IF; "
        "RETURN NULL; END $$",
        f"CREATE TRIGGER {name} AFTER {guard.action} ON {table} REFERENCING {tables} EXECUTE FUNCTION {name}()",
    ]
