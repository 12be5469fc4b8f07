"""One player's games towards a first rating, with the steps written out (7.1.4, 8.2)."""

from dataclasses import dataclass, replace

import numpy as np

from ratings.rules import arithmetic
from ratings.rules.editions import OUT_OF_REACH, Rules
from ratings.rules.layouts import Outcome, Records
from ratings.rules.state import POOL_FIELDS

MOST_GAMES_AHEAD = 100


@dataclass(frozen=True, slots=True)
class Steps:
    """`games`, `score` and `opponents_sum` include the imaginary draws."""

    imaginary_draws: int
    imaginary_rating: int
    games: int
    score: float
    opponents_sum: int
    average: int
    percent: int
    # dp; or, above 50% and without imaginary draws, 20 for each half point.
    addition: int
    uncapped: int
    rating: int


@dataclass(frozen=True, slots=True)
class Needs:
    """The fewest further games that can bring a rating, and the least score in them against such opponents."""

    games: int
    score: float
    opponent_rating: int


@dataclass(frozen=True, slots=True)
class Pool:
    games: int
    score: float
    opponents_sum: int
    minimum_games: int
    floor: int
    # None while the pool is empty.
    steps: Steps | None
    is_enough: bool
    # None once it is enough, or if no score against such opponents would do.
    needs: Needs | None


def pool_on(standings: Records, month: int, rules: Rules) -> Pool | None:
    """The pool on a list, from one player's standings at one rate of play, and that list's rules.

    On the list of a first rating this is the pool that made it. For any other rated player it is None.
    """
    standings = np.sort(standings[standings["month"] <= month], order="month")
    if not len(standings):
        return describe_pool(rules, 0, 0, 0, has_begun=False)
    latest = standings[-1]
    is_first_rating = latest["outcome"] == Outcome.FIRST_RATING and latest["month"] == month
    if latest["rating"] and not is_first_rating:
        return None
    since = int(latest["pool_since"])
    if is_first_rating:
        since = int(standings["pool_since"][-2:][0]) or month
    held = standings[standings["month"] >= max(since or month + 1, month - arithmetic.MONTHS_IN_POOL + 1)]
    games, half_points, opponents_sum = (int(held[name].sum()) for name in POOL_FIELDS)
    pool = describe_pool(rules, games, half_points, opponents_sum, has_begun=since > 0)
    if pool.is_enough and not is_first_rating:
        # Old games have dropped out, or the rules have eased, but only a list that adds games looks at a pool.
        return replace(pool, is_enough=False, needs=_needs(rules, games, half_points, opponents_sum, has_begun=True))
    return pool


def describe_pool(rules: Rules, games: int, half_points: int, opponents_sum: int, *, has_begun: bool = True) -> Pool:
    """`has_begun` is whether the first event, which is left out if it brings no point, has been played."""
    steps = _steps(rules, games, half_points, opponents_sum) if games else None
    is_enough = steps is not None and bool(arithmetic.earns_rating(rules, np.array(games), np.array(steps.rating)))
    needs = None if is_enough else _needs(rules, games, half_points, opponents_sum, has_begun=has_begun)
    return Pool(games, half_points / 2, opponents_sum, rules.first_rating_games, rules.floor, steps, is_enough, needs)


def _steps(rules: Rules, games: int, half_points: int, opponents_sum: int) -> Steps:
    real = np.array(games), np.array(half_points), np.array(opponents_sum)
    all_games, all_half_points, all_sum = arithmetic.with_imaginary_draws(rules, *real)
    average = int(arithmetic.divide_half_up(all_sum, all_games))
    uncapped = int(arithmetic.first_rating(replace(rules, highest_first_rating=OUT_OF_REACH), *real))
    return Steps(
        imaginary_draws=int(all_games) - games,
        imaginary_rating=rules.imaginary_rating,
        games=int(all_games),
        score=int(all_half_points) / 2,
        opponents_sum=int(all_sum),
        average=average,
        percent=int(arithmetic.percent(all_half_points, all_games)),
        addition=uncapped - average,
        uncapped=uncapped,
        rating=int(arithmetic.first_rating(rules, *real)),
    )


def _needs(rules: Rules, games: int, half_points: int, opponents_sum: int, *, has_begun: bool) -> Needs | None:
    """Opponents to come are taken to be like those so far, or else to stand at the floor."""
    opponent = int(arithmetic.divide_half_up(np.array(opponents_sum), games)) if games else rules.floor
    for more in range(max(rules.first_rating_games - games, 1), MOST_GAMES_AHEAD + 1):
        scores, all_games = np.arange(0 if has_begun else 1, 2 * more + 1), np.array(games + more)
        ratings = arithmetic.first_rating(
            rules, all_games, half_points + scores, np.array(opponents_sum + more * opponent)
        )
        if len(enough := scores[arithmetic.earns_rating(rules, all_games, ratings)]):
            return Needs(more, int(enough[0]) / 2, opponent)
    return None
