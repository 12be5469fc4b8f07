"""The games of one list, each seen from both sides: the ratings used, whether it counts, and what was expected."""

from functools import cached_property

import numpy as np

from ratings.rules.arithmetic import WIDEST_FAST_GAP, game_change
from ratings.rules.entries import Entries, Terms
from ratings.rules.facts import Facts
from ratings.rules.grouping import starts_run
from ratings.rules.layouts import LINE, Records, Verdict
from ratings.rules.tables import Ints, Mask, expected_score
from ratings.rules.units import Some


class Results:
    """For each entry, the sums over the games that can count, and what making the list does with them."""

    def __init__(self, entries: int) -> None:
        self.games, self.score, self.expected, self.opponents_sum = np.zeros((4, entries), np.int32)
        # `unit` counts the player's own units on this list.
        self.verdict, self.limited_k, self.unit = np.zeros((3, entries), np.int32)


class Sides:
    """Every public array holds White's side of each game, then Black's."""

    def __init__(self, facts: Facts, terms: Terms, entries: Entries, games: slice) -> None:
        self._facts, self._terms, self._games, self.entries = facts, terms, games, entries
        score = facts.games.score[games]
        self.count = len(score)
        self.score = np.concatenate([score, 2 - score], dtype=np.int32)
        self.entry = entries.of_side.ravel()
        self._weighed = np.zeros((5, 2, self.count), np.int32)
        flat = self._weighed.reshape(5, 2 * self.count)
        self.rating, self.opponent_rating, self._game_verdict, self.difference, self.expected = flat
        self.results = Results(entries.count)

    def weigh(self, games: Some) -> None:
        """Work out these games, whose entries have their ratings. Here arrays have a row for each colour."""
        entries, results = self.entries, self.results
        entry, event = entries.of_side[:, games], entries.event_of_game[games]
        rating, opponent_rating = entries.rating[entry], entries.playing_rating[entry[::-1]]
        verdict = self._judge(games, event, opponent_rating)
        can_count = verdict == Verdict.COUNTED
        difference = self._limit(rating - opponent_rating, rating, entry, event, can_count)
        expected = expected_score(difference, self._terms.is_logistic[event])
        for stored, values in zip(self._weighed, (rating, opponent_rating, verdict, difference, expected), strict=True):
            stored[:, games] = values
        for sums, values in (
            (results.games, np.ones_like(expected)),
            (results.score, self.score.reshape(2, self.count)[:, games]),
            (results.expected, expected),
            (results.opponents_sum, opponent_rating),
        ):
            np.add.at(sums, entry.ravel(), (values * can_count).ravel())

    def _judge(self, games: Some, event: Ints, opponent_rating: Ints) -> Ints:
        """Which games can count, going by the playing ratings (1.1, 6.1, 6.2, 8.3.1). A later reason prevails."""
        events, higher, lower = self._facts.events, np.maximum(*opponent_rating), np.minimum(*opponent_rating)
        verdict = (opponent_rating == 0) * np.int8(Verdict.OPPONENT_UNRATED)
        is_wide = (lower > 0) & (higher - lower >= WIDEST_FAST_GAP)
        for reason, applies in (
            (Verdict.GAP_TOO_WIDE, is_wide & (higher > self._terms.fast_gap_above[event])),
            (Verdict.TIME_CONTROL, higher >= events.rating_cap[event]),
            (Verdict.MATCH_DECIDED, self._facts.games.after_decision[self._games][games] > 0),
            (Verdict.MATCH_WITH_UNRATED, (lower == 0) & (events.is_match[event] > 0)),
        ):
            verdict[:, np.flatnonzero(applies)] = reason
        return verdict

    def _limit(self, difference: Ints, rating: Ints, entry: Ints, event: Ints, can_count: Mask) -> Ints:
        """The 400 rule and its exceptions (8.3.1)."""
        terms = self._terms
        limit = terms.gap_limit[event]
        is_exempt = can_count & (rating >= terms.unlimited_from[event])
        # Before March 2024 the favourite had the limit in one game an event: the widest gap, or the first such.
        colour, game = np.divmod(np.flatnonzero(can_count & (difference > limit)), len(event))
        once = terms.limited_once[event[game]] > 0
        colour, game = colour[once], game[once]
        order = np.lexsort((game, -difference[colour, game], entry[colour, game]))
        colour, game = colour[order], game[order]
        is_exempt[colour, game] |= ~starts_run(entry[colour, game])
        return np.where(is_exempt, difference, difference.clip(-limit, limit))

    # A rating rests on each entry's sums. What follows spreads the finished list back over its games.

    @cached_property
    def event(self) -> Ints:
        return np.tile(self.entries.event_of_game, 2)

    @cached_property
    def player(self) -> Ints:
        return self._facts.games.players[:, self._games].ravel()

    @cached_property
    def verdict(self) -> Ints:
        return np.where(self._game_verdict, self._game_verdict, self.results.verdict[self.entry])

    @cached_property
    def limited_k(self) -> Ints:
        return self.results.limited_k[self.entry] * (self.verdict == Verdict.COUNTED)

    @cached_property
    def change(self) -> Ints:
        return game_change(self.limited_k, self.score, self.expected)

    def lines(self) -> Records:
        """The written calculation. Figures that a game did not use are 0."""
        facts, entries, entry, event = self._facts, self.entries, self.entry, self.event
        has_both = (self.rating > 0) & (self.opponent_rating > 0)
        counted, source = self.verdict == Verdict.COUNTED, entries.source[entry]
        columns = {
            "game": np.tile(facts.games.key[self._games], 2),
            "tournament": facts.events.tournament[event],
            "opponent": facts.players.key[np.roll(self.player, self.count)],
            "round": np.tile(facts.games.round[self._games], 2),
            "event_month": facts.events.first_day_month[event],
            "start_list": self._terms.start_list[event],
            "rating": self.rating,
            "opponent_rating": self.opponent_rating,
            "difference": self.difference * has_both,
            "change": self.change,
            "is_white": np.repeat([1, 0], self.count),
            "score": self.score,
            "source": source,
            "opponent_source": np.roll(source, self.count) * (self.opponent_rating > 0),
            "expected": self.expected * has_both,
            "k": entries.k[entry] * counted,
            "k_reason": entries.k_reason[entry] * counted,
            "limited_k": self.limited_k,
            "verdict": self.verdict,
            "unit": self.results.unit[entry],
            "weight": entries.weight[entry],
        }
        lines = np.zeros(2 * self.count, LINE)
        for name, column in columns.items():
            lines[name] = column
        return lines
