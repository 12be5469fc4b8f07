import io

import pytest
import xlsxwriter

from tests.elobook.formats.reports.samples import errors, ods_of, only, pgn, read, row, trf, xlsx

SHEET = "event,white,black,result\nA,Ann,Bob,1-0\nB,Ann,Bob,1-0\nC,Ann,Bob,1-0\n"


@pytest.mark.parametrize(
    ("limit", "source", "fault"),
    [
        ("tables.MAX_BYTES", SHEET, "The file is larger than"),
        ("tables.MAX_ROWS", SHEET, "more than 2 rows"),
        ("sheets.MAX_TOURNAMENTS", SHEET, "more than 2 tournaments"),
        ("pgn.MAX_PGN_GAMES", pgn() * 3, "more than 2 games"),
        ("crosstables.MAX_PLAYERS", "No;Name;1.Rd\n1;A;0\n2;B;0\n3;C;0\n", "more than 2 players"),
        ("workbooks.MAX_UNZIPPED_BYTES", xlsx(Games=[["white"]]), "Unzipped, the file is larger"),
    ],
    ids=lambda value: "",
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, source, fault):
    monkeypatch.setattr(f"tournaments.formats.{limit}", 2)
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


def test_a_stray_cell_far_from_the_table_is_refused():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "white")
        sheet.write("CZ300000", "x")
    assert "Delete what lies outside the table" in errors(stream.getvalue())


def test_an_ods_cell_repeated_past_the_limit_is_refused():
    cell = '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
    rows = f'<table:table-row table:number-rows-repeated="31000">{cell}</table:table-row>'
    assert "Delete what lies outside the table" in errors(ods_of(f'<table:table table:name="A">{rows}</table:table>'))


def test_findings_past_the_limit_are_counted():
    findings = read("white,black,result\n" + "Ann,Ann,1-0\n" * 1_005).findings
    assert (len(findings.errors), findings[-1].message()) == (1_000, "Findings not shown: 5.")
