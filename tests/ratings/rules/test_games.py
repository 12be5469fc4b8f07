"""What one game is worth, and whether it counts. The figures are worked out from the Handbook's tables."""

import numpy as np
import pytest

from ratings.rules.eligibility import games_until_decided
from ratings.rules.layouts import KReason, Source, Verdict
from ratings.rules.tables import expected_score, rating_difference
from tests.ratings.rules.history import BLITZ, RAPID, STANDARD, History


def lines(rating, *opponents, began="2026-01", rate=STANDARD, **terms):
    history = History(began)
    player = history.player(rating, rate=rate)
    history.meet(player, *((opponent, 0.5) for opponent in opponents), rate=rate, **terms)
    return history.calculation(player, rate=rate)[1]


@pytest.mark.parametrize(("gap", "expected"), [(0, 50), (3, 50), (4, 51), (391, 91), (392, 92), (735, 99), (736, 100)])
def test_the_bands_of_expected_score_include_their_bounds(gap, expected):
    assert expected_score(np.array([gap, -gap])).tolist() == [expected, 100 - expected]


def test_the_tables_have_open_ends():
    assert expected_score(np.array([-3000, 3000])).tolist() == [0, 100]
    assert rating_difference(np.array([0, 1, 50, 70, 100])).tolist() == [-800, -677, 0, 149, 800]


@pytest.mark.parametrize(
    ("began", "rate", "rating", "opponent", "difference", "expected"),
    [
        ("2026-01", STANDARD, 2000, 1601, 399, 92),
        ("2026-01", STANDARD, 2000, 1600, 400, 92),
        ("2026-01", STANDARD, 2000, 1599, 400, 92),
        ("2026-01", STANDARD, 1500, 2000, -400, 8),
        ("2025-10", STANDARD, 2649, 2149, 400, 92),
        ("2025-10", STANDARD, 2650, 2150, 500, 96),
        ("2025-10", STANDARD, 2150, 2650, -400, 8),
        ("2025-09", STANDARD, 2650, 2150, 400, 92),
        ("2025-10", RAPID, 2650, 2150, 400, 92),
    ],
)
def test_a_gap_is_limited_to_400_unless_the_player_is_rated_2650(began, rate, rating, opponent, difference, expected):
    (line,) = lines(rating, opponent, began=began, rate=rate)
    assert (line["difference"], line["expected"]) == (difference, expected)


@pytest.mark.parametrize(
    ("began", "rating", "opponents", "differences"),
    [
        ("2024-02", 2200, (1700, 1500, 1750, 1900), [500, 400, 450, 300]),
        ("2021-06", 2200, (1700, 1700), [400, 500]),
        ("2024-02", 1500, (2000, 2200), [-400, -400]),
        ("2024-03", 2200, (1700, 1500), [400, 400]),
    ],
)
def test_until_march_2024_a_favourite_had_the_limit_in_the_widest_gap_only(began, rating, opponents, differences):
    assert [line["difference"] for line in lines(rating, *opponents, began=began)] == differences


@pytest.mark.parametrize(
    ("began", "rate", "higher", "lower", "verdict"),
    [
        ("2024-12", RAPID, 2601, 2001, Verdict.GAP_TOO_WIDE),
        ("2024-12", BLITZ, 2601, 2001, Verdict.GAP_TOO_WIDE),
        ("2024-12", RAPID, 2601, 2002, Verdict.COUNTED),
        ("2024-12", RAPID, 2600, 1500, Verdict.COUNTED),
        ("2024-11", RAPID, 2601, 2001, Verdict.COUNTED),
        ("2024-12", STANDARD, 2601, 2001, Verdict.COUNTED),
    ],
)
def test_a_fast_game_600_apart_above_2600_counts_for_neither_side(began, rate, higher, lower, verdict):
    both = lines(higher, lower, began=began, rate=rate) + lines(lower, higher, began=began, rate=rate)
    assert [line["verdict"] for line in both] == [verdict, verdict]


@pytest.mark.parametrize(
    ("rate", "minutes", "opponent", "counts"),
    [
        *[(STANDARD, 59, 1500, False), (STANDARD, 60, 1799, True), (STANDARD, 89, 1800, False)],
        *[(STANDARD, 90, 2399, True), (STANDARD, 119, 2400, False), (STANDARD, 120, 2800, True)],
        *[(RAPID, 10, 1500, False), (RAPID, 11, 2000, True), (RAPID, 59, 1500, True), (RAPID, 60, 1500, False)],
        *[(BLITZ, 3, 1500, False), (BLITZ, 4, 1500, True), (BLITZ, 10, 1500, True), (BLITZ, 11, 1500, False)],
    ],
)
def test_the_time_control_must_suit_the_rate_and_the_higher_rating(rate, minutes, opponent, counts):
    (line,) = lines(1500, opponent, rate=rate, minutes=minutes)
    assert line["verdict"] == (Verdict.COUNTED if counts else Verdict.TIME_CONTROL)


@pytest.mark.parametrize(
    ("scheduled", "results", "rated"),
    [(6, "111100", 4), (6, "111000", 6), (6, "000=00", 4), (4, "====", 4), (3, "110", 2), (6, "1", 1), (6, "", 0)],
)
def test_a_match_is_rated_until_one_side_holds_over_half_the_points(scheduled, results, rated):
    half_points = [{"1": (2, 0), "=": (1, 1), "0": (0, 2)}[result] for result in results]
    assert games_until_decided(scheduled, half_points) == rated


def test_a_match_with_an_unrated_player_does_nothing_for_either():
    history = History()
    rated, unrated = history.player(1800), history.player()
    history.event(*[(rated, unrated, 0)] * 6, is_match=True)
    assert history.lists()[-1] == {(STANDARD, rated): (1800, 20, 0, False)}
    assert {line["verdict"] for line in history.calculation(unrated)[1]} == {Verdict.MATCH_WITH_UNRATED}


def test_a_line_holds_the_whole_calculation_from_its_player_s_side():
    history = History("2026-01")
    guest, player = history.player(is_guest=True), history.player(1900, 40)
    history.event((guest, player, 0), adopted={guest: 2350}, began=-1, on=2)
    standing, (line,) = history.calculation(player, after=2)
    assert line == {
        "game": 1000,
        "tournament": 100,
        "opponent": guest,
        "round": 1,
        "is_white": 0,
        "score": 2,
        "event_month": history.opening - 1,
        "start_list": history.opening,
        "verdict": Verdict.COUNTED,
        "rating": 1900,
        "source": Source.START_LIST,
        "opponent_rating": 2350,
        "opponent_source": Source.ADOPTED,
        "difference": -400,
        "expected": 8,
        "k": 40,
        "k_reason": KReason.NEW,
        "limited_k": 40,
        "change": 3680,
        "unit": 1,
        "weight": 100,
    }
    assert [standing[name] for name in ("previous", "base", "total", "rating", "career")] == [1900, 1900, 3680, 1937, 6]
    (theirs,) = history.calculation(guest, after=2)[1]
    assert [theirs[name] for name in ("is_white", "verdict", "k", "k_reason", "change")] == [1, Verdict.GUEST, 0, 0, 0]


def test_a_game_against_an_unrated_player_shows_no_figures():
    (line,) = lines(1800, None)
    assert line["verdict"] == Verdict.OPPONENT_UNRATED
    assert not any(line[name] for name in ("opponent_source", "difference", "expected", "k", "limited_k", "change"))


def test_an_unrated_player_s_own_line_shows_no_difference():
    (line,) = lines(None, 1800)
    assert (line["verdict"], line["difference"], line["expected"]) == (Verdict.POOLED, 0, 0)


def test_until_march_2024_each_favourite_had_the_limit_once_in_every_event():
    history = History("2023-01")
    first, second, underdog = history.player(2100), history.player(2100), history.player(1600)
    for favourite in (second, first, first, first):
        history.event((favourite, underdog, 1))
    assert [line["difference"] for one in (first, second) for line in history.calculation(one)[1]] == [400] * 4


def test_of_equal_gaps_the_earliest_had_the_limit_whatever_the_colours():
    history = History("2023-01")
    favourite, underdog = history.player(2100), history.player(1600)
    history.event((underdog, favourite, 0), (favourite, underdog, 1))
    assert [line["difference"] for line in history.calculation(favourite)[1]] == [400, 500]


def test_events_of_two_editions_on_one_list_each_keep_their_own_limit():
    history = History("2024-02")
    favourite = history.player(2500)
    history.meet(favourite, (2000, 1), (2000, 1), began=0, on=2)
    history.meet(favourite, (2000, 1), (2000, 1), began=1, on=2)
    assert [line["difference"] for line in history.calculation(favourite, after=2)[1]] == [400, 500, 400, 400]


@pytest.mark.parametrize(
    ("terms", "verdict"), [({"is_match": True}, Verdict.MATCH_WITH_UNRATED), ({"minutes": 30}, Verdict.TIME_CONTROL)]
)
def test_between_two_unrated_players_the_event_s_own_fault_is_the_one_named(terms, verdict):
    assert [line["verdict"] for line in lines(None, None, **terms)] == [verdict]
