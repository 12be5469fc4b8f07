"""Whose standing a list writes though they have no game on it."""

import pytest

from ratings.rules.layouts import KReason
from tests.ratings.rules.history import BLITZ, RAPID, STANDARD, History, house


def written_on(history, after, *names):
    return history.written(after)[-1][0][list(names)].tolist()


@pytest.mark.parametrize(
    ("figures", "rating", "player", "k"),
    [
        ({"k_elite": 12}, 2400, {}, 12),
        ({"k_junior": 50}, 1800, {"birth_year": 2012}, 50),
        ({"k_new": 32}, 1800, {"career": 5}, 32),
        ({"k_normal": 16}, 1800, {}, 16),
        ({"elite_rating": 2200}, 2200, {}, 10),
        ({"junior_age": 13}, 1800, {"birth_year": 2012}, 20),
        ({"junior_rating": 1800}, 1800, {"birth_year": 2012}, 20),
        ({"new_games": 5}, 1800, {"career": 5}, 20),
    ],
)
def test_each_rule_of_k_reaches_an_idle_player_when_it_changes(figures, rating, player, k):
    history = History("2026-01", [house("2026-02", **figures)])
    assert history.row(history.player(rating, **player)).k == k


def test_a_k_that_held_for_one_list_is_put_back():
    history = History("2026-01", [house("2026-02", k_normal=16), house("2026-03")])
    player = history.player(1800)
    assert [rows[STANDARD, player].k for rows in history.lists(2)] == [20, 16, 20]


def test_a_flat_k_reaches_rapid_and_blitz_only():
    history = History("2026-01", [house("2026-02", flat_fast_k=25)])
    for rate in (STANDARD, RAPID, BLITZ):
        history.player(1800, rate=rate)
    assert written_on(history, 1, "rate", "k", "k_reason") == [(RAPID, 25, KReason.FLAT), (BLITZ, 25, KReason.FLAT)]


def test_the_lift_writes_a_standing_only_for_those_it_lifts():
    history = History("2024-02")
    _, _, lifted = history.player(), history.player(2000), history.player(1500)
    assert written_on(history, 1, "player", "lift") == [(lifted, 200)]


def test_leaving_writes_a_standing_only_for_one_who_was_rated_and_active():
    history = History()
    leaves = history.opening + 12
    history.player(leaves=leaves), history.player(1800, inactive=True, leaves=leaves)
    history.player(1800, leaves=leaves)  # inactive from this very list in any case
    active, unrated = history.player(1800, leaves=leaves), history.player(1400, leaves=leaves)
    history.event((active, unrated, 1), (active, unrated, 1))
    assert written_on(history, 12, "player", "inactive_from") == [(active, leaves)]


@pytest.mark.parametrize("leaves_after", [3, 70_000])
def test_a_leaving_date_leaves_no_trace_on_the_lists_before_it(leaves_after):
    history = History()
    player = history.player(1800, leaves=history.opening + leaves_after)
    history.player(leaves=history.opening)
    assert history.calculation(player, after=0)[0]["inactive_from"] == history.opening + 12
