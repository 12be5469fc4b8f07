"""Expectation propagation over the whole history: what is learnt of an opponent later changes what a game meant.

Each game tells each of its players one normal measurement of strength. A measurement is kept as two rows, its
precision and its value times that, so that measurements are combined by adding them.
"""

import math
from typing import NamedTuple

import numpy as np

from ratings.rules.tables import Floats
from ratings.statistics.strength.careers import (
    PACE,
    PRIORS,
    Everyone,
    change_over,
    parameters_at,
    prior_of_pace,
    read_ratings,
)
from ratings.statistics.strength.evidence import RATES, Evidence, Kind, Step

# Rating points to the natural units of the logistic curve.
SLOPE = math.log(10) / 400
# The games of a list speak at once, so each goes only part of the way to what it would say alone.
DAMPING = 0.7
FIRST_HEARINGS, LONGEST_MOVE = 4, 300
# No result is taken to be less likely than this.
SUREST = 0.001
# Before any game: White's edge, the share of draws between equals, and how many games each is worth.
WHITE_EDGE, DRAWS, GAMES_OF_PRIOR = 30, 0.2, 200
# With more, one game could seem to say more than there was to know.
MOST_DRAWS = 0.7


def expect(lead: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """The expected score at a lead that is known only roughly, and how much the doubt flattens the curve."""
    flattening = 1 / np.sqrt(1 + math.pi / 8 * SLOPE**2 * variance)
    return 0.5 + 0.5 * np.tanh(SLOPE / 2 * flattening * lead), flattening


class _Trace(NamedTuple):
    """What the way forward leaves of one step for the way back."""

    mean: Floats
    with_rate: Floats
    pull: Floats
    weight: Floats


class Smoother:
    """`now` is what is known of each player after the last step taken; `mean` and `variance` are by sighting."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, sightings, games = evidence, len(evidence.sightings.player), len(evidence.score)
        self.white_edge, self.draws = np.full(RATES, float(WHITE_EDGE)), np.full(RATES, DRAWS)
        # For each sighting: what it measures, and what the player's later sightings say of that moment.
        self.measured, self._hindsight = np.zeros((2, 2, sightings))
        self.mean, self.variance = np.zeros((2, sightings))
        # For each game: the measurement that it gives White, and Black.
        self._told = np.zeros((2, 2, games))
        # For each game, as `expect` gives them from all other games. Only the first `_heard` have been reached.
        self._expected, self._flattening = np.zeros((2, games))
        self._heard = 0
        self.pace = prior_of_pace(*np.zeros((2, len(evidence.birth_year))))
        self.now = Everyone(self.pace)
        self.adopt(np.zeros(len(PRIORS)))

    def adopt(self, departures: Floats) -> None:
        """Go by these parameters, given as for `parameters_at`."""
        self.departures, self.parameters = departures, parameters_at(departures)
        self.change = change_over(self.evidence.passages, self.parameters)
        strength, precision, _slope = read_ratings(self.evidence.sightings, self.parameters)
        is_rating = self.evidence.sightings.kind != Kind.GAMES
        np.copyto(self.measured, [precision, precision * strength], where=is_rating)

    def sweep(self, steps: list[Step]) -> None:
        """Go through these steps from the beginning of history, and back. `now` is left at their end."""
        self.now = Everyone(self.pace)
        self._look_back(steps, [self.advance(step) for step in steps])

    def advance(self, step: Step) -> _Trace:
        """Bring `now` through the step that follows it."""
        players = self.evidence.sightings.player[step.sightings]
        beliefs = self.now.of(players)
        beliefs.move(self.change.at(step.sightings))
        mean, with_rate = beliefs.mean[step.rate].copy(), beliefs.covariance[step.rate].copy()
        if step.has_games:
            elsewhere = np.array([np.ones_like(mean), mean]) / with_rate[step.rate] + self._hindsight[:, step.sightings]
            for _ in range(1 if step.games.stop <= self._heard else FIRST_HEARINGS):
                self._hear_games(step, elsewhere)
            self._heard = max(self._heard, step.games.stop)
        pull, weight = beliefs.observe(step.rate, *self.measured[:, step.sightings])
        self.now.put(players, beliefs)
        return _Trace(mean, with_rate, pull, weight)

    def foretell(self, steps: list[Step]) -> Floats:
        """White's expected scores in the games of the steps of one list, which is the next after `now`."""
        sightings, start = self.evidence.sightings, steps[0].sightings.start
        seen = sightings.player[start : steps[-1].sightings.stop]
        players, first, own = np.unique(seen, return_index=True, return_inverse=True)
        mean, covariance = beliefs = self.now.of(players)
        beliefs.move(self.change.at(start + first))
        games = slice(steps[0].games.start, steps[-1].games.stop)
        sides = self.evidence.sides[:, games]
        rate, (white, black) = sightings.rate[sides[0]], own[sides - start]
        lead = mean[rate, white] - mean[rate, black] + self.white_edge[rate] * self.evidence.has_colours[games]
        return expect(lead, covariance[rate, rate, white] + covariance[rate, rate, black])[0]

    def _hear_games(self, step: Step, elsewhere: Floats) -> None:
        """Set each game's result against what all else says of its players, and let it tell them the difference."""
        sides, score = self.evidence.sides[:, step.games] - step.sightings.start, self.evidence.score[step.games]
        told, measured = self._told[..., step.games], self.measured[:, step.sightings]
        before = elsewhere + measured
        precision, weighted = before.take(sides, -1) - told
        mean, variance = weighted / precision, 1 / precision
        edge = self.white_edge[step.rate] * self.evidence.has_colours[step.games]
        expected, flattening = expect(mean[0] - mean[1] + edge, variance[0] + variance[1])
        self._expected[step.games], self._flattening[step.games] = expected, flattening
        # Where many games are drawn, scores vary less, and each says more.
        worth = SLOPE * flattening / (1 - self.draws[step.rate] * flattening)
        pull = worth * (score - expected) * np.array([[1], [-1]])
        weight = worth * SLOPE * flattening * np.maximum(expected * (1 - expected), SUREST)
        share = DAMPING / (1 - weight * variance)
        told *= 1 - DAMPING
        told[0] += share * weight
        told[1] += share * (pull + weight * mean)
        measured[:] = [np.bincount(sides.ravel(), row.ravel(), measured.shape[1]) for row in told]

        # Many upsets at once would throw a player further than they justify, and further back at the next hearing.
        after = elsewhere + measured
        move = after[1] / after[0] - before[1] / before[0]
        if (excess := move - move.clip(-LONGEST_MOVE, LONGEST_MOVE)).any():
            told[1] -= told[0] * (excess * after[0] / measured[0]).take(sides)
            measured[1] -= excess * after[0]

    def _look_back(self, steps: list[Step], traces: list[_Trace]) -> None:
        """The Bryson-Frazier smoother. `later` holds the slope and curvature of all later sightings' likelihood."""
        later = Everyone(np.zeros_like(self.pace))
        for step, (mean, with_rate, pull, weight) in zip(reversed(steps), reversed(traces), strict=True):
            at, rate = step.sightings, step.rate
            players = self.evidence.sightings.player[at]
            slope, curvature = own = later.of(players)
            bent = (curvature * with_rate).sum(axis=1)
            rise, bend = (with_rate * slope).sum(axis=0), (with_rate * bent).sum(axis=0)
            kept = 1 - weight * with_rate[rate]
            mean, variance = mean + with_rate[rate] * pull, with_rate[rate] * kept
            self.mean[at], self.variance[at] = mean + kept * rise, variance - kept**2 * bend
            self._hindsight[0, at] = 1 / self.variance[at] - 1 / variance
            self._hindsight[1, at] = self.mean[at] / self.variance[at] - mean / variance

            slope[rate] += pull - weight * rise
            curvature[rate] -= weight * bent
            curvature[:, rate] -= weight * bent
            curvature[rate, rate] += weight + weight**2 * bend
            by_pace = self.change.gain_by_pace[at]
            slope[PACE] += by_pace * slope[:PACE].sum(axis=0)
            curvature[PACE] += by_pace * curvature[:PACE].sum(axis=0)
            curvature[:, PACE] += by_pace * curvature[:, :PACE].sum(axis=1)
            later.put(players, own)

    def fit_paces(self) -> None:
        """Judge from each player's sightings whether the player is one of those who improve fast."""
        mean, covariance = self.now.of(np.arange(self.pace.shape[1]))
        precision = 1 / covariance[PACE, PACE] - 1 / self.pace[1]
        weighted = mean[PACE] / covariance[PACE, PACE] - self.pace[0] / self.pace[1]
        self.pace = prior_of_pace(precision, weighted)

    def fit_games(self) -> None:
        """Bring White's edge and the share of draws, at each rate of play, into line with the games heard."""
        heard, evidence = slice(self._heard), self.evidence
        rate = evidence.sightings.rate[evidence.sides[0, heard]]
        score, expected = evidence.score[heard], self._expected[heard]
        evenness, has_colours = 4 * self._flattening[heard] * expected * (1 - expected), evidence.has_colours[heard]
        draws = np.bincount(rate, score == 0.5, RATES) + DRAWS * GAMES_OF_PRIOR
        self.draws = np.minimum(draws / (np.bincount(rate, evenness, RATES) + GAMES_OF_PRIOR), MOST_DRAWS)
        surplus = np.bincount(rate, (score - expected) * has_colours, RATES) * 4 / SLOPE
        weight = np.bincount(rate, evenness * has_colours, RATES) + GAMES_OF_PRIOR
        self.white_edge += (surplus + GAMES_OF_PRIOR * (WHITE_EDGE - self.white_edge)) / weight
