"""Counting requests in a SQLite file of their own, which all workers share and the registry never waits for."""

import atexit
import logging
import sqlite3
import threading
import time
from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings

log = logging.getLogger(__name__)

# The row is left alone at the limit. RETURNING would need SQLite 3.35, and Django runs on 3.31.
_COUNT = """
    INSERT INTO requests VALUES (?, ?, ?, 1)
    ON CONFLICT (minute, kind, client) DO UPDATE SET count = count + 1 WHERE count < ?
"""
_SET_UP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS requests (minute, kind, client, count, PRIMARY KEY (minute, kind, client)) WITHOUT ROWID;
"""
_counting = threading.Lock()


def seconds_to_wait(kind: str, client: str) -> int:
    """Count a request of a kind in `settings.RATE_LIMITS`: 0 if it may go ahead, else the value for `Retry-After`."""
    limit = settings.RATE_LIMITS[kind]
    if not limit:
        return 0
    minute, second = divmod(int(time.time()), 60)
    try:
        with _counting:
            counts = _counts(settings.DATA_FOLDER / "rate-limits.sqlite3")
            _sweep(counts, minute)
            is_counted = counts.execute(_COUNT, (minute, kind, client, limit)).rowcount
    except (sqlite3.Error, OSError) as error:
        # A full disk must not take the lists off the web.
        log.error("Requests cannot be counted: %s", error)
        return 0
    return 0 if is_counted else 60 - second


@cache
def _counts(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)
    connection = sqlite3.connect(path, isolation_level=None, timeout=2, check_same_thread=False)
    atexit.register(connection.close)
    connection.executescript(_SET_UP)
    return connection


@lru_cache(maxsize=1)  # once a minute
def _sweep(counts: sqlite3.Connection, minute: int) -> None:
    counts.execute("DELETE FROM requests WHERE minute < ?", (minute,))
