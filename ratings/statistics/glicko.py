"""Glicko-2, by the steps of Glickman's "Example of the Glicko-2 system". It is never official."""

from typing import Any

import numpy as np

from ratings.rules.layouts import Records
from ratings.rules.tables import Floats, Ints, Mask

SCALE = 173.7178
TAU = 0.5
TOLERANCE = 1e-6
FIRST_RATING, FIRST_DEVIATION, FIRST_VOLATILITY = 1500, 350, 0.06
# For one who arrives with a rating, which says something but is not this system's own.
KNOWN_DEVIATION = 120
# A long run of upsets in one period sends the paper's formulas to infinity; these hold them.
GLICKO_CEILING, HIGHEST_VOLATILITY = 4000, 0.5

# A player after the period `month`. A deviation of 0 is one who has not played.
GLICKO = np.dtype([("rating", "<f4"), ("deviation", "<f4"), ("volatility", "<f4"), ("month", "<i4")])


def enter(players: Records, who: Ints, month: int, is_rated: Mask) -> None:
    """Start players off in the period `month`, on the ratings that they have been given."""
    players["deviation"][who] = np.where(is_rated, KNOWN_DEVIATION, FIRST_DEVIATION)
    players["volatility"][who], players["month"][who] = FIRST_VOLATILITY, month - 1


def deviation_after(players: Records, month: int) -> Floats:
    """Doubt grows in every period without a game (step 6)."""
    growth = (month - players["month"]) * (SCALE * players["volatility"].astype(float)) ** 2
    return np.minimum(np.sqrt(players["deviation"].astype(float) ** 2 + growth), FIRST_DEVIATION)


def play_period(players: Records, month: int, white: Ints, black: Ints, score: Floats) -> Floats:
    """Rate one period's games in place, and return what White was expected to score in each."""
    sides, count = np.concatenate([white, black]), len(white)
    who, own = np.unique(sides, return_inverse=True)
    before = players.take(who)
    mu = (before["rating"].astype(float) - FIRST_RATING) / SCALE
    phi2 = (deviation_after(before, month - 1) / SCALE) ** 2

    opponent = np.roll(own, count)
    lead, weight = mu.take(own) - mu.take(opponent), _weight(phi2).take(opponent)
    expected = 1 / (1 + np.exp(-weight * lead))
    information = np.bincount(own, weight * weight * expected * (1 - expected))
    surplus = np.bincount(own, weight * (np.concatenate([score, 1 - score]) - expected))

    volatility = _volatility(before["volatility"].astype(float), phi2 + 1 / information, (surplus / information) ** 2)
    new_phi2 = 1 / (1 / (phi2 + volatility**2) + information)
    players["rating"][who] = np.clip(FIRST_RATING + SCALE * (mu + new_phi2 * surplus), 1, GLICKO_CEILING)
    players["deviation"][who] = np.minimum(SCALE * np.sqrt(new_phi2), FIRST_DEVIATION)
    players["volatility"][who], players["month"][who] = volatility, month
    return 1 / (1 + np.exp(-_weight(phi2.take(own[:count]) + phi2.take(own[count:])) * lead[:count]))


def _weight(phi2: Floats) -> Floats:
    """The paper's g: the less sure a rating, the less a game against it says."""
    return 1 / np.sqrt(1 + 3 / np.pi**2 * phi2)


def _volatility(sigma: Floats, spread: Floats, delta2: Floats) -> Floats:
    """Step 5 by the Illinois method, for all players at once. `spread` is the paper's phi squared plus v."""
    start = 2 * np.log(sigma)

    def f(x: Floats, at: Any) -> Floats:
        grown = np.exp(x)
        total = spread[at] + grown
        return grown * (delta2[at] - total) / (2 * total * total) - (x - start[at]) / TAU**2

    # The first term of f is over -1/2, so with this tau the paper's search for a bracket ends at its first step.
    a, b = start, np.log(np.where(delta2 > spread, delta2 - spread, np.exp(start - TAU)))
    roots = start.copy()
    unsettled: Ints = np.arange(len(start))
    f_a, f_b = f(a, slice(None)), f(b, slice(None))
    while len(going := np.flatnonzero((np.abs(b - a) > TOLERANCE) & (f_b != 0))):
        if len(going) < len(unsettled):
            unsettled, a, b, f_a, f_b = unsettled[going], a[going], b[going], f_a[going], f_b[going]
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c, unsettled)
        crossed = f_c * f_b <= 0
        a, f_a = np.where(crossed, b, a), np.where(crossed, f_b, f_a / 2)
        roots[unsettled], b, f_b = c, c, f_c
    return np.minimum(np.exp(roots / 2), HIGHEST_VOLATILITY)
