"""Which lists there are, and their editions."""

import datetime
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from elobook.queries.cursors import read_cursor, write_cursor
from elobook.queries.moment import Moment
from elobook.queries.public_texts import public_texts
from elobook.queries.values import Missing, Page, Unknown
from ratings.models import ARCHIVE, Edition
from ratings.months import Month
from ratings.rules.months import NEVER, month_of, parse_month
from ratings.storage.histograms import ranks_by_rating, unpack_histogram
from tournaments.rates import RATE_SLUGS, RATES_BY_SLUG, Rate, RateName

ListStatus = Literal["current", "upcoming", "past", "archived", "live"]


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
    rows = list(_editions().filter(series__in=series, month__among=list(map(int, wanted))))
    rows.sort(key=lambda row: (-row.month, row.rate, row.series, row.number))
    lists = groupby(rows, lambda row: (row.series, row.month))
    found = (_from_editions(moment, list(editions)) for _list, editions in lists)
    # An archived list is removed by giving it an empty edition.
    return [each for each in found if each._series < ARCHIVE or each.rated_players]


def catalogue_page(moment: Moment, rate: Rate | None, after: str | None, size: int) -> Page[RatingList]:
    month, last_rate = read_cursor(after, NEVER, max(Rate)) if after else (NEVER, 0)
    found = all_lists(moment, rate, before=month + 1, months=size + 2)
    rows = [each for each in found if each.month < month or each._series % ARCHIVE > last_rate]
    following = write_cursor(rows[size - 1].month, rows[size - 1]._series % ARCHIVE) if len(rows) > size else None
    return Page(rows[:size], following)


def list_months(rate: Rate) -> list[Month]:
    """The newest first."""
    return _months([rate, rate + ARCHIVE])


def _months(series: list[int]) -> list[Month]:
    later = Edition.objects.filter(series=OuterRef("series"), month=OuterRef("month"), number__gt=OuterRef("number"))
    held = Edition.objects.filter(Q(series__lt=ARCHIVE) | Q(~Exists(later), rated_players__gt=0), series__in=series)
    return [Month(month) for month in held.order_by("-month").values_list("month", flat=True).distinct()]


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
    if not (rows := list(_editions().filter(series=series, month=month).order_by("number"))):
        raise Missing(_("No list has been published for %(month)s.") % {"month": month.name})
    if edition is not None and not 1 <= edition <= len(rows):
        message = _("The list of %(month)s has no edition %(edition)s. Its newest is %(newest)s.")
        raise Unknown("edition", message % {"month": month.name, "edition": edition, "newest": len(rows)})
    return _from_editions(moment, rows, edition)


def _editions() -> QuerySet[Edition]:
    return Edition.objects.select_related("revision").defer("histogram")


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
    edition = Edition.objects.get(series=rating_list._series, month=rating_list.month, number=rating_list.edition or 0)
    return ranks_by_rating(unpack_histogram(edition.histogram)).tolist()


def rate_named(slug: str) -> Rate:
    if slug not in RATES_BY_SLUG:
        raise Missing(_("The rates of play are standard, rapid and blitz."))
    return RATES_BY_SLUG[slug]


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


def _from_editions(moment: Moment, rows: list[Edition], edition: int | None = None) -> RatingList:
    shown = rows[edition - 1 if edition else -1]
    reasons = [None, *(public_texts(moment)(row.revision.reason) for row in rows[1:])]
    return RatingList(
        rate=RATE_SLUGS[shown.rate],
        month=Month(shown.month),
        date=Month(shown.month).date,
        status=status_of(moment, shown.series, shown.month),
        edition=shown.number,
        rated_players=shown.rated_players,
        active_players=shown.active_players,
        editions=[Issue(row.number, row.revision.at, reason) for row, reason in zip(rows, reasons, strict=True)],
        _series=shown.series,
        _revision=shown.revision_id,
        _first_revision=rows[0].revision_id,
    )
