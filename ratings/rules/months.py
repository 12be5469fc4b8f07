"""Lists and dates. A list is known by its month number, which counts months from the year 0."""

import datetime
import re

# An open end. It fits the small integers that months are stored in.
NEVER = 32_000
DAYS_TO_REPORT = 3
LONGEST_SHORT_EVENT = 30
LISTS_TO_REPORT = 3


def month_number(year: int, month: int) -> int:
    return year * 12 + month - 1


def month_of(day: datetime.date) -> int:
    """The list in force on a day."""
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


def closing_date(month: int) -> datetime.date:
    """The last day on which an event can end and still make this list (7.1.3)."""
    return list_date(month) - datetime.timedelta(DAYS_TO_REPORT)


def first_list_for(last_day: datetime.date) -> int:
    """The first list dated three or more days after an event's last day (7.1.3)."""
    return month_of(last_day + datetime.timedelta(DAYS_TO_REPORT - 1)) + 1


def last_list_for(last_day: datetime.date) -> int:
    """A report that misses the third list after the tournament is not rated (9.1)."""
    return month_of(last_day) + LISTS_TO_REPORT


def is_long(start: datetime.date, end: datetime.date) -> bool:
    """An event of more than 30 days is reported monthly (art. 4)."""
    return (end - start).days + 1 > LONGEST_SHORT_EVENT
