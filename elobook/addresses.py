"""Addresses by the hundred. Django's `reverse` would take longer than all else in a table's row."""

from functools import lru_cache
from urllib.parse import quote

from django.urls import reverse
from django.utils.http import RFC3986_SUBDELIMS

_STAND_IN = "987654321"
_SAFE = RFC3986_SUBDELIMS + "/~:@"


def address(view: str, *parts: object) -> str:
    """As `reverse`, for a view whose last part is a record's key or a player's id."""
    before, after = _around_the_last(view, parts[:-1])
    last = str(parts[-1])
    return f"{before}{last if last.isascii() and last.isalnum() else quote(last, _SAFE)}{after}"


@lru_cache(maxsize=256)
def _around_the_last(view: str, parts: tuple[object, ...]) -> tuple[str, str]:
    before, _stand_in, after = reverse(view, args=[*parts, _STAND_IN]).rpartition(_STAND_IN)
    return before, after
