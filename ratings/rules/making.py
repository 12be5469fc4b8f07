"""One list in the making: each step moves the standings of the players that the list touches."""

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.editions import Rules
from ratings.rules.facts import Players
from ratings.rules.records import Outcome, Records, Verdict
from ratings.rules.sides import Sides
from ratings.rules.state import POOL_FIELDS, Columns, State
from ratings.rules.tables import Ints, Mask

RATING_CEILING = 9999
RATING_BITS = 16
CAREER_IMPLIED_BY_NEW_K = 5


class Draft:
    """`row` gives each side's position among the standings."""

    def __init__(self, month: int, rules: Rules, players: Players, state: State, slots: Ints, row: Ints) -> None:
        self.month, self.rules, self.state, self.slots, self.row = month, rules, state, slots, row
        self.size = len(slots)
        rate = slots // max(len(players.key), 1)
        self.player = slots - rate * len(players.key)
        self.junior = arithmetic.is_junior(rules, month, players.birth_year.take(self.player))
        self.columns: Columns = state.read(slots)
        self.columns |= {"rate": rate, "previous": self.columns["rating"].copy()}

    def __getitem__(self, name: str) -> Ints:
        return self.columns[name]

    def _sum(self, row: Ints, values: Ints) -> Ints:
        sums = np.zeros(self.size, np.int32)
        np.add.at(sums, row, values)
        return sums

    def set_aside(self, sides: Sides, rows: Mask, verdict: Verdict) -> None:
        if rows.any():
            sides.verdict[rows.take(self.row) & (sides.verdict == Verdict.COUNTED)] = verdict

    def rate_games(self, sides: Sides) -> None:
        """Players on the previous list, and players on a seed (8.3)."""
        base = self["previous"].astype(np.int32)
        counted = sides.verdict == Verdict.COUNTED.value
        newcomers = np.flatnonzero(counted & (base == 0).take(self.row))
        seeded = self._take_seeds(sides, newcomers, base)
        others = newcomers.compress(~sides.is_on_seed.take(newcomers))
        counted[others] = False
        sides.verdict[others] = np.where(base.take(self.row.take(others)), Verdict.NOT_ON_SEED, Verdict.POOLED)

        ones = counted.astype(np.int32)
        games = self._sum(self.row, ones)
        sides.limited_k = sides.k * ones
        if (is_busy := games * int(sides.k.max(initial=0)) > arithmetic.MOST_K_TIMES_GAMES).any():
            busy = np.flatnonzero(is_busy.take(self.row))
            sides.limited_k[busy] = arithmetic.limit_k(sides.limited_k.take(busy), games.take(self.row.take(busy)))
        sides.change = arithmetic.game_change(sides.limited_k, sides.score, sides.expected)
        total = self._sum(self.row, sides.change)

        played = games > 0
        rating = np.minimum(base + arithmetic.round_change(total), RATING_CEILING)
        outcome = played * np.int8(Outcome.RATED)
        outcome[seeded] = Outcome.SEEDED
        self.columns |= {"games": games, "base": base, "total": total, "rating": rating, "outcome": outcome}
        self["career"][:] += games
        fallen = np.flatnonzero(played & (rating < self.rules.floor))  # 7.2.1
        rating[fallen], self["career"][fallen], outcome[fallen] = 0, 0, Outcome.UNDER_FLOOR

    def _take_seeds(self, sides: Sides, newcomers: Ints, base: Ints) -> Ints:
        """The seed of a newcomer's latest-starting event is the base. Returns the rows that now have one."""
        on_seed = newcomers.compress(sides.is_on_seed.take(newcomers))
        latest = np.zeros(self.size, np.intp)
        np.maximum.at(
            latest, self.row.take(on_seed), sides.event.take(on_seed) << RATING_BITS | sides.rating.take(on_seed)
        )
        seeded = np.flatnonzero(latest > 0)
        base[seeded] = latest.take(seeded) % (1 << RATING_BITS)
        self._empty_pools(seeded)
        return seeded

    def pool_games(self, sides: Sides) -> None:
        """Games towards a first rating (7.1.4, 8.2)."""
        if not len(pooled := np.flatnonzero(sides.verdict == Verdict.POOLED.value)):
            return
        pooled = self._leave_out_first_zero(sides, pooled)
        row = self.row.take(pooled)
        additions = np.ones(len(row), np.int32), sides.score.take(pooled), sides.opponent_rating.take(pooled)
        self.columns |= {name: self._sum(row, added) for name, added in zip(POOL_FIELDS, additions, strict=True)}
        grown = np.flatnonzero(self["pool_games"] > 0)
        self["outcome"][grown], slots = Outcome.POOLED, self.slots.take(grown)
        self.state.add_to_pools(self.month, slots, [self[name].take(grown) for name in POOL_FIELDS])

        games, half_points, opponents_sum = (column.take(slots) for column in self.state.pool)
        rating = arithmetic.first_rating(self.rules, games, half_points, opponents_sum)
        enough = arithmetic.earns_rating(self.rules, games, rating)
        rated = grown[enough]
        self["rating"][rated], self["outcome"][rated] = rating[enough], Outcome.FIRST_RATING
        self["games"][rated] = self["career"][rated] = games[enough]
        self._empty_pools(rated)

    def _leave_out_first_zero(self, sides: Sides, pooled: Ints) -> Ints:
        """A player's first event is disregarded if it brought no point (8.2.1)."""
        debut = pooled.compress(self["pool_since"].take(self.row.take(pooled)) == 0)
        row, event = self.row.take(debut), sides.event.take(debut)
        self["pool_since"][row] = self.month
        first_event = np.full(self.size, np.iinfo(np.intp).max)
        np.minimum.at(first_event, row, event)
        is_first = event == first_event.take(row)
        points = self._sum(row, sides.score.take(debut) * is_first)
        sides.verdict[debut.compress(is_first & (points.take(row) == 0))] = Verdict.FIRST_EVENT_ZERO
        return pooled.compress(sides.verdict.take(pooled) == Verdict.POOLED.value)

    def _empty_pools(self, rows: Ints) -> None:
        rows = rows.compress(self["pool_since"].take(rows) > 0)
        self.state.empty_pools(self.slots.take(rows))
        self["pool_since"][rows] = 0

    def lift(self) -> None:
        self.columns["lift"] = arithmetic.lift(self["rating"])
        self["rating"][:] += self["lift"]

    def note_activity(self) -> None:
        """Inactive once twelve lists show no games (7.2.2)."""
        until = np.int16(self.month + arithmetic.LISTS_TO_INACTIVITY)
        self.columns["inactive_from"] = np.maximum(self["inactive_from"], (self["games"] > 0) * until)

    def open_with(self, rows: Ints, openings: Records) -> None:
        """What the file does not say is inferred from its K, so that K carries on unchanged."""
        rules, junior = self.rules, self.junior[rows]
        k = np.where((rules.flat_fast_k > 0) & (openings["rate"] > 0), 0, openings["k"])
        is_normal = k == rules.k_normal
        was_elite = (k == rules.k_elite) & ~is_normal
        was_strong_junior = is_normal & junior & (k != rules.k_junior)
        is_new = (k == rules.k_new) & ~is_normal & ~junior
        implied_mark = np.select([was_elite, was_strong_junior], [rules.elite_rating, rules.junior_rating])
        implied_career = np.where(is_new, CAREER_IMPLIED_BY_NEW_K, max(rules.new_games, arithmetic.GAMES_FOR_TITLE))
        self["rating"][rows], self["outcome"][rows] = openings["rating"], Outcome.OPENING
        self["highest"][rows] = np.maximum(self["highest"][rows], implied_mark)
        self["career"][rows] = np.where(openings["career"] < 0, implied_career, openings["career"])
        self["inactive_from"][rows] = self.month + np.where(openings["inactive"], 0, arithmetic.LISTS_TO_INACTIVITY)
        self._empty_pools(rows)

    def retire(self, leaves: Ints) -> None:
        """Inactive on every list after a leaving date."""
        gone = np.flatnonzero(leaves <= self.month)
        self["inactive_from"][gone] = np.minimum(self["inactive_from"][gone], leaves[gone])

    def settle_k(self) -> None:
        highest = self.columns["highest"] = np.maximum(self["highest"], self["rating"])
        k, reason = arithmetic.k_on_list(self.rules, self["rate"] > 0, self.junior, highest, self["career"])
        is_rated = self["rating"] > 0
        self.columns |= {"k": k * is_rated, "k_reason": reason * is_rated}
