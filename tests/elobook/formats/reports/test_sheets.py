from datetime import date

import pytest

from tests.elobook.formats.reports.samples import errors, games, only, read, warnings
from tournaments.rates import Rate

HEADER = "tournament,start,end,rate,round,white,black,result\n"
BODY = "Open,2026-03-07,2026-03-15,rapid,1,Ann,Bob,1-0\nOpen,2026-03-07,2026-03-15,rapid,2,Bob,Ann,1/2-1/2\n"


def results(*cells):
    return "white;black;result\n" + "".join(f"Ann;Bob;{cell}\n" for cell in cells)


def dated(*cells):
    return "date;white;black;result\n" + "".join(f"{cell};Ann;Bob;1-0\n" for cell in cells)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY,
        *[(HEADER + BODY).replace(",", separator) for separator in (";", "\t", "|", ", ")],
        "\ufeff" + (HEADER.upper() + BODY).replace("\n", "\r\n"),
        "Results of March\n\n" + HEADER + ",,,,,,,\n" + BODY + HEADER + "Total,,,,,,,2\n",
        "Турнир,Дата начала,Дата окончания,Вид,Тур,Белые,Чёрные,Результат\n" + BODY,
        HEADER + "Open,07.03.2026,15.03.2026,Rapid,R1,Ann,Bob,1:0\n,,,,2.0,BOB ,ann,½\n",
        HEADER + "Open,7 March 2026,46096,rapid,,,,\n,,,,1,Ann,Bob,1-0\n,,,,2,Bob,Ann,=\n",
        HEADER + ",-,-,,-,,,\n" + BODY,
    ],
)
def test_a_sheet_reads_the_same_however_it_is_saved(text):
    tournament = only(text)
    assert (tournament.name, tournament.rate) == ("Open", Rate.RAPID)
    assert (tournament.start, tournament.end) == (date(2026, 3, 7), date(2026, 3, 15))
    assert games(tournament) == [(1, "Ann", "Bob", "1-0"), (2, "Bob", "Ann", "1/2-1/2")]


def test_a_cell_may_hold_a_line_break():
    assert games(only('result,white,black\n1-0,Ann,"Birch,\nBob"')) == [(None, "Ann", "Birch, Bob", "1-0")]


def test_a_row_of_units_is_no_tournament():
    text = "tournament,white,black,result,white_rating,black_rating\n,,,,(Elo),(Elo)\nOpen,Ann,Bob,1-0,1800,1700\n"
    assert only(text).name == "Open"
    assert "2: This row names no players" in warnings(text)


def test_a_sheet_may_hold_several_tournaments_in_any_order():
    report = read("event,white,black,result\nOpen,Ann,Bob,1-0\nCup,Cy,Di,0-1\nopen,Cy,Ann,1-0\n")
    assert [(tournament.name, len(tournament.games)) for tournament in report.tournaments] == [("Open", 2), ("Cup", 1)]


def test_a_players_other_columns_are_read():
    text = "White,White ID,White Elo,Black,Black FIDE ID,Result\nAnn,A7,1 850,Bob,900001.0,1-0\n"
    ann, bob = only(text).players
    assert (ann.national_id, ann.rating, bob.fide_id) == ("A7", 1850, "900001")


@pytest.mark.parametrize(
    ("result", "spellings"),
    [
        ("1-0", ["1:0", "1 – 0", "1", "1.0", "01:00:00", "Jan-00"]),
        ("0-1", ["0:1", "0", "00:01:00"]),
        ("1/2-1/2", ["½", "½:½", "0,5", "0.5-0.5", "1/2", "ничья", "02-Jan", "01.фев", "2026-02-01", "02.01.2026"]),
        ("+-", ["+-", "+:-", "+/-", "1-0 ff"]),
        ("--", ["--", "-:-", "0-0"]),
        (None, ["", "*"]),
    ],
)
def test_results_are_read_as_people_type_them_and_spreadsheets_change_them(result, spellings):
    assert [game[3] for game in games(only(results(*spellings)))] == [result] * len(spellings)


def test_a_date_that_either_win_may_have_been_is_read_only_beside_the_other_win():
    assert games(only(results("2000-01-01", "0-1")))[0][3] == "1-0"
    assert "2: A spreadsheet has turned a result into the date" in errors(results("2000-01-01", "½"))


@pytest.mark.parametrize("other", ["25/04/2026", "2026-04-25"])
def test_only_dates_written_alike_settle_day_and_month(other):
    assert ("could be 2026-03-04 or 2026-04-03" in errors(dated("03/04/2026", other))) == ("-" in other)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["03/04/2026", "25/04/2026"], date(2026, 4, 3)),
        (["03/04/26", "04/25/26"], date(2026, 3, 4)),
        (["03.04.2026"], date(2026, 4, 3)),
        (["04/04/2026"], date(2026, 4, 4)),
        (["3 апреля 2026 г."], date(2026, 4, 3)),
        (["2026-04-03T18:30:00Z"], date(2026, 4, 3)),
    ],
)
def test_a_date_that_can_be_settled_is_read(cells, first):
    assert only(dated(*cells)).games[0].date == first


@pytest.mark.parametrize(
    "cells", [["03/04/2026"], ["03-04-26"], ["03/04/2026", "25.04.2026"], ["03/04/2026", "25/04/2026", "04/25/2026"]]
)
def test_a_day_and_month_that_could_be_either_way_round_are_never_guessed(cells):
    assert "could be 2026-03-04 or 2026-04-03" in errors(dated(*cells))


@pytest.mark.parametrize(
    ("cells", "bye"), [("Ann,BYE,1-0", "U"), ("bye,Ann,½", "H"), ("Ann,,H", "H"), ("Ann,-,0", "Z")]
)
def test_a_game_against_nobody_is_a_bye(cells, bye):
    assert games(only(f"white,black,result\n{cells}\n")) == [(None, "Ann", None, bye)]


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        ("Open,2026-03-07,2026-03-15,rapid,1,Cy,Ann,1-0", "4: Ann is in two games of round 1: here and on line 2"),
        (",,,,3,Ann,ann,1-0", "4: Ann is both White and Black"),
        (",,,,3,Ann,Bob,2-0", "4: “2-0” is not a result"),
        (",,,,3,Ann,Bob,H", "4: This game's result is a bye"),
        (",,,,3,,,1-0", "4: This row has a result but no players"),
        (",,,,last,Ann,Bob,1-0", "4: “last” is not a round"),
        (",,,bullet,3,Ann,Bob,1-0", "4: “bullet” is not a rate of play"),
        (",,,,3,Ash, Ann,Bob,1-0", "4: The row has more cells than the header"),
        ("Cup,2026-02-30,,,1,Ann,Bob,1-0", "4: “2026-02-30” is not a date"),
        ("Cup,2026-03-02,2026-03-01,,1,Ann,Bob,1-0", "4: The last day, 2026-03-01, is before the first day"),
        (f",,,,3,{'A' * 121},Bob,1-0", "is longer than 120 characters"),
        (',,,,3,Ann,"Bob,1-0', "4: A cell that starts here does not end"),
        (',,,,3,"Ann,Bob,1-0\n,,,,4,"Cy,Bob,1-0', "4: A cell that starts here does not end"),
        (',,,,3,"Ann,Bob,1-0\n,,,,4,Ann,Bob,1-0', "4: A cell that starts here does not end"),
    ],
)
def test_a_faulty_row_is_an_error_at_its_line(cells, fault):
    assert fault in errors(HEADER + BODY + cells + "\n")


def test_a_game_outside_its_tournament_is_noticed():
    days = {"start": date(2026, 3, 7), "end": date(2026, 3, 8)}
    assert "2: A game on 2026-03-06 is before the first day" in errors(dated("2026-03-06"), **days)
    assert "2: A game on 2026-03-09 is after the last day" in warnings(dated("2026-03-09"), **days)


def test_a_faulty_header_is_named():
    assert "1: This is not TRF, PGN or a table whose layout is understood" in errors("white,black\nAnn,Bob\n")
    assert "1: Two columns are headed “white”" in errors("white,black,result,white\nAnn,Bob,1-0,Cy\n")


def weighted(*cells):
    return "white;black;result;weight\n" + "".join(f"Ann;Bob;1-0;{cell}\n" for cell in cells)


@pytest.mark.parametrize(("cells", "weight"), [(["150", "150.0"], 150), (["", "5 %"], 5), ([""], None)])
def test_a_tournament_has_the_weight_that_any_of_its_rows_gives(cells, weight):
    assert only(weighted(*cells)).weight == weight


@pytest.mark.parametrize("cells", [["1.5"], ["2"], ["0%"], ["1001"], ["150", "100"]])
def test_a_weight_that_may_be_a_factor_or_that_changes_is_refused(cells):
    assert "weight" in str(errors(weighted(*cells)))
