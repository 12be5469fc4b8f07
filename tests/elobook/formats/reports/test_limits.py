import io

import pytest
import xlsxwriter

from elobook.formats.tables import workbooks
from elobook.formats.tables.options import BY_UPLOAD, ReadOptions
from tests.elobook.formats.reports.samples import errors, ods_of, only, pgn, read, row, trf, xls, xlsx

SHEET = "event,white,black,result\nA,Ann,Bob,1-0\nB,Ann,Bob,1-0\nC,Ann,Bob,1-0\n"


@pytest.mark.parametrize(
    ("limit", "source"),
    [
        ({"megabytes": 0}, SHEET),
        ({"rows": 2}, SHEET),
        ({"players": 5}, SHEET),
        ({"rows": 2}, pgn() * 3),
        ({"rows": 2}, trf(row(1, "Ann", *["0000 - H"] * 5))),
        ({"unzipped_megabytes": 0}, xlsx(Games=[["white"]])),
        ({"cells": 2}, xlsx(Games=[["white", "black", "result"]])),
    ],
    ids=lambda value: "",
)
def test_an_upload_past_a_limit_is_sent_to_the_command(limit, source):
    assert "imported by command" in errors(source, options=ReadOptions(limits=BY_UPLOAD._replace(**limit)))


@pytest.mark.parametrize(
    ("limit", "source", "fault"),
    [
        ("games_sheet.MAX_TOURNAMENTS", SHEET, "more than 2 tournaments"),
        ("pgn.MAX_PGN_GAMES", pgn() * 3, "more than 2 games"),
        ("crosstable_sheet.MAX_PLAYERS", "No;Name;1.Rd\n1;Ann;2w1\n2;Bob;1b0\n3;Cy;0\n", "more than 2 players"),
    ],
    ids=lambda value: "",
)
def test_a_report_past_a_limit_is_refused(monkeypatch, limit, source, fault):
    monkeypatch.setattr(f"elobook.formats.reports.{limit}", 2)
    assert fault in errors(source)


def test_a_rating_that_the_registry_cannot_hold_is_not_passed_over_in_silence():
    sheet = "white,white_rating,black,result\nAnn,{},Bob,1-0\n".format
    assert only(sheet(3999)).players[0].rating == 3999
    assert "4000" in " ".join(finding.message() for finding in read(sheet(4000)).findings)


def test_players_and_rounds_are_read_up_to_their_limits():
    rows = [row(number, f"Player {number}") for number in range(1, 10_000)]
    assert len(only(trf(*rows)).players) == 9_999
    assert "more than 9999 players" in errors(trf(*rows, rows[0]))
    assert len(only(trf(row(1, "Ann", *["0000 - H"] * 500))).games) == 500
    assert "more than 500 rounds" in errors(trf(row(1, "Ann", *["0000 - H"] * 501)))
    assert "more than 500 rounds" in errors("round,white,black,result\n501,Ann,Bob,1-0\n")


def test_a_table_of_too_many_columns_is_refused():
    assert "more than 1000 columns" in errors("white,black,result" + ",x" * 1000 + "\nAnn,Bob,1-0\n")


@pytest.mark.parametrize("cell", ["AB1048576", "A1048576", "XFD40"])
def test_a_stray_cell_is_named_before_its_sheet_is_loaded(monkeypatch, cell):
    monkeypatch.setattr(workbooks, "CalamineWorkbook", None)
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Games")
        for line in range(50):
            sheet.write_row(line, 0, ["white", "black", "result"])
        sheet.write(cell, "x")
    assert f"The sheet “Games” has a stray value in cell {cell}," in errors(stream.getvalue())


def test_a_stray_cell_is_named_in_ods_and_xls():
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    gap = '<table:table-row table:number-rows-repeated="999998"/>'
    rows = f"<table:table-row>{cell}</table:table-row>{gap}<table:table-row>{cell}</table:table-row>"
    assert "stray value in cell A1000000" in errors(ods_of(f'<table:table table:name="A">{rows}</table:table>'))
    book = xls(Games=[["white"], *[[]] * 9_998, [""] * 255 + ["x"]])
    assert "as far as cell IV10000" in errors(book, options=ReadOptions(limits=BY_UPLOAD))


def test_an_ods_cell_repeated_past_the_limit_is_refused():
    cell = '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
    rows = f'<table:table-row table:number-rows-repeated="31000">{cell}</table:table-row>'
    assert "The file is too large" in errors(ods_of(f'<table:table table:name="A">{rows}</table:table>'))


def test_faults_in_most_rows_give_one_example_and_one_message():
    first, summary = read("white,black,result\n" + "Ann,Ann,1-0\n" * 1_005).findings[::-1]
    assert (first.line, summary.values) == (2, {"count": 1_005})
