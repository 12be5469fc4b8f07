"""Editions of the rules. Each is a dated value for the same engine."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ratings.rules.months import month_number
from ratings.rules.tables import Ints

# Higher than any rating, so a rule with this threshold never applies.
OUT_OF_REACH = 30_000


@dataclass(frozen=True, slots=True)
class Rules:
    """Games follow the edition of their event's first day, and a list follows the edition of its own month."""

    since: int
    # The month from which the text is in force, by which users know it.
    dated: int
    is_house: bool = False
    # Games (8.3.1)
    gap_limit: int = 400
    favourite_limited_once: bool = False
    unlimited_from: int = OUT_OF_REACH
    fast_gap_applies_above: int = OUT_OF_REACH
    starting_rating: int = 0
    # K (8.3.3)
    k_elite: int = 10
    elite_rating: int = 2400
    k_junior: int = 40
    junior_age: int = 18
    junior_rating: int = 2300
    k_new: int = 40
    new_games: int = 30
    k_normal: int = 20
    flat_fast_k: int = 0
    # Lists (7.1.4, 7.2.1, 8.2)
    floor: int = 1400
    first_rating_games: int = 5
    # Without imaginary opponents, a first rating follows the formula of before March 2024.
    imaginary_rating: int = 1800
    highest_first_rating: int = 2200
    lifts_ratings: bool = False

    @property
    def k_terms(self) -> tuple[int, ...]:
        """Every rule that K on a list rests on."""
        ks = self.k_elite, self.k_junior, self.k_new, self.k_normal, self.flat_fast_k
        return *ks, self.elite_rating, self.junior_age, self.junior_rating, self.new_games


def _fide_editions() -> tuple[Rules, ...]:
    def next_edition(previous: Rules, year: int, month: int) -> Rules:
        return replace(previous, since=month_number(year, month), dated=month_number(year, month))

    january_2022 = Rules(
        since=0,
        dated=month_number(2022, 1),
        favourite_limited_once=True,
        flat_fast_k=20,
        floor=1000,
        imaginary_rating=0,
        highest_first_rating=OUT_OF_REACH,
    )
    october_2022 = replace(next_edition(january_2022, 2022, 10), flat_fast_k=0)
    # March 2024's events follow the new text, but its list is the last one made the old way.
    march_2024 = replace(next_edition(october_2022, 2024, 3), favourite_limited_once=False, lifts_ratings=True)
    april_2024 = Rules(since=month_number(2024, 4), dated=march_2024.dated)
    december_2024 = replace(next_edition(april_2024, 2024, 12), fast_gap_applies_above=2600)
    october_2025 = replace(next_edition(december_2024, 2025, 10), unlimited_from=2650)
    return january_2022, october_2022, march_2024, april_2024, december_2024, october_2025


FIDE = _fide_editions()
# House rules vary this edition. It stays put when FIDE's change, so that their lists still verify.
HOUSE_DEFAULTS = replace(FIDE[5], is_house=True)


class Rulebook:
    """The editions in force, in order: FIDE's, until the first house rules take over."""

    def __init__(self, house: Iterable[Rules] = ()) -> None:
        own = sorted(house, key=lambda rules: rules.since)
        self.editions = [rules for rules in FIDE if not own or rules.since < own[0].since] + own
        self._starts = [rules.since for rules in self.editions]

    def at(self, month: int) -> Rules:
        return self.editions[bisect_right(self._starts, month) - 1]

    def each(self, months: Ints, *names: str) -> Ints:
        """One array for each named rule, with its value in each of the months."""
        table = np.array([[getattr(rules, name) for rules in self.editions] for name in names], np.int32)
        return table[:, np.searchsorted(self._starts, months, side="right") - 1]
