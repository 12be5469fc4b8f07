"""A list's rows: a page at a time, or all of them for an export."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, starmap
from typing import NamedTuple

from elobook.formats.exports.registry import ExportFormat
from elobook.formats.exports.rows import ListRow
from elobook.queries.cursors import LARGEST_COUNTER, bad_cursor, read_cursor, rows_moved, write_cursor
from elobook.queries.editions import RatingList, find_list
from elobook.queries.list_sql import INACTIVE, RATING, TOP, Cells, Filters, ListQuery
from elobook.queries.moment import Moment, reading
from elobook.queries.standings import alteration, explain, read_spans
from elobook.queries.values import Missing, Page, Revised
from ratings.former_live import LiveMark
from ratings.models import ARCHIVE
from ratings.months import Month
from ratings.rules.months import NEVER
from tournaments.rates import RATES_BY_SLUG, Rate

# Few enough to stay in the processor's cache while an export turns them over.
CHUNK_ROWS = 500


@dataclass
class Row(ListRow):
    """A player on a list. An inactive one has no rank, and one who was not on the list before has no change."""

    revised: Revised | None = None


def list_page(
    moment: Moment, rating_list: RatingList, filters: Filters, after: str | None = None, size: int = 100
) -> Page[Row]:
    """Later pages come from the month and edition of the first. Those of the live list show it as it is now."""
    if not after:
        return page_from(moment, rating_list, filters, size)
    rate = RATES_BY_SLUG[rating_list.rate]
    rating_list, place = resume_list(moment, rate, after)
    if place.state:
        rating_list, place = find_list(moment, rate, "live"), place._replace(state=None)
    return page_from(moment, rating_list, filters, size, place)


class LiveState(NamedTuple):
    """All that it takes to read the live list again as it was."""

    published: int
    revision: int
    last_live: int
    last_former: int


class Place(NamedTuple):
    """The rating and key of the last row given."""

    rating: int
    key: int
    state: LiveState | None = None


START = Place(*TOP)


def page_from(moment: Moment, rating_list: RatingList, filters: Filters, size: int, place: Place = START) -> Page[Row]:
    state, past = place.state, None
    if rating_list.is_live:
        present = LiveState(moment.published or 0, moment.revision, *LiveMark.now())
        if state and state != present:
            past = LiveMark(*state[2:])
            if not past.is_kept(LiveMark(*present[2:])) or state.revision > moment.revision:
                raise rows_moved()
            moment = replace(moment, published=Month(state.published))
            rating_list = replace(rating_list, _revision=state.revision, _first_revision=state.revision)
        state = state or present
    query = ListQuery(moment, rating_list, filters, past)
    found = query.rows((place.rating, place.key), size + 1)
    following = None
    if len(found) > size:
        del found[size:]
        version = rating_list._series % ARCHIVE, rating_list.month, rating_list.edition or 0
        following = write_cursor(*version, found[-1][RATING], found[-1][0], *state or ())
    return Page(as_rows(query, found), following)


def resume_list(moment: Moment, rate: Rate, after: str) -> tuple[RatingList, Place]:
    """The list that a cursor belongs to, and the place in it."""
    bounds = [max(Rate), NEVER, NEVER, TOP[0], 0]
    if after.count(".") >= len(bounds):
        bounds += [NEVER, 0, LARGEST_COUNTER, LARGEST_COUNTER]
    its_rate, month, edition, rating, key, *state = read_cursor(after, *bounds)
    if its_rate != rate or bool(edition) == bool(state):
        raise bad_cursor()
    if state:
        return replace(find_list(moment, rate, "live"), month=Month(month)), Place(rating, key, LiveState(*state))
    try:
        return find_list(moment, rate, month, edition), Place(rating, key)
    except Missing:
        raise bad_cursor() from None


def as_rows(query: ListQuery, found: list[Cells]) -> list[Row]:
    rating_list = query.list
    ranks = query.ranks(min(cells[RATING] for cells in found)) if found else []
    rows = list(starmap(Row, found))
    for row, cells in zip(rows, found, strict=True):
        row.inactive, row.rank = (True, None) if cells[INACTIVE] else (False, ranks[row.rating])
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
