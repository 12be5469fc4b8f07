"""Ratings that move after every game, not once a month. Who is rated, and with which K, is as on the real lists."""

import numpy as np

from ratings.rules.arithmetic import lift
from ratings.rules.engine import MadeList
from ratings.rules.facts import Facts
from ratings.rules.tables import Ints, expected_score
from ratings.statistics.glicko import Floats


def play_in_turn(ratings: Floats, facts: Facts, made: MadeList, games: Ints) -> Floats:
    """Rate these games of a list in place, and return White's expected scores. `ratings` go by key; 0 is none."""
    sides, rules = made.sides, facts.rulebook.at(made.month)
    both = np.concatenate([games, games + sides.count])
    keys, playing = facts.players.key.take(sides.player.take(both)), sides.rating.take(both)
    entering = (ratings.take(keys) == 0) & (playing > 0)
    ratings[keys[entering]] = playing[entering]
    who, own = np.unique(keys, return_inverse=True)

    limit = rules.gap_limit
    curve = (expected_score(np.arange(-limit, limit + 1)) / 100).tolist()
    first_event = np.searchsorted(facts.events.month, made.month).astype(facts.games.event.dtype)
    rounds = facts.games.round.take(games + np.searchsorted(facts.games.event, first_event))
    order = np.lexsort((rounds, sides.event.take(games)))
    columns = (*own.reshape(2, -1), *sides.limited_k.take(both).reshape(2, -1), sides.score.take(games) / 2)
    now, expectations = ratings.take(who).tolist(), []
    for white, black, white_k, black_k, score in zip(*(column.take(order).tolist() for column in columns), strict=True):
        lead = round(now[white] - now[black])
        expected = curve[0 if lead < -limit else -1 if lead > limit else lead + limit]
        now[white] += white_k * (score - expected)
        now[black] -= black_k * (score - expected)
        expectations.append(expected)

    ratings[who] = now
    if rules.lifts_ratings:
        ratings += lift(ratings.astype(np.int32))
    ratings[keys[made.columns["rating"].take(made.row_of_side.take(both)) == 0]] = 0
    forecasts = np.empty(len(games))
    forecasts[order] = expectations
    return forecasts
