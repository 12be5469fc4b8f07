import numpy as np
import pytest
from glicko2 import MatchResult, RatingEngine, RatingPeriod

from ratings.statistics.glicko import GLICKO, SCALE, deviation_after, enter, play_period


def play(players, month, games):
    white, black, score = map(np.array, zip(*games, strict=True))
    return play_period(players, month, white, black, score.astype(float))


def test_the_worked_example_of_glickmans_paper():
    players = np.array([(1500, 200, 0.06, 0), (1400, 30, 0.06, 0), (1550, 100, 0.06, 0), (1700, 300, 0.06, 0)], GLICKO)
    play(players, 1, [(0, 1, 1), (2, 0, 1), (0, 3, 0)])
    assert players[0]["rating"] == pytest.approx(1464.06, abs=0.02)
    assert players[0]["deviation"] == pytest.approx(151.52, abs=0.02)
    assert players[0]["volatility"] == pytest.approx(0.05999, abs=0.00001)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_glicko2_py_on_random_histories(seed):
    chance, size, periods = np.random.default_rng(seed), 40, 25
    players, peer = np.zeros(size, GLICKO), RatingEngine(tau=0.5)
    for month in range(1, periods + 1):
        pairs = [chance.choice(size, 2, replace=False).tolist() for _ in range(chance.choice([1, 10, 150]))]
        games = [(white, black, chance.choice([0, 0.5, 1, white > black])) for white, black in pairs]
        new = np.array([key for pair in pairs for key in pair if not players[key]["deviation"]], int)
        players["rating"][new] = 1500
        enter(players, new, month, False)
        play(players, month, games)
        period = RatingPeriod(id=str(month))
        for white, black, score in games:
            period.add_match(MatchResult(str(white), str(black), float(score)))
        peer.process_period(period)
    theirs = [peer.pool.get(str(key)) for key in range(size)]
    assert players["rating"] == pytest.approx([1500 + SCALE * each.mu for each in theirs], abs=0.01)
    assert deviation_after(players, periods) == pytest.approx([SCALE * each.phi for each in theirs], abs=0.01)
    assert players["volatility"] == pytest.approx([each.sigma for each in theirs], abs=1e-6)


@pytest.mark.filterwarnings("error")
def test_a_long_run_of_upsets_leaves_finite_figures():
    players = np.zeros(2, GLICKO)
    players["rating"] = 1, 3999
    enter(players, np.arange(2), 1, True)
    for month in range(1, 30):
        play(players, month, [(0, 1, month % 2)] * 500)
    assert all(np.isfinite(players[name]).all() for name in GLICKO.names)
    assert (players["deviation"] > 0).all()


def test_the_forecast_allows_for_the_doubt_about_both_players():
    """1 / (1 + 10^(-g * 100 / 400)), where g is 0.880 for deviations of 80 and 150 together."""
    players = np.array([(1400, 80, 0.06, 0), (1500, 150, 0.06, 0)], GLICKO)
    assert play(players, 1, [(0, 1, 1), (1, 0, 1)]) == pytest.approx([0.376, 0.624], abs=0.0005)


def test_a_rating_never_falls_under_1():
    players = np.array([(5, 200, 0.06, 0), (5, 200, 0.06, 0)], GLICKO)
    play(players, 1, [(0, 1, 0)])
    assert players[0]["rating"] == 1


@pytest.mark.parametrize("upsets", [3, 10, 20])
def test_after_upsets_the_volatility_is_the_root_of_the_paper_s_equation(upsets):
    """Steps 3 to 5, with the root found by trying each volatility in turn."""
    phi2, sigmas = (50 / SCALE) ** 2, np.arange(0.05, 0.5, 1e-6)
    g = 1 / np.sqrt(1 + 3 * phi2 / np.pi**2)
    expected = 1 / (1 + np.exp(g * 600 / SCALE))
    v = 1 / (upsets * g**2 * expected * (1 - expected))
    delta, total = v * upsets * g * (1 - expected), phi2 + v + sigmas**2
    f = sigmas**2 * (delta**2 - total) / (2 * total**2) - 2 * np.log(sigmas / 0.06) / 0.5**2
    players = np.array([(1500, 50, 0.06, 0), (2100, 50, 0.06, 0)], GLICKO)
    play(players, 1, [(0, 1, 1)] * upsets)
    assert players[0]["volatility"] == pytest.approx(sigmas[np.argmax(f < 0)], abs=2e-6)
