"""The server keeps the statistics in step with the lists, whoever changed those and whatever happened meanwhile."""

import atexit
import logging
import subprocess
import sys
import threading
import time

from django.conf import settings
from django.core.files import locks
from django.db import Error, connection

from ratings.statistics.update import statistics_are_behind

log = logging.getLogger(__name__)
SECONDS_BETWEEN_LOOKS, SECONDS_AFTER_A_FAILURE, LONGEST_WAIT = 0.5, 30, 25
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
        while True:
            try:
                if statistics_are_behind():
                    _update_apart()
            except (Error, OSError, subprocess.CalledProcessError):
                log.exception("The statistics could not be brought up to date")
                connection.close()
                time.sleep(SECONDS_AFTER_A_FAILURE)
            time.sleep(SECONDS_BETWEEN_LOOKS)


def _update_apart() -> None:
    """In a process of its own, which takes neither this worker's turns nor its memory."""
    with subprocess.Popen([sys.executable, "-m", "elobook", "update_statistics"], stdout=subprocess.DEVNULL) as process:
        atexit.register(process.terminate)
        process.wait()
        atexit.unregister(process.terminate)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
