"""A list's rows: a page at a time, or all of them for an export."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from elobook.formats.exports.registry import ExportFormat
from elobook.formats.exports.rows import ListRow
from elobook.queries.cursors import LARGEST_COUNTER, bad_cursor, read_cursor, rows_moved, write_cursor
from elobook.queries.editions import RatingList, find_list
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.live_mark import LiveMark
from elobook.queries.lists.sql import TOP, Cells, ListQuery
from elobook.queries.moment import Moment, reading
from elobook.queries.standings import alteration, explain, read_spans
from elobook.queries.values import Missing, Page, Revised
from ratings.models import ARCHIVE
from ratings.months import Month
from ratings.rules.months import NEVER
from ratings.storage.histograms import WIDTH
from tournaments.rates import RATES_BY_SLUG, Rate

# Positions in a row's `Cells`. The place is not among them, and goes in before that position.
_RATING, _INACTIVE, _PLACE = 4, 8, 17


@dataclass
class RankedRow(ListRow):
    """A player on a list. An inactive one has no rank, and one who was not on the list before has no change.

    `rank` is on the whole list, and `place` among the rows that the filters leave. `year_games` are those on the lists
    of the last twelve months; `year_change` is against the list of twelve months before, or the player's first since.
    `fide_rating` is today's.
    """

    revised: Revised | None = None


class LiveState(NamedTuple):
    """All that it takes to read the live list again as it was."""

    published: int
    revision: int
    last_live: int
    last_former: int


class Bookmark(NamedTuple):
    """The last row given: the figure that rows fall by, the player's key, its number and its place."""

    figure: int
    key: int
    number: int = 0
    place: int = 0
    state: LiveState | None = None


START = Bookmark(*TOP)


def list_page(
    moment: Moment, rating_list: RatingList, filters: Filters, after: str | None = None, size: int = 100
) -> Page[RankedRow]:
    """Later pages come from the month and edition of the first. Those of the live list show it as it is now."""
    if not after:
        return page_from(moment, rating_list, filters, size)
    rate = RATES_BY_SLUG[rating_list.rate]
    rating_list, last = resume_list(moment, rate, after)
    if last.state:
        rating_list, last = find_list(moment, rate, "live"), last._replace(state=None)
    return page_from(moment, rating_list, filters, size, last)


def page_from(
    moment: Moment, rating_list: RatingList, filters: Filters, size: int, last: Bookmark = START
) -> Page[RankedRow]:
    state, past = last.state, None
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
    found = query.rows((last.figure, last.key), size + 1)
    rows, following = as_rows(moment, query, found[:size], last), None
    if len(found) > size:
        version = rating_list._series % ARCHIVE, rating_list.month, rating_list.edition or 0
        # A year's change may be under 0, and a cursor's numbers may not.
        figure, key = found[size - 1][:2]
        following = write_cursor(*version, figure + WIDTH, key, last.number + size, rows[-1].place or 0, *state or ())
    return Page(rows, following)


def resume_list(moment: Moment, rate: Rate, after: str) -> tuple[RatingList, Bookmark]:
    """The list that a cursor belongs to, and where in it to go on."""
    bounds = [max(Rate), NEVER, NEVER, 2 * WIDTH, 0, 0, 0]
    if after.count(".") >= len(bounds):
        bounds += [NEVER, 0, LARGEST_COUNTER, LARGEST_COUNTER]
    its_rate, month, edition, figure, key, number, place, *state = read_cursor(after, *bounds)
    if its_rate != rate or bool(edition) == bool(state):
        raise bad_cursor()
    last = Bookmark(figure - WIDTH, key, number, place, LiveState(*state) if state else None)
    if state:
        return replace(find_list(moment, rate, "live"), month=Month(month)), last
    try:
        return find_list(moment, rate, month, edition), last
    except Missing:
        raise bad_cursor() from None


def as_rows(moment: Moment, query: ListQuery, found: list[Cells], last: Bookmark = START) -> list[RankedRow]:
    if not found:
        return []
    rating_list, keys = query.list, [cells[1] for cells in found]
    rows = list(_placed(found, query.ranks(min(cells[_RATING] for cells in found)), last))
    if rating_list._revision != rating_list._first_revision:
        month, revisions = rating_list.month, (rating_list._first_revision, rating_list._revision)
        spans = read_spans(keys, [rating_list._series], month, month, superseded=True)
        altered = {player: alteration(held, month, *revisions) for (player, _series), held in spans.items()}
        revised = explain(moment, altered)
        for row, key in zip(rows, keys, strict=True):
            row.revised = revised.get(key)
    return rows


def _placed(found: Iterable[Cells], ranks: list[int], last: Bookmark = START) -> Iterator[RankedRow]:
    """Equal figures share a place."""
    figure, place = last.figure, last.place
    for number, cells in enumerate(found, last.number + 1):
        if cells[0] != figure:
            figure, place = cells[0], number
        yield _row(cells, None if cells[_INACTIVE] else ranks[cells[_RATING]], place)


def _row(cells: Cells, rank: int | None = None, place: int | None = None) -> RankedRow:
    row = RankedRow(rank, *cells[2:_PLACE], place, *cells[_PLACE:])  # type: ignore[call-arg]
    # SQLite has no truth values.
    row.inactive = bool(row.inactive)
    return row


def rows_of(moment: Moment, rating_list: RatingList, player_keys: Sequence[int]) -> list[RankedRow]:
    """These members in this order, rated or not, for a pairing program. The rows have no rank or place."""
    query = ListQuery(moment, rating_list, Filters(inactive="include"))
    query.keep_to(player_keys)
    found = {cells[1]: _row(cells) for cells in chain(query.every_row(), query.unrated())}
    return [found[key] for key in player_keys if key in found]


def export_list(moment: Moment, rating_list: RatingList, filters: Filters, export: ExportFormat) -> Iterator[bytes]:
    """A bad filter is refused at once. Read the bytes outside `reading()`."""
    rows = _every_row(ListQuery(moment, rating_list, filters), with_unrated=export.is_for_pairing)
    return export.write(rows, RATES_BY_SLUG[rating_list.rate], rating_list.date)


def _every_row(query: ListQuery, *, with_unrated: bool) -> Iterator[RankedRow]:
    with reading() as now:
        if query.list.is_live:
            query = ListQuery(now, find_list(now, RATES_BY_SLUG[query.list.rate], "live"), query.filters)
        ranks = query.ranks()
        yield from _placed(query.every_row(), ranks)
        if with_unrated:
            yield from map(_row, query.unrated())


def export_name(rating_list: RatingList, filters: Filters, export: ExportFormat) -> str:
    parts = [rating_list.rate, f"live-{rating_list.date}" if rating_list.is_live else str(rating_list.month)]
    if len(rating_list.editions) > 1:
        parts.append(f"edition-{rating_list.edition}")
    parts += filters.in_file_name()
    if export.name != export.extension:
        parts.append(export.name)
    return f"{'-'.join(parts)}.{export.extension}"
