"""How well ratings foretold results. Each list gives sums, in hundredths of a point, that add up over lists."""

import math
from typing import Any

import numpy as np

from ratings.rules.arithmetic import expected_between, is_junior
from ratings.rules.editions import Rules
from ratings.rules.engine import MadeList
from ratings.rules.facts import Facts
from ratings.rules.sides import Sides
from ratings.rules.tables import Floats, Ints, Mask
from ratings.statistics.listed import first_game

GAP_STEP, GAP_BANDS = 50, 11
# 95% of a normal distribution lies within this many standard deviations.
Z_95 = 1.96
Figures = dict[str, Any]


def has_forecast(sides: Sides) -> Mask:
    """The games in which both players had a playing rating."""
    return np.minimum(*sides.opponent_rating.reshape(2, -1)) > 0


def expect_by_rules(rules: Rules, white: Ints, black: Ints) -> Floats:
    """White's expected score on these ratings; NaN where either is 0."""
    expected = expected_between(rules, white.astype(np.int32), black)
    return np.where((white > 0) & (black > 0), expected / 100, np.nan)


def tally_forecasts(facts: Facts, made: MadeList, games: Ints) -> dict[str, list[Any]]:
    sides = made.sides
    white = games[has_forecast(sides).take(games)]
    black = white + sides.count
    gap = sides.rating.take(white) - sides.rating.take(black)
    # Between equals each colour stands for the favourite in turn, which keeps White's edge out of the first band.
    favourite = np.where(2 * gap + (np.arange(len(gap)) & 1) > 0, white, black)
    birth_year = facts.players.birth_year.take(sides.player)
    junior = is_junior(facts.rulebook.at(made.month), made.month, birth_year)
    adult = (birth_year > 0) & ~junior
    juniors = np.concatenate([white[junior[white] & adult[black]], black[junior[black] & adult[white]]])
    band = np.minimum(np.abs(gap) // GAP_STEP, GAP_BANDS - 1)
    score = 50 * sides.score.take(white)
    has_colours = ~np.isin(facts.games.key[first_game(facts, made.month) + white], facts.colourless)
    return {
        "by_gap": np.array([np.bincount(band, row, GAP_BANDS) for row in _terms(sides, favourite)], int).T.tolist(),
        "all": [int(row.sum()) for row in _terms(sides, white)],
        "white": [int(row.sum()) for row in _terms(sides, white[has_colours])],
        "juniors": [int(row.sum()) for row in _terms(sides, juniors)],
        "decisive": [int(np.count_nonzero(score != 50))],
    }


def _terms(sides: Sides, chosen: Ints) -> list[Ints]:
    """What is summed: games, expected score, score, squared error, and expected score times its complement."""
    expected, score = sides.expected.take(chosen).astype(np.int64), 50 * sides.score.take(chosen)
    return [np.ones_like(expected), expected, score, (score - expected) ** 2, expected * (100 - expected)]


def compare_scores(sums: list[int]) -> Figures:
    """Mean expected and actual score, and the 95% interval of the actual one."""
    games, expected, score, squared_error, _ = sums
    surplus = (score - expected) / games
    margin = Z_95 * math.sqrt(max(squared_error / games - surplus**2, 0) / games) / 100
    actual = score / games / 100
    return {
        "games": games,
        "expected": round(expected / games / 100, 4),
        "actual": round(actual, 4),
        "low": round(max(actual - margin, 0), 4),
        "high": round(min(actual + margin, 1), 4),
    }


def measure_edge(sums: list[int]) -> Figures:
    """The same, and what the surplus is worth in rating points, by the slope of the curve at those games."""
    scores = compare_scores(sums)
    slope = max(sums[4], 1) / sums[0] / 100**2 * math.log(10) / 400
    names = {"points": "actual", "points_low": "low", "points_high": "high"}
    return scores | {name: round((scores[score] - scores["expected"]) / slope) for name, score in names.items()}


def measure_error(sums: list[int], decisive: int) -> Figures:
    """The mean squared error, beside that of calling every game even."""
    games = sums[0]
    return {"games": games, "error": round(sums[3] / games / 100**2, 4), "even_error": round(decisive / games / 4, 4)}
