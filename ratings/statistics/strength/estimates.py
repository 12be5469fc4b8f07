"""The fitted model's estimates, put on the scale of the lists."""

import numpy as np

from ratings.rules.facts import Facts
from ratings.rules.layouts import Records
from ratings.rules.tables import Floats
from ratings.statistics.listed import Listed
from ratings.statistics.strength.careers import change_over
from ratings.statistics.strength.evidence import RATES, Kind, OutsideRatings, gather
from ratings.statistics.strength.fitting import fit

# One player at one rate of play after the newest list. `drift` is the standard deviation of a month's change.
ESTIMATE = np.dtype(
    [
        *(("strength", "<f4"), ("deviation", "<f4"), ("drift", "<f2")),
        *(("has_played", "?"), ("rating", "<i2"), ("is_active", "?")),
    ]
)
# One player on one list that had games of theirs, as it looks with hindsight.
PAST_ESTIMATE = np.dtype(
    [("player", "<i4"), ("rate", "i1"), ("month", "<i2"), ("strength", "<i2"), ("deviation", "<i2")]
)


class Estimator:
    """Fits the model. Show it each list in turn, and then ask for the estimates.

    Games tell only differences of strength. Each list's are moved so that half its active players are underrated.
    """

    def __init__(self, facts: Facts, fide: OutsideRatings | None = None) -> None:
        self._facts, self._evidence = facts, gather(facts, fide)
        self._smoother = fit(self._evidence, self._evidence.steps)
        self.white_edges = self._smoother.white_edge
        self._played = np.flatnonzero(self._evidence.sightings.kind == Kind.GAMES)
        self._latest = np.full((RATES, len(facts.players.key)), np.nan)
        self._shifts = np.empty((len(facts.months), RATES))

    def follow(self, listed: Listed) -> None:
        for step in self._evidence.steps:
            if step.month == listed.month and step.has_games:
                players = self._evidence.sightings.player[step.sightings]
                self._latest[step.rate, players] = self._smoother.mean[step.sightings]
        self._shifts[listed.month - self._facts.months.start] = self._shift(self._latest, listed)

    def past(self) -> Records:
        """In order of player, and then of time."""
        sightings = self._evidence.sightings
        at = self._played[np.argsort(sightings.player[self._played], kind="stable")]
        rate, month = sightings.rate[at], sightings.month[at]
        past = np.empty(len(at), PAST_ESTIMATE)
        past["player"], past["rate"], past["month"] = self._facts.players.key[sightings.player[at]], rate, month
        past["strength"] = np.rint(self._smoother.mean[at] + self._shifts[month - self._facts.months.start, rate])
        past["deviation"] = np.rint(np.sqrt(self._smoother.variance[at]))
        return past

    def present(self, listed: Listed) -> Records:
        """By key and rate of play. A key that no player has, such as 0, holds what is expected of a newcomer."""
        smoother, evidence = self._smoother, self._evidence
        change, a_month_on = (
            change_over(evidence.passages_to(month), smoother.parameters) for month in (listed.month, listed.month + 1)
        )
        beliefs = smoother.now.of(np.arange(len(evidence.birth_year)))
        beliefs.move(change)
        strength, has_played = beliefs.mean[:RATES], ~np.isnan(self._latest)
        shift = self._shift(np.where(has_played, strength[:, :-1], np.nan), listed)

        estimates = np.zeros(strength.shape, ESTIMATE)
        estimates["strength"] = strength + shift[:, None]
        estimates["deviation"] = np.sqrt(beliefs.covariance[range(RATES), range(RATES)])
        estimates["drift"] = np.sqrt(a_month_on.variance - change.variance)
        known = estimates[:, :-1]
        known["has_played"], known["rating"], known["is_active"] = has_played, listed.rating, listed.active
        keys = self._facts.players.key
        position = np.full(keys.max(initial=0) + 1, len(keys))
        position[keys] = np.arange(len(keys))
        return estimates.T[position]

    def _shift(self, strength: Floats, listed: Listed) -> Floats:
        gaps = (own[~np.isnan(own)] for own in np.where(listed.active, listed.rating - strength, np.nan))
        return np.array([np.median(own) if len(own) else self._evidence.mean_rating for own in gaps])
