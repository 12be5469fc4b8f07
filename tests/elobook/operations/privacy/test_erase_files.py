import datetime
import io

import pytest
import xlsxwriter

from elobook.accounts.roles import Role
from elobook.operations.privacy.erase import erase
from elobook.operations.reports.submissions import Upload, approve_report, settle_report, submit_report
from players.matching.remembered import remember_choices
from players.matching.values import Person
from tests.elobook.operations.reports.sheets import sheet
from tests.elobook.staff import make_account
from tournaments.models import Entry, Tournament
from tournaments.submissions import Submission


def row(number, name, fide_id, born, opponent, colour, result):
    particulars = f"001 {number:4} m    {name:33} 1800 NOR {fide_id:>11} {born:10}"
    return f"{particulars}  {result}.0    {number}  {opponent:4} {colour} {result}\r\n"


def trf(*rows, arbiter="Tor Dahl"):
    return f"012 Vår Open\r\n042 2025/01/10\r\n052 2025/01/10\r\n102 {arbiter}\r\n{''.join(rows)}"


OWN = row(1, "Kvist, Zebedee", "1500123", "2011/03/14", 2, "w", 1)
BLANKED = row(1, "Erased 1", "", "", 2, "w", 1)
SISTER = row(2, "Kvist, Åse", "1500124", "2011/03/14", 1, "b", 0)


@pytest.fixture
def officer(client, db):
    client.force_login(officer := make_account("olga", Role.OFFICER))
    return officer


@pytest.fixture
def person(registry):
    return registry.player(1800, name="Kvist, Zebedee", fide_id=1500123, birth_date=datetime.date(2011, 3, 14))


@pytest.fixture
def approved(registry, officer):
    def approved(*files):
        uploads = [Upload(f"{number}.txt", data) for number, data in enumerate(files)]
        submission, _is_new = submit_report(uploads, officer, registry.by)
        settle_report(submission, {"create_players": True}, registry.by)
        approve_report(submission, registry.by)
        return submission

    return approved


def kept(submission):
    return [bytes(file.data) for file in submission.files.all()]


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "cp1252", "utf_16"])
def test_a_trf_loses_the_person_and_keeps_every_other_byte(registry, person, approved, encoding):
    report = approved(trf(OWN, SISTER).encode(encoding))
    erase(person.pk, registry.by)
    assert kept(report) == [trf(BLANKED, SISTER).encode(encoding)]


def test_a_namesake_in_the_same_trf_keeps_his_row(registry, person, approved):
    father = row(2, "Kvist, Zebedee", "1500001", "1980/01/02", 1, "b", 0)
    registry.player(name="Kvist, Zebedee", fide_id=1500001)
    report = approved(trf(OWN, father).encode())
    erase(person.pk, registry.by)
    assert kept(report) == [trf(BLANKED, father).encode()]


def test_a_namesakes_own_report_is_left_alone(registry, person, approved):
    registry.player(name="Kvist, Zebedee", national_id="77")
    report = approved(data := sheet("1,Zebedee Kvist,Siri Berg,1-0,77", more="white_id"))
    erase(person.pk, registry.by)
    assert kept(report) == [data]


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16"])
def test_an_arbiter_leaves_a_report_of_others(registry, approved, encoding):
    person = registry.player(name="Квист, Ян")
    rows = row(1, "Berg, Siri", "", "", 2, "w", 1), SISTER
    report = approved(trf(*rows, arbiter="Ян Квист").encode(encoding))
    erase(person.pk, registry.by)
    assert kept(report) == [trf(*rows, arbiter="Erased").encode(encoding)]


def test_two_people_leave_one_sheet_in_turn_and_its_other_section_stays(client, registry, person, approved):
    other, section = registry.player(name="Berg, Siri"), sheet("1,Ola Lund,Ida Moe,1-0", name="Juniors")
    report = approved(sheet('1,"Kvist, Zebedee",Siri Berg,1-0', "2,Åse Kvist,KVIST Zebedee,0-1"), section)
    erase(person.pk, registry.by)
    erase(other.pk, registry.by)
    assert kept(report) == [sheet('1,"Erased 1",Erased 2,1-0', "2,Åse Kvist,Erased 1,0-1"), section]
    assert client.get(f"/admin/reports/{report.pk}/files/{report.files.last().pk}/").getvalue() == section


def test_a_sheet_of_ids_has_nothing_to_lose(registry, person, approved):
    report = approved(data := sheet("1,P1,Siri Berg,1-0"))
    erase(person.pk, registry.by)
    assert kept(report) == [data]


def test_a_pgn_loses_the_name_the_id_and_the_surname_in_a_comment(registry, person, approved):
    game = '[Event "Cup"]\n[Date "2025.01.10"]\n[White "%s"]\n[Black "Berg, Siri"]\n[Result "1-0"]\n'
    game += '[WhiteFideId "%s"]\n\n1. e4 {%s thought long} 1-0\n'
    report = approved((game % ("Kvist, Zebedee", "1500123", "Kvist")).encode())
    erase(person.pk, registry.by)
    assert kept(report) == [(game % ("Erased 1", "", "Erased")).encode()]


def test_a_workbook_is_emptied(client, registry, person, approved):
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        page = book.add_worksheet()
        for number, line in enumerate(sheet("1,Zebedee Kvist,Siri Berg,1-0").decode().splitlines()):
            page.write_row(number, 0, line.split(","))
    report = approved(saved.getvalue())
    erase(person.pk, registry.by)
    assert kept(report) == [b""]
    assert "no longer kept" in client.get(f"/admin/reports/{report.pk}/").text
    assert client.get(f"/admin/reports/{report.pk}/files/{report.files.get().pk}/").status_code == 404


def test_a_sheet_that_would_read_otherwise_is_emptied(registry, person, approved):
    registry.player(name="Ola Zebedee Kvist Lund", fide_id=1500999)
    report = approved(
        sheet("1,Zebedee Kvist,Ola Zebedee Kvist Lund,1-0,1500123,1500999", more="white_fide_id,black_fide_id")
    )
    erase(person.pk, registry.by)
    assert kept(report) == [b""]


def test_an_open_report_is_blanked_and_withdrawn(registry, officer, person):
    report, _is_new = submit_report([Upload("a.csv", sheet("1,Zebedee Kvisst,Siri Berg,1-0"))], officer, registry.by)
    erase(person.pk, registry.by)
    assert (kept(report), Submission.objects.get().status) == ([sheet("1,Erased 1,Siri Berg,1-0")], "withdrawn")


def test_spellings_from_reports_and_choices_leave_the_free_texts(registry, person, approved):
    approved(trf(OWN.replace("Kvist, Zebedee", "Kvits, Zebedee"), SISTER).encode())
    remember_choices([(Person("Quist, Zeb"), person.pk), (Person("Qvist"), person.pk)], registry.by)
    cup = registry.tournament(name="Zeb Quist Cup", place="Qvist", arbiter="Zebedee Kvits")
    registry.enter(cup, registry.player(), team="Zeb Quist's pupils")
    erase(person.pk, registry.by)
    assert Tournament.objects.values_list("name", "place", "arbiter").get(pk=cup.pk) == ("[…] Cup", "Qvist", "[…]")
    assert Entry.objects.get(tournament=cup).team == "[…]'s pupils"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1,P1,Siri Berg,1-0,,14.03.2011", "1,P1,Siri Berg,1-0,,"),
        ("1,P1,Siri Berg,1-0,Zebedee Kvist,14-Mar-2011", "1,P1,Siri Berg,1-0,Erased,"),
    ],
)
def test_a_sheet_of_ids_loses_the_birthday_in_a_column_that_is_not_read(registry, person, approved, before, after):
    twin = "1,Åse Kvist,Ida Moe,1-0,,14.03.2011"
    report = approved(sheet(before, twin, more="remark,born"))
    erase(person.pk, registry.by)
    assert kept(report) == [sheet(after, twin, more="remark,born")]


def test_a_sheet_of_games_played_on_the_birthday_keeps_its_days(registry, person, approved):
    report = approved(sheet("1,Zebedee Kvist,Siri Berg,1-0", start="14 March 2025"))
    erase(person.pk, registry.by)
    assert kept(report) == [sheet("1,Erased 1,Siri Berg,1-0", start="14 March 2025")]


def test_a_sheet_loses_the_fide_id_in_a_column_that_is_not_read(registry, person, approved):
    report = approved(sheet("1,Zebedee Kvist,Siri Berg,1-0,1500123", more="licence"))
    erase(person.pk, registry.by)
    assert kept(report) == [sheet("1,Erased 1,Siri Berg,1-0,", more="licence")]
