"""Glicko-2 beside glicko2-py, the fastest package found."""

import numpy as np
from glicko2 import MatchResult, RatingEngine, RatingPeriod

from benchmarks.timing import best_of
from ratings.statistics import glicko


def measure(players: int = 5_000, games: int = 10_000, periods: int = 10) -> dict[str, float]:
    """Nearly everyone plays in every period, which suits the peer: it spends time on each idle player too."""
    chance = np.random.default_rng(0)
    white = chance.integers(players, size=(periods, games))
    black, score = (
        (white + chance.integers(1, players, white.shape)) % players,
        chance.integers(3, size=white.shape) / 2,
    )
    theirs = [RatingPeriod(id=str(period)) for period in range(periods)]
    for period, *columns in zip(theirs, white.tolist(), black.tolist(), score.tolist(), strict=True):
        for first, second, result in zip(*columns, strict=True):
            period.add_match(MatchResult(str(first), str(second), result))

    def with_elobook() -> None:
        state = np.zeros(players, glicko.GLICKO)
        state["rating"] = glicko.FIRST_RATING
        glicko.enter(state, np.arange(players), 0, np.zeros(players, bool))
        for period in range(periods):
            glicko.play_period(state, period, white[period], black[period], score[period])

    return best_of(3, {"own": with_elobook, "peer": lambda: list(map(RatingEngine().process_period, theirs))})
