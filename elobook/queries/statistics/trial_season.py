"""A trial season: past games replayed under some rules, beside the lists that were really published."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ledger.database import snapshot
from players.models import Player
from ratings.models import ARCHIVE, CURRENT, Edition, Standing
from ratings.months import Month
from ratings.rules.editions import Rules
from ratings.rules.engine import make_lists
from ratings.rules.facts import OPENING, Facts
from ratings.rules.months import Calendar, Schedule
from ratings.rules.variations import under_rules
from ratings.storage.archive import removed_lists
from ratings.storage.loading import EVENT, FactLoader
from tournaments.rates import Rate

# An event's stored list can be this many months from the one that other rules give it.
MONTHS_ASTRAY = 15
# The upper ends of the bands in which misses are counted, in rating points.
BANDS = (1, 5, 20, 50)


class Pair(NamedTuple):
    """One player's two figures. None is no rating."""

    player: int
    start: int | None
    games: int
    published: int | None
    replayed: int | None

    @property
    def miss(self) -> int | None:
        return self.replayed - self.published if self.replayed and self.published else None


class _Row(NamedTuple):
    rating: int
    k: int
    # An archived list does not give it, which is -1 to the engine.
    career: int


@dataclass
class Comparison:
    """One list. `pairs` are those who have played since the first list or whose rating has moved, the worst first."""

    month: Month
    pairs: list[Pair]
    # Those whose rating stood still, as it must under any rules. They would flatter the count.
    idle: int

    @property
    def misses(self) -> list[int]:
        return sorted(abs(pair.miss) for pair in self.pairs if pair.miss)

    @property
    def exact(self) -> int:
        return sum(pair.miss == 0 for pair in self.pairs)

    @property
    def on_one_list_only(self) -> int:
        return sum(pair.miss is None for pair in self.pairs)

    @property
    def without_games(self) -> int:
        return sum(not pair.games for pair in self.pairs)

    @property
    def median_miss(self) -> int | None:
        return misses[(len(misses) - 1) // 2] if (misses := self.misses) else None

    @property
    def bands(self) -> list[tuple[int, int | None, int]]:
        """The least and the most miss of each band, and its players."""
        counts = np.bincount(np.searchsorted(BANDS, self.misses), minlength=len(BANDS) + 1).tolist()
        return list(zip((1, *(end + 1 for end in BANDS)), (*BANDS, None), counts, strict=True))


def stored_lists() -> dict[tuple[int, int], int]:
    """The series of each list that has players, archived or the registry's own, by rate of play and month."""
    held = Edition.objects.filter(rated_players__gt=0).order_by("month").values_list("series", "month")
    removed = removed_lists()
    return {(series % ARCHIVE, month): series for series, month in held if (series, month) not in removed}


def try_season(rules: Rules, rate: Rate, first: int, last: int) -> list[Comparison]:
    """Start from the list of `first`, and compare each later stored list up to that of `last`."""
    with snapshot():
        lists = stored_lists()
        # A standard rating is a seed at the other rates of play.
        starts = {each: _listed(lists[each, first], first) for each in {Rate.STANDARD, rate} if (each, first) in lists}
        months = [month for its_rate, month in lists if its_rate == rate and first < month <= last]
        published = {month: _listed(lists[rate, month], month) for month in months}
        facts = _facts(rules, starts, first, last)
    start = {player: row.rating for player, row in starts[rate].items()}
    replayed, games, comparisons = dict[int, int](), Counter[int](), []
    made_lists = make_lists(facts)
    for month in range(first, last + 1):
        if facts.rulebook.calendar.has_list(month):
            made = next(made_lists)
            players, is_own = made.columns["player"], made.columns["rate"] == rate
            replayed.update(zip(players[is_own].tolist(), made.columns["rating"][is_own].tolist(), strict=True))
            games.update(players[made.row_of_side[is_own[made.row_of_side]]].tolist())
        if month in published:
            comparisons.append(_compare(month, start, games, published[month], replayed))
    return comparisons


def _listed(series: int, month: int) -> dict[int, _Row]:
    """By player. An archived row stays with a record that was merged away."""
    rows = Standing.objects.filter(series=series, month_from__lte=month, month_to__gt=month, revision_to=CURRENT)
    figures = rows.filter(rating__gt=0).values_list("player", "player__merged_into", *_Row._fields)
    return {
        kept or player: _Row(rating, k, career if series < ARCHIVE else -1)
        for player, kept, rating, k, career in figures
    }


def _facts(rules: Rules, starts: dict[Rate, dict[int, _Row]], first: int, last: int) -> Facts:
    stored_months = range(first - MONTHS_ASTRAY, last + MONTHS_ASTRAY)
    loader = FactLoader(stored_months, opening=0)
    games = loader.games(stored_months)
    closed = Calendar([Schedule(closing_days=rules.closing_days)]).closing_date(first).toordinal()
    facts = loader.facts(stored_months, games=games[:, loader.events.last_day[games[EVENT]] > closed])
    openings = [(player, rate, first, *row, False) for rate, listed in starts.items() for player, row in listed.items()]
    season = replace(facts, months=range(first, last + 1), opening_month=first, before=facts.before[:0])
    return under_rules(replace(season, openings=np.array(openings, OPENING)), rules)


def _compare(
    month: int,
    start: dict[int, int],
    games: dict[int, int],
    published: dict[int, _Row],
    replayed: dict[int, int],
) -> Comparison:
    ratings = {key: row.rating for key, row in published.items()}
    pairs = [
        Pair(key, start.get(key), games.get(key, 0), ratings.get(key), replayed.get(key) or None)
        for key in published.keys() | {key for key, rating in replayed.items() if rating}
    ]
    # An old list may leave out those who no longer play.
    moved = [pair for pair in pairs if pair.games or (pair.published and pair.miss != 0)]
    moved.sort(key=lambda pair: (pair.miss is None, -abs(pair.miss or 0), pair.player))
    return Comparison(Month(month), moved, len(pairs) - len(moved))


def names_of(pairs: list[Pair]) -> list[tuple[Player, Pair]]:
    players = {player.pk: player for player in Player.objects.filter(pk__among=[pair.player for pair in pairs])}
    return [(players[pair.player], pair) for pair in pairs]
