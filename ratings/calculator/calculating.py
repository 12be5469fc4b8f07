"""The calculator's one function."""

from dataclasses import replace

import numpy as np

from ratings.calculator import logistic
from ratings.calculator.answer import Answer, Performance, Prospect, Target, WorkedGame
from ratings.calculator.question import MOST_GAMES_IN_TURN, Game, Question, check, check_length
from ratings.calculator.rated import RatedEvent
from ratings.calculator.results import Results
from ratings.calculator.weighing import Scales, Side
from ratings.rules import arithmetic
from ratings.rules.editions import Rulebook
from ratings.rules.layouts import Verdict
from ratings.rules.pool import describe_pool
from ratings.rules.state import POOL_FIELDS


def calculate(question: Question, rulebook: Rulebook | None = None) -> Answer:
    """Raises BadQuestion. Without a rulebook, the rules are FIDE's."""
    check(question)
    scales = Scales(question, rulebook or Rulebook())
    if scales.is_by_game:
        check_length(question, MOST_GAMES_IN_TURN)
    starting_rating = scales.rules.starting_rating
    games = [replace(game, opponent_rating=game.opponent_rating or starting_rating or None) for game in question.games]
    if rating := question.rating or starting_rating:
        answer = RatedEvent(scales, rating, games).answer()
    else:
        answer = _first_rating(scales, games)
    return replace(answer, performance=_performance(games), target=find_target(question.target, answer))


def _first_rating(scales: Scales, games: list[Game]) -> Answer:
    """Every method gives a first rating by the Handbook, with these games as the player's first event."""
    question, rules = scales.question, scales.list_rules
    opponents = np.array([game.opponent_rating or 0 for game in games], int)
    results = Results(games, counts=opponents > 0)
    verdicts, known = np.where(opponents, Verdict.POOLED, Verdict.OPPONENT_UNRATED), results.is_known
    made = scales.run_engine(Side(*np.zeros((2, 1))), opponents[None, known], results.half_points[None, known])
    verdicts[known] = made.sides.verdict[: made.sides.count]
    held = (int(made.columns[name][:1].sum()) for name in POOL_FIELDS)
    pool = describe_pool(rules, *held, has_begun=bool(known.any()))

    count, totals = results.counts.sum(), (results.prospects * results.counts).sum(axis=1)
    ratings = arithmetic.first_rating(rules, np.maximum(count, 1), totals, opponents.sum())
    ratings *= arithmetic.earns_rating(rules, count, ratings) & (totals > 0)
    return Answer(
        method=question.method,
        rules=scales.rules,
        floor=rules.floor,
        unit=rules.unit,
        k_limit=rules.k_limit,
        games=[
            WorkedGame(game.opponent_rating, game.score, Verdict(verdict))
            for game, verdict in zip(games, verdicts.tolist(), strict=True)
        ],
        counted_games=pool.games,
        score=results.score,
        open_games=results.open_games,
        prospects=[Prospect(score / 2, None, rating or None) for score, rating in enumerate(ratings.tolist())],
        new_rating=pool.steps.rating if pool.steps and pool.is_enough else None,
        is_under_floor=pool.steps is not None and pool.steps.rating < rules.floor,
        first_rating=pool,
    )


def _performance(games: list[Game]) -> Performance | None:
    played = [(game.opponent_rating, game.score) for game in games if game.opponent_rating and game.score is not None]
    if not played:
        return None
    opponents, scores = zip(*played, strict=True)
    totals = len(played), int(2 * sum(scores)), sum(opponents)
    count, half_points, opponents_sum = (np.array(total) for total in totals)
    fide = int(arithmetic.performance(count, half_points, opponents_sum))
    rounded_average = int(arithmetic.divide_half_up(opponents_sum, count))
    return Performance(
        fide=fide,
        logistic=logistic.logistic_performance(*totals),
        linear=logistic.linear_performance(*totals),
        games=len(played),
        score=float(sum(scores)),
        wins=scores.count(1),
        losses=scores.count(0),
        average=sum(opponents) / len(played),
        rounded_average=rounded_average,
        percent=int(arithmetic.percent(half_points, count)),
        dp=fide - rounded_average,
        is_all_or_nothing=sum(scores) in (0, len(played)),
    )


def find_target(rating: int | None, answer: Answer) -> Target | None:
    if rating is None:
        return None
    enough = (prospect.score for prospect in answer.prospects if (prospect.new_rating or 0) >= rating)
    return Target(rating, answer.open_games, next(enough, None), answer.prospects[-1].new_rating)
