"""The entries of one list. An entry is one player's games in one event and one unit, with a playing rating and a K."""

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.editions import OUT_OF_REACH, Unit
from ratings.rules.facts import Facts
from ratings.rules.grouping import number_runs, starts_run
from ratings.rules.layouts import Source
from ratings.rules.state import State
from ratings.rules.tables import Ints
from ratings.rules.units import Some, number_units

SEAT_BITS = 32
FULL_WEIGHT = 100


class Terms:
    """For each event, what its first day, its rate of play and its list settle."""

    def __init__(self, facts: Facts) -> None:
        events, each = facts.events, facts.rulebook.each
        self.start_list = facts.start_lists()
        self.gap_limit, self.limited_once, self.is_logistic, self.starting_rating = each(
            events.first_day_month, "gap_limit", "favourite_limited_once", "is_logistic", "starting_rating"
        )
        unlimited_from, fast_gap_above = each(events.first_day_month, "unlimited_from", "fast_gap_applies_above")
        self.unlimited_from = np.where(events.rate > 0, OUT_OF_REACH, unlimited_from)
        self.fast_gap_above = np.where(events.rate > 0, fast_gap_above, OUT_OF_REACH)
        self.weight = np.where(each(events.month, "is_house")[0], events.weight, FULL_WEIGHT)


def _sort_seats(slot_of_side: Ints) -> tuple[Ints, Ints]:
    """Every side's slot and seat, in order of both. A seat is twice the game's position, plus 1 for Black."""
    # With both in one number a plain sort does it. With `np.argsort` the whole engine takes a seventh longer.
    both = np.sort((slot_of_side.T.ravel() << SEAT_BITS) + np.arange(slot_of_side.size))
    return both >> SEAT_BITS, both & (1 << SEAT_BITS) - 1


def with_source(figures: Ints, source: Ints | int) -> Ints:
    """Rating, K and its reason, and a fourth row for their source. All are 0 where there is no rating."""
    return np.vstack([figures, np.broadcast_to(source, figures.shape[1])], dtype=np.int32) * (figures[0] > 0)


class Entries:
    """In order of slot, then event. `of_side` gives each side's entry, and `seats` the sides entry by entry."""

    def __init__(self, facts: Facts, terms: Terms, state: State, month: int, games: slice) -> None:
        self._facts, self._terms, self._state, self._month = facts, terms, state, month
        self._unit = facts.rulebook.at(month).unit
        self.event_of_game = facts.games.event[games].astype(np.intp)
        self.unit_of_game = number_units(facts, games, self._unit)
        first_slot = facts.events.rate[self.event_of_game].astype(np.intp) * len(state.keys)
        slot, self.seats = _sort_seats(facts.games.players[:, games] + first_slot)
        part = (self.unit_of_game if self._unit.is_running else self.event_of_game)[self.seats >> 1]
        starts = starts_run(slot) | starts_run(part)
        self.of_side = number_runs(starts, self.seats).reshape(-1, 2).T.copy()

        first = np.flatnonzero(starts)
        game, colour = self.seats[first] >> 1, self.seats[first] & 1
        self.count, self.slot = len(first), slot[first]
        self.event, self.unit = self.event_of_game[game], self.unit_of_game[game]
        self.player = self.slot - first_slot[game]
        self.weight, self._start_list = terms.weight[self.event], terms.start_list[self.event]
        self._adopted = facts.games.adopted[:, games][colour, game]

        # `rating` is what the player's own change is worked out from, and `playing_rating` what opponents meet.
        self._figures = np.zeros((4, self.count), np.int32)
        self.rating, self.k, self.k_reason, self.source = self._figures
        self.playing_rating, self.is_on_seed = np.zeros(self.count, np.int32), np.zeros(self.count, bool)
        self._listed = None
        if self._unit == Unit.START_LIST:
            self._listed = with_source(state.on_start_lists(self._start_list, self.slot), Source.START_LIST)

    def take_ratings(self, chosen: Some, latest: Ints) -> None:
        """`latest` is what these entries' players have now, as `with_source` gives it."""
        figures = (latest if self._listed is None else self._listed[:, chosen]).copy()
        unlisted = np.flatnonzero(figures[0] == 0)
        if len(unlisted):
            entries = np.arange(self.count)[chosen][unlisted]
            figures[:, unlisted] = self._seeds(entries)
            self.is_on_seed[entries] = figures[0, unlisted] > 0
        self.playing_rating[chosen] = figures[0]
        # One who has been rated since the event began is rated on that, though opponents are not (8.2.4).
        unrated = np.flatnonzero(figures[0] == 0)
        figures[:, unrated] = with_source(latest[:3, unrated], Source.PREVIOUS_LIST)
        self._figures[:, chosen] = figures

    def _seeds(self, entries: Ints) -> Ints:
        """The first that exists of the standard rating (RB 7.2.1), an adopted one and the starting rating."""
        facts, event, player = self._facts, self.event[entries], self.player[entries]
        is_fast = facts.events.rate[event] > 0
        offers = np.array(
            [
                self._state.on_start_lists(self._start_list[entries], player)[0] * is_fast,
                self._adopted[entries],
                self._terms.starting_rating[event] * (facts.players.is_guest[player] == 0),
            ]
        )
        taken = np.argmax(offers > 0, axis=0)
        seed = offers[taken, np.arange(len(entries))]
        k, reason = np.zeros((2, len(entries)), np.int32)
        for rules_month, list_month, among in self._k_months(entries):
            age = arithmetic.age_on(list_month, facts.players.birth_year[player[among]])
            rules = facts.rulebook.at(rules_month)
            k[among], reason[among] = arithmetic.choose_k_of_seed(rules, is_fast[among], age, seed[among])
        return with_source(np.array([seed, k, reason]), Source.STANDARD_LIST + taken)

    def _k_months(self, entries: Ints) -> list[tuple[int, Ints | int, Some]]:
        """Which month's rules give some of these seeds their K, and which list their age."""
        if self._listed is None:
            return [(self._month, self._facts.rulebook.calendar.list_before(self._month), slice(None))]
        began = self._facts.events.first_day_month[self.event[entries]]
        groups = {month: np.flatnonzero(began == month) for month in set(began.tolist())}
        return [(month, self._start_list[entries[among]], among) for month, among in groups.items()]
