"""Paging, for every door: a page holds some rows and, as text for a URL, the place where the next begins."""

import datetime
import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import orjson
from django.db.models import DateField, Q, QuerySet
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


def page_by(rows: QuerySet[Any], order: Sequence[str], after: str | None, size: int | None) -> Page[Any]:
    """A page that begins after the last row given, whatever was added meanwhile.

    `order` names the rows' keys or days, all rising or all falling. Together they must be unique.
    """
    names, beyond = [name.lstrip("-") for name in order], "lt" if order[0].startswith("-") else "gt"
    if after:
        last = {
            name: _day(number) if isinstance(rows.query.chain().resolve_ref(name).output_field, DateField) else number
            for name, number in zip(names, read_cursor(after, *[0] * len(names)), strict=True)
        }
        later = Q()
        for name in reversed(names):
            later = Q((f"{name}__{beyond}", last[name])) | (later and Q((name, last[name])) & later)
        rows = rows.filter(later, (f"{names[0]}__{beyond}e", last[names[0]]))
    found = list(rows.order_by(*order)[: size and size + 1])
    if not size or len(found) <= size:
        return Page(found, None)
    values = (getattr(found[size - 1], name) for name in names)
    numbers = (value.toordinal() if isinstance(value, datetime.date) else value for value in values)
    return Page(found[:size], write_cursor(*numbers))


def _day(ordinal: int) -> datetime.date:
    if not 1 <= ordinal <= datetime.date.max.toordinal():
        raise bad_cursor()
    return datetime.date.fromordinal(ordinal)


def page_at(rows: Sequence[T] | QuerySet[Any], start: int, size: int) -> Page[T]:
    """A page of rows that are in order already. A query is not counted, which would read it whole."""
    found, previous = list(rows[start : start + size + 1]), str(max(start - size, 0)) if start else None
    total = None if isinstance(rows, QuerySet) else len(rows)
    return Page(found[:size], str(start + size) if len(found) > size else None, previous, start, total)


def slice_of(rows: Sequence[T], after: str | None, size: int | None) -> Page[T]:
    """As `page_at`, for a program: while the rows already given stay in front, none repeats or is lost."""
    seen, start = read_cursor(after, LARGEST_COUNTER, 0) if after else (0, 0)
    if after and seen != _digest(rows, start):
        raise rows_moved()
    page = page_at(rows, start, size or len(rows))
    end = start + len(page)
    return Page(page.rows, page.next and write_cursor(_digest(rows, end), end))


def _digest(rows: Sequence[T], end: int) -> int:
    given = rows.keys[:end] if isinstance(rows, Deferred) else list(rows[:end])
    return int.from_bytes(blake2b(orjson.dumps(given, str), digest_size=7).digest())
