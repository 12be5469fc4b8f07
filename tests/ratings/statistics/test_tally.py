from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elobook.queries.statistics.figures import Account
from ratings.rules.engine import make_lists
from ratings.statistics.listed import Listed
from ratings.statistics.summary import summarise
from ratings.statistics.tally import tally_list
from tests.ratings.rules.history import RAPID, STANDARD, History
from tests.ratings.rules.random_histories import LISTS, SHORT, national_history, random_history
from tests.ratings.statistics.simulated import simulate


def tallies_of(facts, rate=STANDARD):
    listed, tallies = Listed(facts), {}
    for made in make_lists(facts):
        listed.follow(made)
        tallies[made.month] = tally_list(facts, made, rate, listed)
    return tallies


def account(history, rate=STANDARD):
    """The parts of the first list after the opening one, in points, without those that are 0."""
    tally = tallies_of(history.facts(range(history.opening, history.opening + 2)), rate)[history.opening + 1]
    return {name: hundredths / 100 for name, hundredths in tally["account"].items() if hundredths}


@settings(max_examples=8, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10_000), rate=st.integers(0, 2))
@pytest.mark.parametrize(("make_history", "lists"), [(random_history, LISTS), (national_history, SHORT)])
def test_the_parts_add_up_to_the_change_in_the_sum_of_all_ratings(make_history, lists, seed, rate):
    history, before = make_history(seed), 0
    tallies = tallies_of(history.facts(range(history.opening, history.opening + lists + 1)), rate)
    for tally, rows in zip(tallies.values(), history.lists(lists), strict=True):
        whole = sum(row.rating for (own_rate, _), row in rows.items() if own_rate == rate)
        assert set(tally["account"]) == {field.name for field in fields(Account)} - {"month", "rating_sum", "change"}
        assert sum(tally["account"].values()) == 100 * (whole - before)
        assert tally["rating_sum"] == whole
        before = whole


def test_a_game_between_equal_ks_makes_no_points():
    history = History()
    history.event((history.player(1800), history.player(1800), 1))
    assert account(history) == {}


def test_a_junior_who_beats_an_equal_adult_gains_ten_more_than_the_adult_loses():
    history = History()
    history.event((history.player(1800), history.player(1800, birth_year=2012), 0))
    assert account(history) == {"unequal_k": 10}


def test_a_favourite_without_the_400_limit_gains_less_than_the_underdog_loses():
    history = History()  # 500 points: 0.96 is expected of one and 0.08 of the other, both on K 10
    history.event((history.player(2200, k=10), history.player(2700), 0))
    assert account(history) == {"one_sided_limits": -0.4, "rounding": -0.6}


def test_a_player_who_falls_under_the_floor_takes_the_rating_away():
    history = History()
    history.event((history.player(1405), history.player(1405), 0))
    assert account(history) == {"floor": -1395}


def test_a_game_against_a_guest_moves_one_rating_only():
    history = History()
    guest = history.player(is_guest=True)
    history.event((history.player(1800), guest, 1), adopted={guest: 1800})
    assert account(history) == {"one_sided_games": 10}


def test_a_first_rating_and_a_seed_bring_their_points_in():
    history = History()
    history.meet(history.player(), *[(1800, 0.5)] * 5)
    history.meet(history.player(1700), (1700, 0.5), rate=RAPID)
    assert account(history) == {"first_ratings": 1800}
    assert account(history, RAPID) == {"seeds": 1700}


def test_the_lift_of_march_2024_is_a_part_of_its_own():
    history = History("2024-02")
    history.player(1500)
    assert account(history) == {"lift": 200}


def test_forecasts_of_known_results():
    history = History()  # 100 points: 0.64 is expected
    for _ in range(25):
        for score in (1, 1, 0.5, 0):
            history.event((history.player(1900), history.player(1800), score))
    forecasts = summarise(tallies_of(history.facts(range(history.opening, history.opening + 2))))["forecasts"]
    margin = 1.96 * (0.5625 - 0.625**2) ** 0.5 / 10
    [band] = forecasts["by_difference"]
    assert (band["lowest"], band["highest"], band["games"]) == (100, 149, 100)
    assert (band["expected"], band["actual"]) == (0.64, 0.625)
    assert (band["low"], band["high"]) == pytest.approx((0.625 - margin, 0.625 + margin), abs=1e-4)
    assert forecasts["error"] == pytest.approx((2 * 0.36**2 + 0.14**2 + 0.64**2) / 4, abs=1e-4)
    assert forecasts["even_error"] == 0.1875
    assert forecasts["juniors"] is None


def test_hidden_edges_of_white_and_of_juniors_are_found():
    facts = simulate(white_edge=35, junior_edge=80, players=20_000, lists=1, games=40_000)
    forecasts = summarise(tallies_of(facts))["forecasts"]
    assert forecasts["white"]["points"] == pytest.approx(35, abs=6)
    assert forecasts["juniors"]["points"] == pytest.approx(80, abs=10)


def test_too_few_games_give_no_forecasts():
    assert summarise(tallies_of(simulate(lists=1, games=50)))["forecasts"] is None
