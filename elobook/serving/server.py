"""Serving the site with granian."""

import os
import socket

from django.conf import settings
from django.utils.translation import gettext as _

from elobook.serving.worker import load_site
from ledger.writing import Refused

# Every thread keeps a connection, and PostgreSQL allows 100 unless told otherwise.
MOST_WORKERS, THREADS = 8, 4
SECONDS_TO_FINISH = 8


def free_address(host: str, port: int) -> str:
    """The address to listen on. Granian would silently share a port with another granian, so try it first."""
    try:
        family, *_kind, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        raise Refused(
            _("Cannot listen on %(host)s, port %(port)s: %(cause)s. Choose another with --port or --host.")
            % {"host": host, "port": port, "cause": str(getattr(error, "strerror", error)).partition(" (")[0]}
        ) from None
    return str(address[0])


def serve(address: str, port: int) -> None:
    """Serve until SIGTERM or Ctrl-C, and let the requests in hand finish."""
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    Granian(
        "elobook.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        websockets=False,
        workers=settings.WORKERS or min(cores, MOST_WORKERS),
        blocking_threads=min(THREADS, 2 * cores + 1),
        blocking_threads_idle_timeout=600,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.warning,
        log_dictconfig={"handlers": {name: {"class": "logging.StreamHandler"} for name in ("console", "access")}},
    ).serve(target_loader=load_site, wrap_loader=False)
