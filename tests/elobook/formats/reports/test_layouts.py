"""The tables that pairing programs and results sites print, told by their cells."""

import csv
import io
from datetime import date

import pytest

from elobook.formats.tables.options import Choices, ReadOptions
from tests.elobook.formats.reports.samples import errors, games, only, read, warnings, xlsx

ANN, BOB, CY, DI = "Ash Ann", "Birch Bob", "Cedar Cy", "Dale Di"

PAIRINGS = """Aus der Turnierdatenbank von Chess-Results https://chess-results.com
Moor-Open 2026
Die Seite wurde zuletzt aktualisiert am 09.03.2026 18:02:11
Paarungen/Ergebnisse
1. Runde am 2026/03/07 um 10:00
Br.;Nr.;;Spieler;Wertung;Verein;Pkt.;Erg.;Pkt.;;Spieler;Wertung;Verein;Nr.
1;1;WFM;Ash Ann;2210;Turm;0;1 - 0;0;;Cedar Cy;1500;Turm;3
2;4;;Dale Di;0;Turm;0;½ - ½;0;CM;Birch Bob;2100;Turm;2
3;5;;Elm Ed;0;Turm;0;1;;;spielfrei;;;

2. Runde am 2026/03/08 um 10:00
Br.;Nr.;;Spieler;Wertung;Verein;Pkt.;Erg.;Pkt.;;Spieler;Wertung;Verein;Nr.
1;2;CM;Birch Bob;2100;Turm;½;- - +;1;WFM;Ash Ann;2210;Turm;1
2;3;;Cedar Cy;1500;Turm;0;0 - 1;½;;Dale Di;0;Turm;4
3;5;;Elm Ed;0;Turm;1;0;;;nicht ausgelost;;;

Chess-Tournament-Results-Server: Chess-Results
"""
PLAYED = [(1, ANN, CY, "1-0"), (1, DI, BOB, "1/2-1/2"), (2, BOB, ANN, "-+"), (2, CY, DI, "0-1")]


def without_byes(tournament):
    return sorted(game for game in games(tournament) if game[2])


def as_workbook(text):
    rows = csv.reader(io.StringIO(text), delimiter=";")
    return xlsx(Table=[[int(cell) if cell.isdecimal() else cell for cell in row] for row in rows])


SAVED = [str, as_workbook, lambda text: text.replace(";", "\t"), lambda text: text.replace("\n", ";;\r\n")]


@pytest.mark.parametrize("saved", SAVED)
def test_pairings_give_their_rounds_dates_and_each_sides_particulars(saved):
    report = read(saved(PAIRINGS))
    (tournament,) = report.tournaments
    assert (report.findings, without_byes(tournament)) == ([], PLAYED)
    assert [game for game in games(tournament) if not game[2]] == [(1, "Elm Ed", None, "U"), (2, "Elm Ed", None, "Z")]
    assert (tournament.name, tournament.start, tournament.end) == ("Moor-Open 2026", date(2026, 3, 7), date(2026, 3, 8))
    particulars = {player.name: (player.title, player.rating) for player in tournament.players}
    assert [particulars[name] for name in (ANN, BOB, DI)] == [("WFM", 2210), ("CM", 2100), ("", None)]


def test_a_remark_in_any_language_is_a_bye_and_no_player():
    text = PAIRINGS.replace("spielfrei", "Слободан").replace("nicht ausgelost", "nem párosított")
    assert (len(only(text).players), without_byes(only(text))) == (5, PLAYED)
    assert warnings(text) == ""


def test_without_start_numbers_a_remark_is_told_by_its_look_and_warned_of():
    text = "A;B;C\nAsh Ann;1 - 0;Birch Bob\nCedar Cy;1;Nesuporuotas žaidėjas\nDale Di;½;Elm Ed\n"
    assert [game[1:3] for game in games(only(text))] == [(ANN, BOB), (CY, None), (DI, "Elm Ed")]
    assert "Cedar Cy has no opponent" in warnings(text)


def test_pairings_are_known_though_most_rows_are_of_absent_players():
    absent = "".join(
        f"{number};{number};;Gone {name};0;Turm;0;0;;;abwesend;;;\n" for number, name in enumerate("ABCDEF", 6)
    )
    assert without_byes(only(PAIRINGS.replace("\n2. Runde", absent + "2. Runde"))) == PLAYED


def test_a_footnotes_mark_is_no_part_of_a_name_and_a_legend_is_no_finding():
    report = read(PAIRINGS.replace("WFM;Ash Ann", "WFM;Ash Ann *)", 1) + "Anmerkung:\n*) Fixes Brett\n")
    assert (report.findings, without_byes(report.tournaments[0])) == ([], PLAYED)


def test_a_line_of_text_between_the_games_is_warned_of():
    assert "“Gruppe B” stands alone" in warnings(PAIRINGS.replace("\n2. Runde", "Gruppe B\n2. Runde"))


@pytest.mark.parametrize(
    ("title", "day"),
    [
        ("Runda 3 dnia 2026/03/07 o 10:00", date(2026, 3, 7)),
        ("3 ratas 2026/03/07 10:00", date(2026, 3, 7)),
        ("Pairing of round 3, at 17:30 of 25/03/2026", date(2026, 3, 25)),
        ("Pairing of round 3, at 17:30 of 05/03/2026", None),
    ],
)
def test_a_rounds_title_gives_its_number_and_a_date_that_is_sure(title, day):
    (game,) = only(f"{title}\nwhite;result;black\nAnn;1-0;Bob\n").games
    assert (game.round, game.date) == (3, day)


@pytest.mark.parametrize(
    ("cell", "parts"),
    [
        ("7 AFM Ash,Ann", ("Ash,Ann", "", None)),
        ("Ash,Ann 7 FM 2310", ("Ash,Ann", "FM", 2310)),
        ("Ash,Ann 7 - 0", ("Ash,Ann", "", None)),
        ("WGM Ash Ann (2310)", ("Ash Ann", "WGM", 2310)),
        ("IM Hana", ("IM Hana", "", None)),
    ],
)
def test_a_players_cell_may_hold_a_number_a_title_and_a_rating(cell, parts):
    player = only(f"white;black;result\n{cell};Bob;1-0\n").players[0]
    assert (player.name, player.title, player.rating) == parts


def test_a_clubs_sheet_may_name_the_winner():
    text = "White;Black;Winner\nAnn;Bob;Bob\nBob;Ann;Bob\nAnn;Bob;Draw\n"
    assert [game[3] for game in games(only(text))] == ["0-1", "1-0", "1/2-1/2"]
    assert "“Cy” is not a result" in errors(text + "Ann;Bob;Cy\n")


@pytest.mark.parametrize(
    "text",
    [
        "White;Black;Result\nAnn;Bob;W\nAnn;Cy;B\nAnn;Di;D",
        "White;Black;Result\nAnn;Bob;White won\nAnn;Cy;Black won\nAnn;Di;Tie",
        "Player 1;Score 1;Player 2;Score 2\nAnn;1;Bob;0\nAnn;0;Cy;1\nAnn;0,5;Di;0,5",
        "Black;Pts;White;Pts\nBob;0;Ann;1\nCy;1;Ann;0\nDi;½;Ann;½",
        "Res;White;Res;Black\n1;Ann (0.0 1850);0;Bob (0.0 unr.)\n0;Ann (1.0 1850);1;Cy\n½;Ann (1.0 1850);½;Di",
        ";Ann;Bob;Cy;Di\nAnn;;1;0;½\nBob;0;;;\nCy;1;;;\nDi;½;;;",
    ],
)
def test_clubs_write_results_in_their_own_ways(text):
    assert [game[1:] for game in games(only(text))] == [
        ("Ann", "Bob", "1-0"),
        ("Ann", "Cy", "0-1"),
        ("Ann", "Di", "1/2-1/2"),
    ]


def test_two_noughts_in_two_columns_are_no_win_for_black():
    assert games(only("White;Score;Black;Score\nAnn;1;Bob;0\nCy;0;Di;0\n"))[1][3] == "--"


def test_points_before_the_round_are_not_its_results():
    assert "say which columns" in errors("White;Pts;Black;Pts\nAnn;1;Bob;1\nCy;1;Di;0\nEd;0;Flo;0\n")


MATCHES = """Moor League
1. Runde am 2026/03/07
Br.;1;Turm;Elo;-;4;Springer;Elo;1½: ½
1.1;WFM;Ash Ann;2210;-;CM;Birch Bob;2100;1 - 0
1.2;;Cedar Cy;1500;-;;Dale Di;0;½ - ½
Br.;2;Läufer;Elo;-;3;Bauer;Elo;0 : 2
2.1;;Elm Ed;1800;-;;Fir Flo;1700;0 - 1
2.2;;;0;-;;Gum Gus;1600;- - +
"""


@pytest.mark.parametrize("saved", SAVED)
def test_a_leagues_boards_give_their_teams_and_no_colours(saved):
    tournament = only(saved(MATCHES))
    assert games(tournament) == [
        *[(1, ANN, BOB, "1-0"), (1, CY, DI, "1/2-1/2"), (1, "Elm Ed", "Fir Flo", "0-1"), (1, "Gum Gus", None, "U")]
    ]
    assert [(game.board, game.white_team, game.black_team) for game in tournament.games] == [
        *[(1, "Turm", "Springer"), (2, "Turm", "Springer"), (1, "Läufer", "Bauer"), (2, "Bauer", "Läufer")]
    ]
    assert not any(game.colours_known for game in tournament.games[:3])
    assert [(player.title, player.rating) for player in tournament.players[:2]] == [("WFM", 2210), ("CM", 2100)]


def test_a_spreadsheets_line_about_its_separator_is_no_name():
    assert only("sep=;\nwhite;black;result\nAnn;Bob;1-0\nWHITE;BLACK;RESULT\n").name == ""


def test_start_numbers_tell_namesakes_apart():
    assert len(only(PAIRINGS.replace(DI, CY)).players) == 5


def test_pairings_need_no_header():
    assert games(only("Ash Ann;1-0;Birch Bob\nCedar Cy;0-1;Dale Di\n")) == [
        (None, ANN, BOB, "1-0"),
        (None, CY, DI, "0-1"),
    ]


def test_vega_writes_number_and_title_into_the_name():
    text = "Bo.;White Player;Pts;Result;Pts;Black Player\n1;1 FM Ash,Ann;0;1 - 0;0;12 Birch,Bob\n"
    tournament = only(text + "2;3 Cedar,Cy;0;½;;( half point bye )\n")
    assert [(one.name, one.title) for one in tournament.players] == [
        ("Ash,Ann", "FM"),
        ("Birch,Bob", ""),
        ("Cedar,Cy", ""),
    ]
    assert games(tournament)[1] == (None, "Cedar,Cy", None, "H")


def test_names_that_stand_on_one_side_of_the_result_are_not_guessed_to_be_white_and_black():
    assert len(read("Eerste;Tweede;Stand\n" + "Ash Ann;Birch Bob;1-0\n" * 50).findings) == 1


CROSSTABLES = {
    "by start number, sorted by rank": "Rk.;No.;;Name;Rtg;1.Rd;2.Rd;Pts.\n"
    "1;1;WFM;Ash Ann;2210;3w1;2b+;2\n2;4;;Dale Di;0;2w½;3b1;1,5\n3;2;CM;Birch Bob;2100;4b½;1w-;0,5\n"
    "4;3;;Cedar Cy;1500;1b0;4w0;0\n",
    "German, by rank": "Rg.;Snr;;Teilnehmer;Wertung;1.Rd;2.Rd;Pkt.\n"
    "1;1;WFM;Ash Ann;2210;4w1;3s+;2\n2;4;;Dale Di;0;3w½;4s1;1,5\n3;2;CM;Birch Bob;2100;2s½;1w-;0,5\n"
    "4;3;;Cedar Cy;1500;1s0;2w0;0\n",
    "Spanish, where b is White": "No.;;Nombre;Elo;1.Rd;2.Rd\n"
    "1;WFM;Ash Ann;2210;3b1;2n+\n2;CM;Birch Bob;2100;4n½;1b-\n3;;Cedar Cy;1500;1n0;4b0\n4;;Dale Di;0;2b½;3n1\n",
    "three cells a round": "Sıra;;İsim;UKD;1.Tur;;;2.Tur;;;Puan\n1;WFM;Ash Ann;2210;3;w;1;2;b;+;2\n"
    "2;CM;Birch Bob;2100;4;b;½;1;w;-;½\n3;;Cedar Cy;1500;1;b;0;4;w;0;0\n4;;Dale Di;0;2;w;½;3;b;1;1½\n",
}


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


def test_title_rows_give_what_neither_the_table_nor_its_sender_does():
    titles = (
        "Moor Open\nLocation : Moor\nDate : 2026/03/07 to 2026/03/08\nLast update 09.03.2026 18:02:11\nFinal Ranking\n"
    )
    text = titles + CROSSTABLES["German, by rank"]
    read_as = only(text)
    assert (read_as.name, read_as.place, read_as.start, read_as.end) == (
        "Moor Open",
        "Moor",
        date(2026, 3, 7),
        date(2026, 3, 8),
    )
    given = only(text, name="Fen Open", start=date(2026, 4, 1))
    assert (given.name, given.start, given.end) == ("Fen Open", date(2026, 4, 1), None)


@pytest.mark.parametrize("title", ["Frankfurt Sprint", "Next Generation Cup", "Moor League, round 3"])
def test_a_name_may_hold_words_like_those_of_other_titles(title):
    assert only(f"{title}\n" + CROSSTABLES["German, by rank"]).name == title


def test_a_label_and_its_value_may_have_a_cell_each():
    tournament = only("Organizer(s);Moor CC\nMoor Open\n" + CROSSTABLES["German, by rank"])
    assert (tournament.name, tournament.organiser) == ("Moor Open", "Moor CC")


@pytest.mark.parametrize("title", ["Exported 2026-05-01", "Date : 03/04/2026", "Final Ranking", "7-8 March 2026"])
def test_a_title_that_may_mean_something_else_gives_no_name_or_day(title):
    tournament = only(f"{title}\n" + CROSSTABLES["German, by rank"])
    assert (tournament.name, tournament.start) == ("", None)


def test_a_crosstable_whose_cells_point_elsewhere_gets_one_example_and_one_message():
    rows = "".join(f"{number};Player {number};{number + 1}w1;{number + 2}b0\n" for number in range(1, 500))
    assert len(read("No;Name;1.Rd;2.Rd\n" + rows).findings) == 2


@pytest.mark.parametrize(
    ("columns", "fault"),
    [
        ({"Naam": "white"}, "No column is headed or numbered “Naam”"),
        ({"1": "wizard"}, "cannot hold “wizard”"),
        ({"x": "round"}, "Several columns"),
    ],
)
def test_a_choice_that_does_not_fit_the_table_is_refused(columns, fault):
    assert fault in errors("white;black;result;x;x\nAnn;Bob;1-0;;\n", options=ReadOptions(Choices(columns=columns)))


def test_a_choice_outranks_a_heading():
    options = ReadOptions(Choices(columns={"white": "black", "black": "white"}))
    assert games(only("white;black;result\nAnn;Bob;1-0\n", options=options)) == [(None, "Bob", "Ann", "1-0")]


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
