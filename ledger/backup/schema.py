"""The tables around a backup's rows: their migration state, their indexes and their next ids."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils.translation import gettext as _

from ledger.database import execute, is_postgresql, read_chunks
from ledger.lock import writers_lock
from ledger.writing import Refused

Migrations = list[tuple[str, str]]
Models = list[type[Model]]

# Foreign keys come first: they rest on the others, so they are dropped first and made last.
_POSTGRESQL_INDEXES = """
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
           format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname, pg_get_constraintdef(oid)),
           contype <> 'f' AS is_index
    FROM pg_constraint WHERE conrelid = ANY(%s::regclass[]) AND contype IN ('f', 'p', 'u')
    UNION ALL
    SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid), true
    FROM pg_index WHERE indrelid = ANY(%s::regclass[]) AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    ORDER BY is_index
"""
_SQLITE_INDEXES = """
    SELECT 'DROP INDEX "' || name || '"', sql, tbl_name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL
"""


@contextmanager
def changing_tables() -> Iterator[None]:
    """One transaction, under the writers' lock, in which migrations can run."""
    # SQLite must stop checking keys before the transaction begins. PostgreSQL alters no table whose checks are put off.
    with connection.constraint_checks_disabled(), writers_lock():
        if is_postgresql():
            execute("SET CONSTRAINTS ALL IMMEDIATE")
        yield


def applied_migrations() -> Migrations:
    loader = MigrationLoader(connection)
    replaced = {key for migration in loader.replacements.values() for key in migration.replaces}
    applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
    if applied - replaced - set(loader.graph.nodes):
        raise Refused(_("The database belongs to a later release of Elobook. Use that release."))
    return sorted(applied & set(loader.graph.nodes))


def are_known(migrations: Migrations) -> bool:
    return set(migrations) <= set(MigrationLoader(None).graph.nodes)


def models_after(migrations: Migrations) -> Models:
    """The models as those migrations left them, which need not be today's."""
    if not migrations:
        return []
    state = MigrationLoader(None).graph.make_state(migrations)
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def rebuild_tables(present: Models, migrations: Migrations) -> None:
    """Make the tables anew. They have no triggers until `migrate` is next run."""
    for model in present:
        execute(connection.SchemaEditorClass.sql_delete_table % {"table": _quoted(model)})
    recorder = MigrationRecorder(connection)
    if recorder.has_table():
        recorder.flush()
    executor = MigrationExecutor(connection)
    # Naming a migration that another one already brought in would mean going back to it.
    parents = {parent.key for key in migrations for parent in executor.loader.graph.node_map[key].parents}
    executor.migrate([key for key in migrations if key not in parents])


@contextmanager
def indexes_set_aside(models: Models) -> Iterator[None]:
    """Building an index or checking a key once, at the end, is several times faster than row by row."""
    if is_postgresql():
        tables = [_quoted(model) for model in models]
        steps = _rows(_POSTGRESQL_INDEXES, [tables, tables])
        execute("SET LOCAL maintenance_work_mem = '256MB'")
    else:
        tables = [model._meta.db_table for model in models]
        steps = [step for step in _rows(_SQLITE_INDEXES, []) if step[2] in tables]
    for drop, _create, _rest in steps:
        execute(drop)
    yield
    for _drop, create, _rest in reversed(steps):
        execute(create)
    connection.check_constraints()


def last_id(model: type[Model]) -> int:
    """The last id given out. Its row may be gone, and its id must still not come back."""
    if not model._meta.auto_field:
        return 0
    if is_postgresql():
        found = _rows(f"SELECT last_value - (NOT is_called)::int FROM {_sequence(model)}", [])
    else:
        found = _rows("SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
    return max((number for (number,) in found), default=0)


def continue_ids_after(model: type[Model], last: int) -> None:
    if not (key := model._meta.auto_field):
        return
    [(highest,)] = _rows(f"SELECT MAX({connection.ops.quote_name(key.column)}) FROM {_quoted(model)}", [])
    last = max(last, highest or 0)
    if is_postgresql():
        execute("SELECT setval(%s, %s, false)", [_sequence(model), last + 1])
    else:
        execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, last])


@contextmanager
def last_ids_kept() -> Iterator[None]:
    """SQLite alters a table by copying it, and would then give out the ids of its last deleted rows again."""
    if is_postgresql() or not connection.introspection.table_names():
        yield
        return
    last_ids = _rows("SELECT seq, name FROM sqlite_sequence", [])
    yield
    for last, table in last_ids:
        execute("UPDATE sqlite_sequence SET seq = MAX(seq, %s) WHERE name = %s", [last, table])


def _sequence(model: type[Model]) -> str:
    [(name,)] = _rows("SELECT pg_get_serial_sequence(%s, %s)", [_quoted(model), model._meta.pk.column])
    return name


def _quoted(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _rows(sql: str, params: list[object]) -> list[tuple]:
    return [row for rows in read_chunks(sql, params) for row in rows]
