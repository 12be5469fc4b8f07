"""One list in the making: each step moves the standings of the players that the list touches."""

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.editions import Rules
from ratings.rules.grouping import starts_run, sum_by
from ratings.rules.layouts import CARRIED_FIELDS, Columns, Outcome, Records, Verdict
from ratings.rules.sides import Sides
from ratings.rules.state import POOL_FIELDS, State
from ratings.rules.tables import Ints, Mask

RATING_CEILING = 9999
CAREER_IMPLIED_BY_NEW_K = 5


class Draft:
    """`row` gives each entry's position among the standings."""

    def __init__(self, month: int, rules: Rules, state: State, slots: Ints, sides: Sides, row: Ints) -> None:
        self.month, self.rules, self.state, self.slots, self.row = month, rules, state, slots, row
        self.entries, self.results, self.size = sides.entries, sides.results, len(slots)
        rate = slots // max(len(state.keys), 1)
        self.player = slots - rate * len(state.keys)
        # A field of records is slow to work on until it is copied out.
        self.people, carried = state.people.take(self.player), state.read(slots)
        self.junior = arithmetic.is_junior(rules, month, self.people["birth_year"].copy())
        self.columns: Columns = {name: carried[name].copy() for name in CARRIED_FIELDS}
        self.columns |= {"player": self.people["key"], "rate": rate, "previous": self["rating"].copy()}

    def __getitem__(self, name: str) -> Ints:
        return self.columns[name]

    def set_aside(self, rows: Mask, verdict: Verdict) -> None:
        self.results.verdict[rows.take(self.row)] = verdict

    def rate_games(self) -> None:
        """Players on the previous list, and players on a seed (8.3)."""
        results, base = self.results, self["previous"].astype(np.int32)
        newcomers = ((results.verdict == Verdict.COUNTED.value) & (base.take(self.row) == 0)).nonzero()[0]
        is_on_seed = self.entries.is_on_seed.take(newcomers)
        seeded, others = self._take_seeds(newcomers.compress(is_on_seed), base), newcomers.compress(~is_on_seed)
        has_base = base.take(self.row.take(others)) > 0
        results.verdict[others] = Verdict.POOLED.value
        results.verdict[others.compress(has_base)] = Verdict.NOT_ON_SEED.value

        counted = results.verdict == Verdict.COUNTED.value
        games = sum_by(self.row, results.games * counted, self.size)
        results.limited_k = arithmetic.limit_k(self.entries.k * counted, games.take(self.row))
        total = sum_by(self.row, arithmetic.game_change(results.limited_k, results.score, results.expected), self.size)

        played = games > 0
        rating = np.minimum(base + arithmetic.round_change(total), RATING_CEILING)
        outcome = played * np.int8(Outcome.RATED)
        outcome[seeded] = Outcome.SEEDED.value
        self.columns |= {"games": games, "base": base, "total": total, "rating": rating, "outcome": outcome}
        self.columns["career"] += games
        fallen = (played & (rating < self.rules.floor)).nonzero()[0]  # 7.2.1
        rating[fallen], self["career"][fallen], outcome[fallen] = 0, 0, Outcome.UNDER_FLOOR.value

    def _take_seeds(self, on_seed: Ints, base: Ints) -> Ints:
        """The seed of a newcomer's latest-starting event is the base. Returns the rows that now have one."""
        seeded = self.row.take(on_seed)
        # Where a row repeats, numpy keeps the last value, which is the latest event's.
        base[seeded] = self.entries.rating.take(on_seed)
        self._empty_pools(seeded)
        return seeded

    def pool_games(self) -> None:
        """Games towards a first rating (7.1.4, 8.2)."""
        results = self.results
        if not len(pooled := (results.verdict == Verdict.POOLED.value).nonzero()[0]):
            return
        pooled = self._leave_out_first_zero(pooled)
        row = self.row.take(pooled)
        for name, added in zip(POOL_FIELDS, (results.games, results.score, results.opponents_sum), strict=True):
            self.columns[name] = sum_by(row, added.take(pooled), self.size)
        grown = row.compress(starts_run(row))
        self["outcome"][grown], slots = Outcome.POOLED.value, self.slots.take(grown)
        additions = np.array([self[name].take(grown) for name in POOL_FIELDS]).T
        games, half_points, opponents_sum = self.state.add_to_pools(self.month, slots, additions).T.copy()
        rating = arithmetic.first_rating(self.rules, games, half_points, opponents_sum)
        enough = arithmetic.earns_rating(self.rules, games, rating)
        rated = grown[enough]
        self["rating"][rated], self["outcome"][rated] = rating[enough], Outcome.FIRST_RATING.value
        self["games"][rated] = self["career"][rated] = games[enough]
        self._empty_pools(rated)

    def _leave_out_first_zero(self, pooled: Ints) -> Ints:
        """A player's first event is disregarded if it brought no point (8.2.1)."""
        row = self.row.take(pooled)
        is_first = starts_run(row) & (self["pool_since"].take(row) == 0)
        self["pool_since"][row.compress(is_first)] = self.month
        is_left_out = is_first & (self.results.score.take(pooled) == 0)
        self.results.verdict[pooled.compress(is_left_out)] = Verdict.FIRST_EVENT_ZERO.value
        return pooled.compress(~is_left_out)

    def _empty_pools(self, rows: Ints) -> None:
        if len(rows := rows.compress(self["pool_since"].take(rows) > 0)):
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

    def retire(self) -> None:
        """Inactive on every list after a leaving date."""
        leaves = self.people["leaves"].copy()
        gone = (leaves <= self.month).nonzero()[0]
        self["inactive_from"][gone] = np.minimum(self["inactive_from"][gone], leaves[gone])

    def settle_k(self) -> None:
        highest = self.columns["highest"] = np.maximum(self["highest"], self["rating"])
        k, reason = arithmetic.k_on_list(self.rules, self["rate"] > 0, self.junior, highest, self["career"])
        is_rated = self["rating"] > 0
        self.columns |= {"k": k * is_rated, "k_reason": reason * is_rated}
