"""Ratings that move after every game. The expected scores are from the Handbook's table."""

import numpy as np
import pytest

from ratings.rules.engine import make_lists
from ratings.statistics.game_by_game import play_in_turn
from tests.ratings.rules.history import History, house


def replay(history, lists=1, rounds=None):
    """The ratings by key at the end, and White's expected score in each game."""
    facts = history.facts(range(history.opening, history.opening + lists + 1))
    if rounds:
        facts.games.round[:] = rounds
    ratings, forecasts = np.zeros(max(history.people) + 1), []
    for made in make_lists(facts):
        forecasts += play_in_turn(ratings, facts, made, np.arange(made.sides.count)).tolist()
    return ratings, forecasts


def test_each_side_moves_by_its_own_k_from_what_the_game_before_left():
    history = History()
    white, black = history.player(1800), history.player(1800, k=40)
    history.event((white, black, 1), (white, black, 0.5))
    ratings, forecasts = replay(history)
    assert forecasts == pytest.approx([0.5, 0.54])
    assert ratings[[white, black]] == pytest.approx([1809.2, 1781.6])


def test_games_are_taken_by_event_and_then_by_round_and_ratings_carry_on_unrounded():
    history = History()
    white, black = history.player(1800), history.player(1800)
    history.event((white, black, 1), (white, black, 1))
    history.event((white, black, 0), (white, black, 1), began=1)
    history.event((white, black, 0.5), began=1)
    ratings, forecasts = replay(history, lists=2, rounds=[1, 2, 3, 2, 1])
    # White leads by 0, 20, 38.8, 56.8 and 33.6 in turn.
    assert forecasts == pytest.approx([0.5, 0.53, 0.58, 0.55, 0.55])
    assert ratings[white] == pytest.approx(1815.8)


@pytest.mark.parametrize(
    ("limit", "lead", "expected"),
    [(400, 391, 0.91), (400, 400, 0.92), (400, 900, 0.92), (391, 900, 0.91), (392, 900, 0.92)],
)
def test_a_gap_is_limited_on_both_sides(limit, lead, expected):
    history = History("2026-01", [house("2026-01", gap_limit=limit)])
    history.meet(history.player(1500 + lead), (1500, 1))
    history.meet(history.player(1500), (1500 + lead, 0))
    assert replay(history)[1] == pytest.approx([expected, 1 - expected])


def test_only_those_on_the_real_list_have_a_rating():
    history = History()
    fallen = history.player(1400)
    (winner,) = history.meet(fallen, (1400, 0))
    (unrated,) = history.meet(winner, (None, 1))
    assert replay(history)[0][[fallen, winner, unrated]].tolist() == [0, 1410, 0]


def test_the_lift_of_march_2024_comes_after_its_games():
    history = History("2024-02")
    winner = history.player(1490)
    (loser,) = history.meet(winner, (1490, 1))
    assert replay(history)[0][[winner, loser]].tolist() == [1700, 1688]


@pytest.mark.parametrize("seed", [1, 1900])
def test_a_newcomer_starts_from_a_seed_though_another_event_gave_none(seed):
    history = History("2026-01", [house("2026-01", floor=1)])
    player = history.player()
    history.meet(player, (seed, 1), adopted={player: seed})
    history.meet(player, (seed, 1))
    assert replay(history)[0][player] == seed + 20
