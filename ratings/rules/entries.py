"""The entries of one list. An entry is one player in one event, with a playing rating and a K."""

from collections.abc import Iterator

import numpy as np

from ratings.rules.editions import OUT_OF_REACH
from ratings.rules.facts import Facts
from ratings.rules.grouping import number_runs, starts_run
from ratings.rules.layouts import KReason, Source
from ratings.rules.state import State
from ratings.rules.tables import Ints

SEAT_BITS = 32


class Terms:
    """For each event, what its first day and rate of play settle."""

    def __init__(self, facts: Facts, state: State) -> None:
        events = facts.events
        is_fast = events.rate > 0
        self.start_list = state.start_lists.of_event
        self.first_slot = events.rate.astype(np.intp) * len(state.keys)
        self.gap_limit, self.limited_once, unlimited_from, fast_gap_above, self.starting_rating = facts.rulebook.each(
            events.first_day_month,
            *("gap_limit", "favourite_limited_once", "unlimited_from", "fast_gap_applies_above", "starting_rating"),
        )
        self.unlimited_from = np.where(is_fast, OUT_OF_REACH, unlimited_from)
        self.fast_gap_above = np.where(is_fast, fast_gap_above, OUT_OF_REACH)
        k_new, k_elite, self.elite_rating, flat_k = facts.rulebook.each(
            events.first_day_month, "k_new", "k_elite", "elite_rating", "flat_fast_k"
        )
        is_flat = is_fast & (flat_k > 0)
        self.has_starting_rating = bool(self.starting_rating.any())
        self.seed_k, self.elite_seed_k = np.where(is_flat, flat_k, [k_new, k_elite]).astype(np.int8)
        self.seed_k_reason = np.where(is_flat, KReason.FLAT, KReason.SEED).astype(np.int8)
        # A game in which both are rated under this needs none of the rarer tests.
        self.plain_under = np.where(events.is_match, 0, np.minimum(events.rating_cap, self.fast_gap_above))


def _sort_seats(players: Ints, first_slot: Ints) -> tuple[Ints, Ints]:
    """Every side's slot and seat, in order of both. A seat is twice the game's position, plus 1 for Black."""
    # With both in one number, a plain sort does it, which is far quicker than `np.argsort`.
    both = players.astype(np.intp, order="C")
    both += first_slot
    both <<= SEAT_BITS
    both += np.arange(0, both.size, 2)
    both[1] += 1
    both = both.ravel()
    both.sort()
    seats = both & (1 << SEAT_BITS) - 1
    both >>= SEAT_BITS
    return both, seats


class Entries:
    """In order of slot, then event. `of_side` gives each side's entry, and `seats` the sides entry by entry."""

    def __init__(self, facts: Facts, terms: Terms, state: State, games: slice) -> None:
        self._facts, self._terms, self._games = facts, terms, games
        self.event_of_game = facts.games.event[games].astype(np.intp)
        slot, self.seats = _sort_seats(facts.games.players[:, games], terms.first_slot.take(self.event_of_game))
        event = self.event_of_game.take(self.seats >> 1)
        starts = starts_run(slot) | starts_run(event)
        self._first = starts.nonzero()[0]
        self.of_side = number_runs(starts, self.seats).reshape(-1, 2).T.ravel()
        self.slot, self.event, self.count = slot.take(self._first), event.take(self._first), len(self._first)

        listed = state.start_lists.read(self.event, self.slot)
        self.rating: Ints = listed["rating"].astype(np.int32)
        self.k, self.k_reason = listed["k"], listed["k_reason"]
        self.source = np.full(self.count, Source.START_LIST.value, np.int8)
        unrated = self._seed(state, (self.rating == 0).nonzero()[0])
        self.is_on_seed = self.source > Source.START_LIST.value
        # What opponents play against. `rating` is what the player's own change is worked out from.
        self.playing_rating = self.rating
        self._use_previous_list(state, unrated)

    def _seed(self, state: State, unlisted: Ints) -> Ints:
        """Give a playing rating to those who are not on the start list (RB 7.2.1). Return those left without."""
        terms, event = self._terms, self.event.take(unlisted)
        player = self.slot.take(unlisted) - terms.first_slot.take(event)
        seed = state.start_lists.read(event, player)["rating"].astype(np.int32)
        source = (seed > 0) * np.int8(Source.STANDARD_LIST)
        for origin, offer in self._other_seeds(unlisted, event, player):
            taken = (seed == 0) & (offer > 0)
            seed[taken], source[taken] = offer[taken], origin
        has_seed = seed > 0
        is_elite = seed >= terms.elite_rating.take(event)
        self.rating[unlisted], self.source[unlisted] = seed, source
        self.k[unlisted] = np.where(is_elite, terms.elite_seed_k.take(event), terms.seed_k.take(event)) * has_seed
        self.k_reason[unlisted] = terms.seed_k_reason.take(event) * has_seed
        return unlisted.compress(~has_seed)

    def _other_seeds(self, unlisted: Ints, event: Ints, player: Ints) -> Iterator[tuple[Source, Ints]]:
        """For those with no standard rating, in order of precedence."""
        if np.count_nonzero(adopted := self._facts.games.adopted[:, self._games]):
            game, colour = np.divmod(self.seats.take(self._first.take(unlisted)), 2)
            yield Source.ADOPTED, adopted[colour, game]
        if self._terms.has_starting_rating:
            is_own = self._facts.players.is_guest.take(player) == 0
            yield Source.STARTING_RATING, self._terms.starting_rating.take(event) * is_own

    def _use_previous_list(self, state: State, unrated: Ints) -> None:
        """One who has been rated since the event began is rated on that, though opponents are not (8.2.4)."""
        previous = state.read(self.slot.take(unrated))
        if np.count_nonzero(is_rated := previous["rating"] > 0):
            self.rating = self.rating.copy()
            since_rated, previous = unrated[is_rated], previous[is_rated]
            self.rating[since_rated], self.source[since_rated] = previous["rating"], Source.PREVIOUS_LIST
            self.k[since_rated], self.k_reason[since_rated] = previous["k"], previous["k_reason"]
