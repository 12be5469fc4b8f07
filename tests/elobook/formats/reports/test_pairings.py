"""Lists of pairings with a row for each game, as programs, results sites and clubs print them."""

from datetime import date

import pytest

from tests.elobook.formats.reports.printed import ANN, BOB, CY, DI, PLAYED, SAVED, without_byes
from tests.elobook.formats.reports.samples import errors, games, only, read, warnings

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
