"""Players of known strength, whose results follow the logistic curve."""

import numpy as np

from ratings.rules.editions import OUT_OF_REACH
from ratings.rules.facts import OPENING, Events, Facts, Games, Players
from ratings.rules.months import NEVER, list_date, month_number

OPENING_MONTH = month_number(2026, 1)
GAMES_AN_EVENT = 50
MASTERS = {"spread": 100, "drift": 5, "juniors": 0, "rated": 1, "error": 30, "draws": 0.5}


def simulate(*, drift=0, players=400, lists=30, games=600, white_edge=0, junior_edge=0, seed=1):
    """Everyone opens on their true strength, which then moves by `drift` a month. Every fourth player is a junior."""
    chance, keys = np.random.default_rng(seed), np.arange(1, players + 1)
    strength, is_junior = chance.normal(2000, 120, players), keys % 4 == 0
    openings = np.zeros(players, OPENING)
    openings["player"], openings["month"], openings["rating"], openings["career"] = keys, OPENING_MONTH, strength, 50
    strength += junior_edge * is_junior
    pairs, scores = [], []
    for _ in range(lists):
        strength += chance.normal(0, drift, players)
        white = chance.integers(players, size=games)
        black = (white + chance.integers(1, players, games)) % players
        expected = 1 / (1 + 10 ** ((strength[black] - strength[white] - white_edge) / 400))
        pairs.append([white, black])
        scores.append(chance.binomial(2, expected))
    return _facts(np.where(is_junior, 2015, 1980), openings, pairs, scores, lists, games)


def simulate_careers(*, spread=250, drift=10, juniors=0.25, rated=0.7, error=60, draws=0.3, births=True, seed=0):
    """Three years of Swiss events. Juniors begin 400 lower, and each gains from 0 to 250 points a year throughout.

    Gives the facts, each player's true strength at the end, and gain a year.
    """
    chance, players, lists, rounds, field = np.random.default_rng(seed), 800, 36, 5, 320
    is_junior, activity = chance.random(players) < juniors, chance.lognormal(0, 0.8, players)
    strength, gain = chance.normal(1900, spread, players) - 400 * is_junior, chance.uniform(0, 250, players) * is_junior
    opened = np.flatnonzero(chance.random(players) < rated)
    openings = np.zeros(len(opened), OPENING)
    openings["player"], openings["month"] = opened + 1, OPENING_MONTH
    openings["rating"] = chance.normal(strength[opened], error)
    pairs, scores = [], []
    for _ in range(lists):
        strength += gain / 12 + chance.normal(0, drift, players)
        entered = chance.choice(players, field, replace=False, p=activity / activity.sum())
        for _ in range(rounds):
            standings = entered[np.argsort(chance.normal(strength[entered], 300))]
            white, black = chance.permuted(standings.reshape(-1, 2), axis=1).T
            expected, luck = 1 / (1 + 10 ** ((strength[black] - strength[white] - 35) / 400)), chance.random(len(white))
            half_of_draws = 2 * draws * expected * (1 - expected)
            pairs.append([white, black])
            scores.append((luck < expected - half_of_draws) * 1 + (luck < expected + half_of_draws))
    birth_year = np.where(is_junior, chance.integers(2013, 2019, players), 1980) * births
    return _facts(birth_year, openings, pairs, scores, lists, rounds * field // 2), strength, gain


def _facts(birth_year, openings, pairs, scores, lists, games):
    """With so many games on each list."""
    players, count = len(birth_year), lists * games
    month = OPENING_MONTH + 1 + np.arange(0, count, GAMES_AN_EVENT) // games
    none, last_day = np.zeros_like(month), np.array([list_date(one - 1).toordinal() for one in month])
    order = np.arange(len(month))
    return Facts(
        range(OPENING_MONTH, OPENING_MONTH + lists + 1),
        OPENING_MONTH,
        Players(np.arange(1, players + 1), birth_year, np.full(players, NEVER), np.zeros(players, int)),
        Events(order, none, month, month - 1, none, none + OUT_OF_REACH, order, last_day, none + 100),
        Games(
            key=np.arange(count),
            round=np.ones(count, int),
            event=np.arange(count) // GAMES_AN_EVENT,
            players=np.concatenate(pairs, axis=1),
            score=np.concatenate(scores),
            adopted=np.zeros((2, count), int),
            after_decision=np.zeros(count, int),
            day=np.zeros(count, int),
        ),
        openings,
    )
