"""The database's own load of the rows that the product wrote, into the same tables."""

import sqlite3
from functools import partial
from tempfile import TemporaryFile

import psycopg
from django.apps import apps
from django.db import connection

from benchmarks.timing import seconds
from ledger.database import execute, insert_rows, is_postgresql, room_to_write
from ledger.triggers import drop_triggers

TABLES = ("tournaments_tournament", "tournaments_entry", "tournaments_event", "tournaments_game", "ratings_standing")


def measure(source: str) -> dict[str, float]:
    """Only the writing and the commit are timed."""
    drop_triggers()
    with room_to_write():
        execute("BEGIN")
        loading = sum(map(partial(_copy if is_postgresql() else _insert, source), TABLES))
        return {"load": loading + seconds(partial(execute, "COMMIT"))}


def _insert(source: str, table: str) -> float:
    reader, spent = sqlite3.connect(source).execute(f"SELECT * FROM {table}"), 0.0
    model = next(model for model in apps.get_models() if model._meta.db_table == table)
    columns = [column[0] for column in reader.description]
    while rows := reader.fetchmany(100_000):
        spent += seconds(partial(insert_rows, model, columns, rows))
    return spent


def _copy(source: str, table: str) -> float:
    with TemporaryFile() as file, psycopg.connect(source) as origin:
        with origin.cursor().copy(f"COPY {table} TO STDOUT") as copy:
            file.writelines(copy)
        file.seek(0)

        def load() -> None:
            with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                while block := file.read(2**20):
                    copy.write(block)

        return seconds(load)
