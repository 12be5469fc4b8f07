"""A list's rows: a page at a time, or all of them for an export."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ratings.formats.exports import ExportFormat
from ratings.reading.catalogue import RatingList, find_list
from ratings.reading.cursors import LARGEST_COUNTER, Overtaken, bad_cursor, read_cursor, write_cursor
from ratings.reading.list_query import INACTIVE, RATING, TOP, Cells, Filters, ListQuery
from ratings.reading.moment import Moment, reading
from ratings.reading.standings import alteration, explain, read_spans
from ratings.reading.values import Missing, Page, Revised
from ratings.rules.months import NEVER
from tournaments.formats.rates import RATES_BY_SLUG, Rate

# Few enough to stay in the processor's cache while an export turns them over.
CHUNK_ROWS = 500
# The month in a cursor of the live list.
LIVE = 0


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


def list_page(
    moment: Moment, rating_list: RatingList, filters: Filters, after: str | None = None, size: int = 100
) -> Page[Row]:
    """Later pages come from the month and edition of the first, whatever has been published since."""
    rate, place = RATES_BY_SLUG[rating_list.rate], TOP
    if after:
        *version, rating, key = _read_place(after)
        place = rating, key
        if version != _version(moment, rating_list):
            rating_list = resume_list(moment, rate, after)
    query = ListQuery(moment, rating_list, filters)
    found = query.rows(place, size + 1)
    following = None
    if len(found) > size:
        del found[size:]
        following = write_cursor(*_version(moment, rating_list), found[-1][RATING], found[-1][0])
    return Page(as_rows(query, found), following)


def _version(moment: Moment, rating_list: RatingList) -> list[int]:
    rate = RATES_BY_SLUG[rating_list.rate]
    return [rate, rating_list.month, rating_list.edition] if rating_list.edition else [rate, LIVE, moment.counter]


def resume_list(moment: Moment, rate: Rate, after: str, *, exactly: bool = False) -> RatingList:
    """The list that a cursor belongs to. Live ratings keep no past, so `exactly` refuses once they may have moved."""
    its_rate, month, version, *_place = _read_place(after)
    if its_rate != rate:
        raise bad_cursor()
    if month == LIVE and exactly and version != moment.counter:
        raise Overtaken
    try:
        return find_list(moment, rate, "live") if month == LIVE else find_list(moment, rate, month, version)
    except Missing:
        raise bad_cursor() from None


def _read_place(after: str) -> list[int]:
    return read_cursor(after, max(Rate), NEVER, LARGEST_COUNTER, TOP[0], 0)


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


def export_list(moment: Moment, rating_list: RatingList, filters: Filters, export: ExportFormat) -> Iterator[bytes]:
    return export.write(list_chunks(moment, rating_list, filters), RATES_BY_SLUG[rating_list.rate], rating_list.date)


def export_name(rating_list: RatingList, export: ExportFormat) -> str:
    month = f"live-{rating_list.date}" if rating_list.is_live else rating_list.month
    edition = f"-edition-{rating_list.edition}" if len(rating_list.editions) > 1 else ""
    kind = "" if export.name == export.extension else f"-{export.name}"
    return f"{rating_list.rate}-{month!s}{edition}{kind}.{export.extension}"


def list_chunks(moment: Moment, rating_list: RatingList, filters: Filters) -> Iterator[list[Cells]]:
    """Rows as the exports take them. A bad filter is refused at once; read the chunks outside `reading()`."""
    return _chunks(ListQuery(moment, rating_list, filters))


def _chunks(query: ListQuery) -> Iterator[list[Cells]]:
    with reading(sealed=not query.list.is_live) as now:
        if query.list.is_live:
            query = ListQuery(now, find_list(now, RATES_BY_SLUG[query.list.rate], "live"), query.filters)
        ranks, rows = query.ranks(), query.every_row()
        while found := list(islice(rows, CHUNK_ROWS)):
            yield _ranked(found, ranks)


def _ranked(found: list[Cells], ranks: list[int]) -> list[Cells]:
    return [(None if cells[INACTIVE] else ranks[cells[RATING]],) + cells[1:] for cells in found]  # noqa: RUF005
