import csv
import datetime
import io
import itertools
from collections import namedtuple
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from elobook.formats.exports.registry import EXPORT_FORMATS
from elobook.formats.exports.rows import ListRow
from elobook.formats.lists.fide import read_fide
from elobook.formats.tables.cells import is_garbled
from tests.elobook.formats.lists.samples import faults, fide_line, fide_text, fide_xml, read, xml_player, zipped
from tournaments.findings import Findings
from tournaments.rates import Rate

MONTH = datetime.date(2026, 9, 1)
ROW_FIELDS = [field.name for field in fields(ListRow)]
Cells = namedtuple("Cells", ROW_FIELDS)
EVA = Cells(
    *(1, "007", "Anker, Inès", 2103, 20, 5, -12, False, "F", 2007, "NOR", "WFM", 1503014, "Rook", 3, "West"),
    *(1, 31, 44, "0303", "NM", 2150),
)
ROLF = Cells(None, "N2", "Berg", 1500, 40, 0, None, True, "", None, "", "", *[None] * 4, 2, 0, 0, *[None] * 3)


def export(name, *chunks):
    return b"".join(EXPORT_FORMATS[name].write((ListRow(*row) for rows in chunks for row in rows), Rate.RAPID, MONTH))


def cells(data):
    return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False).to_python()


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_csv_has_the_documented_columns_and_spellings():
    assert export("csv", [EVA], [], [ROLF]).decode().split("\r\n") == [
        "\ufeffrank,id,name,rating,k,games,change,inactive,sex,birth_year,federation,title,fide_id,club,club_id,region"
        ",place,year_games,year_change,club_code,national_title",
        '1,"007","Anker, Inès",2103,20,5,-12,false,"F",2007,"NOR","WFM",1503014,"Rook",3,"West",1,31,44,"0303","NM"',
        ',"N2","Berg",1500,40,0,,true,"",,"","",,,,,2,0,0,,',
        "",
    ]


def test_text_that_looks_like_a_workbook_s_markup_stays_text():
    assert read(export("xlsx", [EVA._replace(name="<r>Anker</r>")])).players[0].name == "<r>Anker</r>"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@A1", "\t=1"])
def test_a_formula_stays_text(text):
    row = EVA._replace(id=text, name=f"{text}, {text}", club=text, region=text)
    for name in ("csv", "sharly"):
        assert [cell[0] for cell in csv_rows(export(name, [row]))[1] if text in cell] == ["'"] * 4
    assert cells(export("xlsx", [row]))[1][1] in (text, "'\t=1")


def test_xlsx_keeps_numbers_and_text_apart():
    rows = cells(export("xlsx", [EVA], [ROLF]))
    assert rows[1] == list(EVA)[:-1]
    assert rows[2][:8] == ["", "N2", "Berg", 1500, 40, 0, "", True]


def test_swiss_manager_gets_its_own_headings():
    header, row = cells(export("swiss-manager", [EVA]))
    assert ",".join(header) == "ID_No,Name,Sex,Fed,Clubnumber,ClubName,Birthday,Rtg_Nat,Fide_No,Rtg_Int,Title"
    assert row == ["007", "Anker, Inès", "f", "NOR", "0303", "Rook", 2007, 2103, 1503014, 2150, "WFM"]


def test_sharly_s_file_survives_a_reader_that_sniffs_its_first_two_lines():
    lines = export("sharly", [EVA, ROLF._replace(club='The "Rook", West')]).decode("utf-8-sig").splitlines()
    eva, rolf = csv.DictReader(lines, dialect=csv.Sniffer().sniff("\n".join(lines[:2]) + "\n"))
    assert (eva["last_name"], eva["first_name"], eva["rapid_n"], eva["gender"]) == ("Anker", "Inès", "2103", "F")
    assert (eva["rapid_f"], eva["club_code"]) == ("2150", "0303")
    assert (rolf["club"], rolf["federation"]) == ('The "Rook", West', "NON")


def test_fide_text_has_the_published_columns():
    header, eva, rolf = export("fide", [EVA, ROLF._replace(name="Иванов " * 20)]).decode("ascii").splitlines()
    assert header[113:] == "SEP26 Gms K  B-day Flag"
    assert eva == fide_line("007", "Anker, Ines", "NOR", "F", "WFM  WFM", [(2103, 5, 20)], 2007, "w")
    assert (len(rolf), rolf[15:21], rolf[113:]) == (136, "Ivanov", "1500  0   40 0000  i   ")


def test_our_ids_in_fide_s_layout_are_never_taken_for_fide_ids_or_cut_short():
    data = export("fide", [EVA, ROLF._replace(id="1234567890123456")])
    listed = read(data)
    assert ([(player.id, player.fide_id) for player in listed.players], listed.month) == ([("007", None)], MONTH)
    assert "no id" in faults(listed.findings)[0][1]
    findings = Findings()
    assert list(read_fide(io.BytesIO(data), findings)[1]) == []
    assert "own ids" in faults(findings)[0][1]


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_an_empty_list_is_its_header_alone(name):
    listed = read(export(name))
    assert (listed.players, listed.findings.errors, "rating" in listed.columns) == ([], [], True)


@pytest.mark.parametrize("name", ["csv", "fide", "sharly"])
def test_text_leaves_long_before_the_rows_end(name):
    rows = iter([ListRow(*EVA)] * 50_000)
    assert len(list(itertools.islice(EXPORT_FORMATS[name].write(rows, Rate.RAPID, MONTH), 3))) == 3
    assert len(list(rows)) > 40_000


def texts(letters):
    words = st.text(letters, min_size=1, max_size=5) | st.sampled_from(["'t", "'=", "''+", "null", "_x0041_"])
    return st.lists(words, min_size=2, max_size=3).map(" ".join).filter(lambda text: not is_garbled(text))


def lists(letters):
    rows = st.builds(
        EVA._replace,
        id=st.from_regex(r"=?[A-Z0-9]{1,8}1|'[A-Z]1", fullmatch=True),
        name=texts(letters),
        club=texts(letters),
        rating=st.integers(100, 3999),
        k=st.integers(1, 99),
        inactive=st.booleans(),
        sex=st.sampled_from(["", "F", "M"]),
        birth_year=st.none() | st.integers(1900, 2020),
        federation=st.sampled_from(["", "NOR"]),
        title=st.sampled_from(["", "GM", "WCM"]),
        fide_id=st.none(),
    )
    return st.lists(rows, min_size=1, max_size=4, unique_by=lambda row: row.id)


@pytest.mark.parametrize("name", EXPORT_FORMATS)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(data=st.data())
def test_what_is_exported_reads_back_the_same(name, data):
    rows = data.draw(lists("ab=+-@'\",;|<&[]\\" + ("" if name == "fide" else "èЖ李")))
    listed = read(export(name, rows[:1], rows[1:]))
    assert not listed.findings.errors
    shared = listed.columns & set(ROW_FIELDS)
    assert shared >= {"id", "name", "rating", "sex", "birth_year", "federation", "title"}
    for row, player in zip(rows, listed.players, strict=True):
        back = player._asdict() | player.ratings[listed.position_of(Rate.RAPID)]._asdict()
        assert {field: back[field] for field in shared} == {field: getattr(row, field) for field in shared}


@pytest.mark.parametrize("name", ["csv", "xlsx", "swiss-manager", "sharly"])
@pytest.mark.parametrize("text", ["=A1", "\tAnker", "'t Hart", "'=A1", "Anker, -Rolf"])
def test_a_guarded_name_comes_back_unchanged(name, text):
    assert read(export(name, [EVA._replace(name=text)])).players[0].name == text


FILES = [export(name, [EVA, ROLF]) for name in EXPORT_FORMATS]
FILES += [fide_text(fide_line(1, "A")), fide_xml(xml_player(1)), zipped(fide_xml(xml_player(1))), zipped(FILES[0])]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(FILES), st.floats(0, 1), st.integers(0, 30), st.binary(max_size=6))
def test_damaged_bytes_give_findings_and_never_a_traceback(file, where, lost, gained):
    place = int(where * len(file))
    listed = read(file[:place] + gained + file[place + lost :])
    assert listed.players or listed.findings
    assert all(finding.message() for finding in listed.findings)
