import datetime
import io

import pytest
import xlsxwriter

from elobook.accounts.roles import Role
from elobook.operations.privacy import erase_files
from elobook.operations.privacy.erase import erase
from elobook.operations.privacy.traces import find_traces, identity_to_erase
from elobook.operations.reports.uploads.kept_files import parse
from elobook.operations.reports.uploads.submissions import Upload, approve_report, settle_report, submit_report
from players.matching.remembered import remember_choices
from players.matching.values import Person
from tests.elobook.operations.reports.sheets import sheet
from tests.elobook.staff import make_account
from tournaments.models import Entry, Game, Tournament
from tournaments.submissions import Submission


def row(number, name, fide_id, born, opponent, colour, result):
    particulars = f"001 {number:4} m    {name:33} 1800 NOR {fide_id:>11} {born:10}"
    return f"{particulars}  {result}.0    {number}  {opponent:4} {colour} {result}\r\n"


def trf(*rows, arbiter="Tor Dahl"):
    return f"012 Vår Open\r\n042 2025/01/10\r\n052 2025/01/10\r\n102 {arbiter}\r\n{''.join(rows)}"


OWN = row(1, "Kvist, Zebedee", "1500123", "2011/03/14", 2, "w", 1)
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


def test_of_a_festivals_files_only_the_one_that_names_the_people_is_deleted(client, registry, person, approved):
    other, section = registry.player(name="Berg, Siri"), sheet("1,Ola Lund,Åse Kvist,1-0", name="Juniors")
    report = approved(sheet('1,"Kvist, Zebedee",Siri Berg,1-0'), section)
    erase(person.pk, registry.by)
    erase(other.pk, registry.by)
    assert kept(report) == [b"", section]
    assert Game.objects.count() == 2
    assert client.get(f"/admin/reports/{report.pk}/files/{report.files.last().pk}/").getvalue() == section


def test_a_namesakes_own_report_is_left_alone(registry, person, approved):
    registry.player(name="Kvist, Zebedee", national_id="77")
    report = approved(data := sheet("1,Zebedee Kvist,Siri Berg,1-0,77", more="white_id"))
    erase(person.pk, registry.by)
    assert kept(report) == [data]


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16"])
def test_a_file_that_names_the_person_as_its_arbiter_is_deleted(registry, approved, encoding):
    person = registry.player(name="Квист, Ян")
    rows = row(1, "Berg, Siri", "", "", 2, "w", 1), SISTER
    report = approved(trf(*rows, arbiter="Ян Квист").encode(encoding))
    erase(person.pk, registry.by)
    assert kept(report) == [b""]


@pytest.mark.parametrize("row", ["1,P1,Siri Berg,1-0,14.03.2011", "1,Zebedee Kvisst,Siri Berg,1-0,"])
def test_a_file_that_has_the_person_by_id_or_misspelt_is_deleted(registry, officer, person, row):
    report, _is_new = submit_report([Upload("a.csv", sheet(row, more="born"))], officer, registry.by)
    erase(person.pk, registry.by)
    assert list(report.files.values_list("names", flat=True)) == [""]
    assert [*kept(report), bytes(report.files.get().parsed)] == [b"", b""]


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


def test_an_open_report_is_withdrawn_and_its_arbiter_is_told_why(
    client, registry, person, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.MAIL_IS_SET_UP = True
    client.force_login(arbiter := make_account("arne", Role.ARBITER))
    upload = Upload("a.csv", sheet("1,Zebedee Kvist,Siri Berg,1-0", name="Zebedee Kvist Cup"))
    report, _is_new = submit_report([upload], arbiter, registry.by)
    with django_capture_on_commit_callbacks(execute=True):
        erase(person.pk, registry.by)
    assert Submission.objects.get().status == "withdrawn"
    assert "personal data erased" in client.get(f"/admin/reports/{report.pk}/").text
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == ([arbiter.email], "[…] Cup: withdrawn")
    assert "personal data erased" in mail.body


def test_no_file_is_parsed_but_once_those_of_the_first_release(registry, officer, person, monkeypatch):
    old, new = (
        submit_report([Upload("a.csv", sheet(f"1,{name},Siri Berg,1-0"))], officer, registry.by)[0]
        for name in ("Zebedee Kvisst", "Ola Lund")
    )
    old.players.clear()
    old.files.update(names=None, parsed=b"")
    parsed = []
    monkeypatch.setattr(erase_files, "parse", lambda file: parsed.append(file.submission) or parse(file))
    find_traces(identity_to_erase(person.pk))
    erase(person.pk, registry.by)
    assert (parsed, kept(old), bool(kept(new)[0])) == ([old], [b""], True)


def test_spellings_that_an_officer_has_put_on_the_person_leave_the_free_texts(registry, person):
    remember_choices([(Person("Quist, Zeb"), person.pk), (Person("Qvist"), person.pk)], registry.by)
    cup = registry.tournament(name="Zeb Quist Cup", place="Qvist")
    registry.enter(cup, registry.player(), team="Zeb Quist's pupils")
    erase(person.pk, registry.by)
    assert Tournament.objects.values_list("name", "place").get(pk=cup.pk) == ("[…] Cup", "Qvist")
    assert Entry.objects.get(tournament=cup).team == "[…]'s pupils"
