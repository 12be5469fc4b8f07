"""Tables with a row for each player: Swiss crosstables and the grids of round robins."""

import pytest

from tests.elobook.formats.reports.printed import ANN, BOB, CROSSTABLES, CY, DI, PLAYED, SAVED, without_byes
from tests.elobook.formats.reports.samples import errors, games, only, read, warnings


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", CROSSTABLES)
def test_a_crosstable_is_read_whatever_its_language_and_whichever_number_it_points_at(name, saved):
    report = read(saved(CROSSTABLES[name]))
    (tournament,) = report.tournaments
    assert (report.findings, without_byes(tournament)) == ([], PLAYED)
    assert (tournament.players[0].title, tournament.players[0].rating) == ("WFM", 2210)
    assert all(game.colours_known for game in tournament.games)


@pytest.mark.parametrize(
    "cells",
    [
        "+W3 +F2 =HPB  =B4 -F1 +PAB  -B1 -W4 --  =W2 +B3 --",  # Vega
        "W3 X2 H---  D4 F1 B---  L1 L4 U---  D2 W3 U---",  # US Chess
        "+3B >2N =  =4N <1B EXE  -1N -4B 0  =2B +3N 0",  # Papi
    ],
)
def test_other_programs_write_a_round_in_their_own_ways(cells):
    rows = zip((ANN, BOB, CY, DI), cells.split("  "), strict=True)
    text = "".join(f"{number};{name};{row.replace(' ', ';')}\n" for number, (name, row) in enumerate(rows, start=1))
    tournament = only("N;NAME;1;2;3\n" + text)
    sides = {(game[0], game[1], game[3]) for game in games(tournament)}
    assert sides >= {(1, ANN, "1-0"), (3, ANN, "H"), (3, BOB, "U"), (3, CY, "Z"), (2, CY, "0-1")}
    assert sides & {(2, ANN, "+-"), (2, BOB, "-+")}


@pytest.mark.parametrize(("white", "black", "is_known"), [("b", "j", True), ("p", "h", True), ("t", "h", False)])
def test_colours_are_known_by_a_languages_two_letters(white, black, is_known):
    (game,) = only(f"No;Name;1.Rd\n1;Ash Ann;2{black}1\n2;Birch Bob;1{white}0\n").games
    assert (game.colours_known, game.white) == (is_known, int(is_known))


def test_a_crosstable_may_give_both_ratings():
    player = only("No;Name;RtgI;RtgN;1.Rd\n1;Ash Ann;2210;2150;2w1\n2;Birch Bob;0;0;1b0\n").players[0]
    assert (player.rating, player.national_rating) == (2210, 2150)


def test_swiss_perfect_gives_no_colours():
    tournament = only("No\tName\tTotal\t1\t2\n\n1\tAsh Ann\t2\t2:W\t0:W\n2\tBirch Bob\t0\t1:L\t:\n")
    assert games(tournament) == [(1, ANN, BOB, "1-0"), (2, ANN, None, "U")]
    assert not tournament.games[0].colours_known


GRID = "Č.;;Jméno;Elo;1;2;3;Body\n1;;Ash Ann;2210;{};1\n2;;Birch Bob;2100;{};1\n3;;Cedar Cy;1500;{};1\n"


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("mark", ["*", "X", ""])
def test_a_grid_gives_each_game_once_with_no_round_or_colour(mark, saved):
    tournament = only(saved(GRID.format(f"{mark};1;0,5", f"0;{mark};+", f"½;-;{mark}")))
    assert games(tournament) == [(None, ANN, BOB, "1-0"), (None, ANN, CY, "1/2-1/2"), (None, BOB, CY, "+-")]
    assert not any(game.colours_known for game in tournament.games)


def test_a_double_round_robin_has_two_results_in_a_cell():
    tournament = only(GRID.format("* *;1 ½;", "0 ½;* *;01", ";10;* *"))
    assert [game[1:] for game in games(tournament)] == [
        *[(ANN, BOB, "1-0"), (ANN, BOB, "1/2-1/2"), (BOB, CY, "0-1"), (BOB, CY, "1-0")]
    ]


def test_a_grid_with_a_plus_for_every_win_is_warned_of():
    assert "Every win is read as a forfeit" in warnings(GRID.format("*;+;+", "-;*;+", "-;-;*"))


def test_a_grid_that_has_been_sorted_is_read_by_its_numbers():
    text = "No;Name;1;2;3\n3;Cedar Cy;1;1;*\n1;Ash Ann;*;1;0\n2;Birch Bob;0;*;0\n"
    assert [game[1:] for game in games(only(text))] == [(CY, ANN, "1-0"), (CY, BOB, "1-0"), (ANN, BOB, "1-0")]


@pytest.mark.parametrize("answer", ["1", "0 0", "won"])
def test_the_two_cells_of_a_game_in_a_grid_must_agree(answer):
    assert "2: Ash Ann has “1” against Birch Bob" in errors(GRID.format("*;1;1", f"{answer};*;1", "0;0;*"))


def test_a_crosstable_whose_cells_point_elsewhere_gets_one_example_and_one_message():
    rows = "".join(f"{number};Player {number};{number + 1}w1;{number + 2}b0\n" for number in range(1, 500))
    assert len(read("No;Name;1.Rd;2.Rd\n" + rows).findings) == 2
