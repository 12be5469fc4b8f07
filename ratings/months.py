"""A list's month as people read it."""

import datetime
from functools import lru_cache

from django.utils.dateformat import format as format_date
from django.utils.translation import get_language

from ratings.rules.months import list_date, spell_month


class Month(int):
    """A month number that prints as YYYY-MM."""

    def __str__(self) -> str:
        return spell_month(self)

    @property
    def name(self) -> str:
        """For a sentence: November 2026."""
        return _month_name(self, get_language())

    @property
    def date(self) -> datetime.date:
        return list_date(self)


@lru_cache(maxsize=4096)
def _month_name(month: int, language: str | None) -> str:
    name = format_date(list_date(month), "F Y")
    # Django capitalises Russian months, which a sentence does not.
    return name.lower() if language == "ru" else name
