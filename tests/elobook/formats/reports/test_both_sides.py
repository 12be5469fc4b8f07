"""Sheets of players, opponents and scores, with each game once or from both sides."""

import pytest

from tests.elobook.formats.reports.samples import errors, games, only

SCORES = "round;player;opponent;score;colour\n"


@pytest.mark.parametrize("other_side", ["", "1;Bob;Ann;0;\n"])
def test_a_players_score_may_stand_once_or_from_both_sides(other_side):
    tournament = only(SCORES + "1;Ann;Bob;1;\n" + other_side + "2;Bob;Ann;1;b\n")
    assert games(tournament) == [(1, "Ann", "Bob", "1-0"), (2, "Ann", "Bob", "0-1")]
    assert [game.colours_known for game in tournament.games] == [False, True]


@pytest.mark.parametrize(("ours", "theirs", "result"), [("+", "-", "+-"), ("-", "-", "--"), ("½", "0", "1/2-0")])
def test_each_side_gives_its_own_score(ours, theirs, result):
    assert games(only(SCORES + f"1;Bob;Ann;{theirs};\n1;Ann;Bob;{ours};w\n")) == [(1, "Ann", "Bob", result)]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("1;Ann;Bob;1;\n1;Bob;Ann;1;", "3: Bob and Ann are also on line 2"),
        ("1;Ann;Bob;1;w\n1;Bob;Ann;0;w", "3: Bob and Ann are also on line 2"),
        (";Ann;Bob;1;\n;Bob;Ann;0;\n;Ann;Cy;1;", "4: This game stands once"),
        ("1;Ann;Bob;1-0;b", "2: “1-0” could be from either side"),
    ],
)
def test_scores_that_can_be_read_in_two_ways_are_refused(rows, fault):
    assert fault in errors(SCORES + rows)
