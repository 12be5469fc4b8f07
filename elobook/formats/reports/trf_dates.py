"""TRF's dates, which few programs write by the standard. The first day, last day and rounds settle each other."""

import datetime
import re
from collections.abc import Iterable
from itertools import pairwise

from elobook.formats.tables.dates import NOT_A_DATE, SURE, readings
from tournaments.findings import Findings, gettext_noop

Record = tuple[int | None, str]
Day = datetime.date | None

# The standard's order is first.
_ORDERS = ("ymd", "dmy", "ydm", "mdy")
_ROUND_DATE = re.compile(r"\d\d{0,3}[./-]\d\d?[./-](?:\d{4}(?![./-])|\d\d?)")
_LONGEST_POSTPONEMENT = datetime.timedelta(days=120)


def read_days(
    first: Record, last: Record, rounds: Record, given: tuple[Day, Day], findings: Findings
) -> tuple[Day, Day, dict[int, datetime.date]]:
    """The first day, the last day and each round's date. `given` are the days that the sender stated, if any."""
    written = _round_dates(rounds[1])
    start, end = _span(first, last, written.values(), given, findings)
    if (dates := _by_the_standard(written, start, end)) is not None:
        return start, end, dates
    read = {text: readings(text) for text in set(written.values())}
    dates = _fit({number: read[text] for number, text in written.items()}, start or given[0], end or given[1])
    if dropped := [number for number in written if number not in dates]:
        template = gettext_noop(
            "The date of round %(rounds)s is unclear or does not fit the tournament's dates, so it is left out. "
            "Write round dates as YY/MM/DD."
        )
        findings.warn(rounds[0], template, rounds=", ".join(map(str, dropped)))
    return start, end, dates


def _round_dates(record: str) -> dict[int, str]:
    found = list(_ROUND_DATE.finditer(record, 0, 6000))
    if found and found[0].start() < 80:
        numbered = dict(enumerate(found, start=1))
    else:
        numbered = {(match.start() - 76) // 10: match for match in found}
    return {number: match[0] for number, match in numbered.items() if match[0].strip("0./-")}


def _by_the_standard(written: dict[int, str], start: Day, end: Day) -> dict[int, datetime.date] | None:
    """Dates that run from the first day to the last when read as YY/MM/DD need no other order tried."""
    if not written:
        return {}
    if not (start and end and end.year <= datetime.date.today().year + 1):
        return None
    try:
        days = [datetime.date.fromisoformat("20" + text.replace(text[2], "-")) for text in written.values()]
    except ValueError:
        return None
    return (
        dict(zip(written, days, strict=True)) if start <= days[0] and days[-1] <= end and days == sorted(days) else None
    )


def _span(
    first: Record, last: Record, rounds: Iterable[str], given: tuple[Day, Day], findings: Findings
) -> tuple[Day, Day]:
    days = []
    for line, text in (first, last):
        days.append(readings(text))
        if not days[-1] and text.strip(" 0?./-"):
            findings.error(line, NOT_A_DATE, text=text[:60])
    if SURE in days[0] and SURE in days[1]:
        return days[0][SURE], days[1][SURE]
    spans = set()
    for order in ("ymd", "dmy", "mdy"):
        start, end = _under(order, days[0]), _under(order, days[1])
        if (start or not days[0]) and (end or not days[1]):
            spans.add((start, end))
    if not spans:  # The two days are not written alike.
        spans = {(start, end) for start in days[0].values() or [None] for end in days[1].values() or [None]}
    if len(spans) > 1:
        spans = _likeliest(spans, rounds, given)
    if len(spans) == 1:
        return spans.pop()
    if not all(given):
        template = gettext_noop(
            "The dates “%(first)s” and “%(last)s” can be read in more than one way. "
            "Give the first and last day, or write them as YYYY/MM/DD."
        )
        findings.warn(first[0] or last[0], template, first=first[1], last=last[1])
    return None, None


def _likeliest(spans: set[tuple[Day, Day]], rounds: Iterable[str], given: tuple[Day, Day]) -> set[tuple[Day, Day]]:
    next_year = datetime.date.today() + datetime.timedelta(days=366)
    bounds = {span: (span[0] or span[1] or next_year, span[1] or span[0] or next_year) for span in spans}
    merits = {}
    for span, (start, end) in bounds.items():
        is_given = any(day and day == stated for day, stated in zip(span, given, strict=True))
        merits[span] = start <= end, is_given, end <= next_year, (end - start).days < 730
    best = max(merits.values())
    spans = {span for span in spans if merits[span] == best}
    if len(spans) == 1:
        return spans
    # How many rounds fit is no evidence: the longer span would win by a postponed one.
    days = [date for text in set(rounds) for date in readings(text).values()]
    return {span for span in spans if any(bounds[span][0] <= date <= bounds[span][1] for date in days)} or spans


def _under(order: str, dates: dict[str, datetime.date]) -> Day:
    return dates.get(SURE) or dates.get(order)


def _fit(meanings: dict[int, dict[str, datetime.date]], start: Day, end: Day) -> dict[int, datetime.date]:
    """The round dates under the order that fits the tournament best. Only the standard's order wins a tie."""
    if not start or not meanings:
        return {number: dates[SURE] for number, dates in meanings.items() if SURE in dates}
    last = end or start
    choices = []
    for order in _ORDERS:
        dates = {
            number: date
            for number, possible in meanings.items()
            if (date := _under(order, possible)) and start <= date <= last + _LONGEST_POSTPONEMENT
        }
        inside = sum(date <= last for date in dates.values())
        rising = all(one <= other for one, other in pairwise(dates.values()))
        if order == "ymd" and rising and inside == len(meanings):
            return dates
        choices.append(((inside, len(dates), rising, order == "ymd"), dates))
    merit, best = max(choices, key=lambda choice: choice[0])
    return best if all(dates == best for other, dates in choices if other == merit) else {}
