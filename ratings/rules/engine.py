"""The one engine. Publishing, live ratings, corrections, `verify` and the calculator all run it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.facts import Facts
from ratings.rules.making import Draft
from ratings.rules.records import STANDING, KReason, Records, Verdict, pick
from ratings.rules.sides import Sides, Terms
from ratings.rules.state import Columns, State
from ratings.rules.tables import Ints


@dataclass(slots=True)
class MadeList:
    """What one month changes: a standing for each player who played or whose figures moved."""

    month: int
    # By the names in STANDING, in no set order. A column that is missing is all 0.
    columns: Columns
    sides: Sides
    row_of_side: Ints

    def written(self) -> tuple[Records, Records, Ints]:
        """The standings by rate of play and player, their lines in that order, and how many lines each has."""
        order = np.argsort((self.columns["rate"] << 32) + self.columns["player"])
        standings = np.zeros(len(order), STANDING)
        standings["month"] = self.month
        for name, column in self.columns.items():
            standings[name] = column.take(order)
        place = np.empty_like(order)
        place[order] = np.arange(len(order))
        owner, count = place.take(self.row_of_side), self.sides.count
        lines = pick(self.sides.lines(), np.argsort(owner * count + np.tile(np.arange(count), 2)))
        return standings, lines, np.bincount(owner, minlength=len(order))


def make_lists(facts: Facts) -> Iterator[MadeList]:
    """Make each list of `facts.months` from the lists before it and the games rated on it."""
    engine = _Engine(facts)
    return map(engine.make, facts.months)


class _Engine:
    def __init__(self, facts: Facts) -> None:
        self.facts, self.state = facts, State(facts)
        self.terms = Terms(facts, self.state)
        first_events = np.searchsorted(facts.events.month, np.arange(facts.months.start, facts.months.stop + 1))
        self.first_games = np.searchsorted(facts.games.event, first_events.astype(facts.games.event.dtype)).tolist()
        self.opening_months = set(np.flatnonzero(np.bincount(facts.openings["month"])).tolist())
        self.leavers = np.flatnonzero(facts.players.leaves < facts.months.stop)
        self.leaving_months = facts.players.leaves[self.leavers]
        self.has_guests = bool(facts.players.is_guest.any())

    def make(self, month: int) -> MadeList:
        facts, state, players = self.facts, self.state, self.facts.players
        rules, index = facts.rulebook.at(month), month - facts.months.start
        state.expire_pools(month)
        sides = Sides(facts, self.terms, state, slice(*self.first_games[index : index + 2]))
        openings, opened = self._openings(month)
        slots, rows = state.distinct(np.concatenate([sides.slot, opened, *self._moving_without_games(month)]))
        row_of_side, opened_rows = rows[: len(sides.slot)], rows[len(sides.slot) :][: len(opened)]

        draft = Draft(month, rules, players, state, slots, row_of_side)
        if self.has_guests:
            draft.set_aside(sides, players.is_guest.take(draft.player) > 0, Verdict.GUEST)
        if len(opened):
            draft.set_aside(sides, np.bincount(opened_rows, minlength=len(slots)) > 0, Verdict.OPENING_STANDS)
        draft.rate_games(sides)
        draft.pool_games(sides)
        if rules.lifts_ratings:
            draft.lift()
        draft.note_activity()
        if len(opened):
            draft.open_with(opened_rows, openings)
        if len(self.leavers):
            draft.retire(players.leaves.take(draft.player))
        draft.settle_k()

        columns = draft.columns | {"player": players.key.take(draft.player)}
        state.write(month, slots, columns)
        return MadeList(month, columns, sides, row_of_side)

    def _openings(self, month: int) -> tuple[Records, Ints]:
        """An opening rating is for one of the federation's own players who is not on the list before it."""
        openings = self.facts.openings
        if month not in self.opening_months:
            return openings[:0], np.empty(0, np.intp)
        openings = pick(openings, openings["month"] == month)
        slots = self.state.slots_of(openings)
        is_own = self.facts.players.is_guest[slots % len(self.state.keys)] == 0
        stands = is_own & (self.state.carried["rating"][slots] == 0)
        return pick(openings, stands), slots[stands]

    def _moving_without_games(self, month: int) -> Iterator[Ints]:
        """The slots whose K, rating or activity changes on this list in any case."""
        state, players, rules = self.state, self.facts.players, self.facts.rulebook.at(month)
        carried = state.carried
        if rules.since == month:
            junior = np.tile(arithmetic.is_junior(rules, month, players.birth_year), state.rates)
            is_fast = np.repeat(np.arange(state.rates) > 0, len(state.keys))
            k, reason = arithmetic.k_on_list(rules, is_fast, junior, carried["highest"], carried["career"])
            yield np.flatnonzero((carried["rating"] > 0) & ((k != carried["k"]) | (reason != carried["k_reason"])))
        elif month % 12 == 0:
            slots = state.at_every_rate(np.flatnonzero(players.birth_year == month // 12 - rules.junior_age - 1))
            yield slots.compress(carried["k_reason"].take(slots) == KReason.JUNIOR.value)
        if rules.lifts_ratings:
            yield np.flatnonzero(arithmetic.lift(carried["rating"]) > 0)
        slots = state.at_every_rate(self.leavers[self.leaving_months == month])
        yield slots[(carried["rating"][slots] > 0) & (carried["inactive_from"][slots] > month)]
