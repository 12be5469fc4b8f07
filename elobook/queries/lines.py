"""The engine's stored lines, published and live, and their sums. A line is one game's calculation for one player."""

from collections import Counter, namedtuple
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import F

from elobook.queries.moment import Moment
from ratings.models import CURRENT, Live, Standing
from ratings.rules import arithmetic
from ratings.rules.editions import Rulebook
from ratings.rules.layouts import LINE, Records, Source, Verdict, join, pick
from ratings.rules.tables import Ints
from ratings.storage.packing import unpack_lines, unpack_live

# A LINE, after the player whose it is and the list that rates it.
StoredLine = namedtuple("StoredLine", ["player", "rate", "month", *(LINE.names or ())])  # type: ignore[misc]
_COUNTED = Verdict.COUNTED.value


class LineTable(NamedTuple):
    """Lines in arrays, so that thousands can be sifted and summed before any becomes a tuple."""

    # Three rows: each line's player, rate of play and month.
    slots: Ints
    records: Records

    @property
    def players(self) -> Ints:
        return self.slots[0]

    def take(self, places: Ints) -> "LineTable":
        return LineTable(self.slots[:, places], pick(self.records, places))

    def of_players(self, keys: list[int]) -> "LineTable":
        return self.take(np.flatnonzero(np.isin(self.players, keys)))

    def of_games(self, keys: list[int]) -> "LineTable":
        return self.take(np.flatnonzero(np.isin(self.records["game"], keys)))

    def of_tournament(self, key: int) -> "LineTable":
        return self.take(np.flatnonzero(self.records["tournament"] == key))

    def tuples(self) -> list[Any]:
        columns = (self.records[name].tolist() for name in LINE.names or ())
        return list(map(StoredLine._make, zip(*self.slots.tolist(), *columns, strict=True)))

    def by_game(self) -> dict[tuple[int, int], Any]:
        """By game and player."""
        return {(line.game, line.player): line for line in self.tuples()}

    def performances(self, groups: Ints) -> dict[int, int]:
        """For each group that has games against rated opponents, given the group of each line."""
        is_rated = self.records["opponent_rating"] > 0
        keys, group = np.unique(groups[is_rated], return_inverse=True)
        added = (None, self.records["score"][is_rated], self.records["opponent_rating"][is_rated])
        sums = (np.bincount(group, values).astype(np.int64) for values in added)
        return dict(zip(keys.tolist(), arithmetic.performance(*sums).tolist(), strict=True))


def read_table(moment: Moment, players: Iterable[int], rates: Iterable[int], months: Iterable[int]) -> LineTable:
    """These players' lines on the newest editions of these lists, or on the lists to come."""
    keys, series, wanted = list(players), sorted(set(map(int, rates))), set(map(int, months))
    found: list[tuple[tuple[int, int, int], Records]] = []
    if published := [month for month in wanted if moment.is_published(month)]:
        stored = Standing.objects.filter(player__pk__among=keys, series__in=series, revision_to=CURRENT)
        # Adding 0 keeps the planner to the index by player.
        stored = stored.alias(month=F("month_from") + 0).filter(month__among=published)
        for player, rate, month, calculation in stored.values_list("player_id", "series", "month_from", "calculation"):
            found.append(((player, rate, month), unpack_lines(calculation)))
    if len(published) < len(wanted):
        for player, rate, standing, records in coming_standings(keys, series):
            found.append(((player, rate, standing["month"]), records))
    return join_table(found)


def join_table(found: list[tuple[tuple[int, int, int], Records]]) -> LineTable:
    """From lines, each lot after its player, rate of play and month."""
    slots = np.array([slot for slot, _records in found], np.int32).reshape(-1, 3).T
    joined = join([records for _slot, records in found], LINE)
    return LineTable(slots.repeat([len(records) for _slot, records in found], axis=1), joined)


def coming_standings(players: list[int], rates: Iterable[int]) -> Iterator[tuple[int, int, dict[str, int], Records]]:
    """Player, rate, figures and lines on each list to come, oldest first."""
    stored = Live.objects.filter(player__pk__among=players, rate__in=list(rates))
    for player, rate, calculation in stored.values_list("player_id", "rate", "calculation"):
        standings, lines = unpack_live(calculation)
        for figures, records in zip(standings.tolist(), lines, strict=True):
            yield player, rate, dict(zip(standings.dtype.names or (), figures, strict=True)), records


def as_lines(player: int, rate: int, month: int, records: Records) -> list[Any]:
    return [StoredLine._make((player, rate, month, *cells)) for cells in records.tolist()]


def playing_rating(lines: Sequence[Any]) -> int | None:
    """The rating that the first of these games was played on."""
    first = min(lines, key=lambda line: (line.start_list, line.month), default=None)
    return first.rating if first and first.rating and first.source != Source.PREVIOUS_LIST else None


def against_rated(lines: Sequence[Any]) -> list[Any]:
    return [line for line in lines if line.opponent_rating]


def counted(lines: Sequence[Any]) -> list[Any]:
    return [line for line in lines if line.verdict == _COUNTED]


def par(lines: Sequence[Any]) -> float | None:
    """The expected score in the games where both players had a rating."""
    expected = [line.expected for line in lines if line.rating and line.opponent_rating]
    return sum(expected) / 100 if expected else None


def total_change(lines: Sequence[Any], rulebook: Rulebook) -> float | None:
    """Unrounded where a list rounds once, over all its events. Where ratings run, each unit is rounded."""
    by_unit = Counter[tuple[int, int, int]]()
    for line in counted(lines):
        by_unit[line.month, line.player, line.unit] += line.change
    changes = [
        100 * int(arithmetic.round_change(np.array(total))) if rulebook.at(month).unit.is_running else total
        for (month, _player, _unit), total in by_unit.items()
    ]
    return sum(changes) / 100 if changes else None
