"""The server keeps the statistics in step with the lists, whoever changed those and whatever happened meanwhile."""

import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.core.files import locks
from django.db import Error, connection

from elobook.serving.worker import run_command
from ledger.models import Position
from ratings.statistics.update import statistics_are_behind

log = logging.getLogger(__name__)
SECONDS_BETWEEN_LOOKS, SECONDS_AFTER_A_FAILURE, LONGEST_WAIT = 0.5, 30, 25
AN_HOUR = 3600
_watching, _waiting = threading.Event(), threading.Lock()


def start_watching() -> None:
    _watching.set()
    threading.Thread(target=_watch, daemon=True).start()


def wait_for_statistics() -> None:
    """For a request that needs them current. Only one in each process waits, so that other readers never do."""
    if not _watching.is_set() or not statistics_are_behind() or not _waiting.acquire(blocking=False):
        return
    try:
        until = time.monotonic() + LONGEST_WAIT
        while statistics_are_behind() and time.monotonic() < until:
            time.sleep(0.1)
    finally:
        _waiting.release()


def _watch() -> None:
    with (settings.DATA_FOLDER / "statistics.lock").open("w") as turn:
        locks.lock(turn, locks.LOCK_EX)  # one worker watches, and another takes over if it ends
        watcher = Watcher(_update_in_child)
        while True:
            try:
                watcher.look(time.monotonic())
            except (Error, OSError):
                log.exception("The statistics could not be brought up to date")
                connection.close()
                time.sleep(SECONDS_AFTER_A_FAILURE)
            time.sleep(SECONDS_BETWEEN_LOOKS)


class Watcher:
    """Updates at once when the lists change. Other evidence, such as a birth year, is taken in every hour."""

    def __init__(self, update: Callable[[], None]) -> None:
        self._update = update
        self._due: float | None = None
        # Where the registry stands while nothing has been written since the last update.
        self._counter: int | None = None

    def look(self, now: float) -> None:
        self._due = self._due or now + AN_HOUR
        if statistics_are_behind() or (now >= self._due and Position.read().counter != self._counter):
            counter = Position.read().counter
            self._update()
            self._due, self._counter = now + AN_HOUR, counter + 1  # storing them is a change too


def _update_in_child() -> None:
    """In a process of its own, which takes neither this worker's time nor its memory, and ends with this worker."""
    process = multiprocessing.get_context("spawn").Process(target=run_command, args=["update_statistics"], daemon=True)
    process.start()
    process.join()
    if process.exitcode not in (0, -signal.SIGTERM):  # which it is sent when the server stops
        raise ChildProcessError(f"update_statistics ended with status {process.exitcode}")
