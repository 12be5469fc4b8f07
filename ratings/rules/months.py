"""Lists and dates. A list is known by its month number, which counts months from the year 0."""

import datetime
import re
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

# An open end. It fits the small integers that months are stored in.
NEVER = 32_000
EVERY_MONTH = tuple(range(1, 13))
CLOSING_DAYS = 3
LONGEST_SHORT_EVENT = 30
LISTS_TO_REPORT = 3


def month_number(year: int, month: int) -> int:
    return year * 12 + month - 1


def month_of(day: datetime.date) -> int:
    return month_number(day.year, day.month)


def list_date(month: int) -> datetime.date:
    return datetime.date(month // 12, month % 12 + 1, 1)


def spell_month(month: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def parse_month(text: str) -> int:
    """Read YYYY-MM, or raise ValueError."""
    if not (match := re.fullmatch(r"((?:19|20|21)[0-9]{2})-(0[1-9]|1[0-2])", text)):
        raise ValueError(text)
    return month_number(int(match[1]), int(match[2]))


def is_long(start: datetime.date, end: datetime.date) -> bool:
    """An event of more than 30 days is reported monthly (art. 4)."""
    return (end - start).days + 1 > LONGEST_SHORT_EVENT


class Schedule(NamedTuple):
    """From a month on: the months of the year that have a list, and how many days before its date it closes."""

    since: int = 0
    list_months: tuple[int, ...] = EVERY_MONTH
    closing_days: int = CLOSING_DAYS


class Calendar:
    """Which months have a list, and which list an event makes. FIDE's schedule holds until the first of these."""

    def __init__(self, schedules: Iterable[Schedule] = ()) -> None:
        self._newest_first = [*sorted(schedules, reverse=True), Schedule()]

    def _at(self, month: int) -> Schedule:
        return next((schedule for schedule in self._newest_first if schedule.since <= month), Schedule())

    def has_list(self, month: int) -> bool:
        return month % 12 + 1 in self._at(month).list_months

    def lists(self, months: range) -> list[int]:
        return [month for month in months if self.has_list(month)]

    def list_in_force(self, month: int) -> int:
        return next(filter(self.has_list, count(month, -1)))

    def list_before(self, month: int) -> int:
        return self.list_in_force(month - 1)

    def list_from(self, month: int) -> int:
        """This month's list or, if it has none, the next."""
        return next(filter(self.has_list, count(month)))

    def list_after(self, month: int) -> int:
        return self.list_from(month + 1)

    def closing_date(self, month: int) -> datetime.date:
        """The last day on which an event can end and still make this list (7.1.3)."""
        return list_date(month) - datetime.timedelta(self._at(month).closing_days)

    def first_list_for(self, last_day: datetime.date) -> int:
        """The first list that is still open on an event's last day (7.1.3)."""
        month = self.list_after(month_of(last_day))
        while self.closing_date(month) < last_day:
            month = self.list_after(month)
        return month

    def last_list_for(self, last_day: datetime.date) -> int:
        """A report that misses the third list after the tournament is not rated (9.1)."""
        month = month_of(last_day)
        for _ in range(LISTS_TO_REPORT):
            month = self.list_after(month)
        return month
