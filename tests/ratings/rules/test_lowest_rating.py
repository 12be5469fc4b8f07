"""A rating of 0 is none, but 1 is a rating like any other: house rules may put the floor there."""

import pytest

from ratings.rules.layouts import Source, Verdict
from tests.ratings.rules.history import RAPID, STANDARD, History, house


@pytest.fixture
def history():
    return History("2026-01", [house("2026-01", floor=1), house("2026-03", floor=1, k_normal=16)])


def test_it_is_listed_with_a_k_and_follows_new_rules_and_a_leaving_date(history):
    player = history.player(1, leaves=history.opening + 1)
    rows = [rows[STANDARD, player] for rows in history.lists(2)]
    assert rows == [(1, 20, 0, False), (1, 20, 0, True), (1, 16, 0, True)]


def test_it_shows_in_the_lines_of_both_players(history):
    player = history.player(1)
    (opponent,) = history.meet(player, (36, 1))
    (own,), (theirs,) = history.calculation(player)[1], history.calculation(opponent)[1]
    assert (own["expected"], theirs["expected"], theirs["opponent_source"]) == (45, 55, Source.START_LIST)


def test_it_is_a_seed(history):
    listed, adopted = history.player(1), history.player()
    history.event((listed, adopted, 0.5), rate=RAPID, adopted={adopted: 1})
    history.meet(adopted, (1800, 1), rate=RAPID)
    (first,), (second, dropped) = (history.calculation(player, rate=RAPID)[1] for player in (listed, adopted))
    assert [(line["source"], line["k"]) for line in (first, second)] == [
        (Source.STANDARD_LIST, 40),
        (Source.ADOPTED, 40),
    ]
    assert dropped["verdict"] == Verdict.NOT_ON_SEED


def test_it_is_used_by_one_who_got_it_after_the_event_began(history):
    player = history.player()
    history.open(player, 1, on=1)
    history.meet(player, (1, 1), on=2)
    assert history.calculation(player, after=2)[1][0]["source"] == Source.PREVIOUS_LIST


def test_it_can_be_too_far_from_a_strong_player_s(history):
    player = history.player(1, rate=RAPID)
    history.meet(player, (2700, 0), rate=RAPID)
    assert history.calculation(player, rate=RAPID)[1][0]["verdict"] == Verdict.GAP_TOO_WIDE


def test_it_was_lifted_in_march_2024():
    history = History("2024-02")
    assert history.rating(history.player(1)) == 801
