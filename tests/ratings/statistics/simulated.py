"""Players of known strength, whose results follow the logistic curve."""

import numpy as np

from ratings.rules.editions import OUT_OF_REACH
from ratings.rules.facts import OPENING, Events, Facts, Games, Players
from ratings.rules.months import NEVER, list_date, month_number

OPENING_MONTH = month_number(2026, 1)
GAMES_AN_EVENT = 50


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
    count = lists * games
    month = OPENING_MONTH + 1 + np.arange(0, count, GAMES_AN_EVENT) // games
    none, last_day = np.zeros_like(month), np.array([list_date(one - 1).toordinal() for one in month])
    order = np.arange(len(month))
    return Facts(
        range(OPENING_MONTH, OPENING_MONTH + lists + 1),
        OPENING_MONTH,
        Players(keys, np.where(is_junior, 2015, 1980), np.full(players, NEVER), np.zeros(players, int)),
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
