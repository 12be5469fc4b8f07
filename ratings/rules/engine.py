"""The one engine. Publishing, live ratings, corrections, `verify` and the calculator all run it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.draft import Draft
from ratings.rules.entries import Entries, Terms
from ratings.rules.facts import Facts
from ratings.rules.grouping import distinct, starts_run
from ratings.rules.layouts import STANDING, Columns, KReason, Records, Verdict, pick
from ratings.rules.sides import Sides
from ratings.rules.state import State
from ratings.rules.tables import Ints


@dataclass(slots=True)
class MadeList:
    """What one month changes: a standing for each player who played or whose figures moved."""

    month: int
    # By the names in STANDING, in order of rate of play and player. A column that is missing is all 0.
    columns: Columns
    sides: Sides
    row_of_entry: Ints

    @property
    def row_of_side(self) -> Ints:
        return self.row_of_entry.take(self.sides.entries.of_side)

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
    """Make each list of `facts.months` from the lists before it and the games rated on it."""
    engine = _Engine(facts)
    return map(engine.make, facts.months)


class _Engine:
    def __init__(self, facts: Facts) -> None:
        self.facts, self.state = facts, State(facts)
        self.terms = Terms(facts, self.state)
        first_events = np.searchsorted(facts.events.month, np.arange(facts.months.start, facts.months.stop + 1))
        self.first_games = np.searchsorted(facts.games.event, first_events.astype(facts.games.event.dtype)).tolist()
        opened = facts.openings["month"]
        self.opening_months = set(opened.compress(starts_run(opened)).tolist())
        leavers = np.flatnonzero(facts.players.leaves < facts.months.stop)
        self.leavers = self.state.at_every_rate(leavers)
        self.leaving_months = np.tile(facts.players.leaves[leavers], self.state.rates)
        self.has_guests = bool(facts.players.is_guest.any())

    def make(self, month: int) -> MadeList:
        facts, state, players = self.facts, self.state, self.facts.players
        rules, index = facts.rulebook.at(month), month - facts.months.start
        state.expire_pools(month)
        games = slice(*self.first_games[index : index + 2])
        entries = Entries(facts, self.terms, state, games)
        sides = Sides(facts, self.terms, entries, games)
        openings, opened = self._openings(month)
        slots, rows = distinct(np.concatenate([entries.slot, opened, *self._moving_without_games(month)]))
        row_of_entry, opened_rows = rows[: entries.count], rows[entries.count :][: len(opened)]

        draft = Draft(month, rules, state, slots, sides, row_of_entry)
        if self.has_guests:
            draft.set_aside(players.is_guest.take(draft.player) > 0, Verdict.GUEST)
        if len(opened):
            draft.set_aside(np.bincount(opened_rows, minlength=len(slots)) > 0, Verdict.OPENING_STANDS)
        draft.rate_games()
        draft.pool_games()
        if rules.lifts_ratings:
            draft.lift()
        draft.note_activity()
        if len(opened):
            draft.open_with(opened_rows, openings)
        if len(self.leavers):
            draft.retire()
        draft.settle_k()

        state.write(month, slots, draft.columns)
        return MadeList(month, draft.columns, sides, row_of_entry)

    def _openings(self, month: int) -> tuple[Records, Ints]:
        """An opening rating is for one of the federation's own players who is not on the list before it."""
        openings = self.facts.openings
        if month not in self.opening_months:
            return openings[:0], np.empty(0, np.intp)
        openings = pick(openings, openings["month"] == month)
        slots = self.state.slots_of(openings)
        is_own = self.facts.players.is_guest.take(slots, mode="wrap") == 0
        stands = is_own & (self.state.read(slots)["rating"] == 0)
        return pick(openings, stands), slots[stands]

    def _moving_without_games(self, month: int) -> Iterator[Ints]:
        """The slots whose K, rating or activity changes on this list in any case."""
        state, players, rules = self.state, self.facts.players, self.facts.rulebook.at(month)
        carried = state.carried
        if rules.since == month and rules.k_terms != self.facts.rulebook.at(month - 1).k_terms:
            junior = np.tile(arithmetic.is_junior(rules, month, players.birth_year), state.rates)
            is_fast = np.repeat(np.arange(state.rates) > 0, len(state.keys))
            k, reason = arithmetic.k_on_list(rules, is_fast, junior, carried["highest"], carried["career"])
            yield np.flatnonzero((carried["rating"] > 0) & ((k != carried["k"]) | (reason != carried["k_reason"])))
        elif month % 12 == 0:
            slots = state.at_every_rate(np.flatnonzero(players.birth_year == month // 12 - rules.junior_age - 1))
            yield slots.compress(state.read(slots)["k_reason"] == KReason.JUNIOR.value)
        if rules.lifts_ratings:
            yield np.flatnonzero(arithmetic.lift(carried["rating"]) > 0)
        if len(slots := self.leavers.compress(self.leaving_months == month)):
            leaving = state.read(slots)
            yield slots[(leaving["rating"] > 0) & (leaving["inactive_from"] > month)]
