"""The engine's stored lines, published and live, as plain tuples."""

from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ledger.database import among
from ratings.models import CURRENT, Live
from ratings.reading.moment import Moment, select
from ratings.rules import arithmetic
from ratings.rules.records import LINE, Records, Source, Verdict
from ratings.storage.packing import unpack_lines, unpack_live

# A LINE, after the player whose it is and the list that rates it.
StoredLine = namedtuple("StoredLine", ["player", "rate", "month", *(LINE.names or ())])  # type: ignore[misc]
# By game and player.
Lines = dict[tuple[int, int], Any]


def read_lines(moment: Moment, players: Iterable[int], rates: Iterable[int], months: Iterable[int]) -> Lines:
    """These players' lines on the newest editions of these lists, or on the lists to come."""
    keys, series, wanted = list(players), sorted(set(map(int, rates))), set(map(int, months))
    lines: list[Any] = []
    if published := [month for month in wanted if moment.is_published(month)]:
        (in_keys, listed_keys), (in_months, listed_months) = among(keys), among(published)
        # Adding 0 keeps the planner to the index by player.
        sql = f"""
            SELECT player_id, series, month_from, calculation FROM ratings_standing
            WHERE player_id {in_keys} AND series IN ({", ".join(map(str, series))}) AND revision_to = {CURRENT}
                AND month_to + 0 > {min(published)} AND month_from + 0 {in_months}
        """
        for player, rate, month, calculation in select(sql, [listed_keys, listed_months]):
            lines += as_lines(player, rate, month, unpack_lines(calculation))
    if len(published) < len(wanted):
        for player, rate, standing, records in coming_standings(keys, series):
            lines += as_lines(player, rate, standing["month"], records)
    return {(line.game, line.player): line for line in lines}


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


def par(lines: Sequence[Any]) -> float | None:
    """The expected score in the games where both players had a rating."""
    expected = [line.expected for line in lines if line.rating and line.opponent_rating]
    return sum(expected) / 100 if expected else None


def change(lines: Sequence[Any]) -> float | None:
    """Unrounded: a list rounds once, over all its events."""
    changes = [line.change for line in lines if line.verdict == Verdict.COUNTED]
    return sum(changes) / 100 if changes else None


def performances(groups: Iterable[Sequence[Any]]) -> list[int | None]:
    """For each group of lines, over its games against rated opponents."""
    rated = list(map(against_rated, groups))
    sums = [(len(own), sum(line.score for line in own), sum(line.opponent_rating for line in own)) for own in rated]
    games, half_points, opponents_sum = np.array(sums, np.int64).reshape(-1, 3).T
    figures = arithmetic.performance(np.maximum(games, 1), half_points, opponents_sum).tolist()
    return [figure if own else None for figure, own in zip(figures, rated, strict=True)]
