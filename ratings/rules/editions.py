"""The rules as values: each version of FIDE's or of a federation's own is a dated setting of the same engine."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ratings.rules.months import CLOSING_DAYS, EVERY_MONTH, Calendar, Schedule, month_number
from ratings.rules.tables import Ints

# Higher than any rating, so a rule with this threshold never applies.
OUT_OF_REACH = 30_000
HIGHEST_K = 100


class Unit(StrEnum):
    """What is added up and rounded once, and where its ratings come from."""

    START_LIST = "start-list"
    PREVIOUS_LIST = "previous-list"
    EVENT = "event"
    GAME = "game"

    @property
    def is_running(self) -> bool:
        """Whether ratings move between one list and the next."""
        return self in (Unit.EVENT, Unit.GAME)


class Curve(StrEnum):
    TABLE = "table"
    LOGISTIC = "logistic"


class KRow(NamedTuple):
    """One row of a table of Ks. None is no condition."""

    from_rating: int | None
    under_age: int | None
    under_games: int | None
    k: int


@dataclass(frozen=True, slots=True)
class Rules:
    """Games follow the rules of their event's first day, and a list follows the rules of its own month."""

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
    curve: Curve = Curve.TABLE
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
    # If there is a table, its first row that fits gives K, in place of all the above.
    k_table: tuple[KRow, ...] = ()
    # The most that K times the games of one unit may be; 0 for no limit.
    k_limit: int = 700
    # Lists (7.1, 7.2.1, 8.2)
    unit: Unit = Unit.START_LIST
    list_months: tuple[int, ...] = EVERY_MONTH
    closing_days: int = CLOSING_DAYS
    floor: int = 1400
    floor_holds: bool = False
    first_rating_games: int = 5
    # Without imaginary opponents, a first rating follows the formula of before March 2024.
    imaginary_rating: int = 1800
    highest_first_rating: int = 2200
    lifts_ratings: bool = False

    @property
    def is_logistic(self) -> bool:
        return self.curve == Curve.LOGISTIC

    @property
    def usual_k(self) -> int:
        """The K of a player to whom no special one applies."""
        return self.k_table[-1].k if self.k_table else self.k_normal

    @property
    def k_ages(self) -> set[int]:
        """The ages at which K can change by itself."""
        return {row.under_age for row in self.k_table if row.under_age} if self.k_table else {self.junior_age + 1}


def _fide_versions() -> tuple[Rules, ...]:
    def next_version(previous: Rules, year: int, month: int) -> Rules:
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
    october_2022 = replace(next_version(january_2022, 2022, 10), flat_fast_k=0)
    # March 2024's events follow the new text, but its list is the last one made the old way.
    march_2024 = replace(next_version(october_2022, 2024, 3), favourite_limited_once=False, lifts_ratings=True)
    april_2024 = Rules(since=month_number(2024, 4), dated=march_2024.dated)
    december_2024 = replace(next_version(april_2024, 2024, 12), fast_gap_applies_above=2600)
    october_2025 = replace(next_version(december_2024, 2025, 10), unlimited_from=2650)
    return january_2022, october_2022, march_2024, april_2024, december_2024, october_2025


FIDE = _fide_versions()
# House rules vary this version. It stays put when FIDE's change, so that their lists still verify.
HOUSE_DEFAULTS = replace(FIDE[5], is_house=True)


class Rulebook:
    """The versions in force, in order: FIDE's, until the first house rules take over."""

    def __init__(self, house: Iterable[Rules] = ()) -> None:
        own = sorted(house, key=lambda rules: rules.since)
        self.versions = [rules for rules in FIDE if not own or rules.since < own[0].since] + own
        self._starts = [rules.since for rules in self.versions]
        self.calendar = Calendar(Schedule(rules.dated, rules.list_months, rules.closing_days) for rules in own)

    def at(self, month: int) -> Rules:
        return self.versions[bisect_right(self._starts, month) - 1]

    def each(self, months: Ints, *names: str) -> Ints:
        """One array for each named rule, with its value in each of the months."""
        table = np.array([[getattr(rules, name) for rules in self.versions] for name in names], np.int32)
        return table[:, np.searchsorted(self._starts, months, side="right") - 1]

    def birth_years_with_new_k(self, month: int) -> list[int] | None:
        """Whose K can change on a list with no game played. None if anyone's can, since the rules are new."""
        rules, previous = self.at(month), self.calendar.list_before(month)
        if rules is not self.at(previous):
            return None
        return [year - age for year in range(previous // 12 + 1, month // 12 + 1) for age in rules.k_ages]
