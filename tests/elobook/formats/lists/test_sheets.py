import datetime
import io

import pytest
import xlsxwriter

from elobook.formats.lists import limits
from elobook.formats.lists import read as reading
from elobook.formats.lists.listed import ListedPlayer, ListedRating
from tests.elobook.formats.lists.samples import faults, read, zipped
from tests.elobook.formats.reports.samples import xlsx_with_formula
from tournaments.rates import Rate


def test_the_plain_list_gives_every_field():
    listed = read(
        "id,name,sex,birth_date,federation,club,region,title,fide_id,rating,k,career_games,inactive\n"
        '007,"Anker,  Inès ",f,2007-07-20,nor,Rook,West,WFM,1503014,2103,40,7,yes\n'
    )
    born, ratings = datetime.date(2007, 7, 20), (ListedRating(2103, 40, None, 7, True),)
    assert listed.players == [
        ListedPlayer(2, "007", "Anker, Inès", "F", 2007, born, "NOR", "Rook", "West", "WFM", 1503014, ratings)
    ]
    assert not listed.findings


def test_the_list_says_which_columns_it_had_and_years_alone_are_no_birth_dates():
    listed = read("Name;Club;Birthday\nAnker;;1990\n")
    assert listed.columns == {"name", "club", "birth_year"}
    assert listed.position_of(Rate.STANDARD) is None


@pytest.mark.parametrize("pack", [bytes, zipped])
def test_a_russian_sheet_under_a_title_is_read_zipped_or_not(pack):
    text = (
        "Список игроков\r\n\r\n№;ID ФШР;Фамилия;Имя;Отчество;Пол;Дата рождения;Рейтинг\r\n"
        "1;55;Иванова;Анна;Петровна;ж;03.04.2011;1 250\r\n"
    )
    (player,) = read(pack(text.encode("cp1251"))).players
    assert player[:6] == (4, "55", "Иванова, Анна Петровна", "F", 2011, datetime.date(2011, 4, 3))
    assert player.ratings[0].rating == 1250


@pytest.mark.parametrize(
    "text",
    [
        "Surname;First name\nAnker;Rolf",
        "Name;First name\nAnker;Rolf",
        "Surname;Name\nAnker;Rolf",
        "Surname;Name\nAnker;Anker, Rolf",
        "Имя;Клуб\nAnker, Rolf;Rook",
    ],
)
def test_a_name_is_put_together_surname_first(text):
    assert [player.name for player in read(text).players] == ["Anker, Rolf"]


def test_first_names_alone_are_refused():
    assert "surnames" in faults(read("First name;Club\nRolf;Rook").findings)[0][1]


def test_a_workbook_s_numbers_and_dates_are_read():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy"}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["ID_no", "Name", "BirthDay", "Rtg_Nat", "Rtg_Int", "Fide_No"])
        sheet.write_row(1, 0, [12, "Anker", datetime.date(1990, 2, 3), 1500, 1900, 0])
    (player,) = read(file.getvalue()).players
    assert (player.id, player.birth_date, player.fide_id) == ("12", datetime.date(1990, 2, 3), None)
    assert player.ratings == (ListedRating(1500),)


def test_a_rating_beside_a_rapid_one_is_standard_and_never_blitz():
    listed = read("name,rating,k,Rapid,rapid_k,active\nAnker,1500,20,1600,40,no")
    assert listed.rates == (Rate.STANDARD, Rate.RAPID)
    assert listed.position_of(Rate.BLITZ) is None
    assert listed.players[0].ratings == (ListedRating(1500, 20, inactive=True), ListedRating(1600, 40, inactive=True))


def test_fide_ratings_are_not_taken_for_the_federation_s_and_the_officer_is_told():
    listed = read("last_name,standard_f,standard_n\nAnker,2000,1800")
    assert listed.players[0].ratings == (ListedRating(1800),)
    assert "standard_f" in listed.findings.warnings[0].message()


def test_every_fault_is_given_with_its_line():
    rows = [
        ("1,A,,,,,,,5", None),
        ("1,B,,,,,,,", "also on line 2"),
        ("3,C,,,,,,,5", "also on line 2"),
        ("4,D,18500,,,,,,", "not a rating"),
        ("5,E,18,,,,,,", "not a rating"),
        ("6,F,,101,,,,,", "not a K"),
        ("7,G,,,2001-02-30,,,,", "not a date"),
        ("8,H,,,2001-02-30,,,,", "not a date"),
        ("9,I,,,,q,,,", "not a sex"),
        ("10,J,,,,,Norway,,", "not a federation"),
        ("11,,1500,,,,,,", "no name"),
        ("1.2E+11,K,,,,,,,", "cannot be an id"),
        (f"{'9' * 33},L,,,,,,,", "cannot be an id"),
        (f"12,{'M' * 121},,,,,,,", "longer than 120"),
        (f"13,N,,,,,,{'c' * 121},", "longer than 120"),
        ("14,O\0P,,,,,,,", "control character"),
        (f"{'9' * 32},{'Q' * 120},3999,100,,,,{'c' * 120},", None),
    ]
    found = faults(read("\n".join(["id,name,rating,k,born,sex,fed,club,fide_id", *dict(rows)])).findings)
    expected = {line: cause for line, (_, cause) in enumerate(rows, 2) if cause}
    assert [line for line, _ in found] == list(expected)
    assert all(expected[line] in message for line, message in found)


def test_a_birth_date_that_could_be_either_way_round_is_not_guessed():
    assert "could be" in faults(read("name,dob\nAnker,03/04/1990").findings)[0][1]


def test_a_birth_year_fills_in_for_a_date_but_may_not_contradict_it():
    listed = read("name,date_of_birth,year_of_birth\nA,,1980\nB,1990-01-02,1991")
    assert listed.players[0].birth_year == 1980
    assert [line for line, _ in faults(listed.findings)] == [3]


def test_one_federation_keeps_its_own_players_and_those_of_none():
    listed = read("name,fed,rating\nA,NOR,1500\nB,SWE,oops\nC,,1600", federation="nor")
    assert ([player.name for player in listed.players], listed.findings) == (["A", "C"], [])
    assert "no player of DEN" in faults(read("name,fed\nA,NOR", federation="DEN").findings)[0][1]


def test_a_flood_of_warnings_is_counted_and_hides_no_error():
    listed = read("name,title,rating\n" + "A,XX,1500\n" * 3000 + "B,,oops\n")
    assert (len(listed.findings.warnings), sum(warning.times for warning in listed.findings.warnings)) == (1000, 3000)
    assert [line for line, _ in faults(listed.findings)] == [3002]


def test_faults_in_most_rows_give_one_example_and_one_message():
    assert [line for line, _ in faults(read("name,rating\n" + "A,oops\n" * 5000).findings)] == [None, 2]


def test_a_list_past_its_limits_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PLAYERS", 2)
    assert not read("name\nA\nB").findings
    assert "more than 2 players" in faults(read("name\nA\nB\nC").findings)[0][1]
    monkeypatch.setattr(limits, "MAX_FIDE_BYTES", 1000)
    assert "Unzipped" in faults(reading.read_list(zipped(b"name\n" + b"A" * 1000)).findings)[0][1]


def test_a_zip_of_several_files_is_not_chosen_from():
    assert "2 files" in faults(read(zipped(b"name\nA", b"name\nB")).findings)[0][1]


@pytest.mark.parametrize(("value", "cause"), [("#N/A", "the spreadsheet error #N/A"), (0, "a formula")])
@pytest.mark.parametrize("column", range(5))
def test_a_formula_that_gave_no_value_is_not_taken_for_an_empty_cell(column, value, cause):
    rows = [["id", "name", "born", "fide_id", "rating"], ["7", "Anker", "1990", "1503014", "2103"]]
    error = read(xlsx_with_formula(rows, 2, column, value)).findings.errors[0]
    assert error.describe("list").startswith(f"list, line 2: The column “{rows[0][column]}” has {cause}")


@pytest.mark.parametrize("row", ["Èâàíîâ,Rook", "Anker,Ëàäüÿ"])
def test_a_garbled_name_or_club_is_refused(row):
    (error,) = read(f"name,club\n{row}\n").findings.errors
    assert "has garbled letters" in error.message()


def test_an_id_that_a_program_wrote_as_a_decimal_is_the_id_that_reports_give():
    assert [player.id for player in read("id,name\n1001.0,Anker\nA.0,Birch\n").players] == ["1001", "A.0"]
