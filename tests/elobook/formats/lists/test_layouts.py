"""Lists whose headings are missing, foreign or misleading, and cells that are shown otherwise than they are held."""

import io

import pytest
import xlsxwriter

from elobook.formats.tables.options import Choices, ReadOptions
from tests.elobook.formats.lists.samples import faults, read
from tests.elobook.formats.reports.samples import ods_of


def told(text, **columns):
    return read(
        text, options=ReadOptions(Choices(columns={name.lstrip("_"): field for name, field in columns.items()}))
    )


def workbook(write):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        write(book.add_worksheet(), book.add_format)
    return file.getvalue()


def test_a_start_list_is_read_whatever_its_language():
    text = "Lista startowa\nNr;;Nazwisko;ID FIDE;Kraj;Ranking;Klub\n1;IM;Anker, Rolf;990001;NOR;2410;Rook\n"
    first, second = read(text + "2;;Berg, Ada;0;POL;0;Rook\n").players
    assert (first.name, first.title, first.fide_id, first.federation) == ("Anker, Rolf", "IM", 990001, "NOR")
    assert (first.ratings[0].rating, second.ratings[0].rating) == (2410, None)


def test_a_list_with_unknown_headings_gets_one_error_and_shows_its_first_rows():
    listed = read("Ledenlijst\n\nNummer;Wie;Sterkte\n7;Anker, Rolf;1500\n")
    assert [line for line, _ in faults(listed.findings)] == [3]
    (table,) = listed.guesses.tables
    assert (table.header, table.first_rows) == (["Nummer", "Wie", "Sterkte"], [["7", "Anker, Rolf", "1500"]])


def test_a_list_with_no_header_loses_no_row():
    listed = told("7;Anker, Rolf;1500\n8;Berg, Ada;1600\n", _1="id", _2="name", _3="rating")
    assert [(player.id, player.ratings[0].rating) for player in listed.players] == [("7", 1500), ("8", 1600)]


def test_a_column_with_no_heading_is_named_by_its_number():
    text = "Code,Name,,Club\n7,Anker,Rolf,Rook\n"
    assert "not read: №3" in read(text).findings[0].message()
    assert [player.name for player in told(text, Name="last_name", _3="first_name").players] == ["Anker, Rolf"]


def test_a_choice_takes_a_field_from_the_column_that_had_it():
    assert told("member no,key,name\n7,A7,Anker\n", key="id").players[0].id == "A7"


def test_a_row_for_each_club_is_one_player():
    listed = read("id;name;rating;club\n7;Anker;1500;Rook\n8;Berg;1600;Rook\n7;Anker;1500;Pawn\n")
    assert [(player.id, player.club) for player in listed.players] == [("7", "Rook"), ("8", "Rook")]
    assert [(finding.line, finding.is_error) for finding in listed.findings] == [(4, False)]


@pytest.mark.parametrize("other", ["7;Anker;1501;", "7;Berg;1500;", "7;Anker;1500;990001"])
def test_rows_with_one_id_that_differ_otherwise_are_refused(other):
    assert [line for line, _ in faults(read(f"id;name;rating;fide_id\n7;Anker;1500;\n{other}\n").findings)] == [3]


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Prénom;Elo\nAnker;Rolf;1500 N",
        "Apellidos;Nombre;Elo\nAnker;Rolf;1500",
        "Last;First;Rating\nAnker;Rolf;1500*",
        "Nr;Name;EloInt;EloNat;Nachname;Vorname\n1;Anker Rolf;1610;1500;Anker;Rolf",
        "No.;Unnamed: 1;Igralec;Rating FIDE;Moč\n1;;Anker, Rolf *);1610;1500",
    ],
)
def test_other_federations_lists_give_the_name_and_the_national_rating(text):
    (player,) = read(text).players
    assert (player.name, player.ratings[0].rating) == ("Anker, Rolf", 1500)


def test_a_heading_is_not_believed_against_most_of_its_cells():
    listed = read("name;sexo;country\n" + "".join(f"Player {at};{sex};Spain\n" for at, sex in enumerate("HHMHH")))
    assert {(player.sex, player.federation) for player in listed.players} == {("", "")}
    assert ["not read: sexo, country" in finding.message() for finding in listed.findings] == [True]


@pytest.mark.parametrize(("first", "is_said"), [(1, False), (4711, True)])
def test_numbers_that_may_be_ids_are_not_left_out_unsaid(first, is_said):
    assert bool(read(f"Nr;Navn\n{first};Anker\n").findings) == is_said


def test_a_wrong_column_gets_one_example_and_one_message():
    listed = read("name;rating\n" + "".join(f"Player {at};{at}x\n" for at in range(3000)))
    assert [finding.values.get("count") for finding in listed.findings] == [3000, None]


def test_nought_is_no_id():
    assert [player.id for player in read("id,name\n0,Anker\n0,Berg\n000,Dahl\n").players] == ["", "", ""]


def test_provinces_headed_as_federations_are_regions():
    players = read("name,fed\nAnker,CAT\nBerg,MAD\n").players
    assert [(player.federation, player.region) for player in players] == [("", "CAT"), ("", "MAD")]
    assert read("name,fed\nAnker,CAT\n", options=ReadOptions(own_federation="CAT")).players[0].federation == "CAT"


def test_a_year_in_a_date_cell_and_an_id_with_leading_zeros_are_read_as_typed():
    def write(sheet, style):
        sheet.write_row(0, 1, ["id", "name", "born"])
        sheet.write(1, 1, 7, style({"num_format": "0000"}))
        sheet.write(1, 2, "Anker")
        sheet.write(1, 3, 1985, style({"num_format": "dd/mm/yyyy"}))

    (player,) = read(workbook(write)).players
    assert (player.id, player.birth_year, player.birth_date) == ("0007", 1985, None)


def test_a_merged_cell_holds_for_all_its_rows_and_makes_no_row_of_its_own():
    def write(sheet, _style):
        sheet.merge_range("A1:A2", "club")
        sheet.merge_range("B1:B2", "name")
        sheet.merge_range("A3:A5", "Rook")
        sheet.merge_range("B3:B4", "Anker")
        sheet.write_column("B5", ["Berg", "Dahl"])

    assert [(one.name, one.club) for one in read(workbook(write)).players] == [
        ("Anker", "Rook"),
        ("Berg", "Rook"),
        ("Dahl", ""),
    ]


def test_ods_has_merged_cells_and_leading_zeros_too():
    text = '<table:table-cell office:value-type="string" {1}><text:p>{0}</text:p></table:table-cell>'.format
    seven = '<table:table-cell office:value-type="float" office:value="7"><text:p>0007</text:p></table:table-cell>'
    rows = [
        text("club", "") + text("name", "") + text("id", ""),
        text("Rook", 'table:number-rows-spanned="2"') + text("Anker", "") + seven,
        "<table:covered-table-cell/>" + text("Berg", ""),
    ]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    players = read(ods_of(f'<table:table table:name="A">{table}</table:table>')).players
    assert [(player.club, player.id) for player in players] == [("Rook", "0007"), ("Rook", "")]


@pytest.mark.parametrize("heading", ["", "x"])
def test_sexes_in_an_unread_column_are_not_titles(heading):
    assert [player.title for player in read(f"name,{heading},club\nAnker,m,Rook\nBerg,f,Rook\n").players] == ["", ""]
