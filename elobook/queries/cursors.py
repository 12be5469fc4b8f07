"""A place in a collection, as text for a URL."""

import re
from collections.abc import Sequence
from hashlib import blake2b

import orjson
from django.utils.translation import gettext as _

from elobook.queries.values import LARGEST_KEY, Deferred, Page, T, Unknown

LARGEST_COUNTER = 10**18


class Overtaken(Unknown):
    """The place that a cursor names is no longer there."""


def write_cursor(*numbers: int) -> str:
    return ".".join(str(int(number)) for number in numbers)


def read_cursor(text: str, *highest: int, parameter: str = "cursor") -> list[int]:
    """One number for each given bound; a bound of 0 is that of a key."""
    if re.fullmatch(r"\.".join(["[0-9]{1,18}"] * len(highest)), text):
        numbers = list(map(int, text.split(".")))
        if all(number <= (bound or LARGEST_KEY) for number, bound in zip(numbers, highest, strict=True)):
            return numbers
    raise bad_cursor(parameter)


def bad_cursor(parameter: str = "cursor") -> Unknown:
    return Unknown(parameter, _("This cursor was not given by this collection. Start from its first page."))


def rows_moved() -> Overtaken:
    return Overtaken("cursor", _("The registry has changed since the first page. Start again."))


def slice_of(rows: Sequence[T], after: str | None, size: int | None) -> Page[T]:
    """A page of rows that were put in order whole. While those already given stay in front, none repeats or is lost."""
    seen, start = read_cursor(after, LARGEST_COUNTER, 0) if after else (0, 0)
    if after and seen != _digest(rows, start):
        raise rows_moved()
    end = start + size if size else len(rows)
    return Page(list(rows[start:end]), write_cursor(_digest(rows, end), end) if end < len(rows) else None)


def _digest(rows: Sequence[T], end: int) -> int:
    given = rows.keys[:end] if isinstance(rows, Deferred) else list(rows[:end])
    return int.from_bytes(blake2b(orjson.dumps(given, str), digest_size=7).digest())
