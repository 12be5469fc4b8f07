"""A list's rows: a page at a time, or all of them for an export."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ledger.database import snapshot
from ratings.models import ARCHIVE
from ratings.reading.catalogue import RatingList, find_list
from ratings.reading.cursors import bad_cursor, read_cursor, write_cursor
from ratings.reading.list_query import INACTIVE, RATING, TOP, Cells, Filters, ListQuery
from ratings.reading.moment import Moment
from ratings.reading.standings import alteration, explain, read_spans
from ratings.reading.values import Missing, Page, Revised, Unknown
from ratings.rules.months import NEVER
from tournaments.formats.rates import Rate

__all__ = ["Filters", "Row", "list_chunks", "list_page", "resume_list"]
CHUNK_ROWS = 5000


@dataclass
class Row:
    """A player on a list. An inactive one has no rank, and one who was not on the list before has no change."""

    rank: int | None
    id: str
    name: str
    rating: int
    k: int | None
    games: int
    change: int | None
    inactive: bool
    sex: str | None
    birth_year: int | None
    federation: str | None
    title: str | None
    fide_id: int | None
    club: str | None
    club_id: int | None
    region: str | None
    revised: Revised | None = None


class Overtaken(Unknown):
    """Live ratings moved between two pages."""


def list_page(
    moment: Moment, rating_list: RatingList, filters: Filters, after: str | None = None, size: int = 100
) -> Page[Row]:
    """Later pages come from the month and edition of the first, whatever has been published since."""
    place = TOP
    if after:
        rating_list = resume_list(moment, rating_list, after)
        *_list, rating, key = _read_place(after)
        place = rating, key
    query = ListQuery(moment, rating_list, filters)
    found = query.rows(place, size + 1)
    following = None
    if len(found) > size:
        del found[size:]
        version = moment.counter if rating_list.is_live else rating_list.edition or 0
        month = 0 if rating_list.is_live else rating_list.month
        following = write_cursor(rating_list._series, month, version, found[-1][RATING], found[-1][0])
    return Page(as_rows(query, found), following)


def resume_list(moment: Moment, rating_list: RatingList, after: str, *, exactly: bool = False) -> RatingList:
    """The list that a cursor belongs to. Live ratings keep no past, so `exactly` refuses once they have moved."""
    series, month, version, *_place = _read_place(after)
    if series % ARCHIVE != rating_list._series % ARCHIVE or rating_list.is_live != (month == 0):
        raise bad_cursor()
    if rating_list.is_live:
        if exactly and version != moment.counter:
            message = _("The live ratings have changed since the first page. Start again, or take them whole as CSV.")
            raise Overtaken("cursor", message)
        return rating_list
    if (month, version) == (rating_list.month, rating_list.edition):
        return rating_list
    try:
        return find_list(moment, Rate(series % ARCHIVE), month, version)
    except Missing:
        raise bad_cursor() from None


def _read_place(after: str) -> list[int]:
    return read_cursor(after, 2 * ARCHIVE - 1, NEVER, 10**18, TOP[0], 0)


def as_rows(query: ListQuery, found: list[Cells]) -> list[Row]:
    rating_list = query.list
    rows = [Row(*cells) for cells in _ranked(found, query.ranks())]
    for row in rows:
        row.inactive = bool(row.inactive)
    if rows and rating_list._revision != rating_list._first_revision:
        month, revisions = rating_list.month, (rating_list._first_revision, rating_list._revision)
        spans = read_spans([cells[0] for cells in found], [rating_list._series], month, month, superseded=True)
        revised = explain({player: alteration(held, month, *revisions) for (player, _series), held in spans.items()})
        for row, cells in zip(rows, found, strict=True):
            row.revised = revised.get(cells[0])
    return rows


def list_chunks(moment: Moment, rating_list: RatingList, filters: Filters) -> Iterator[list[Cells]]:
    """Rows as the exports take them. A bad filter is refused at once; read the chunks outside `reading()`."""
    return _chunks(ListQuery(moment, rating_list, filters))


def _chunks(query: ListQuery) -> Iterator[list[Cells]]:
    # An edition never changes, so a slow download of one holds no transaction open.
    with snapshot() if query.list.is_live else nullcontext():
        if query.list.is_live:
            now = Moment.now()
            query = ListQuery(now, find_list(now, Rate(query.list._series), "live"), query.filters)
        ranks, place = query.ranks(), TOP
        while found := query.rows(place, CHUNK_ROWS):
            yield _ranked(found, ranks)
            if len(found) < CHUNK_ROWS:
                return
            place = found[-1][RATING], found[-1][0]


def _ranked(found: list[Cells], ranks: list[int]) -> list[Cells]:
    return [(None if cells[INACTIVE] else ranks[cells[RATING]],) + cells[1:] for cells in found]  # noqa: RUF005
