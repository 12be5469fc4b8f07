"""One of the server's processes. It is imported before Django is set up."""

import atexit
import gc
import io
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

import django
from django.core.management import call_command


def load_site() -> Callable[..., Any]:
    if hasattr(os, "setpgrp"):
        # Ctrl-C is for the server alone. A worker that gets it as well as the server's signal can hang.
        os.setpgrp()
    threading.Thread(target=_stop_with_the_parent, daemon=True).start()
    # Granian's threads may still be answering clients that have hung up, and panic if Python is torn down under them.
    atexit.register(os._exit, 0)
    application = import_module("elobook.wsgi").application
    import_module("elobook.urls")  # now, and not while the first visitor waits
    import_module("elobook.serving.catching_up").start_watching()
    gc.freeze()  # or a large page would now and then wait while the collector walks all that is imported
    return application


def run_command(name: str) -> None:
    """All that a worker's own child process does."""
    threading.Thread(target=_stop_with_the_parent, daemon=True).start()
    django.setup()
    call_command(name, stdout=io.StringIO(), stderr=io.StringIO())


def _stop_with_the_parent() -> None:
    """A worker that outlived a killed server would keep the port, and its child would go on writing."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
