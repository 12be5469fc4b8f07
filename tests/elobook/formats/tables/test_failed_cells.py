import io
import zipfile

import pytest
import xlwt

from tests.elobook.formats.reports.samples import errors, games, ods_of, only, read, said, xlsx_with_formula

HEADER = ["Tournament", "Date", "Round", "White", "White id", "White Elo", "Black", "Result"]
GAME = ["Open", "2026-03-07", "1", "Ann", "1001", "1850", "Bob", "1-0"]
SPOT = b"<f>SPOT</f><v>0</v>"


def with_formula(column, value=0, *, line=2):
    return xlsx_with_formula([HEADER, GAME], line, column, value)


def rewritten(data, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(stream, "w") as archive:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new))
    return stream.getvalue()


def ods_with_result(cell):
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = ["".join(map(text, HEADER)), "".join(map(text, GAME[:-1])) + cell]
    gap = '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
    table = "".join(f"<table:table-row><table:table-cell/>{row}</table:table-row>" for row in rows)
    return ods_of(f'<table:table table:name="Games">{gap}{table}</table:table>')


@pytest.mark.parametrize("column", range(len(HEADER)))
def test_an_error_in_any_column_that_is_read_is_named_with_its_place(column):
    assert f"2: The column “{HEADER[column]}” has the spreadsheet error #N/A" in errors(with_formula(column, "#N/A"))


def test_an_error_in_xls_or_ods_is_not_a_game_still_to_be_played():
    stream, workbook = io.BytesIO(), xlwt.Workbook()
    sheet = workbook.add_sheet("Games")
    for line, cells in enumerate([HEADER, GAME[:-1]]):
        for column, cell in enumerate(cells):
            sheet.write(line, column, cell)
    sheet.row(1).set_cell_error(7, "#REF!")
    workbook.save(stream)
    assert errors(stream.getvalue()).startswith("2: The column “Result” has the spreadsheet error #REF!")
    cell = (
        '<table:table-cell table:formula="of:=SQRT(-1)" office:value-type="string" office:string-value="" '
        'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" '
        'calcext:value-type="error"><text:p>Err:502</text:p></table:table-cell>'
    )
    assert errors(ods_with_result(cell)).startswith("4: The column “Result” has the spreadsheet error Err:502")


@pytest.mark.parametrize("error", ["#N/A", "#Н/Д", "#ЗНАЧ!", "#DIV/0!", "#NAME?", "#¡REF!", "Err:502", "#####"])
def test_an_error_saved_as_csv_does_not_become_a_player(error):
    assert f"“black” has the spreadsheet error {error}" in errors(f"white;black;result\nAnn;{error};1-0\n")


def test_an_error_in_place_of_a_name_is_not_also_called_a_bye():
    assert len(read("white;black;result\nAnn;#N/A;1/2-1/2\n").findings) == 1


def test_errors_in_notes_and_totals_and_names_with_a_number_sign_are_passed_over():
    report = read("event;white;black;result;note\n#3 Blitz!;Ann;Bob;1-0;#N/A\nTotal;;;#DIV/0!;\n")
    assert (said(report.findings), report.tournaments[0].name) == ([], "#3 Blitz!")


def test_an_error_in_place_of_a_heading_is_refused():
    assert errors(with_formula(1, "#REF!", line=1)) == "1: A heading is a formula that gave no text. Type the heading."


@pytest.mark.parametrize("saved", [b"<f>SPOT</f>", b"<f>SPOT</f><v/>", b'<f t="shared" si="0"/><v></v>', SPOT])
@pytest.mark.parametrize("column", [5, 7])
def test_a_formula_that_a_script_saved_without_its_value_is_refused(saved, column):
    found = errors(rewritten(with_formula(column), SPOT, saved))
    assert found.startswith(f"2: The column “{HEADER[column]}” has a formula here that was saved without its value")


def test_a_last_row_of_formulas_without_values_is_not_lost_in_silence():
    book = rewritten(with_formula(7, line=4), SPOT, b"<f>SPOT</f>")
    assert said(read(book).findings)[0].startswith("4: “#UNCALCULATED!” stands alone")


def test_a_formula_without_its_value_is_refused_in_ods():
    book = ods_with_result('<table:table-cell table:formula="of:=A1"/>')
    assert errors(book).startswith("4: The column “Result” has a formula here")


def test_a_calculated_formula_gives_its_value_even_if_that_is_nought_or_empty():
    nought = rewritten(with_formula(7), b' fullCalcOnLoad="1"', b"")
    empty = rewritten(with_formula(7), b">" + SPOT, b' t="str"><f>SPOT</f><v></v>')
    empty_ods = ods_with_result('<table:table-cell table:formula="of:=A1"><text:p/></table:table-cell>')
    books = (with_formula(7, "1-0"), nought, empty, empty_ods)
    assert [games(only(book))[0][3] for book in books] == ["1-0", "0-1", None, None]
