"""An unrated player's way to a first rating."""

from dataclasses import dataclass

import numpy as np
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from ratings.months import Month
from ratings.rules import pool
from ratings.rules.editions import Rules
from ratings.rules.layouts import STANDING, Records

# One player's standings at one rate of play, oldest first, each by the names in STANDING.
Standings = list[dict[str, int]]


@dataclass
class Pool:
    """The games against rated opponents so far. `needs` is the fewest more, and the least score in them."""

    games: int
    score: float
    opponents_sum: int
    minimum_games: int
    floor: int
    steps: pool.Steps | None
    is_enough: bool
    needs: pool.Needs | None
    games_needed: int | None
    rating_so_far: int | None
    text: str


@dataclass
class Pooled:
    """What one list added to the games towards a first rating."""

    month: Month
    games: int
    score: float
    opponents_sum: int


def pooled_by_list(standings: Standings, games: int) -> list[Pooled]:
    """Where a pool of so many games came from, oldest first. It always holds the latest."""
    found: list[Pooled] = []
    for one in reversed(standings):
        if one["pool_games"] and sum(part.games for part in found) < games:
            found.append(Pooled(Month(one["month"]), one["pool_games"], one["pool_points"] / 2, one["pool_sum"]))
    return found[::-1]


def as_records(standings: Standings) -> Records:
    return np.array([tuple(standing.get(name, 0) for name in STANDING.names or ()) for standing in standings], STANDING)


def pool_after(standings: Standings, month: int, rules: Rules) -> Pool | None:
    found = pool.pool_on(as_records(standings), month, rules)
    return in_words(found) if found else None


def in_words(found: pool.Pool) -> Pool:
    if found.is_enough:
        text = _("These games are enough for a first rating.")
    elif not found.needs:
        text = _("A first rating needs games against higher-rated opponents.")
    elif found.needs.score:
        score = number_format(f"{found.needs.score:g}")
        text = _(
            "Games still needed against rated opponents: %(games)s. "
            "Against opponents rated about %(rating)s, the score in them must be at least %(score)s."
        ) % {"games": found.needs.games, "rating": found.needs.opponent_rating, "score": score}
    else:
        text = _(
            "Games still needed against rated opponents: %(games)s. "
            "Against opponents rated about %(rating)s, any score will do."
        ) % {"games": found.needs.games, "rating": found.needs.opponent_rating}
    return Pool(
        **{name: getattr(found, name) for name in found.__dataclass_fields__},
        games_needed=0 if found.is_enough else found.needs.games if found.needs else None,
        rating_so_far=found.steps.rating if found.steps else None,
        text=text,
    )
