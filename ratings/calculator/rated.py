"""An event of a player who has a rating."""

import numpy as np

from ratings.calculator import logistic
from ratings.calculator.answer import Answer, Opponent, Prospect, TableRow, WorkedGame
from ratings.calculator.logistic import Numbers
from ratings.calculator.question import Game, Method
from ratings.calculator.results import Results
from ratings.calculator.weighing import Scales, Side, Weighed
from ratings.rules import arithmetic
from ratings.rules.layouts import KCode, Verdict
from tournaments.limits import HIGHEST_RATING

TABLE_DIFFERENCES = np.array([*range(-800, -400, 100), *range(-400, 400, 50), *range(400, 801, 100)])
WIN_DRAW_LOSS = np.array([[2], [1], [0]])


class RatedEvent:
    def __init__(self, scales: Scales, rating: int, games: list[Game]) -> None:
        self.scales, self.question, self.rating, self.games = scales, scales.question, rating, games
        self.k_rules = scales.list_rules if scales.list_rules.unit.is_running else scales.rules
        self.k, self.k_reason = self._own_k()
        self.own = Side(np.full(len(games), rating), np.full(len(games), self.k))
        opponents = np.array([game.opponent_rating or 0 for game in games], int)
        self.other = Side(opponents, self._opponents_k(opponents))
        self.weighed = scales.weigh(self.own, self.other, as_one_event=not scales.is_by_game)
        self.results = Results(games, counts=self.weighed.verdict == Verdict.COUNTED)

    def answer(self) -> Answer:
        scales, results, own, weighed = self.scales, self.results, self.own, self.weighed
        if self.question.method == Method.ELO_SEQUENTIAL:
            own = own._replace(rating=self._in_turn(weighed.k * results.is_known, results.half_points[None])[0])
            weighed = scales.weigh(own, self.other, as_one_event=True)
        elif scales.is_by_game:
            played = scales.play_in_turn(self.rating, self.other.rating, results.half_points[None], results.is_known)
            own = Side(played.before.rating[0], played.before.k[0])
            weighed = scales.weigh(own, self.other, as_one_event=False)
        changes = arithmetic.game_change(weighed.k, results.half_points, weighed.expected) * results.is_known
        total, has_result = changes.sum(), any(game.score is not None for game in self.games)
        # The rating after each unit, before the floor is looked at.
        if scales.is_by_game:
            reached = (own.rating + logistic.whole_points(changes))[results.is_known]
        else:
            reached = self.rating + logistic.whole_points(total[None])[: results.is_known.sum()]
        new_rating, rules = int(self._held(reached[-1])) if len(reached) else self.rating, scales.list_rules
        meets_floor = scales.is_official and bool((reached < rules.floor).any())
        return Answer(
            method=self.question.method,
            rules=scales.rules,
            floor=rules.floor,
            unit=rules.unit,
            k_limit=rules.k_limit,
            games=self._worked_games(own, weighed),
            counted_games=int(results.counts.sum()),
            score=results.score,
            open_games=results.open_games,
            prospects=self._prospects(),
            new_rating=new_rating if has_result else None,
            is_under_floor=meets_floor and not rules.floor_holds,
            is_held_by_floor=meets_floor and rules.floor_holds,
            rating=self.rating,
            is_starting_rating=self.question.rating is None,
            k=int(self.weighed.k.max(initial=0)) or self.k,
            full_k=self.k,
            k_reason=self.k_reason,
            _k_rules=self.k_rules,
            expected=_points(weighed.expected.sum()),
            expected_so_far=_points(weighed.expected[results.is_known].sum()),
            change=_points(total) if has_result else None,
            rounded_change=new_rating - self.rating if has_result else None,
            table=self._table(),
        )

    def _held(self, ratings: Numbers) -> Numbers:
        rules = self.scales.list_rules
        return arithmetic.apply_floor(rules, ratings) if self.scales.is_official and rules.floor_holds else ratings

    def _own_k(self) -> tuple[int, KCode | None]:
        question = self.question
        if question.k:
            return question.k, None
        rating, born = np.array([self.rating]), question.birth_year
        if question.rating is None or question.is_seed:
            k, reason = self._seeds_k(rating, born)
        else:
            k, reason = self._k_on_list(rating, question.highest_rating, question.career_games, born)
        return int(k[0]), KCode(int(reason[0]))

    def _opponents_k(self, ratings: Numbers) -> Numbers:
        """Their own if given. Otherwise an adult's, except that a plain Elo system has one K for all."""
        shared = self.question.k if self.question.method != Method.FIDE else None
        given = np.array([game.opponent_k or shared or 0 for game in self.games], int)
        is_seed = np.array([game.opponent_is_seed or not game.opponent_rating for game in self.question.games], bool)
        return np.where(given, given, np.where(is_seed, self._seeds_k(ratings)[0], self._k_on_list(ratings)[0]))

    def _seeds_k(self, ratings: Numbers, born: int | None = None) -> tuple[Numbers, Numbers]:
        return arithmetic.choose_k_of_seed(self.k_rules, *self._speed_and_age(len(ratings), born), ratings)

    def _k_on_list(
        self, ratings: Numbers, highest: int | None = None, career: int | None = None, born: int | None = None
    ) -> tuple[Numbers, Numbers]:
        career = self.k_rules.new_games if career is None else career
        past = np.full(len(ratings), highest or 0), np.full(len(ratings), career)
        return arithmetic.choose_k(self.k_rules, *self._speed_and_age(len(ratings), born), ratings, *past)

    def _speed_and_age(self, count: int, born: int | None) -> tuple[Numbers, Numbers]:
        return np.full(count, self.question.rate > 0), arithmetic.age_on(self.scales.began, np.full(count, born or 0))

    def _in_turn(self, k: Numbers, half_points: Numbers) -> Numbers:
        return logistic.ratings_in_turn(self.rating, k, self.other.rating, half_points)

    def _worked_games(self, own: Side, weighed: Weighed) -> list[WorkedGame]:
        changes = arithmetic.game_change(weighed.k, WIN_DRAW_LOSS, weighed.expected)
        theirs = self.scales.weigh(self.other, own, as_one_event=False)
        their_changes = arithmetic.game_change(theirs.k, 2 - self.results.half_points, theirs.expected)
        their_ratings = self._held(self.other.rating + logistic.whole_points(their_changes))
        own_changes = arithmetic.game_change(weighed.k, self.results.half_points, weighed.expected)
        own_ratings = self._held(own.rating + logistic.whole_points(own_changes))
        worked = []
        for at, game in enumerate(self.games):
            is_known, is_rated = game.score is not None, game.opponent_rating is not None
            win, draw, loss = map(_points, changes[:, at])
            opponent = Opponent(
                k=int(self.other.k[at]),
                expected=_points(theirs.expected[at]),
                change=_points(their_changes[at]) if is_known else None,
                new_rating=int(their_ratings[at]) if is_known else None,
            )
            worked.append(
                WorkedGame(
                    opponent_rating=game.opponent_rating,
                    score=game.score,
                    verdict=Verdict(weighed.verdict[at]),
                    rating=own.rating[at].item(),
                    full_difference=(own.rating[at] - self.other.rating[at]).item() if is_rated else None,
                    difference=weighed.difference[at].item() if is_rated else None,
                    expected=_points(weighed.expected[at]),
                    change=(loss, draw, win)[self.results.half_points[at]] if is_known else None,
                    win=win,
                    draw=draw,
                    loss=loss,
                    opponent=opponent if self.results.counts[at] else None,
                    k=int(weighed.k[at]) or None,
                    new_rating=int(own_ratings[at]) if self.scales.is_by_game and self.results.is_known[at] else None,
                )
            )
        return worked

    def _prospects(self) -> list[Prospect]:
        half_points, k, expected = self.results.prospects, self.weighed.k, self.weighed.expected
        if self.question.method == Method.ELO_SEQUENTIAL:
            expected = logistic.expected_score(self._in_turn(k, half_points) - self.other.rating)
        totals = arithmetic.game_change(k, half_points, expected).sum(axis=1)
        ratings = self._held(self.rating + logistic.whole_points(totals))
        if self.scales.is_by_game:
            _, totals, ratings = self.scales.play_in_turn(self.rating, self.other.rating, half_points, k > 0)
        return [Prospect(score / 2, _points(total), int(ratings[score])) for score, total in enumerate(totals)]

    def _table(self) -> list[TableRow]:
        opponents = self.rating - TABLE_DIFFERENCES
        opponents = opponents[(opponents > 0) & (opponents <= HIGHEST_RATING)]
        k = np.full(len(opponents), self.k)
        own = Side(np.full(len(opponents), self.rating), k)
        weighed = self.scales.weigh(own, Side(opponents, k), as_one_event=False)
        changes = arithmetic.game_change(weighed.k, WIN_DRAW_LOSS, weighed.expected)
        figures = zip(opponents.tolist(), weighed.verdict.tolist(), weighed.expected, *changes, strict=True)
        return [
            TableRow(self.rating - opponent, opponent, verdict == Verdict.COUNTED, *map(_points, hundredths))
            for opponent, verdict, *hundredths in figures
        ]


def _points(hundredths: Numbers) -> float:
    # Adding 0 turns the -0.0 of a lost game that does not count into 0.0.
    return float(hundredths) / 100 + 0
