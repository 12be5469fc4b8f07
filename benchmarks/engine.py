"""The engine beside evalica and elote, from games in memory to ratings.

The peers' arithmetic is simpler: one K, one rate of play, no lists, no first ratings. Each is handed its input in its
own form, made beforehand. Times are CPU seconds, the best of a few runs.
"""

import time
from collections import deque
from collections.abc import Callable

import elote
import evalica
import pandas as pd

from ratings.rules.engine import make_lists
from ratings.rules.facts import Facts


def cpu_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def measure(facts: Facts) -> dict[str, float]:
    whites, blacks = facts.games.players.tolist()
    scores, players = facts.games.score.tolist(), len(facts.players.key)
    winners = [(evalica.Winner.Y, evalica.Winner.Draw, evalica.Winner.X)[score] for score in scores]
    index = pd.RangeIndex(players)

    def with_elote() -> None:
        competitors = [elote.EloCompetitor(1750, k_factor=20) for _ in range(players)]
        for white, black, score in zip(whites, blacks, scores, strict=True):
            if score == 1:
                competitors[white].tied(competitors[black])
            elif score:
                competitors[white].beat(competitors[black])
            else:
                competitors[black].beat(competitors[white])

    return {
        "Elobook": cpu_seconds(lambda: deque(make_lists(facts), maxlen=0), runs=5),
        "evalica": cpu_seconds(lambda: evalica.elo(whites, blacks, winners, k=20), runs=3),
        "evalica, given an index of players": cpu_seconds(
            lambda: evalica.elo(whites, blacks, winners, index=index, k=20), runs=3
        ),
        "elote": cpu_seconds(with_elote, runs=1),
    }
