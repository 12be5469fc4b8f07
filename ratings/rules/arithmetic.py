"""The Handbook's formulas, one to a function. Scores are in half points and changes in hundredths."""

import numpy as np

from ratings.rules.editions import HIGHEST_K, KRow, Rules
from ratings.rules.layouts import KReason
from ratings.rules.tables import Ints, Mask, expected_score, rating_difference

RATING_CEILING = 9999
MONTHS_IN_POOL = 26
MONTHS_TO_INACTIVITY = 12
LIFTED_UNDER = 2000
WIDEST_FAST_GAP = 600
IMAGINARY_DRAWS = 2
# Handbook B.01: the marks need 30 rated games; the last four titles need norms too.
TITLE_MARKS = {"CM": 2200, "FM": 2300, "WCM": 2000, "WFM": 2100, "IM": 2400, "GM": 2500, "WIM": 2200, "WGM": 2300}
TITLES_WITH_NORMS = ("IM", "GM", "WIM", "WGM")
GAMES_FOR_TITLE = 30


def divide_half_up(dividend: Ints, divisor: Ints | int) -> Ints:
    return (2 * dividend + divisor) // (2 * divisor)


def expected_between(rules: Rules, rating: Ints, opponent_rating: Ints) -> Ints:
    """The expected score in a game by itself, with the difference limited (8.3.1) but none of the exceptions."""
    return expected_score((rating - opponent_rating).clip(-rules.gap_limit, rules.gap_limit), rules.is_logistic)


def game_change(k: Ints, half_points: Ints, expected: Ints) -> Ints:
    """K times the score above what was expected (8.3.2)."""
    return k * (50 * half_points - expected)


def round_change(hundredths: Ints) -> Ints:
    """Halves round away from zero (8.3.4)."""
    return (hundredths + 50 - (hundredths < 0)) // 100


def after_change(base: Ints, hundredths: Ints) -> Ints:
    """The rating that a unit's games lead to, before the floor is looked at."""
    return np.minimum(base + round_change(hundredths), RATING_CEILING)


def apply_floor(rules: Rules, rating: Ints) -> Ints:
    """A player under the floor becomes unrated (7.2.1), unless house rules make it hold."""
    return np.where(rating >= rules.floor, rating, rules.floor if rules.floor_holds else 0)


def weigh_k(k: Ints, weight: Ints) -> Ints:
    """K times an event's weight in percent, which only house rules know."""
    return np.minimum(divide_half_up(k * weight, 100), HIGHEST_K)


def limit_k(rules: Rules, k: Ints, games_in_unit: Ints) -> Ints:
    """K times the games may not exceed 700 (8.3.3)."""
    return np.minimum(k, rules.k_limit // np.maximum(games_in_unit, 1)) if rules.k_limit else k


def age_on(month: Ints | int, birth_year: Ints) -> Ints:
    """The age reached in a list's year. An unknown year is 0, which makes a player too old for any rule."""
    return month // 12 - birth_year


def is_junior(rules: Rules, month: int, birth_year: Ints) -> Mask:
    """Until the end of the year of the 18th birthday."""
    return age_on(month, birth_year) <= rules.junior_age


def choose_k(rules: Rules, is_fast: Mask, age: Ints, rating: Ints, highest: Ints, career: Ints) -> tuple[Ints, Ints]:
    """K and its reason (8.3.3)."""
    if rules.k_table:
        return _k_from_table(rules, age, rating, career)
    highest = np.maximum(highest, rating)
    return _first_that_fits(
        (is_fast & (rules.flat_fast_k > 0), rules.flat_fast_k, KReason.FLAT),
        (highest >= rules.elite_rating, rules.k_elite, KReason.ELITE),
        ((age <= rules.junior_age) & (highest < rules.junior_rating), rules.k_junior, KReason.JUNIOR),
        (career < rules.new_games, rules.k_new, KReason.NEW),
        (np.ones(len(rating), bool), rules.k_normal, KReason.NORMAL),
    )


def choose_k_of_seed(rules: Rules, is_fast: Mask, age: Ints, seed: Ints) -> tuple[Ints, Ints]:
    """A seed plays with a new player's K, or a top player's. A table outranks that."""
    if rules.k_table:
        return _k_from_table(rules, age, seed, np.zeros_like(seed))
    return _first_that_fits(
        (is_fast & (rules.flat_fast_k > 0), rules.flat_fast_k, KReason.FLAT),
        (seed >= rules.elite_rating, rules.k_elite, KReason.SEED),
        (np.ones(len(seed), bool), rules.k_new, KReason.SEED),
    )


def _k_from_table(rules: Rules, age: Ints, rating: Ints, career: Ints) -> tuple[Ints, Ints]:
    def fits(row: KRow) -> Mask:
        is_under = (age < (row.under_age or np.inf)) & (career < (row.under_games or np.inf))
        return is_under & (rating >= (row.from_rating or 0))

    return _first_that_fits(*((fits(row), row.k, KReason.TABLE + at) for at, row in enumerate(rules.k_table)))


def _first_that_fits(*cases: tuple[Mask, int, int]) -> tuple[Ints, Ints]:
    """Each case is whom it fits, its K and its reason."""
    fits, ks, reasons = zip(*cases, strict=True)
    return np.select(fits, ks), np.select(fits, reasons)


def percent(half_points: Ints, games: Ints) -> Ints:
    return divide_half_up(50 * half_points, games)


def performance(games: Ints, half_points: Ints, opponents_sum: Ints) -> Ints:
    """Ra + dp, with no imaginary draws and no 400 limit (B.01 1.4.8)."""
    return divide_half_up(opponents_sum, games) + rating_difference(percent(half_points, games))


def with_imaginary_draws(rules: Rules, games: Ints, half_points: Ints, opponents_sum: Ints) -> tuple[Ints, Ints, Ints]:
    """A pool with its two draws against imaginary opponents, where the rules have them (8.2.2)."""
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
