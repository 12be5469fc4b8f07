"""Each method against figures from outside. Glicko-2 has a file of its own."""

import numpy as np
import pytest

from ratings.statistics.yardsticks import Fifa, Harkness, Period, TrueSkill


def play(kind, ratings, games, weight=100, is_rated=True):
    method = kind(len(ratings))
    method.ratings[:] = ratings
    method.enter(np.arange(len(ratings)), np.array(is_rated), 1)
    white, black, score = map(np.array, zip(*games, strict=True))
    return method, method.play(Period(1, white, black, score, np.zeros_like(white), np.full(len(white), weight)))


def test_trueskill_agrees_with_the_trueskill_package():
    """The figures are those of its release 0.4.5, with `TrueSkill(1500, 400, 200, 4, 0.25)` and `rate_1vs1`."""
    method, _ = play(TrueSkill, [1500, 1900, 1200], [(0, 1, 1), (1, 2, 0.5), (0, 2, 0)], is_rated=[False, True, True])
    assert method.ratings == pytest.approx([1540.573, 1775.406, 1354.058], abs=0.002)
    assert method.variances**0.5 == pytest.approx([217.560, 109.847, 108.409], abs=0.002)


@pytest.mark.parametrize("score", [0, 0.5, 1])
def test_trueskill_survives_the_widest_gap(score):
    method, [expected] = play(TrueSkill, [1, 4000], [(0, 1, score)])
    assert 0 <= expected < 0.001
    assert 0 < method.ratings[0] < 400
    assert (method.variances > 0).all()


def test_the_example_in_harkness_s_handbook():
    """A player rated 1600 scores 2½ of 11 against a mean of 1850."""
    scores = [1, 1, 0.5] + [0] * 8
    method, expected = play(Harkness, [1600] + [1850] * 11, [(0, other, one) for other, one in enumerate(scores, 1)])
    assert round(method.ratings[0]) == 1577
    assert expected == pytest.approx([0.25] * 11)


def test_the_example_of_fifa_s_ranking():
    """A team on 1300 beats one on 1500 in a qualifying match, which has the importance 25."""
    assert play(Fifa, [1300, 1500], [(0, 1, 1)])[0].ratings.round().tolist() == [1317, 1483]
    assert play(Fifa, [1300, 1500], [(0, 1, 1)], weight=200)[0].ratings.round().tolist() == [1334, 1466]
