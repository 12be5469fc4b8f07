"""One list in the making: each step moves the standings of the players that the list touches."""

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.entries import with_source
from ratings.rules.facts import Facts
from ratings.rules.grouping import starts_run, sum_by
from ratings.rules.layouts import CARRIED_FIELDS, Columns, Outcome, Records, Source, Verdict
from ratings.rules.sides import Sides
from ratings.rules.state import LISTED_FIELDS, POOL_FIELDS, State
from ratings.rules.tables import Ints, Mask
from ratings.rules.units import Some

CAREER_IMPLIED_BY_NEW_K = 5
# What the units did to a rating, in whole points: the seeds that it began from, their rounded changes, what a floor
# that holds gave back, and what was left when it fell under one that does not.
FLOWS = ("seeds", "changes", "held", "lost")


class Draft:
    """`row` gives each entry's position among the standings."""

    def __init__(self, facts: Facts, month: int, state: State, slots: Ints, sides: Sides, row: Ints) -> None:
        self.month, self.rules, self.state, self.slots, self.row = month, facts.rulebook.at(month), state, slots, row
        self.entries, self.results, self.size = sides.entries, sides.results, len(slots)
        self.previous_list = facts.rulebook.calendar.list_before(month)
        rate, player = np.divmod(slots, max(len(state.keys), 1))
        self.birth_year, self.leaves = facts.players.birth_year[player], facts.players.leaves[player]
        self.columns: Columns = {name: state.carried[name][slots].astype(np.int32) for name in CARRIED_FIELDS}
        self.columns |= {"player": state.keys[player], "rate": rate, "previous": self["rating"].copy()}
        self.columns |= self._zeros("outcome", "games", "base", "total", "lift", *POOL_FIELDS)
        self["base"][:] = self["previous"]
        self.flows = self._zeros(*FLOWS)
        # How many units each player has had, and the last of them in which a game was rated.
        self._units, self._last_rated = np.zeros((2, self.size), np.int32)
        self.set_aside(facts.players.is_guest[player] > 0, Verdict.GUEST)

    def __getitem__(self, name: str) -> Ints:
        return self.columns[name]

    def _zeros(self, *names: str) -> Columns:
        return {name: np.zeros(self.size, np.int32) for name in names}

    def set_aside(self, rows: Mask, verdict: Verdict) -> None:
        self.results.verdict[rows[self.row]] = verdict

    def latest(self, chosen: Some) -> Ints:
        """These entries' figures on the previous list, as moved by the units so far."""
        row = self.row[chosen]
        rating, k, reason = (self[name][row] for name in LISTED_FIELDS)
        if self.rules.unit.is_running:
            k, reason = self._choose_k(self.previous_list, row)
        source = np.where(self._last_rated[row], Source.EARLIER_UNITS, Source.LIST_BEFORE)
        return with_source(np.array([rating, k, reason]), source)

    def rate_unit(self, chosen: Some) -> None:
        """One unit for each of these entries' players: those who have a rating, and those on a seed (8.3)."""
        entries, results, rules, row = self.entries, self.results, self.rules, self.row[chosen]
        self._units[row] += 1
        results.unit[chosen] = self._units[row]
        can_count = (results.games[chosen] > 0) & (results.verdict[chosen] == Verdict.COUNTED)
        is_rated = self["rating"][row] > 0
        is_seeded = can_count & ~is_rated & entries.is_on_seed[chosen]
        self._take_seeds(row[is_seeded], entries.rating[chosen][is_seeded])
        counted = can_count & (is_rated | is_seeded)
        results.verdict[chosen] = np.where(can_count & ~counted, Verdict.POOLED, results.verdict[chosen])

        games = sum_by(row, results.games[chosen] * counted, self.size)
        k = arithmetic.weigh_k(entries.k[chosen] * counted, entries.weight[chosen])
        k = results.limited_k[chosen] = arithmetic.limit_k(rules, k, games[row])
        total = sum_by(row, arithmetic.game_change(k, results.score[chosen], results.expected[chosen]), self.size)
        played = np.flatnonzero(games)
        self._move(played, games[played], total[played])

    def _take_seeds(self, rows: Ints, seeds: Ints) -> None:
        """The seed of a newcomer's latest-starting event is the base."""
        # Where a row repeats, numpy keeps the last value, which is the latest event's.
        self["rating"][rows] = seeds
        self.flows["seeds"][rows] += self["rating"][rows]
        self["base"][rows] = np.where(self["base"][rows], self["base"][rows], self["rating"][rows])
        self._empty_pools(rows)

    def _move(self, rows: Ints, games: Ints, total: Ints) -> None:
        """Round once (8.3.4), and look at the floor (7.2.1). One who falls under it begins afresh."""
        base = self["rating"][rows]
        reached = arithmetic.after_change(base, total)
        rating = self["rating"][rows] = arithmetic.apply_floor(self.rules, reached)
        self["career"][rows] = (self["career"][rows] + games) * (rating > 0)
        self["games"][rows] += games
        self["total"][rows] += total
        self._last_rated[rows] = self._units[rows]
        self.flows["changes"][rows] += reached - base
        self.flows["held" if self.rules.floor_holds else "lost"][rows] += rating - reached

    def pool_games(self) -> None:
        """After the last unit, the games towards a first rating (7.1.4, 8.2)."""
        results, played = self.results, self["games"] > 0
        self["outcome"][:] = played * np.where(self["previous"], Outcome.RATED, Outcome.SEEDED)
        self["outcome"][played & (self["rating"] == 0)] = Outcome.UNDER_FLOOR
        pooled = np.flatnonzero(results.verdict == Verdict.POOLED)
        was_seeded = results.unit[pooled] <= self._last_rated[self.row[pooled]]
        results.verdict[pooled[was_seeded]] = Verdict.NOT_ON_SEED
        pooled = self._leave_out_first_zero(pooled[~was_seeded])

        for name, added in zip(POOL_FIELDS, (results.games, results.score, results.opponents_sum), strict=True):
            self.columns[name] = sum_by(self.row[pooled], added[pooled], self.size)
        grown = np.flatnonzero(self["pool_games"])
        self["outcome"][grown[~played[grown]]] = Outcome.POOLED
        additions = np.array([self[name][grown] for name in POOL_FIELDS]).T
        games, half_points, opponents_sum = self.state.add_to_pools(self.month, self.slots[grown], additions).T
        rating = arithmetic.first_rating(self.rules, games, half_points, opponents_sum)
        enough = arithmetic.earns_rating(self.rules, games, rating)
        rated = grown[enough]
        self["rating"][rated], self["outcome"][rated] = rating[enough], Outcome.FIRST_RATING
        self["games"][rated] += games[enough]
        self["career"][rated] = games[enough]
        self._empty_pools(rated)

    def _leave_out_first_zero(self, pooled: Ints) -> Ints:
        """A player's first event is disregarded if it brought no point (8.2.1)."""
        row, event = self.row[pooled], self.entries.event[pooled]
        starts = starts_run(row)
        in_first_event = (event == event[starts][starts.cumsum() - 1]) & (self["pool_since"][row] == 0)
        self["pool_since"][row[in_first_event]] = self.month
        points = sum_by(row, self.results.score[pooled] * in_first_event, self.size)
        is_left_out = in_first_event & (points[row] == 0)
        self.results.verdict[pooled[is_left_out]] = Verdict.FIRST_EVENT_ZERO
        return pooled[~is_left_out]

    def _empty_pools(self, rows: Ints) -> None:
        self.state.empty_pools(self.slots[rows])
        self["pool_since"][rows] = 0

    def lift(self) -> None:
        self.columns["lift"] = arithmetic.lift(self["rating"])
        self["rating"][:] += self["lift"]

    def note_activity(self) -> None:
        """Inactive once twelve months' lists show no games (7.2.2)."""
        until = self.month + arithmetic.MONTHS_TO_INACTIVITY
        self.columns["inactive_from"] = np.maximum(self["inactive_from"], (self["games"] > 0) * until)

    def open_with(self, rows: Ints, openings: Records) -> None:
        """What the file does not say is inferred from its K, so that K carries on unchanged."""
        infer = self._past_by_table if self.rules.k_table else self._past_by_settings
        highest, career = infer(arithmetic.age_on(self.month, self.birth_year[rows]), openings)
        self["rating"][rows], self["outcome"][rows] = openings["rating"], Outcome.OPENING
        self["highest"][rows] = np.maximum(self["highest"][rows], highest)
        self["career"][rows] = np.where(openings["career"] < 0, career, openings["career"])
        self["inactive_from"][rows] = self.month + np.where(openings["inactive"], 0, arithmetic.MONTHS_TO_INACTIVITY)
        self._empty_pools(rows)

    def _past_by_settings(self, age: Ints, openings: Records) -> tuple[Ints, Ints]:
        """The highest rating and the career that each opening K implies."""
        rules, junior = self.rules, age <= self.rules.junior_age
        k = np.where((rules.flat_fast_k > 0) & (openings["rate"] > 0), 0, openings["k"])
        is_normal = k == rules.k_normal
        was_elite = (k == rules.k_elite) & ~is_normal
        was_strong_junior = is_normal & junior & (k != rules.k_junior)
        is_new = (k == rules.k_new) & ~is_normal & ~junior
        highest = np.select([was_elite, was_strong_junior], [rules.elite_rating, rules.junior_rating])
        return highest, np.where(is_new, CAREER_IMPLIED_BY_NEW_K, max(rules.new_games, arithmetic.GAMES_FOR_TITLE))

    def _past_by_table(self, age: Ints, openings: Records) -> tuple[Ints, Ints]:
        """Under a table K implies only a career: the first of these that gives that K, or else the very first."""
        bounds = sorted(row.under_games for row in self.rules.k_table if row.under_games)
        careers, none = [arithmetic.GAMES_FOR_TITLE, CAREER_IMPLIED_BY_NEW_K, 0, *bounds], np.zeros_like(age)
        ks = [arithmetic.choose_k(self.rules, none > 0, age, openings["rating"], none, none + n)[0] for n in careers]
        return none, np.array(careers)[np.argmax(ks == openings["k"], axis=0)]

    def retire(self) -> None:
        """Inactive on every list after a leaving date."""
        gone = np.flatnonzero(self.leaves <= self.month)
        self["inactive_from"][gone] = np.minimum(self["inactive_from"][gone], self.leaves[gone])

    def settle_k(self) -> None:
        """A list prints the K of its own figures."""
        self.columns["highest"] = np.maximum(self["highest"], self["rating"])
        k, reason = self._choose_k(self.month, slice(None))
        self.columns |= {"k": k * (self["rating"] > 0), "k_reason": reason * (self["rating"] > 0)}

    def _choose_k(self, month: int, rows: Some) -> tuple[Ints, Ints]:
        figures = (self[name][rows] for name in ("rating", "highest", "career"))
        age = arithmetic.age_on(month, self.birth_year[rows])
        return arithmetic.choose_k(self.rules, self["rate"][rows] > 0, age, *figures)
