"""A list's month as people read it."""

import datetime
from collections.abc import Iterable

from django.utils.dates import MONTHS
from django.utils.text import get_text_list
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ratings.rules.months import list_date, spell_month


class Month(int):
    """A month number that prints as YYYY-MM."""

    def __str__(self) -> str:
        return spell_month(self)

    @property
    def name(self) -> str:
        """For a sentence: November 2026."""
        return f"{_in_sentence(str(MONTHS[self % 12 + 1]))} {self // 12}"

    @property
    def date(self) -> datetime.date:
        return list_date(self)


def name_months(numbers: Iterable[int]) -> str:
    """Months of the year, for a sentence: January, April and July."""
    return get_text_list([_in_sentence(str(MONTHS[number])) for number in numbers], _("and"))


def _in_sentence(name: str) -> str:
    """Django capitalises Russian months, which a sentence does not."""
    return name.lower() if get_language() == "ru" else name
