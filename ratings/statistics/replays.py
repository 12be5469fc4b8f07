"""The federation's history played again by one method, and what it foretold of each game.

Every method has the same knowledge: the games of all earlier lists, and none of the game's own. Forecasts are White's
expected scores, by position among the facts' games, and NaN where none is made.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ratings.rules.arithmetic import lift
from ratings.rules.engine import make_lists
from ratings.rules.facts import Facts
from ratings.rules.tables import Floats, Ints
from ratings.statistics.forecasts import expect_by_rules
from ratings.statistics.glicko import FIRST_RATING
from ratings.statistics.listed import Listed, first_game, positions_at_rate
from ratings.statistics.strength.evidence import gather
from ratings.statistics.strength.fitting import fit
from ratings.statistics.yardsticks import Method, Period

# The model looks back over the whole history so many times, and fewer if that would take in more games than these.
LOOKS_BACK, GAMES_LOOKED_BACK = 12, 500_000


class Replay(NamedTuple):
    forecasts: Floats
    # By position among the facts' players, on the last list; 0 for one who is unrated or inactive.
    ratings: Ints
    # Over the games that counted.
    mean_k: float


def replay_rules(facts: Facts, rate: int) -> Replay:
    """A game is foretold from the list before it, if both players are on that."""
    listed, forecasts, k_sum, k_count = Listed(facts), np.full(len(facts.games.key), np.nan, np.float32), 0, 0
    for made in make_lists(facts):
        own = positions_at_rate(facts, made, rate)[1]
        games = first_game(facts, made.month) + own
        white, black = listed.rating[rate, facts.games.players[:, games]]
        forecasts[games] = expect_by_rules(facts.rulebook.at(made.month), white, black)
        ks = made.sides.limited_k.reshape(2, -1)[:, own]
        k_sum, k_count = k_sum + int(ks.sum()), k_count + int(np.count_nonzero(ks))
        listed.follow(made)
    return Replay(forecasts, listed.rating[rate] * listed.active[rate], k_sum / max(k_count, 1))


def replay_methods(facts: Facts, rate: int, methods: Iterable[Method]) -> dict[Method, Floats]:
    """A player enters on the rating of the first game, or without one as the median active player.

    A guest's other games are unknown here, so a guest enters anew on each list.
    """
    forecasts = {method: np.full(len(facts.games.key), np.nan, np.float32) for method in methods}
    listed, has_entered = Listed(facts), np.zeros(len(facts.players.key), bool)
    for made in make_lists(facts) if forecasts else ():
        own = positions_at_rate(facts, made, rate)[1]
        games = first_game(facts, made.month) + own
        sides, event = facts.games.players[:, games], facts.games.event[games]
        period = Period(made.month, sides[0], sides[1], facts.games.score[games] / 2, event, facts.events.weight[event])

        players, first = np.unique(sides.T, return_index=True)
        on_list, playing = listed.rating[rate, players], made.sides.rating.reshape(2, -1)[:, own].T.ravel()[first]
        is_new = ~has_entered[players] | (facts.players.is_guest[players] > 0)
        entering, rating = players[is_new], np.where(on_list > 0, on_list, playing)[is_new]
        active = listed.rating[rate, listed.active[rate]]
        median = np.median(active) if len(active) else FIRST_RATING
        for method, own_forecasts in forecasts.items():
            method.ratings[entering] = np.where(rating > 0, rating, median)
            method.enter(entering, rating > 0, made.month)
            if len(games):
                own_forecasts[games] = method.play(period)
            if facts.rulebook.at(made.month).lifts_ratings:
                method.ratings += lift(method.ratings.astype(np.int32))
        has_entered[entering] = True
        listed.follow(made)
    return forecasts


def replay_model(facts: Facts, since: int) -> Floats:
    """The model of strength is fitted to the lists before `since`, and foretells those from it on."""
    evidence, forecasts = gather(facts), np.full(len(facts.games.key), np.nan, np.float32)
    taken = [step for step in evidence.steps if step.month < since]
    smoother = fit(evidence, taken)
    lists = [list(steps) for _month, steps in groupby(evidence.steps[len(taken) :], lambda step: step.month)]
    every = len(lists) // min(LOOKS_BACK, GAMES_LOOKED_BACK // len(forecasts) + 1) + 1
    for number, steps in enumerate(lists, 1):
        games = slice(steps[0].games.start, steps[-1].games.stop)
        forecasts[evidence.game[games]] = smoother.foretell(steps)
        taken += steps
        if number % every:
            for step in steps:
                smoother.advance(step)
        else:
            smoother.fit_paces()
            smoother.sweep(taken)
    return forecasts
