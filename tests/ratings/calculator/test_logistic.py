"""Elo's own formulas. At 180, 200 and 400 points, 1 / (1 + 10^(-d/400)) is 0.7381, 0.7597 and 10/11."""

import numpy as np
import pytest

from ratings.calculator import logistic


def test_the_curve_is_level_beyond_400_points():
    expected = logistic.expected_score(np.array([0, 200, -200, 400, 500, -500]))
    assert expected == pytest.approx([50, 75.97, 24.03, 90.91, 90.91, 9.09], abs=0.005)


def test_each_game_is_rated_on_what_the_one_before_left():
    half_points = np.array([[2, 2, 0], [0, 1, 0]])
    ratings = logistic.ratings_in_turn(1800, np.array([20, 40, 10]), np.array([1800, 1610, 1500]), half_points)
    assert ratings == pytest.approx(np.array([[1800, 1810, 1819.61], [1800, 1790, 1780.48]]), abs=0.005)


def test_only_a_whole_half_point_rounds_away_from_zero():
    points = logistic.whole_points(np.array([49.9, 50, 149.9, -49.9, -50]))
    assert [str(each) for each in points] == ["0", "1", "1", "0", "-1"]


@pytest.mark.parametrize(
    ("games", "half_points", "opponents_sum", "by_curve", "by_line"),
    [
        (4, 6, 7200, 1991, 2000),  # 400 log10(3) is 190.8
        (3, 5, 5400, 2080, 2067),  # 400 log10(5) is 279.6
        (3, 1, 5400, 1520, 1533),
        (2, 2, 3601, 1801, 1801),
        (3, 6, 5400, 2600, 2600),
        (3, 0, 5400, 1000, 1000),
    ],
)
def test_a_performance(games, half_points, opponents_sum, by_curve, by_line):
    assert logistic.logistic_performance(games, half_points, opponents_sum) == by_curve
    assert logistic.linear_performance(games, half_points, opponents_sum) == by_line
