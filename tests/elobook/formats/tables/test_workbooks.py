from datetime import date, time

import pytest

from tests.elobook.formats.reports.samples import errors, games, ods, only, read, xls, xlsx

HEADER = ["Tournament", "Round", "White", "Black", "Result"]


@pytest.mark.parametrize("book", [xlsx, xls, ods])
def test_each_kind_of_workbook_is_read_with_its_numbers_and_dates(book):
    rows = [
        [""],
        ["Spring results"],
        ["Date", "Round", "White", "Black", "Result"],
        [date(2026, 3, 7), 1, 1001, "Béart, Inès", 0.5],
        [date(2026, 3, 8), 2, "Béart, Inès", 1001, date(2026, 2, 1)],
    ]
    tournament = only(book(Notes=[["Nothing here"]], Games=rows))
    assert games(tournament) == [(1, "1001", "Béart, Inès", "1/2-1/2"), (2, "Béart, Inès", "1001", "1/2-1/2")]
    assert [(game.line, game.date) for game in tournament.games] == [(4, date(2026, 3, 7)), (5, date(2026, 3, 8))]


def test_a_result_stored_as_a_time_is_read():
    book = xlsx(Games=[HEADER, ["Open", 1, "Ann", "Bob", time(1, 0)], ["Open", 2, "Ann", "Bob", time(0, 1)]])
    assert [game[3] for game in games(only(book))] == ["1-0", "0-1"]


def test_dates_that_a_spreadsheet_may_have_swapped_are_refused():
    rows = [["Date", *HEADER[2:]], [date(2026, 3, 4), "Ann", "Bob", "1-0"], ["25/04/2026", "Bob", "Ann", "1-0"]]
    assert "may have swapped its day and month" in errors(xlsx(Games=rows))


def test_every_games_sheet_is_read():
    report = read(xlsx(A=[HEADER, ["Open", 1, "Ann", "Bob", "1-0"]], B=[HEADER, ["Cup", 1, "Ann", "Cy", "0-1"]]))
    assert report.findings == []
    assert [games(each) for each in report.tournaments] == [[(1, "Ann", "Bob", "1-0")], [(1, "Ann", "Cy", "0-1")]]


def test_a_sheet_for_each_round_makes_one_tournament():
    header = ["Date", *HEADER[1:]]
    first, second = [date(2026, 3, 7), 1, "Ann", "Bob", "1-0"], [date(2026, 3, 8), 2, "Cy", "ANN", "0-1"]
    tournament = only(xlsx(First=[header, first], Second=[header, second]))
    assert games(tournament) == [(1, "Ann", "Bob", "1-0"), (2, "Cy", "Ann", "0-1")]
    assert (tournament.start, tournament.end) == (date(2026, 3, 7), date(2026, 3, 8))


def test_a_sheet_that_may_be_a_copy_is_refused():
    rows = [HEADER, ["Open", 1, "Ann", "Bob", "1-0"]]
    assert "“Games” and “Copy” cannot be told apart" in errors(xlsx(Games=rows, Copy=rows))


def test_a_fault_names_its_sheet():
    sound = [HEADER, ["Open", 1, "Ann", "Bob", "1-0"]]
    assert "2: Sheet “B”: “2-0” is not" in errors(xlsx(A=sound, B=[HEADER, ["Cup", 1, "Ann", "Cy", "2-0"]]))
    assert "1: Sheet “B”: This is not" in errors(xlsx(A=sound, B=[["White", "Black", "Erg."], ["A", "B", 1]]))


CROSSTABLE = [
    ["From the tournament database"],
    ["Final ranking crosstable after 2 rounds"],
    ["Rk.", "", "Name", "Rtg", "FED", "1.Rd", "2.Rd", "Pts.", "TB1"],
    [1, "WIM", "Ash Ann", 2210, "FRA", "  2b1", "  3w½", "1,5", 2],
    [2, "", "Birch Bob", 0, "FRA", "  1w0", "-1", 1, 2],
    ["", "", "Cedar Cy", 1500, "BEL", "-½", "  1b½", 1, 2],
    [4, "", "Dale Di", 1500, "BEL", 0, 0, 0, 0],
    [],
    ["Annotation:"],
    ["Tie Break1: Buchholz"],
    ["Chess-Tournament-Results-Server: Chess-Results"],
]


@pytest.mark.parametrize(
    "header", [CROSSTABLE[2], ["Ст.", "", "Имя", "Рейт.", "ФЕД.", "1.Тур", "2.Тур", "Очки", "Доп1"]]
)
def test_a_crosstable_points_at_ranks_which_tied_rows_leave_blank(header):
    tournament = only(xlsx(Table=[*CROSSTABLE[:2], header, *CROSSTABLE[3:]]))
    assert [player.rating for player in tournament.players] == [2210, None, 1500, 1500]
    assert games(tournament) == [
        *[(1, "Birch Bob", "Ash Ann", "0-1"), (1, "Cedar Cy", None, "H"), (1, "Dale Di", None, "Z")],
        *[(2, "Ash Ann", "Cedar Cy", "1/2-1/2"), (2, "Birch Bob", None, "U"), (2, "Dale Di", None, "Z")],
    ]


def test_a_crosstables_rows_must_agree():
    assert "The results disagree" in errors("No.;Name;1.Rd\n1;Ann;2w1\n2;Bob;1b½\n")


def test_a_crosstable_may_have_forfeits():
    assert games(only("No.;Name;1.Rd\n1;Ann;2b+\n2;Bob;1w-\n")) == [(1, "Bob", "Ann", "-+")]
