"""The Handbook's formulas, one to a function. Scores are in half points and changes in hundredths."""

import numpy as np

from ratings.rules.editions import Rules
from ratings.rules.layouts import KReason
from ratings.rules.tables import Ints, Mask, rating_difference

MOST_K_TIMES_GAMES = 700
LISTS_IN_POOL = 26
LISTS_TO_INACTIVITY = 12
LIFTED_UNDER = 2000
WIDEST_FAST_GAP = 600
IMAGINARY_DRAWS = 2
# Handbook B.01: the marks need 30 rated games; the last four titles need norms too.
TITLE_MARKS = {"CM": 2200, "FM": 2300, "WCM": 2000, "WFM": 2100, "IM": 2400, "GM": 2500, "WIM": 2200, "WGM": 2300}
TITLES_WITH_NORMS = ("IM", "GM", "WIM", "WGM")
GAMES_FOR_TITLE = 30


def divide_half_up(dividend: Ints, divisor: Ints | int) -> Ints:
    return (2 * dividend + divisor) // (2 * divisor)


def game_change(k: Ints, half_points: Ints, expected: Ints) -> Ints:
    """K times the score above what was expected (8.3.2)."""
    return k * (50 * half_points - expected)


def round_change(hundredths: Ints) -> Ints:
    """Halves round away from zero (8.3.4)."""
    return (hundredths + 50 - (hundredths < 0)) // 100


def limit_k(k: Ints, games_on_list: Ints) -> Ints:
    """K times the games on one list may not exceed 700 (8.3.3)."""
    return np.minimum(k, MOST_K_TIMES_GAMES // np.maximum(games_on_list, 1))


def is_junior(rules: Rules, month: int, birth_year: Ints) -> Mask:
    """Until the end of the year of the 18th birthday. An unknown year is 0, and so no junior's."""
    return birth_year >= month // 12 - rules.junior_age


def k_on_list(rules: Rules, is_fast: Mask, junior: Mask, highest: Ints, career: Ints) -> tuple[Ints, Ints]:
    """K and its reason (8.3.3). Each later test overrides the ones before it."""
    reason = np.full(len(career), KReason.NORMAL.value, np.int8)
    tests = [
        (KReason.NEW, career < rules.new_games),
        (KReason.JUNIOR, junior & (highest < rules.junior_rating)),
        (KReason.ELITE, highest >= rules.elite_rating),
    ]
    if rules.flat_fast_k:
        tests.append((KReason.FLAT, is_fast))
    for override, applies in tests:
        reason += applies * (override.value - reason)  # several times faster than assigning through a mask
    by_reason = np.array([0, rules.k_elite, rules.k_junior, rules.k_new, rules.k_normal, rules.flat_fast_k], np.int8)
    return by_reason.take(reason), reason


def percent(half_points: Ints, games: Ints) -> Ints:
    return divide_half_up(50 * half_points, games)


def performance(games: Ints, half_points: Ints, opponents_sum: Ints) -> Ints:
    """Ra + dp, with no imaginary draws and no 400 limit (B.01 1.4.8)."""
    return divide_half_up(opponents_sum, games) + rating_difference(percent(half_points, games))


def with_imaginary_draws(rules: Rules, games: Ints, half_points: Ints, opponents_sum: Ints) -> tuple[Ints, Ints, Ints]:
    """A pool with its two draws against imaginary opponents, where the edition has them (8.2.2)."""
    draws = IMAGINARY_DRAWS if rules.imaginary_rating else 0
    return games + draws, half_points + draws, opponents_sum + draws * rules.imaginary_rating


def first_rating(rules: Rules, games: Ints, half_points: Ints, opponents_sum: Ints) -> Ints:
    """What a pool is worth, before the tests of its size and of the floor (8.2)."""
    rating = performance(*with_imaginary_draws(rules, games, half_points, opponents_sum))
    if not rules.imaginary_rating:
        above_even = half_points - games
        rating = np.where(above_even > 0, divide_half_up(opponents_sum, games) + 20 * above_even, rating)
    return np.minimum(rating, rules.highest_first_rating)


def earns_rating(rules: Rules, games: Ints, rating: Ints) -> Mask:
    """A first rating needs enough games, and must reach the floor (7.1.4)."""
    return (games >= rules.first_rating_games) & (rating >= rules.floor)


def lift(rating: Ints) -> Ints:
    """The single rise of March 2024: 0.4 of what a rating lacks of 2000."""
    return divide_half_up(4 * (LIFTED_UNDER - rating), 10) * ((rating > 0) & (rating < LIFTED_UNDER))
