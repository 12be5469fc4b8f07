"""The games of one list, each seen from both sides: the ratings used, whether it counts, and what was expected."""

from collections.abc import Iterator

import numpy as np

from ratings.rules.arithmetic import WIDEST_FAST_GAP
from ratings.rules.editions import OUT_OF_REACH
from ratings.rules.facts import Facts
from ratings.rules.records import LINE, KReason, Records, Source, Verdict
from ratings.rules.state import State
from ratings.rules.tables import Ints


class Terms:
    """For each event, what its first day and rate of play settle."""

    def __init__(self, facts: Facts, state: State) -> None:
        events = facts.events
        is_fast = events.rate > 0
        self.start_list = facts.start_lists()
        self.first_slot = events.rate.astype(np.intp) * len(state.keys)
        self.place = np.asarray(state.place_of(self.start_list.astype(np.intp)))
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
        self.seed_k, self.elite_seed_k = np.where(is_flat, flat_k, [k_new, k_elite]).astype(np.int8)
        self.seed_k_reason = np.where(is_flat, KReason.FLAT, KReason.SEED).astype(np.int8)
        # A game in which both are rated under this needs none of the rarer tests.
        self.plain_under = np.where(events.is_match, 0, np.minimum(events.rating_cap, self.fast_gap_above))


class Sides:
    """Every array holds White's side of each game, then Black's."""

    def __init__(self, facts: Facts, terms: Terms, state: State, games: slice) -> None:
        self._facts, self._terms, self._games = facts, terms, games
        event, score = facts.games.event[games], facts.games.score[games]
        self.count = len(event)
        self.event = np.concatenate([event, event], dtype=np.intp)
        self.score = np.concatenate([score, 2 - score], dtype=np.int32)
        self.player = facts.games.players[:, games].ravel()
        self.slot = terms.first_slot.take(self.event) + self.player

        listed = terms.place.take(self.event) + self.slot
        self.rating: Ints = state.listed["rating"].take(listed).astype(np.int32)
        self.k = state.listed["k"].take(listed)
        self.k_reason = state.listed["k_reason"].take(listed)
        self.source = np.full(len(listed), Source.START_LIST, np.int8)
        unrated = self._seed(state, np.flatnonzero(self.rating == 0))
        self.is_on_seed = self.source > Source.START_LIST.value

        self.opponent_rating = self._opposite(self.rating)
        self.verdict = self._judge(unrated)
        self._use_previous_list(state, unrated)
        self.difference = self._limit_difference()
        self.expected = facts.curve(self.difference)
        # The engine fills these in, once it knows each player's games on the list.
        self.limited_k = self.change = np.zeros(0, np.int32)

    def _opposite(self, values: Ints) -> Ints:
        return np.concatenate([values[self.count :], values[: self.count]])

    def _seed(self, state: State, unlisted: Ints) -> Ints:
        """Give a playing rating to those who are not on the start list (RB 7.2.1). Return those left without."""
        terms, event, player = self._terms, self.event.take(unlisted), self.player.take(unlisted)
        seed = state.listed["rating"].take(terms.place.take(event) + player).astype(np.int32)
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
        if (adopted := self._facts.games.adopted[:, self._games]).any():
            yield Source.ADOPTED, adopted.take(unlisted)
        if (starting_rating := self._terms.starting_rating.take(event)).any():
            yield Source.STARTING_RATING, starting_rating * (self._facts.players.is_guest.take(player) == 0)

    def _judge(self, unrated: Ints) -> Ints:
        """Which games count, going by the playing ratings (1.1, 6.1, 6.2, 8.3.1)."""
        events, count = self._facts.events, self.count
        verdict = np.zeros(2 * count, np.int8)
        verdict[np.where(unrated < count, unrated + count, unrated - count)] = Verdict.OPPONENT_UNRATED
        higher = np.maximum(self.rating[:count], self.rating[count:])
        if len(rare := np.flatnonzero(higher >= self._terms.plain_under.take(self.event[:count]))):
            event, higher = self.event[rare], higher[rare]
            lower = np.minimum(self.rating[rare], self.opponent_rating[rare])
            is_wide = (lower > 0) & (higher - lower >= WIDEST_FAST_GAP)
            for reason, applies in (
                (Verdict.GAP_TOO_WIDE, is_wide & (higher > self._terms.fast_gap_above[event])),
                (Verdict.TIME_CONTROL, higher >= events.rating_cap[event]),
                (Verdict.MATCH_DECIDED, self._facts.games.after_decision[self._games][rare] > 0),
                (Verdict.MATCH_WITH_UNRATED, (lower == 0) & (events.is_match[event] > 0)),
            ):
                verdict.reshape(2, count)[:, rare[applies]] = reason
        return verdict

    def _use_previous_list(self, state: State, unrated: Ints) -> None:
        """One who has been rated since the event began is rated on that, though opponents are not (8.2.4)."""
        since_rated = unrated.compress(state.carried["rating"].take(self.slot.take(unrated)) > 0)
        slot = self.slot[since_rated]
        self.rating[since_rated], self.source[since_rated] = state.carried["rating"][slot], Source.PREVIOUS_LIST
        self.k[since_rated], self.k_reason[since_rated] = state.carried["k"][slot], state.carried["k_reason"][slot]

    def _limit_difference(self) -> Ints:
        """The 400 rule and its exceptions (8.3.1)."""
        terms, difference = self._terms, self.rating - self.opponent_rating
        limit = terms.gap_limit.take(self.event)
        limited = np.maximum(np.minimum(difference, limit), -limit)
        wide = np.flatnonzero((limited != difference) & (self.verdict == Verdict.COUNTED.value))
        event = self.event.take(wide)
        exempt = wide.compress(self.rating.take(wide) >= terms.unlimited_from.take(event))
        limited[exempt] = difference[exempt]
        if len(favoured := wide.compress((terms.limited_once.take(event) > 0) & (difference.take(wide) > 0))):
            narrower = self._all_but_widest(favoured, difference.take(favoured))
            limited[narrower] = difference.take(narrower)
        return limited

    def _all_but_widest(self, sides: Ints, gap: Ints) -> Ints:
        """Leave out each player's widest gap in each event; of equal gaps, the earliest."""
        entry = self.event.take(sides) * len(self._facts.players.key) + self.player.take(sides)
        order = np.argsort(entry)
        sides, entry = sides.take(order), entry.take(order)
        group = np.concatenate([[0], np.cumsum(entry[1:] != entry[:-1])])
        precedence = gap.take(order).astype(np.intp) * self.count - sides % self.count
        best = np.zeros(len(sides), np.intp)
        np.maximum.at(best, group, precedence)
        return sides.compress(precedence < best.take(group))

    def lines(self) -> Records:
        """The written calculation. Figures that a game did not use are 0."""
        facts, lines = self._facts, np.zeros(2 * self.count, LINE)
        has_both = (self.rating > 0) & (self.opponent_rating > 0)
        counted = self.verdict == Verdict.COUNTED
        columns = {
            "game": np.tile(facts.games.key[self._games], 2),
            "tournament": facts.events.tournament[self.event],
            "opponent": facts.players.key[self._opposite(self.player)],
            "round": np.tile(facts.games.round[self._games], 2),
            "event_month": facts.events.first_day_month[self.event],
            "start_list": self._terms.start_list[self.event],
            "rating": self.rating,
            "opponent_rating": self.opponent_rating,
            "difference": self.difference * has_both,
            "change": self.change,
            "score": self.score,
            "source": self.source,
            "opponent_source": self._opposite(self.source) * (self.opponent_rating > 0),
            "expected": self.expected * has_both,
            "k": self.k * counted,
            "k_reason": self.k_reason * counted,
            "limited_k": self.limited_k,
            "verdict": self.verdict,
        }
        for name, column in columns.items():
            lines[name] = column
        lines["is_white"][: self.count] = 1
        return lines
