"""How strength changes in a career, and a Kalman filter that follows many careers at once.

A player's state is the strength at each rate of play, in rating points, and a pace: how much faster than others of
the same age and experience the player improves. Players lie along the last axis of every array.
"""

from typing import NamedTuple

import numpy as np

from ratings.rules.tables import Floats, Ints
from ratings.statistics.strength.evidence import OUTSIDE_KINDS, RATES, Passage, Sightings

PACE = RATES
# Most players are a little slower than the mean, and some much faster: each sort's share, mean pace and spread.
PACES = ((0.75, -0.5, 0.4), (0.25, 1.5, 1))
WIDEST_PACE = 3
# Nobody is expected to go on improving through a longer break than this, in years.
LONGEST_BREAK = 2


class Prior(NamedTuple):
    """What a parameter is before any game, and how far off that may be. A scale's doubt is in its logarithm."""

    value: float
    doubt: float
    is_scale: bool = False


def _scale(value: float, doubt: float = 0.7) -> Prior:
    return Prior(value, doubt, is_scale=True)


# Round figures from what is generally known of chess ratings. A federation's own games soon outweigh them.
PRIORS = {
    # Strength on arrival, against the mean of the ratings from elsewhere.
    "rated_level": Prior(0, 100),
    "rated_spread": _scale(300),
    "unrated_level": Prior(-200, 300),
    "unrated_spread": _scale(300),
    "level_a_year_of_youth": Prior(-30, 30),
    "spread_between_rates": _scale(50),
    # What practice brings in all, and the games after which a third of that is still to come.
    "unrated_practice": Prior(150, 150),
    "rated_practice": Prior(0, 100),
    "games_of_practice": _scale(40),
    "gain_a_year_of_youth": Prior(50, 40),
    # What one unit of pace adds to those gains, to each of a career's first years, and to the strength on arrival.
    "pace_in_practice": _scale(50),
    "pace_a_year_of_youth": _scale(30),
    "pace_a_year": _scale(20),
    "pace_on_arrival": Prior(0, 100),
    "years_of_pace": _scale(10),
    # Changes that nothing foretells.
    "drift_a_year": _scale(40),
    "drift_a_year_of_youth": _scale(60),
    "drift_in_practice": _scale(70),
    "drift_between_rates": _scale(15),
    # How each kind of rating from elsewhere follows strength.
    **{f"{kind.name}_offset": Prior(0, 100) for kind in OUTSIDE_KINDS},
    **{f"{kind.name}_slope": _scale(1, 0.2) for kind in OUTSIDE_KINDS},
    **{f"{kind.name}_error": _scale(100, 0.5) for kind in OUTSIDE_KINDS},
}
Parameters = dict[str, Floats]


def parameters_at(departures: Floats) -> Parameters:
    """From each one's departure from its prior, in units of its doubt."""
    return {
        name: prior.value * np.exp(prior.doubt * by) if prior.is_scale else prior.value + prior.doubt * by
        for (name, prior), by in zip(PRIORS.items(), departures, strict=True)
    }


class Change(NamedTuple):
    """What a passage adds: a gain, more of it for each unit of pace, and variance for all rates and for each."""

    gain: Floats
    gain_by_pace: Floats
    shared_variance: Floats
    own_variance: Floats

    @property
    def variance(self) -> Floats:
        return self.shared_variance + self.own_variance

    def at(self, sightings: slice | Ints) -> "Change":
        return Change(*(column[..., sightings] for column in self))


def change_over(passage: Passage, by: Parameters) -> Change:
    def by_arrival(name: str) -> Floats:
        return np.where(passage.came_rated, by[f"rated_{name}"], by[f"unrated_{name}"])

    def faded(pair: Floats, span: Floats | float) -> Floats:
        return np.exp(-pair[0] / span) - np.exp(-pair[1] / span)

    years, youth = passage.years[1] - passage.years[0], passage.years_of_youth[0] - passage.years_of_youth[1]
    practice = faded(passage.games, by["games_of_practice"])
    early_years = faded(passage.years, by["years_of_pace"]) * by["years_of_pace"]
    in_play = LONGEST_BREAK / np.maximum(years, LONGEST_BREAK)
    level = by_arrival("level") + by["level_a_year_of_youth"] * passage.years_of_youth[1]
    pace_in_time = by["pace_a_year_of_youth"] * youth + by["pace_a_year"] * early_years
    drift = by["drift_a_year"] ** 2 * years + by["drift_a_year_of_youth"] ** 2 * youth
    return Change(
        passage.is_first * level + by_arrival("practice") * practice + in_play * by["gain_a_year_of_youth"] * youth,
        passage.is_first * by["pace_on_arrival"] + by["pace_in_practice"] * practice + in_play * pace_in_time,
        passage.is_first * by_arrival("spread") ** 2 + by["drift_in_practice"] ** 2 * practice + drift,
        passage.is_first * by["spread_between_rates"] ** 2 + by["drift_between_rates"] ** 2 * years,
    )


def read_ratings(sightings: Sightings, by: Parameters) -> tuple[Floats, Floats, Floats]:
    """For each rating from elsewhere: the strength that it stands for, its precision, and its kind's slope."""

    def by_kind(name: str) -> Floats:
        return np.choose(sightings.kind, [*(by[f"{kind.name}_{name}"] for kind in OUTSIDE_KINDS), 1])

    slope = by_kind("slope")
    return (sightings.rating - by_kind("offset")) / slope, (slope / by_kind("error")) ** 2, slope


def prior_of_pace(precision: Floats, weighted: Floats) -> Floats:
    """The mean and variance of the normal prior that, given this measurement of pace, has the effect of `PACES`."""
    share, centre, spread = np.array(PACES).T[..., None]
    variance = 1 / (precision + 1 / spread**2)
    mean = variance * (weighted + centre / spread**2)
    fit = np.log(share * np.sqrt(variance) / spread) + (mean**2 / variance - centre**2 / spread**2) / 2
    chance = np.exp(fit - np.logaddexp.reduce(fit))
    likely = (chance * mean).sum(axis=0)
    doubt = (chance * (variance + (mean - likely) ** 2)).sum(axis=0)
    prior_variance = 1 / np.maximum(1 / doubt - precision, 1 / WIDEST_PACE**2)
    return np.array([likely + prior_variance * (precision * likely - weighted), prior_variance])


class Beliefs(NamedTuple):
    """The mean and covariance of some players' states."""

    mean: Floats
    covariance: Floats

    def move(self, change: Change) -> None:
        mean, covariance = self
        mean[:PACE] += change.gain + change.gain_by_pace * mean[PACE]
        covariance[:PACE] += change.gain_by_pace * covariance[PACE]
        covariance[:, :PACE] += change.gain_by_pace * covariance[:, PACE, None]
        covariance[:PACE, :PACE] += change.shared_variance
        for rate in range(RATES):
            covariance[rate, rate] += change.own_variance

    def observe(self, rate: int, precision: Floats, weighted: Floats) -> tuple[Floats, Floats]:
        """Take in a measurement, given times its precision. Gives the surprise over its variance, and 1 over that."""
        mean, covariance = self
        with_rate = covariance[rate].copy()
        damping = 1 + precision * with_rate[rate]
        pull, weight = (weighted - precision * mean[rate]) / damping, precision / damping
        mean += with_rate * pull
        covariance -= with_rate * weight * with_rate[:, None]
        return pull, weight


class Everyone:
    """Beliefs kept player by player, so that those of a few among many are quickly fetched."""

    def __init__(self, pace: Floats, *trials: int) -> None:
        """Before anything is seen of them, but for the mean and variance of each one's pace."""
        self._rows = np.zeros((pace.shape[1], *trials, 1 + PACE + 1, PACE + 1))
        self._rows.T[PACE, 0], self._rows.T[PACE, 1 + PACE] = pace

    def of(self, players: Ints) -> Beliefs:
        columns = self._rows.take(players, axis=0).T.copy()
        return Beliefs(columns[:, 0], columns[:, 1:])

    def put(self, players: Ints, beliefs: Beliefs) -> None:
        self._rows[players] = np.concatenate([beliefs.mean[:, None], beliefs.covariance], axis=1).T
