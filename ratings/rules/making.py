"""One list in the making: each step moves the standings of the players that the list touches."""

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.editions import Rules
from ratings.rules.facts import Players
from ratings.rules.records import STANDING, Outcome, Records, Verdict
from ratings.rules.sides import Sides
from ratings.rules.state import POOL_FIELDS, Columns, State
from ratings.rules.tables import Ints, Mask

HIGHEST_RATING = 9999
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
        if name not in self.columns:
            self.columns[name] = np.zeros(self.size, STANDING[name])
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
        newcomers = np.flatnonzero(base.take(self.row) == 0)
        sides.verdict[newcomers[sides.verdict[newcomers] == Verdict.COUNTED.value]] = Verdict.POOLED
        if len(on_seed := sides.seeded[sides.verdict[sides.seeded] == Verdict.POOLED.value]):
            # Where a row repeats, numpy keeps the last value: the seed of the latest-starting event.
            on_seed = on_seed[np.argsort(sides.event[on_seed], kind="stable")]
            base[self.row[on_seed]] = sides.rating[on_seed]
            sides.verdict[on_seed] = Verdict.COUNTED
            self.state.pool[:, self.slots[self.row[on_seed]]] = 0
            self["pool_since"][self.row[on_seed]] = 0
            sides.verdict[(sides.verdict == Verdict.POOLED) & (base.take(self.row) > 0)] = Verdict.NOT_ON_SEED

        counted = (sides.verdict == Verdict.COUNTED.value).astype(np.int32)
        games = self._sum(self.row, counted)
        sides.limited_k = sides.k * counted
        if int(games.max(initial=0)) * int(sides.k.max(initial=0)) > arithmetic.MOST_K_TIMES_GAMES:
            sides.limited_k = arithmetic.limit_k(sides.limited_k, games.take(self.row))
        sides.change = arithmetic.game_change(sides.limited_k, sides.score, sides.expected)
        total = self._sum(self.row, sides.change)

        played = games > 0
        rating = np.minimum(base + arithmetic.round_change(total), HIGHEST_RATING)
        outcome = played * np.int8(Outcome.RATED)
        outcome[self.row[on_seed]] = Outcome.SEEDED
        self.columns |= {"games": games, "base": base, "total": total, "rating": rating, "outcome": outcome}
        self["career"][:] += games
        fallen = np.flatnonzero(played & (rating < self.rules.floor))  # 7.2.1
        rating[fallen], self["career"][fallen], outcome[fallen] = 0, 0, Outcome.UNDER_FLOOR

    def pool_games(self, sides: Sides) -> None:
        """Games towards a first rating (7.1.4, 8.2)."""
        if not len(pooled := np.flatnonzero(sides.verdict == Verdict.POOLED.value)):
            return
        pooled = self._leave_out_first_zero(sides, pooled)
        row = self.row[pooled]
        self.columns["pool_games"] = self._sum(row, np.ones(len(row), np.int32))
        self.columns["pool_points"] = self._sum(row, sides.score[pooled])
        self.columns["pool_sum"] = self._sum(row, sides.opponent_rating[pooled])
        grown = np.flatnonzero(self["pool_games"] > 0)
        self["outcome"][grown] = Outcome.POOLED
        self.state.add_to_pools(self.month, self.slots[grown], np.array([self[name][grown] for name in POOL_FIELDS]))

        games, half_points, opponents_sum = self.state.pool[:, self.slots[grown]]
        rating = arithmetic.first_rating(self.rules, games, half_points, opponents_sum)
        enough = arithmetic.earns_rating(self.rules, games, rating)
        rated = grown[enough]
        self["rating"][rated], self["outcome"][rated] = rating[enough], Outcome.FIRST_RATING
        self["games"][rated] = self["career"][rated] = games[enough]
        self._empty_pools(rated)

    def _leave_out_first_zero(self, sides: Sides, pooled: Ints) -> Ints:
        """A player's first event is disregarded if it brought no point (8.2.1)."""
        debut = pooled[self["pool_since"][self.row[pooled]] == 0]
        self["pool_since"][self.row[debut]] = self.month
        first_event = np.full(self.size, np.iinfo(np.intp).max)
        np.minimum.at(first_event, self.row[debut], sides.event[debut])
        debut = debut[sides.event[debut] == first_event[self.row[debut]]]
        points = self._sum(self.row[debut], sides.score[debut])
        sides.verdict[debut[points[self.row[debut]] == 0]] = Verdict.FIRST_EVENT_ZERO
        return pooled[sides.verdict[pooled] == Verdict.POOLED.value]

    def _empty_pools(self, rows: Ints) -> None:
        self.state.pool[:, self.slots[rows]] = 0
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
