"""The one lock under which the registry is written, and how long a writer waits for it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from django.db import OperationalError, connection, transaction

from ledger.database import is_postgresql, sqlite_pragmas
from ledger.models import Position

POSTGRESQL_LOCK = 0x656C6F
SECONDS_A_TRY = 0.02
_patience: ContextVar[float | None] = ContextVar("patience", default=None)
# The registry's stamp when this process last found the lock taken, and since when it has found it so.
_blocked: dict[int, float] = {}


class Busy(Exception):
    """One writer has held the lock for longer than this one may wait. Nothing is stored."""


@contextmanager
def writers_lock() -> Iterator[None]:
    """A transaction that holds the lock until it ends."""
    while not (held := _try_for_lock()):
        _give_up_if_stuck()
    _blocked.clear()
    with held:
        yield


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """Give up with `Busy` once one writer has held the lock this long. A queue that moves is always waited for."""
    token = _patience.set(seconds)
    try:
        # On SQLite, Django's own writes, such as a session's, need the lock too.
        with sqlite_pragmas(busy_timeout=int(seconds * 1000)):
            yield
    finally:
        _patience.reset(token)


def is_busy(error: BaseException) -> bool:
    code = getattr(error.__cause__, "sqlite_errorcode", 0)
    return isinstance(error, Busy) or (isinstance(error, OperationalError) and code & 0xFF == sqlite3.SQLITE_BUSY)


def _try_for_lock() -> ExitStack | None:
    with ExitStack() as attempt:
        try:
            # SQLite's immediate transaction is the lock.
            with sqlite_pragmas(busy_timeout=int(SECONDS_A_TRY * 1000)):
                attempt.enter_context(transaction.atomic())
        except OperationalError as error:
            if is_busy(error):
                return None
            raise
        if not is_postgresql() or _try_for_advisory_lock():
            return attempt.pop_all()
    time.sleep(SECONDS_A_TRY)
    return None


def _try_for_advisory_lock() -> bool:
    with connection.cursor() as cursor:
        # At its default, which suits spinning disks, the planner reads all of history to find a month's players.
        sql = "SELECT pg_try_advisory_xact_lock(%s), set_config('random_page_cost', '1.1', TRUE)"
        cursor.execute(sql, [POSTGRESQL_LOCK])
        return cursor.fetchone()[0]


def _give_up_if_stuck() -> None:
    """All threads count from the first that waited, so those that come later give up at once."""
    if (patience := _patience.get()) is not None:
        now = time.monotonic()
        if now - _blocked.setdefault(Position.read().stamp, now) > patience:
            raise Busy
