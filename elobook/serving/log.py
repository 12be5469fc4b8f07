"""A log that says what failed and where in the code, and nothing about any person."""

import logging
import traceback
from typing import Any

from django.core.exceptions import DisallowedHost
from django.db import OperationalError

# Other errors may quote the values they met: a constraint's message gives the whole row.
_QUOTABLE = (OperationalError, ImportError)


class ImpersonalFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        heading = f"{self.formatTime(record)} {record.levelname} {record.name}: {_subject(record)}"
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, DisallowedHost):
            return f"{heading}: asked for under a name that is not in ELOBOOK_PUBLIC_URL"
        return "\n".join([heading, *_trace(error)]) if error else heading


def _subject(record: logging.LogRecord) -> str:
    """A request is told by its route, since its address may hold an id, a name or a token."""
    request: Any = getattr(record, "request", None)
    if not hasattr(request, "resolver_match"):
        return record.getMessage()
    route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
    return f"{getattr(record, 'status_code', '')} {request.method} {route}"


def _trace(error: BaseException) -> list[str]:
    earlier = _trace(error.__cause__) if error.__cause__ else []
    frames = [frame.rstrip() for frame in traceback.format_tb(error.__traceback__)]
    kind = f"{type(error).__module__}.{type(error).__qualname__}"
    first_line = str(error).partition("\n")[0] if isinstance(error, _QUOTABLE) else ""
    return [*earlier, *frames, f"{kind}: {first_line}" if first_line else kind]
