"""Dates as people write them. The order of day and month is settled by a whole column, or not at all."""

import datetime
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from elobook.formats.tables.cells import is_nothing
from tournaments.findings import Findings, gettext_noop

# The key of a date that can be read in one way only. The other keys are orders, such as "dmy".
SURE = "sure"
EARLIEST_YEAR, LATEST_YEAR = 1800, 2200

# How each month's name begins in the languages that files come in.
_MONTH_NAMES = (
    "jan янв ene gen",
    "feb фев fév fev",
    "mar мар mär",
    "apr апр avr abr",
    "may mai май мая mag mei",
    "jun июн juin giu",
    "jul июл juil lug",
    "aug авг aoû ago",
    "sep сен set",
    "oct okt окт ott",
    "nov ноя",
    "dec dez дек déc dic",
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, start=1) for name in names.split()}
_TIME_OF_DAY = re.compile(r"(?:t|,? )\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$")
_THREE_NUMBERS = re.compile(r"(\d{1,4}) ?([./ -]) ?(\d{1,2}) ?[./ -] ?(\d{1,4})(?: ?г)?\.?")
_WORD, _NUMBER = re.compile(r"[^\W\d_]+"), re.compile(r"\d+")
_YEAR_ALONE = re.compile(r"(\d{4})(?:\.0|0000| ?г\.?(?: ?р\.?)?|[./-][\s0?./-]*|[./-]\d\d?(?:[./-][\s0?]*)?)?")
_YEAR_LAST = re.compile(r"[0?]{1,2}[./-][\d?]{1,2}[./-](\d{4})")
_SPREADSHEET_DAY = re.compile(r"[0-9]{5}(\.[0-9]+)?")
_SPREADSHEET_DAY_ZERO = datetime.date(1899, 12, 30)

NOT_A_DATE = gettext_noop("“%(text)s” is not a date. Write it as year-month-day, such as 2026-03-07.")
_EITHER_WAY = gettext_noop(
    "“%(text)s” could be %(one)s or %(other)s, and the other dates do not settle which. "
    "Write the dates as year-month-day."
)


class Birth(NamedTuple):
    year: int | None = None
    date: datetime.date | None = None


def readings(text: str, *, latest_year: int | None = None) -> dict[str, datetime.date]:
    """Every date that the text can mean, by order. A two-digit year falls in the century up to `latest_year`."""
    if not text:
        return {}
    text = " ".join(text[:60].lower().split()).lstrip("'")
    if ":" in text:
        text = _TIME_OF_DAY.sub("", text)
    if _SPREADSHEET_DAY.fullmatch(text):
        return {SURE: _SPREADSHEET_DAY_ZERO + datetime.timedelta(int(text[:5]))}
    found = {}
    for order, (year, month, day) in _arrangements(text).items():
        number = int(year)
        if len(year) == 2:
            latest_year = latest_year or datetime.date.today().year + 10
            number = latest_year - (latest_year - number) % 100
        if EARLIEST_YEAR <= number <= LATEST_YEAR:
            try:
                found[order] = datetime.date(number, int(month), int(day))
            except ValueError:
                continue
    return found


def _arrangements(text: str) -> dict[str, tuple[str, str, str]]:
    if match := _THREE_NUMBERS.fullmatch(text):
        first, separator, second, third = match.groups()
        if len(first) == 4:
            return {SURE: (first, second, third)}
        orders = {"dmy": (third, second, first)}
        # Those who put the month first do not write dots.
        if separator != ".":
            orders["mdy"] = (third, first, second)
        if len(first) == 2 and len(third) <= 2:
            orders |= {"ymd": (first, second, third), "ydm": (first, third, second)}
        return orders
    if len(text) == 8 and text.isdecimal():
        if text[:2] in ("19", "20") and text[4:6] <= "12":
            return {SURE: (text[:4], text[4:6], text[6:])}
        return {"dmy": (text[4:], text[2:4], text[:2]), "mdy": (text[4:], text[:2], text[2:4])}
    months = [month for word in _WORD.findall(text) if (month := month_named(word))]
    numbers = _NUMBER.findall(text)
    if len(months) == 1 and len(numbers) == 2:
        year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
        return {SURE: (year, str(months[0]), day[:3])}
    return {}


def month_named(word: str) -> int | None:
    return _MONTHS.get(word[:4]) or _MONTHS.get(word[:3])


def read_dates(cells: Mapping[str, int], findings: Findings) -> dict[str, datetime.date]:
    """The dates of a column, given as each distinct text with its first line. A text with no date is left out."""
    meanings = {text: readings(text) for text in cells if not is_nothing(text)}
    return _settle(meanings, cells, findings)


def read_births(cells: Mapping[str, int], findings: Findings) -> dict[str, Birth]:
    """Like `read_dates`, for birth dates, which may be a year alone. Every text is in the answer."""
    this_year = datetime.date.today().year
    births, meanings = {}, {}
    for text in cells:
        if not text.strip(" 0?./-") or is_nothing(text):
            births[text] = Birth()
        elif match := _YEAR_ALONE.fullmatch(text.strip()) or _YEAR_LAST.fullmatch(text.strip()):
            births[text] = Birth(int(match[1]))
        else:
            meanings[text] = readings(text, latest_year=this_year)
    settled = _settle(meanings, cells, findings)
    for text, dates in meanings.items():
        years = {date.year for date in ([settled[text]] if text in settled else dates.values())}
        births[text] = Birth(years.pop() if len(years) == 1 else None, settled.get(text))
    for text, (year, date) in births.items():
        # A year typed into a date cell is taken for a count of days, which leads to a day in 1905.
        if date and 1900 <= (typed := (date - _SPREADSHEET_DAY_ZERO).days) <= this_year:
            births[text] = Birth(typed)
            template = gettext_noop("A spreadsheet has turned a year into the date “%(text)s”. It is read as %(year)s.")
            findings.warn(cells[text], template, text=text, year=typed)
        elif year is not None and not EARLIEST_YEAR <= year <= this_year:
            births[text] = Birth()
            findings.error(cells[text], gettext_noop("“%(text)s” cannot be a birth date. Correct it."), text=text)
    return births


def check_half_converted(cells: Mapping[str, int], findings: Findings) -> None:
    """A spreadsheet set to the other order turns 03/04 into the wrong date, and leaves 25/04 as text."""
    meanings = {text: readings(text) for text in cells}
    converted = {text: dates[SURE] for text, dates in meanings.items() if SURE in dates}
    left = [text for text, dates in meanings.items() if dates and SURE not in dates and "/" in text]
    doubtful = [text for text, date in converted.items() if date.day != date.month]
    if doubtful and left and all(date.day <= 12 for date in converted.values()):
        template = gettext_noop(
            "“%(text)s” is text while %(date)s is stored as a date, so the spreadsheet may have swapped its day and "
            "month. Check the dates, and write them all as year-month-day."
        )
        findings.error(cells[doubtful[0]], template, text=left[0].strip(), date=converted[doubtful[0]])


def _settle(
    meanings: Mapping[str, dict[str, datetime.date]], lines: Mapping[str, int], findings: Findings
) -> dict[str, datetime.date]:
    # Dates with dots are day first whoever wrote them, so they say nothing about those with slashes.
    alike: dict[bool, list[dict[str, datetime.date]]] = {True: [], False: []}
    for text, dates in meanings.items():
        if dates and SURE not in dates:
            alike[_is_dotted(text)].append(dates)
    fitting = {is_dotted: _orders_that_fit(column) for is_dotted, column in alike.items()}
    settled, has_asked = {}, False
    for text, dates in meanings.items():
        orders = fitting[_is_dotted(text)]
        possible = sorted({date for order, date in dates.items() if order == SURE or order in orders})
        if len(possible) == 1:
            settled[text] = possible[0]
        elif not possible:
            findings.error(lines[text], NOT_A_DATE, text=text.strip()[:60])
        elif not has_asked:
            has_asked = True
            findings.error(lines[text], _EITHER_WAY, text=text.strip(), one=possible[0], other=possible[1])
    return settled


def _is_dotted(text: str) -> bool:
    return "." in text.lstrip("' ")[:4]


def _orders_that_fit(column: Iterable[dict[str, datetime.date]]) -> set[str]:
    """A sheet has its year last unless that cannot be. In a column of mixed orders each date stands alone."""
    orders = {"dmy", "mdy", "ymd"}
    for dates in column:
        orders &= dates.keys()
    return orders - {"ymd"} or orders or {"dmy", "mdy"}
