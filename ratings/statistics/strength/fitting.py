"""Fitting the model's parameters to the federation's own games."""

import numpy as np

from ratings.rules.tables import Floats, Ints
from ratings.statistics.strength.careers import PRIORS, Everyone, change_over, parameters_at, read_ratings
from ratings.statistics.strength.evidence import Evidence, Kind, Passage, Sightings, Step
from ratings.statistics.strength.smoother import Smoother

# More rounds foretell no better.
ROUNDS = 6
# More sightings than these hardly change the parameters.
SAMPLE = 12_000
NUDGE = 1e-3


def fit(evidence: Evidence, steps: list[Step]) -> Smoother:
    """Smooth the history of these steps and improve the parameters, by turns."""
    smoother, sample = Smoother(evidence), _sample(evidence, steps)
    for _ in range(ROUNDS):
        smoother.sweep(steps)
        smoother.fit_games()
        smoother.fit_paces()
        smoother.adopt(_improve(smoother, steps, sample))
    smoother.sweep(steps)
    return smoother


def _sample(evidence: Evidence, steps: list[Step]) -> Ints:
    """All the sightings of some of those who have played."""
    reached = steps[-1].sightings.stop if steps else 0
    player, kind = evidence.sightings.player[:reached], evidence.sightings.kind[:reached]
    played = np.random.default_rng(0).permutation(np.unique(player[kind == Kind.GAMES]))
    return np.flatnonzero(np.isin(player, played[np.cumsum(np.bincount(player)[played]) <= SAMPLE]))


def _improve(smoother: Smoother, steps: list[Step], sample: Ints) -> Floats:
    """One step of Fisher scoring. Slopes come from following the careers again with each parameter nudged in turn."""
    departures, count = smoother.departures, len(PRIORS)
    trials = departures[:, None] + NUDGE * np.eye(count, count + 1)
    surprise, variance = _surprises(smoother, steps, sample, trials[..., None])
    surprise_slope = (surprise[:-1] - surprise[-1]) / np.sqrt(variance[-1]) / NUDGE
    variance_slope = np.log(variance[:-1] / variance[-1]) / NUDGE
    standard = surprise[-1] / np.sqrt(variance[-1])
    slope = variance_slope @ (standard**2 - 1) / 2 - surprise_slope @ standard - departures
    information = surprise_slope @ surprise_slope.T + variance_slope @ variance_slope.T / 2 + np.eye(count)
    step = np.linalg.solve(information, slope)
    return departures + step / max(np.abs(step).max(), 1)


def _surprises(smoother: Smoother, steps: list[Step], sample: Ints, trials: Floats) -> tuple[Floats, Floats]:
    """For each trial and sighting, how far it lay from what the player's earlier ones foretold, and the variance."""
    evidence, parameters = smoother.evidence, parameters_at(trials)
    sightings = Sightings._make(column[sample] for column in evidence.sightings)
    change = change_over(Passage._make(column[..., sample] for column in evidence.passages), parameters)
    strength, precision, scale = read_ratings(sightings, parameters)
    precision, weighted = np.where(
        sightings.kind == Kind.GAMES, smoother.measured[:, None, sample], [precision, precision * strength]
    )
    players, player = np.unique(sightings.player, return_inverse=True)
    everyone = Everyone(smoother.pace[:, players], len(precision))
    pull, weight = np.empty((2, *precision.shape))
    for step in steps:
        at = slice(*np.searchsorted(sample, [step.sightings.start, step.sightings.stop]))
        beliefs = everyone.of(player[at])
        beliefs.move(change.at(at))
        pull[:, at], weight[:, at] = beliefs.observe(step.rate, precision[:, at], weighted[:, at])
        everyone.put(player[at], beliefs)
    return scale * pull / weight, scale**2 / weight
