"""A place in a collection, as text for a URL."""

import re

from django.utils.translation import gettext as _

from ratings.reading.values import LARGEST_KEY, Unknown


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
