"""What each game is expected to bring, by the engine or by the logistic curve."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ratings.calculator import logistic
from ratings.calculator.logistic import Numbers
from ratings.calculator.question import Method, Question
from ratings.rules.editions import OUT_OF_REACH, Rulebook
from ratings.rules.engine import make_lists
from ratings.rules.facts import Events, Facts, Games, Players
from ratings.rules.layouts import STANDING, Records, Verdict
from ratings.rules.months import NEVER, first_list_for, month_of


class Side(NamedTuple):
    """One side of each game. A rating of 0 is none."""

    rating: Numbers
    k: Numbers


class Weighed(NamedTuple):
    """`expected` is in hundredths. `k` is as limited, and 0 in a game that does not count."""

    verdict: Numbers
    difference: Numbers
    expected: Numbers
    k: Numbers


@dataclass(frozen=True, slots=True)
class Scales:
    question: Question
    rulebook: Rulebook

    def weigh(self, own: Side, other: Side, *, as_one_event: bool) -> Weighed:
        """Unless they are one player's event, each game stands alone."""
        if self.question.method != Method.FIDE:
            counts, difference = other.rating > 0, own.rating - other.rating
            verdict = np.where(counts, Verdict.COUNTED, Verdict.OPPONENT_UNRATED)
            expected = logistic.expected_score(difference)
            return Weighed(verdict, logistic.limit_difference(difference), expected * counts, own.k * counts)
        _, lines = self.run_engine(own, other, np.ones(len(other.rating), int), as_one_event=as_one_event)
        verdict, difference, expected, k = (
            lines[name].astype(int) for name in ("verdict", "difference", "expected", "limited_k")
        )
        return Weighed(verdict, difference, expected * (verdict == Verdict.COUNTED), k)

    def run_engine(self, own: Side, other: Side, scores: Numbers, *, as_one_event: bool) -> tuple[Records, Records]:
        """Make a list of a registry that holds just these games. Returns its standings and the own side's lines."""
        count, start_list, month = len(scores), month_of(self.question.date), first_list_for(self.question.date)
        games, keys = np.arange(count), np.arange(2 * count)
        listed = np.zeros(2 * count, STANDING)
        listed["player"], listed["rate"], listed["month"] = keys, self.question.rate, start_list
        listed["rating"], listed["k"] = np.concatenate([own, other], axis=1)
        players, nothing = np.array([games * (not as_one_event), games + count]), np.zeros(2 * count, int)
        event, none = (0, self.question.rate, month, start_list, False, OUT_OF_REACH, 0, 0, 100), nothing[:count]
        facts = Facts(
            range(month, month + 1),
            start_list,
            Players(keys, birth_year=nothing, leaves=nothing + NEVER, is_guest=nothing),
            Events(*np.array([event]).T),
            Games(games, games, none, players, scores, np.array([none, none]), none, none),
            before=listed,
            rulebook=self.rulebook,
        )
        standings, lines, _ = next(make_lists(facts)).written()
        return standings, lines[:count]
