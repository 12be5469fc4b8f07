"""Where a list's points came from. Every part is in whole hundredths, and together they are the change exactly."""

import numpy as np

from ratings.rules.engine import MadeList
from ratings.rules.layouts import Outcome, Verdict
from ratings.rules.tables import Ints, Mask


def account_for(made: MadeList, rows: Ints, games: Ints) -> dict[str, int]:
    """The parts of the change in the sum of all ratings, for one rate's standings and games."""
    return _from_standings(made, rows) | _from_games(made, games)


def _sum(values: Ints, where: Mask | bool = True) -> int:
    return int((values * where).sum(dtype=np.int64))


def _from_standings(made: MadeList, rows: Ints) -> dict[str, int]:
    rating, total, lift, outcome = (made.columns[name][rows] for name in ("rating", "total", "lift", "outcome"))
    flows = {name: 100 * _sum(points[rows]) for name, points in made.flows.items()}
    return {
        "opening_ratings": 100 * _sum(rating, outcome == Outcome.OPENING.value),
        "first_ratings": 100 * _sum(rating - lift, outcome == Outcome.FIRST_RATING.value),
        "seeds": flows["seeds"],
        "floor": flows["lost"],
        "floor_held": flows["held"],
        "rounding": flows["changes"] - _sum(total),
        "lift": 100 * _sum(lift),
    }


def _from_games(made: MadeList, games: Ints) -> dict[str, int]:
    sides = made.sides
    white_leads = sides.difference.take(games) > 0
    favourite, underdog = games + sides.count * ~white_leads, games + sides.count * white_leads
    counted = sides.verdict == Verdict.COUNTED.value
    for_both = counted.take(favourite) & counted.take(underdog)
    favourite_k, underdog_k = sides.limited_k.take(favourite), sides.limited_k.take(underdog)
    underdog_expected = sides.expected.take(underdog)
    underdog_surplus = 50 * sides.score.take(underdog) - underdog_expected
    # Only a favourite ever loses the 400 limit, and then more than one whole point is expected of the two.
    overexpected = sides.expected.take(favourite) + underdog_expected - 100
    return {
        "unequal_k": _sum((underdog_k - favourite_k) * underdog_surplus, for_both),
        "one_sided_limits": -_sum(favourite_k * overexpected, for_both),
        "one_sided_games": _sum(sides.change.take(favourite) + sides.change.take(underdog), ~for_both),
    }
