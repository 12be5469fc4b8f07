"""What each game is expected to bring, by the engine or by the logistic curve."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ratings.calculator import logistic
from ratings.calculator.logistic import Numbers
from ratings.calculator.question import Method, Question
from ratings.rules.editions import OUT_OF_REACH, KRow, Rulebook, Unit
from ratings.rules.engine import MadeList, make_lists
from ratings.rules.entries import FULL_WEIGHT
from ratings.rules.facts import Events, Facts, Games, Players
from ratings.rules.layouts import STANDING, Verdict
from ratings.rules.months import NEVER, month_of
from ratings.rules.tables import Mask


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


class InTurn(NamedTuple):
    """For each row of results: the rating and K in each game, the sum of the changes, and the rating at the end."""

    before: Side
    total: Numbers
    rating: Numbers


class Scales:
    def __init__(self, question: Question, rulebook: Rulebook) -> None:
        self.question, self.rulebook, self.began = question, rulebook, month_of(question.date)
        self.month = rulebook.calendar.first_list_for(question.date)
        # Those of the event's first day, and those of the list that would rate it.
        self.rules, self.list_rules = rulebook.at(self.began), rulebook.at(self.month)
        self.is_official = question.method == Method.FIDE
        self.is_by_game = self.is_official and self.list_rules.unit == Unit.GAME

    def weigh(self, own: Side, other: Side, *, as_one_event: bool) -> Weighed:
        """Unless they are one player's event, each game stands alone."""
        if not self.is_official:
            counts, difference = other.rating > 0, own.rating - other.rating
            verdict = np.where(counts, Verdict.COUNTED, Verdict.OPPONENT_UNRATED)
            expected = logistic.expected_score(difference)
            return Weighed(verdict, logistic.limit_difference(difference), expected * counts, own.k * counts)
        opponents = other.rating[None] if as_one_event and len(other.rating) else other.rating[:, None]
        listed = Side(*(figure[: len(opponents)] for figure in own))
        sides = self.run_engine(listed, opponents, np.ones_like(opponents)).sides
        verdict, difference, expected, k = (
            figure[: sides.count].astype(int)
            for figure in (sides.verdict, sides.difference, sides.expected, sides.limited_k)
        )
        return Weighed(verdict, difference, expected * (verdict == Verdict.COUNTED), k)

    def play_in_turn(self, rating: int, opponents: Numbers, half_points: Numbers, counts: Mask) -> InTurn:
        """Each row of results, rated game by game. A floor that does not hold is for the caller to look at."""
        rules, rows = self.list_rules, len(half_points)
        made = self.run_engine(
            Side(np.full(rows, rating), np.zeros(rows)),
            np.tile(opponents * counts, (rows, 1)),
            half_points,
            unit=Unit.GAME,
            floor=rules.floor if rules.floor_holds else 1,
            floor_holds=True,
            starting_rating=0,
            k_table=(KRow(None, None, None, self.question.k),) if self.question.k else rules.k_table,
        )
        entries, own = made.sides.entries, made.sides.entry[: made.sides.count].reshape(len(opponents), rows).T
        before = Side(entries.rating[own], entries.k[own])
        if not counts.any():
            return InTurn(before, np.zeros(rows, int), np.full(rows, rating))
        return InTurn(before, made.columns["total"][:rows], made.columns["rating"][:rows])

    def run_engine(self, own: Side, opponents: Numbers, scores: Numbers, **settings: Any) -> MadeList:
        """Make a list of a registry that holds one event, with a player for each row of games, against guests.

        The players' standings come first. Unless `settings` say otherwise, they play on the figures given.
        """
        question, rows, settings = self.question, len(opponents), {"unit": Unit.START_LIST} | settings
        start_list, keys = self.rulebook.calendar.list_in_force(self.began), np.arange(rows + opponents.size)
        listed = np.zeros(rows, STANDING)
        listed["player"], listed["rate"], listed["month"] = keys[:rows], question.rate, start_list
        listed["rating"], listed["k"] = own
        round_, player = np.divmod(np.arange(opponents.size), max(rows, 1))
        adopted = np.array([np.zeros_like(player), opponents.T.ravel()])
        if settings["unit"] == Unit.GAME and (question.is_seed or question.rating is None):
            listed["rating"], adopted[0] = 0, own.rating[player]
        else:
            listed["highest"] = question.highest_rating or 0
            listed["career"] = self.rules.new_games if question.career_games is None else question.career_games
        event = 0, question.rate, self.month, self.began, False, OUT_OF_REACH, 0, 0, FULL_WEIGHT
        none, everyone = np.zeros_like(player), np.ones_like(keys)
        facts = Facts(
            range(self.month, self.month + 1),
            start_list,
            Players(keys, everyone * (question.birth_year or 0), everyone * NEVER, is_guest=everyone * (keys >= rows)),
            Events(*np.array([event]).T),
            Games(none, 1 + round_, none, np.array([player, keys[rows:]]), scores.T.ravel(), adopted, none, none),
            before=listed,
            rulebook=Rulebook(replace(rules, **settings) for rules in self.rulebook.versions),
        )
        return next(make_lists(facts))
