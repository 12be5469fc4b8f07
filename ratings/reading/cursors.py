"""A place in a collection, as text for a URL."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ratings.reading.values import LARGEST_KEY, Page, T, Unknown

LARGEST_COUNTER = 10**18


class Overtaken(Unknown):
    """Rows that keep no past, such as live ratings, may have moved between two pages."""

    def __init__(self) -> None:
        super().__init__("cursor", _("The registry has changed since the first page. Start again."))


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


def slice_of(rows: Sequence[T], counter: int, after: str | None, size: int | None) -> Page[T]:
    """A page of rows that were put in order whole, while the registry's counter stands where it did for the first."""
    counted, start = read_cursor(after, LARGEST_COUNTER, 0) if after else (counter, 0)
    if counted != counter:
        raise Overtaken
    end = start + size if size else len(rows)
    return Page(list(rows[start:end]), write_cursor(counter, end) if end < len(rows) else None)
