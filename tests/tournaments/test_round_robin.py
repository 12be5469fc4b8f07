from collections import Counter
from itertools import permutations

import pytest

from tournaments.round_robin import berger_pairings


def table(players, cycles=1):
    rounds = {}
    for number, white, black in berger_pairings(players, cycles):
        rounds.setdefault(number, []).append(f"{white}-{black}")
    return [" ".join(boards) for boards in rounds.values()]


def test_the_tables_are_the_handbooks():
    assert table(4) == ["1-4 2-3", "4-3 1-2", "2-4 3-1"]
    assert table(6) == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


def test_in_an_odd_field_whoever_would_meet_the_last_number_rests():
    assert table(3) == ["2-3", "1-2", "3-1"]


@pytest.mark.parametrize("players", [2, 5, 8, 13])
def test_a_double_round_robin_has_each_pair_once_with_each_colour_and_nobody_twice_in_a_round(players):
    games = list(berger_pairings(players, 2))
    assert sorted(game[1:] for game in games) == list(permutations(range(1, players + 1), 2))
    assert set(Counter((number, player) for number, *sides in games for player in sides).values()) == {1}


def test_a_double_round_robin_exchanges_the_last_two_rounds_of_its_first_cycle():
    assert table(4, 2) == ["1-4 2-3", "2-4 3-1", "4-3 1-2", "4-1 3-2", "3-4 2-1", "4-2 1-3"]


@pytest.mark.parametrize("players", [6, 8, 10, 14])
def test_nobody_has_one_colour_three_times_running_in_a_double_round_robin(players):
    games = list(berger_pairings(players, 2))
    for player in range(1, players + 1):
        colours = "".join("wb"[sides.index(player)] for _, *sides in games if player in sides)
        assert "www" not in colours
        assert "bbb" not in colours
