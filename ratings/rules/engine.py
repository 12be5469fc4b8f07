"""The one engine. Publishing, live ratings, corrections, `verify` and the calculator all run it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.draft import Draft
from ratings.rules.entries import Entries, Terms
from ratings.rules.facts import Facts
from ratings.rules.layouts import STANDING, Columns, Records, Verdict, pick
from ratings.rules.sides import Sides
from ratings.rules.state import State
from ratings.rules.tables import Ints
from ratings.rules.units import waves


@dataclass(slots=True)
class MadeList:
    """What one list changes: a standing for each player who played or whose figures moved."""

    month: int
    # By the names in STANDING and in FLOWS, in order of rate of play and player.
    columns: Columns
    flows: Columns
    sides: Sides
    row_of_entry: Ints

    @property
    def row_of_side(self) -> Ints:
        return self.row_of_entry[self.sides.entry]

    def written(self) -> tuple[Records, Records, Ints]:
        """The standings, their lines in that order, and how many lines each has."""
        standings = np.zeros(len(self.columns["player"]), STANDING)
        standings["month"] = self.month
        for name, column in self.columns.items():
            standings[name] = column
        seats = self.sides.entries.seats
        lines = pick(self.sides.lines(), (seats >> 1) + (seats & 1) * self.sides.count)
        return standings, lines, np.bincount(self.row_of_side, minlength=len(standings))


def make_lists(facts: Facts) -> Iterator[MadeList]:
    """Make each of `facts.lists` from the lists before it and the games rated on it."""
    return map(_Engine(facts).make, facts.lists)


class _Engine:
    def __init__(self, facts: Facts) -> None:
        self.facts, self.state, self.terms = facts, State(facts), Terms(facts)
        self.opening_months = set(np.unique(facts.openings["month"]).tolist())
        self.leavers = np.flatnonzero(facts.players.leaves < facts.months.stop)

    def make(self, month: int) -> MadeList:
        facts, state, games = self.facts, self.state, self._games(month)
        state.expire_pools(month)
        entries = Entries(facts, self.terms, state, month, games)
        sides = Sides(facts, self.terms, entries, games)
        openings, opened = self._openings(month)
        touched = np.concatenate([entries.slot, opened, *self._moving_without_games(month)])
        slots, rows = np.unique(touched, return_inverse=True)
        row_of_entry, opened_rows = rows[: entries.count], rows[entries.count :][: len(opened)]

        draft = Draft(facts, month, state, slots, sides, row_of_entry)
        draft.set_aside(np.bincount(opened_rows, minlength=len(slots)) > 0, Verdict.OPENING_STANDS)
        for wave in waves(entries.unit_of_game, entries.unit, entries.slot):
            entries.take_ratings(wave.entries, draft.latest(wave.entries))
            sides.weigh(wave.games)
            draft.rate_unit(wave.entries)
        draft.pool_games()
        if draft.rules.lifts_ratings:
            draft.lift()
        draft.note_activity()
        if len(opened):
            draft.open_with(opened_rows, openings)
        draft.retire()
        draft.settle_k()

        state.write(month, slots, draft.columns)
        return MadeList(month, draft.columns, draft.flows, sides, row_of_entry)

    def _games(self, month: int) -> slice:
        events, of_game = np.searchsorted(self.facts.events.month, [month, month + 1]), self.facts.games.event
        return slice(*np.searchsorted(of_game, events.astype(of_game.dtype)))

    def _openings(self, month: int) -> tuple[Records, Ints]:
        """An opening rating is for one of the federation's own players who is not on the list before it."""
        openings = self.facts.openings
        if month not in self.opening_months:
            return openings[:0], np.empty(0, np.intp)
        openings = pick(openings, openings["month"] == month)
        slots = self.state.slots_of(openings)
        is_own = self.facts.players.is_guest.take(slots, mode="wrap") == 0
        stands = is_own & (self.state.carried["rating"][slots] == 0)
        return pick(openings, stands), slots[stands]

    def _moving_without_games(self, month: int) -> Iterator[Ints]:
        """The slots whose K, rating or activity changes on this list in any case."""
        state, players, rulebook = self.state, self.facts.players, self.facts.rulebook
        if (years := rulebook.birth_years_with_new_k(month)) is None:
            yield self._with_new_k(month, np.flatnonzero(state.carried["rating"]))
        elif years:
            yield self._with_new_k(month, state.at_every_rate(np.flatnonzero(np.isin(players.birth_year, years))))
        if rulebook.at(month).lifts_ratings:
            yield np.flatnonzero(arithmetic.lift(state.carried["rating"]))
        leaves = players.leaves[self.leavers]
        left = state.at_every_rate(self.leavers[(rulebook.calendar.list_before(month) < leaves) & (leaves <= month)])
        yield left[(state.carried["rating"][left] > 0) & (state.carried["inactive_from"][left] > month)]

    def _with_new_k(self, month: int, slots: Ints) -> Ints:
        rating, highest, career, k, reason = (
            self.state.carried[name][slots] for name in ("rating", "highest", "career", "k", "k_reason")
        )
        age = arithmetic.age_on(month, self.facts.players.birth_year.take(slots, mode="wrap"))
        is_fast = slots >= len(self.state.keys)
        new_k, new_reason = arithmetic.choose_k(self.facts.rulebook.at(month), is_fast, age, rating, highest, career)
        return slots[(rating > 0) & ((new_k != k) | (new_reason != reason))]
