import numpy as np
import pytest

from ratings.rules.variations import with_floor, with_k, with_logistic_curve
from ratings.statistics.replays import replay_game_by_game, replay_glicko, replay_lists
from ratings.statistics.what_if import Method, Question, answer
from tests.ratings.rules.history import RAPID, STANDARD, History
from tests.ratings.rules.random_histories import LISTS, random_history
from tests.ratings.statistics.simulated import simulate

KS = Question(ks=(5, 10, 20, 40, 60), one_k_for_everyone=True)
OTHERS = (Method.LOGISTIC, Method.GAME_BY_GAME, Method.GLICKO)


def one_list(history):
    return history.facts(range(history.opening, history.opening + 2))


def test_fast_changing_strengths_favour_a_higher_k_than_steady_ones():
    steady, changing = answer(simulate(drift=0), KS).chosen, answer(simulate(drift=45), KS).chosen
    assert (steady.value, steady.high < 0) == (5, True)
    assert (changing.value >= 40, changing.high < 0) == (True, True)


def test_the_choice_rests_on_the_earlier_games_alone():
    facts = simulate(drift=20)
    before = answer(facts, KS)
    facts.games.score[before.earlier_games :] = 1
    after = answer(facts, KS)
    assert (before.earlier_games, before.later_games) == (12_000, 6_000)
    assert [trial.earlier_error for trial in after.trials] == [trial.earlier_error for trial in before.trials]
    assert after.trials[0].later_error != before.trials[0].later_error


@pytest.mark.parametrize("rate", [STANDARD, RAPID])
def test_the_actual_k_changes_nothing_and_every_method_copes_with_every_rule(rate):
    history = random_history(4)
    facts = history.facts(range(history.opening, history.opening + LISTS + 1))
    actual, same, *others = answer(facts, Question(rate, ks=(20,), floors=(1000,), methods=OTHERS)).trials
    assert (same.difference, same.low, same.high, same.top) == (0, 0, 0, actual.top)
    listed = [row.rating for (own, _), row in history.lists(LISTS)[-1].items() if own == rate and not row.inactive]
    assert [place.rating for place in actual.top] == sorted(listed, reverse=True)[:10]
    assert all(0 < trial.later_error < 1 and trial.low <= trial.difference <= trial.high for trial in others)


def test_other_ks_keep_their_proportion_and_an_opening_k_its_meaning():
    history = History()
    former_master, newcomer = history.player(2000, k=10), history.player(2000, k=40)
    history.event((former_master, newcomer, 1))
    assert replay_lists(with_k(one_list(history), 40), 0).ratings[[former_master, newcomer]].tolist() == [2010, 1960]
    assert replay_lists(with_k(one_list(history), 40, True), 0).ratings[[former_master, newcomer]].tolist() == [
        2020,
        1980,
    ]


def test_a_lower_floor_keeps_a_player_on_the_list():
    history = History()
    player = history.player(1405)
    history.meet(player, (1405, 0))
    assert replay_lists(one_list(history), 0).ratings[player] == 0
    assert replay_lists(with_floor(one_list(history), 1000), 0).ratings[player] == 1395


def test_the_logistic_curve_expects_less_than_the_table_at_400_points():
    history = History()
    history.meet(history.player(2200), (1800, 1))
    assert replay_lists(one_list(history), 0).forecasts == pytest.approx([0.92])
    assert replay_lists(with_logistic_curve(one_list(history)), 0).forecasts == pytest.approx([0.91])


def test_game_by_game_the_second_game_is_rated_on_what_the_first_left():
    history = History()
    winner, loser = history.player(1800), history.player(1800)
    history.event((winner, loser, 1), (winner, loser, 1))
    replay = replay_game_by_game(one_list(history), 0)
    assert replay.forecasts == pytest.approx([0.5, 0.53])
    assert replay.ratings[[winner, loser]].tolist() == [1819, 1781]


@pytest.mark.parametrize("replay", [replay_lists, replay_game_by_game, replay_glicko])
def test_no_forecast_knows_its_own_result(replay):
    facts = simulate(lists=3, games=100)
    before = replay(facts, 0).forecasts
    facts.games.score[-1] = (facts.games.score[-1] + 1) % 3
    assert np.array_equal(replay(facts, 0).forecasts, before)


def test_too_few_games_give_no_answer():
    assert answer(simulate(lists=3, games=50), KS) is None
    assert answer(simulate(), Question(RAPID, ks=(10,), methods=OTHERS)) is None
