"""Elo's own formulas, for the calculator. No official figure uses them. Units are those of `arithmetic`, unrounded."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratings.rules.arithmetic import divide_half_up, game_change, round_change

Numbers = NDArray[Any]

SCALE = 400
GAP_LIMIT = 400
# What a score of 100% adds to the opponents' mean, and 0% takes from it.
PERFECT_MARGIN = 800


def limit_difference(difference: Numbers) -> Numbers:
    return np.clip(difference, -GAP_LIMIT, GAP_LIMIT)


def expected_score(difference: Numbers) -> Numbers:
    return 100 / (1 + 10 ** (-limit_difference(difference) / SCALE))


def ratings_in_turn(rating: int, k: Numbers, opponents: Numbers, half_points: Numbers) -> Numbers:
    """The unrounded rating before each game, for each row of results."""
    ratings = np.full(half_points.shape, float(rating))
    for game in range(len(opponents) - 1):
        before = ratings[:, game]
        change = game_change(k[game], half_points[:, game], expected_score(before - opponents[game]))
        ratings[:, game + 1] = before + change / 100
    return ratings


def whole_points(hundredths: Numbers) -> Numbers:
    """Cutting off what lies beyond a hundredth never moves a change across a half."""
    return round_change(np.trunc(hundredths).astype(np.int64))


def logistic_performance(games: int, half_points: int, opponents_sum: int) -> int:
    """Ra + 400 log10(points won / points lost)."""
    if half_points in (0, 2 * games):
        return linear_performance(games, half_points, opponents_sum)
    return math.floor(opponents_sum / games + SCALE * math.log10(half_points / (2 * games - half_points)) + 0.5)


def linear_performance(games: int, half_points: int, opponents_sum: int) -> int:
    """Ra + 400 (wins - losses) / games."""
    margin = PERFECT_MARGIN if half_points in (0, 2 * games) else SCALE
    return int(divide_half_up(np.array(opponents_sum + margin * (half_points - games)), games))
