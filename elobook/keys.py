"""Keys and other small numbers as links and forms carry them."""

from django.http import HttpRequest

# Any number of this length fits an integer column.
MOST_DIGITS = 9


def as_number(text: str) -> int | None:
    """Anything else counts as none."""
    return int(text) if text.isdecimal() and len(text) <= MOST_DIGITS else None


def number_in(request: HttpRequest, name: str) -> int | None:
    return as_number(request.GET.get(name, ""))
