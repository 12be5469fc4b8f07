"""The games of one list, each seen from both sides: the ratings used, whether it counts, and what was expected."""

from functools import cached_property

import numpy as np

from ratings.rules.arithmetic import WIDEST_FAST_GAP, game_change
from ratings.rules.entries import Entries, Terms
from ratings.rules.facts import Facts
from ratings.rules.grouping import sum_by
from ratings.rules.layouts import LINE, Records, Verdict
from ratings.rules.tables import Ints


class Results:
    """For each entry, the sums over the games that can count. Making the list settles `verdict` and `limited_k`."""

    limited_k: Ints

    def __init__(self, sides: "Sides", counts: Ints) -> None:
        entries = sides.entries
        self.games, self.score, self.expected, self.opponents_sum = (
            sum_by(entries.of_side, values, entries.count)
            for values in (counts, sides.score * counts, sides.expected * counts, sides.opponent_rating * counts)
        )
        # Any verdict but COUNTED does for an entry without such games: each of its games keeps its own.
        self.verdict = (self.games == 0) * np.int8(Verdict.OPPONENT_UNRATED)


class Sides:
    """Every array holds White's side of each game, then Black's."""

    def __init__(self, facts: Facts, terms: Terms, entries: Entries, games: slice) -> None:
        self._facts, self._terms, self._games, self.entries = facts, terms, games, entries
        score = facts.games.score[games]
        self.count = len(score)
        self.score = np.concatenate([score, 2 - score], dtype=np.int32)
        self.rating = entries.playing_rating.take(entries.of_side)
        self.opponent_rating = self._opposite(self.rating)
        if entries.rating is not entries.playing_rating:
            self.rating = entries.rating.take(entries.of_side)
        self._game_verdict = self._judge()
        self._can_count = self._game_verdict == Verdict.COUNTED.value
        self.difference = self._limit_difference()
        self.expected = facts.curve(self.difference)
        self.results = Results(self, self._can_count.astype(np.int32))

    def _opposite(self, values: Ints) -> Ints:
        return np.concatenate([values[self.count :], values[: self.count]])

    def _judge(self) -> Ints:
        """Which games can count, going by the playing ratings (1.1, 6.1, 6.2, 8.3.1)."""
        events, count, event = self._facts.events, self.count, self.entries.event_of_game
        verdict = (self.opponent_rating == 0).view(np.int8) * Verdict.OPPONENT_UNRATED.value
        black, white = self.opponent_rating[:count], self.opponent_rating[count:]
        higher = np.maximum(white, black)
        if len(rare := (higher >= self._terms.plain_under.take(event)).nonzero()[0]):
            event, higher, lower = event[rare], higher[rare], np.minimum(white[rare], black[rare])
            is_wide = (lower > 0) & (higher - lower >= WIDEST_FAST_GAP)
            for reason, applies in (
                (Verdict.GAP_TOO_WIDE, is_wide & (higher > self._terms.fast_gap_above[event])),
                (Verdict.TIME_CONTROL, higher >= events.rating_cap[event]),
                (Verdict.MATCH_DECIDED, self._facts.games.after_decision[self._games][rare] > 0),
                (Verdict.MATCH_WITH_UNRATED, (lower == 0) & (events.is_match[event] > 0)),
            ):
                verdict.reshape(2, count)[:, rare[applies]] = reason
        return verdict

    def _limit_difference(self) -> Ints:
        """The 400 rule and its exceptions (8.3.1)."""
        terms, entries, difference = self._terms, self.entries, self.rating - self.opponent_rating
        limit = terms.gap_limit.take(entries.event_of_game)
        limited = np.maximum(np.minimum(difference.reshape(2, self.count), limit), -limit).ravel()
        if np.count_nonzero(is_exempt := entries.rating >= terms.unlimited_from.take(entries.event)):
            exempt = (is_exempt.take(entries.of_side) & self._can_count).nonzero()[0]
            limited[exempt] = difference.take(exempt)
        if np.count_nonzero(limited_once := terms.limited_once.take(entries.event)):
            wide = ((limited != difference) & self._can_count).nonzero()[0]
            favoured = wide.compress((difference.take(wide) > 0) & (limited_once.take(entries.of_side.take(wide)) > 0))
            narrower = self._all_but_widest(favoured, difference.take(favoured))
            limited[narrower] = difference.take(narrower)
        return limited

    def _all_but_widest(self, sides: Ints, gap: Ints) -> Ints:
        """Leave out each entry's widest gap; of equal gaps, the earliest."""
        entry, game = self.entries.of_side.take(sides), sides - self.count * (sides >= self.count)
        precedence = gap.astype(np.intp) * self.count - game
        best = np.zeros(self.entries.count, np.intp)
        np.maximum.at(best, entry, precedence)
        return sides.compress(precedence < best.take(entry))

    # A rating rests on each entry's sums. What follows spreads the finished list back over its games.

    @cached_property
    def event(self) -> Ints:
        return np.concatenate([self.entries.event_of_game] * 2)

    @cached_property
    def player(self) -> Ints:
        return self._facts.games.players[:, self._games].ravel()

    @cached_property
    def verdict(self) -> Ints:
        return self._game_verdict + self.results.verdict.take(self.entries.of_side) * self._can_count

    @cached_property
    def limited_k(self) -> Ints:
        return self.results.limited_k.take(self.entries.of_side) * self._can_count

    @cached_property
    def change(self) -> Ints:
        return game_change(self.limited_k, self.score, self.expected)

    def lines(self) -> Records:
        """The written calculation. Figures that a game did not use are 0."""
        facts, entries, lines = self._facts, self.entries, np.zeros(2 * self.count, LINE)
        has_both = (self.rating > 0) & (self.opponent_rating > 0)
        counted, source = self.verdict == Verdict.COUNTED.value, entries.source.take(entries.of_side)
        of_games = {
            "game": facts.games.key[self._games],
            "round": facts.games.round[self._games],
            "tournament": facts.events.tournament.take(entries.event_of_game),
            "event_month": facts.events.first_day_month.take(entries.event_of_game),
            "start_list": self._terms.start_list.take(entries.event_of_game),
        }
        of_sides = {
            "opponent": facts.players.key.take(self._opposite(self.player)),
            "rating": self.rating,
            "opponent_rating": self.opponent_rating,
            "difference": self.difference * has_both,
            "change": self.change,
            "score": self.score,
            "source": source,
            "opponent_source": self._opposite(source) * (self.opponent_rating > 0),
            "expected": self.expected * has_both,
            "k": entries.k.take(entries.of_side) * counted,
            "k_reason": entries.k_reason.take(entries.of_side) * counted,
            "limited_k": self.limited_k,
            "verdict": self.verdict,
        }
        by_colour = lines.reshape(2, self.count)
        for name, column in of_games.items():
            by_colour[name] = column
        for name, column in of_sides.items():
            lines[name] = column
        lines["is_white"][: self.count] = 1
        return lines
