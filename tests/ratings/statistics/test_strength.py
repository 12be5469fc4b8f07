import numpy as np
import pytest

from ratings.rules.engine import make_lists
from ratings.statistics.listed import Listed
from ratings.statistics.strength.estimates import Estimator
from ratings.statistics.strength.evidence import gather
from ratings.statistics.strength.fitting import fit
from ratings.statistics.strength.smoother import Smoother
from tests.ratings.rules.history import RAPID, STANDARD, History
from tests.ratings.rules.random_histories import LISTS, random_history
from tests.ratings.statistics.simulated import MASTERS, simulate_careers


def estimates(facts):
    """By key and rate of play."""
    estimator, listed = Estimator(facts), Listed(facts)
    for made in make_lists(facts):
        listed.follow(made)
        estimator.follow(listed)
    return estimator.present(listed)


def after_one_list(history):
    return estimates(history.facts(range(history.opening, history.opening + 2)))


@pytest.mark.parametrize(
    ("pool", "of_fast_juniors"), [({}, 0.88), ({"births": False}, 0.8), ({"rated": 0}, 0.88), (MASTERS, None)]
)
def test_a_range_holds_the_truth_about_95_times_in_100(pool, of_fast_juniors):
    facts, truth, gain = simulate_careers(**pool)
    own = estimates(facts)[1:, STANDARD]
    off = own["strength"] - truth
    holds = np.abs(off - np.median(off)) < 1.96 * own["deviation"]  # the lists' level is not the simulation's
    assert 0.92 < holds.mean() < 0.98
    assert not of_fast_juniors or holds[gain > 150].mean() > of_fast_juniors


def test_the_parameters_are_those_of_the_pool():
    club, masters = (gather(simulate_careers(**pool)[0]) for pool in ({"drift": 25, "error": 120}, MASTERS))
    club, masters = fit(club, club.steps), fit(masters, masters.steps)
    assert club.white_edge[STANDARD] == pytest.approx(35, abs=7)
    assert (club.draws[STANDARD], masters.draws[STANDARD]) == pytest.approx((0.3, 0.5), abs=0.03)
    drifts = [one.parameters["drift_a_year"] for one in (club, masters)]
    assert drifts == pytest.approx([25 * 12**0.5, 5 * 12**0.5], abs=14)
    assert [one.parameters["OPENING_error"] for one in (club, masters)] == pytest.approx([120, 30], abs=20)


def test_a_career_is_smoothed_as_one_joint_normal_distribution_would_be():
    history = random_history(4)
    evidence = gather(history.facts(range(history.opening, history.opening + LISTS + 1)))
    smoother = Smoother(evidence)
    smoother.sweep(evidence.steps)
    player = np.bincount(evidence.sightings.player).argmax()
    own = np.flatnonzero(evidence.sightings.player == player)
    rate, (pace, pace_variance) = evidence.sightings.rate[own], smoother.pace[:, player]
    gain, by_pace, shared, apart = (np.cumsum(column) for column in smoother.change.at(own))
    earlier = np.minimum.outer(range(len(own)), range(len(own)))
    prior = shared[earlier] + apart[earlier] * np.equal.outer(rate, rate) + pace_variance * np.outer(by_pace, by_pace)
    precision, weighted = smoother.measured[:, own]
    posterior = np.linalg.inv(np.eye(len(own)) + prior * precision) @ prior
    mean = gain + pace * by_pace
    assert len(set(rate)) == 3
    assert smoother.variance[own] == pytest.approx(posterior.diagonal())
    assert smoother.mean[own] == pytest.approx(mean + posterior @ (weighted - precision * mean))


def test_beating_an_unknown_counts_for_more_once_the_unknown_proves_strong():
    strengths = []
    for later_score in (0, 1):
        history = History()
        player, unknown = history.player(1800), history.player()
        history.event(*[(player, unknown, 1)] * 3)
        history.event(*[(unknown, history.player(1800), later_score) for _ in range(9)], began=1)
        own = estimates(history.facts(range(history.opening, history.opening + 3)))[:, STANDARD]["strength"]
        strengths.append(own[player] - own[-1])
    assert strengths[1] > strengths[0] + 50


def test_rapid_results_are_evidence_of_standard_strength():
    history = History()
    winner, loser = history.player(1800), history.player(1800)
    history.event(*[(winner, loser, 1), (loser, winner, 0)] * 3, rate=RAPID)
    lead = after_one_list(history)["strength"][winner] - after_one_list(history)["strength"][loser]
    assert 100 < lead[STANDARD] < lead[RAPID]


def test_an_adopted_rating_tells_apart_guests_with_the_same_result():
    history = History()
    master, amateur = history.player(is_guest=True), history.player(is_guest=True)
    games = [(guest, history.player(1900), 0.5) for guest in (master, amateur)]
    history.event(*games, adopted={master: 2400, amateur: 1400})
    strength = after_one_list(history)["strength"][:, STANDARD]
    assert strength[master] > 2100 > 1700 > strength[amateur]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("score", [1, 0.5])
def test_hundreds_of_upsets_overrule_a_wrong_rating_and_throw_nobody_off_the_scale(score):
    history = History()
    player = history.player(1400)
    history.event(*[(player, history.player(2500 + number), score) for number in range(200)])
    own = after_one_list(history)[:, STANDARD]
    assert 2300 < own["strength"][player] < 4000
    assert (own["deviation"] > 0).all()
