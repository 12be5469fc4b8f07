"""Which lists there are, and their editions."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal

from django.db import connection
from django.utils.translation import gettext as _

from elobook.queries.cursors import read_cursor, write_cursor
from elobook.queries.moment import Moment
from elobook.queries.values import Missing, Page, Unknown
from ledger.database import among, select
from ratings.models import ARCHIVE
from ratings.months import Month
from ratings.rules.months import NEVER, month_of, parse_month
from ratings.storage.histograms import ranks_by_rating, unpack_histogram
from tournaments.rates import RATE_SLUGS, Rate, RateName

ListStatus = Literal["current", "upcoming", "past", "archived", "live"]
_EDITIONS = """
    SELECT e.series, e.month, e.number, e.revision_id, e.rated_players, e.active_players, r.at, r.reason
    FROM ratings_edition e JOIN ratings_revision r ON r.id = e.revision_id
"""


@dataclass
class Issue:
    """One edition of a list: when it was issued and, after the first, why."""

    number: int
    at: datetime.datetime
    reason: str | None


@dataclass
class RatingList:
    """A list in one edition. The live list has no edition and no counts."""

    rate: RateName
    month: Month
    date: datetime.date
    status: ListStatus
    edition: int | None
    rated_players: int | None
    active_players: int | None
    editions: list[Issue]
    # Where the rows are: the series, and the revisions of this edition and of the first.
    _series: int
    _revision: int
    _first_revision: int

    @property
    def is_live(self) -> bool:
        return self.status == "live"

    @property
    def is_superseded(self) -> bool:
        return bool(self.editions) and self.edition != self.editions[-1].number


def all_lists(
    moment: Moment, rate: Rate | None = None, before: int | None = None, months: int | None = None
) -> list[RatingList]:
    """Each list in its newest edition, the newest first; if asked, only so many `months`, those `before` one."""
    series = [each + kind for each in (Rate if rate is None else [rate]) for kind in (0, ARCHIVE)]
    wanted = [month for month in _months(series) if before is None or month < before][:months]
    return newest_editions(moment, series, wanted)


def newest_editions(moment: Moment, series: Iterable[int], months: Iterable[int]) -> list[RatingList]:
    (in_series, listed_series), (in_months, listed_months) = among(map(int, series)), among(map(int, months))
    rows = select(f"{_EDITIONS} WHERE e.series {in_series} AND e.month {in_months}", [listed_series, listed_months])
    rows.sort(key=lambda row: (-row[1], row[0] % ARCHIVE, row[0], row[2]))
    found = (_from_editions(moment, list(editions)) for _key, editions in groupby(rows, lambda row: row[:2]))
    # An archived list is removed by giving it an empty edition.
    return [each for each in found if each._series < ARCHIVE or each.rated_players]


def catalogue_page(moment: Moment, rate: Rate | None, after: str | None, size: int) -> Page[RatingList]:
    month, last_rate = read_cursor(after, NEVER, max(Rate)) if after else (NEVER, 0)
    found = all_lists(moment, rate, before=month + 1, months=size + 2)
    rows = [each for each in found if each.month < month or each._series % ARCHIVE > last_rate]
    following = write_cursor(rows[size - 1].month, rows[size - 1]._series % ARCHIVE) if len(rows) > size else None
    return Page(rows[:size], following)


def list_months(moment: Moment, rate: Rate) -> list[Month]:
    """The newest first."""
    return _months([rate, rate + ARCHIVE])


def _months(series: list[int]) -> list[Month]:
    held = f"""
        SELECT DISTINCT month FROM ratings_edition e WHERE series IN ({", ".join(f"{each:d}" for each in series)})
            AND (series < {ARCHIVE} OR rated_players > 0 AND NOT EXISTS (
                SELECT 1 FROM ratings_edition WHERE series = e.series AND month = e.month AND number > e.number))
        ORDER BY month DESC
    """
    return [Month(month) for (month,) in select(held)]


def find_list(moment: Moment, rate: Rate, name: str | int, edition: int | None = None) -> RatingList:
    """`name` is `current`, `upcoming`, `live`, YYYY-MM or a month number."""
    if name == "live":
        if edition is not None:
            raise Unknown("edition", _("Live ratings have no editions."))
        month = Month(max(moment.live_through or 0, moment.next_list))
        revision = moment.revision
        return RatingList(RATE_SLUGS[rate], month, moment.today, "live", None, None, None, [], rate, revision, revision)
    month = month_named(moment, name)
    series = series_of(moment, rate, month)
    if not (rows := _editions(series, +month, moment.stamp)):
        raise Missing(_("No list has been published for %(month)s.") % {"month": month.name})
    if edition is not None and not 1 <= edition <= len(rows):
        message = _("The list of %(month)s has no edition %(edition)s. Its newest is %(newest)s.")
        raise Unknown("edition", message % {"month": month.name, "edition": edition, "newest": len(rows)})
    return _from_editions(moment, rows, edition)


@lru_cache(maxsize=64)
def _editions(series: int, month: int, _stamp: int) -> list[tuple[Any, ...]]:
    """All pages and filters of a list share these, until anything changes."""
    return select(f"{_EDITIONS} WHERE e.series = %s AND e.month = %s ORDER BY e.number", [series, month])


def series_of(moment: Moment, rate: int, month: int) -> int:
    is_own = moment.published and moment.opening and month >= moment.opening
    return int(rate) if is_own else rate + ARCHIVE


def status_of(moment: Moment, series: int, month: int) -> ListStatus:
    if series >= ARCHIVE:
        return "archived"
    if month > month_of(moment.today):
        return "upcoming"
    return "current" if month == moment.current else "past"


def ranks_on(rating_list: RatingList) -> list[int]:
    """The rank that goes with each rating on a published list."""
    issue = rating_list.editions[(rating_list.edition or 0) - 1]
    return _ranks(rating_list._series, int(rating_list.month), issue.number, issue.at)


@lru_cache(maxsize=16)
def _ranks(series: int, month: int, number: int, issued_at: datetime.datetime) -> list[int]:
    """An edition never changes. The time tells it from its namesake in a registry that was since restored."""
    sql = "SELECT histogram FROM ratings_edition WHERE series = %s AND month = %s AND number = %s"
    [(histogram,)] = select(sql, [series, month, number])
    return ranks_by_rating(unpack_histogram(histogram)).tolist()


def month_named(moment: Moment, name: str | int) -> Month:
    if isinstance(name, int):
        return Month(name)
    if name == "current":
        if moment.current is None:
            raise Missing(_("No list is in force yet."))
        return moment.current
    if name == "upcoming":
        if moment.upcoming is None:
            raise Missing(_("No list has been published ahead of its date."))
        return moment.upcoming
    try:
        return Month(parse_month(name))
    except ValueError:
        raise Missing(_("Name a list by its month, such as 2026-03, or as current, upcoming or live.")) from None


def _from_editions(moment: Moment, rows: list[tuple[Any, ...]], edition: int | None = None) -> RatingList:
    series, month, number, revision, rated, active, *_issue = rows[edition - 1 if edition else -1]
    issues = [Issue(row[2], _in_utc(row[6]), row[7] if row[2] > 1 else None) for row in rows]
    rate, month, status = RATE_SLUGS[series % ARCHIVE], Month(month), status_of(moment, series, month)
    return RatingList(rate, month, month.date, status, number, rated, active, issues, series, revision, rows[0][3])


def _in_utc(stored: datetime.datetime) -> datetime.datetime:
    return stored if stored.tzinfo else stored.replace(tzinfo=connection.timezone)
