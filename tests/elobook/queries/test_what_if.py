import numpy as np
import pytest

from elobook.queries.statistics.what_if import Question, Setting, Yardstick, answer
from ratings.rules.editions import Curve, Unit
from ratings.rules.variations import with_k, with_settings
from ratings.statistics.replays import replay_methods, replay_model, replay_rules
from ratings.statistics.yardsticks import Fifa, Glicko, Harkness, TrueSkill
from tests.ratings.rules.history import RAPID, STANDARD, History
from tests.ratings.rules.random_histories import LISTS, random_history
from tests.ratings.statistics.simulated import MASTERS, simulate, simulate_careers

KS = Question(settings=tuple(Setting("usual_k", k) for k in (5, 10, 20, 40, 60)), one_k_for_everyone=True)
OTHERS = (
    Setting("floor", 1000),
    Setting("unit", Unit.GAME),
    Setting("curve", Curve.LOGISTIC),
    Setting("system", "by-event"),
)


def lists(history, count=1):
    return history.facts(range(history.opening, history.opening + count + 1))


def test_fast_changing_strengths_favour_a_higher_k_than_steady_ones():
    steady, changing = answer(simulate(drift=0), KS).chosen, answer(simulate(drift=45), KS).chosen
    assert (steady.rules.k_normal, steady.later.high < 0) == (5, True)
    assert (changing.rules.k_normal >= 40, changing.later.high < 0) == (True, True)


def test_the_choice_rests_on_the_earlier_games_alone():
    facts = simulate(drift=20)
    before = answer(facts, KS)
    facts.games.score[before.earlier_games :] = 1
    after = answer(facts, KS)
    assert (before.earlier_games, before.later_games) == (12_000, 6_000)
    assert [trial.earlier_error for trial in after.trials] == [trial.earlier_error for trial in before.trials]
    assert after.trials[0].later.error != before.trials[0].later.error


@pytest.mark.parametrize("rate", [STANDARD, RAPID])
def test_the_actual_k_is_no_trial_and_every_method_copes_with_every_rule(rate):
    history = random_history(4)
    found = answer(lists(history, LISTS), Question(rate, (Setting("usual_k", 20), *OTHERS), False, tuple(Yardstick)))
    assert [trial.setting for trial in found.trials] == [None, *OTHERS]
    listed = [row.rating for (own, _), row in history.lists(LISTS)[-1].items() if own == rate and not row.inactive]
    assert [place.rating for place in found.trials[0].top] == sorted(listed, reverse=True)[:10]
    scores = [*(trial.later for trial in found.trials), *(found.yardsticks[name] for name in Yardstick)]
    assert all(0 < score.error < 1 and score.low <= score.difference <= score.high for score in scores)


def test_other_ks_keep_their_proportion_and_an_opening_k_its_meaning():
    history = History()
    history.event((history.player(2000, k=10), history.player(2000, k=40), 1))
    assert replay_rules(lists(history), 0).mean_k == 25
    assert replay_rules(with_k(lists(history), 40), 0).ratings.tolist() == [2010, 1960]
    assert replay_rules(with_k(lists(history), 40, True), 0).ratings.tolist() == [2020, 1980]


def test_the_logistic_curve_expects_less_than_the_table_at_400_points():
    history = History()
    history.meet(history.player(2200), (1800, 1))
    assert replay_rules(lists(history), 0).forecasts == pytest.approx([0.92])
    assert replay_rules(with_settings(lists(history), curve=Curve.LOGISTIC), 0).forecasts == pytest.approx([0.91])


def test_game_by_game_rates_on_running_figures_but_foretells_from_the_list():
    history = History()
    winner, loser = history.player(1800), history.player(1800)
    history.event((winner, loser, 1))
    history.event((winner, loser, 1))
    replay = replay_rules(with_settings(lists(history), unit=Unit.GAME), 0)
    assert (replay.forecasts.tolist(), replay.ratings.tolist()) == ([0.5, 0.5], [1819, 1781])


def test_a_method_begins_on_the_list_and_a_stranger_as_the_median_player():
    history = History()
    _, _, best = (history.player(rating) for rating in (1500, 1600, 1900))
    history.event((best, history.player(), 1))
    [forecasts] = replay_methods(lists(history), 0, [Harkness(4)]).values()
    assert forecasts == pytest.approx([0.8])


def test_no_method_knows_any_result_of_the_list_that_it_foretells():
    def forecasts():
        methods = replay_methods(facts, 0, [method(400) for method in (Glicko, TrueSkill, Harkness, Fifa)])
        rules = [replay_rules(with_settings(facts, unit=unit), 0).forecasts for unit in Unit]
        return np.array([*rules, *methods.values(), replay_model(facts, facts.months[-2])])

    facts = simulate(lists=4, games=300)
    before = forecasts()
    facts.games.score[600:900] = 2 - facts.games.score[600:900]
    after = forecasts()
    assert np.array_equal(after[:, 600:900], before[:, 600:900])
    assert (after[:, 900:] != before[:, 900:]).any(axis=1).all()


@pytest.mark.parametrize("pool", [{}, MASTERS], ids=["improving juniors", "established masters"])
def test_the_model_beats_the_lists_and_the_other_methods(pool):
    scores = answer(simulate_careers(**pool)[0], Question(yardsticks=tuple(Yardstick))).yardsticks
    assert min(scores, key=lambda name: scores[name].error) == Yardstick.MODEL
    assert scores[Yardstick.MODEL].high < 0


def test_too_few_games_give_no_answer():
    assert answer(simulate(lists=3, games=50), KS) is None
    assert answer(simulate(), Question(RAPID, OTHERS, False, tuple(Yardstick))) is None
