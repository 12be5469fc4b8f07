"""Made-up report files, and short ways to look at what was read."""

import datetime
import io
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter
import xlwt

from elobook.formats.reports.read import read_report

DAYS = ("042 2026/03/07", "052 2026/03/08")


def row(number, name, *cells, sex="", title="", rating="", fed="", id="", born="", points="", code="001"):
    """A player's record, by the columns of the standard. A cell is written as "2 w 1"."""
    particulars = f"{code} {number:4} {sex:1}{title:>3} {name:33} {rating:>4} {fed:3} {id:>11} {born:10}"
    return f"{particulars} {points:>4}     " + "".join(f"{cell:>10}" for cell in cells)


def trf(*records, days=DAYS):
    """The first record is on line 4."""
    return "\n".join(["012 Spring Open", *days, *records]) + "\n"


def pair(one="2 w 1", other="1 b 0", **particulars):
    return row(1, "Ash, Ann", one, **particulars), row(2, "Birch, Bob", other)


def pgn(moves="1. e4 e5 *", **tags):
    tags = {"Event": "Spring Open", "Round": "1", "White": "Ash, Ann", "Black": "Birch, Bob", "Result": "1-0"} | tags
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items() if value is not None) + f"\n{moves}\n\n"


def xlsx(**sheets):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "default_date_format": "dd/mm/yyyy"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for at, cells in enumerate(rows):
                sheet.write_row(at, 0, cells)
    return stream.getvalue()


def xlsx_with_formula(rows, line, column, value):
    """The table starts in column C of a second sheet."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        workbook.add_worksheet("Notes").write(0, 0, "Nothing here")
        sheet = workbook.add_worksheet("Games")
        for at, cells in enumerate(rows):
            sheet.write_row(at, 2, cells)
        sheet.write_formula(line - 1, 2 + column, "=SPOT", None, value)
    return stream.getvalue()


def xls(**sheets):
    stream, workbook, as_date = io.BytesIO(), xlwt.Workbook(), xlwt.easyxf(num_format_str="dd/mm/yyyy")
    for name, rows in sheets.items():
        sheet = workbook.add_sheet(name)
        for at, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(at, column, cell, *[as_date] * isinstance(cell, datetime.date))
    workbook.save(stream)
    return stream.getvalue()


def ods(**sheets):
    def cell(value):
        if isinstance(value, datetime.date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    return ods_of(
        "".join(
            f'<table:table table:name="{name}">'
            + "".join(f"<table:table-row>{''.join(map(cell, cells))}</table:table-row>" for cells in rows)
            + "</table:table>"
            for name, rows in sheets.items()
        )
    )


def ods_of(tables):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return stream.getvalue()


def read(source, **given):
    return read_report(source.encode() if isinstance(source, str) else source, **given)


def only(source, **given):
    """The one tournament of a file that has no errors."""
    report = read(source, **given)
    assert said(report.findings.errors) == []
    (tournament,) = report.tournaments
    return tournament


def games(tournament):
    names = [player.name for player in tournament.players]
    return [
        (round_, names[white], None if black is None else names[black], None if result is None else result.spelling)
        for _, round_, _, white, black, result, *_ in tournament.games
    ]


def said(findings):
    return [f"{finding.line}: {finding.message()}" for finding in findings]


def errors(source, **given):
    return "\n".join(said(read(source, **given).findings.errors))


def warnings(source, **given):
    return "\n".join(said(read(source, **given).findings.warnings))
