import re
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elobook.accounts.roles import Role
from elobook.operations.reports import plan
from elobook.operations.reports.uploads import kept_files
from players.models import Player
from tests.elobook.operations.reports.sheets import load, sheet, stored_games
from tests.elobook.staff import make_account
from tournaments.models import Tournament
from tournaments.submissions import Submission, SubmittedFile

GAMES = ("1,P1,P2,1-0", "2,P3,P1,1/2-1/2")


def upload(client, *files, to="/admin/reports/upload/", **fields):
    """Gives the report's address."""
    files = [SimpleUploadedFile(f"section{number}.csv", data) for number, data in enumerate(files)]
    return client.post(to, {"files": files, **fields}).url


def hidden(response):
    return dict(re.findall(r'type="hidden" name="(seen|correction_token)" value="(\w+)"', response.text))


def approve(client, address, **choices):
    changes = client.post(address, {"action": "preview", **choices}, follow=True)
    return client.post(f"{address}approve/", hidden(changes) | {"correction_reason": "A new report"}, follow=True)


def test_an_arbiter_sees_their_own_reports_and_cannot_decide_on_them(client, arbiter, registry, three):
    registry.player(name="Anker, Rolf", birth_year=2011)
    client.force_login(arbiter)
    address = upload(client, sheet("1,Rolf Anker,P2,1-0"))
    page = client.get(address).text
    assert "February 2025" in page
    assert "2011" not in page
    assert "Winter Open" in client.get("/admin/").text
    assert [client.post(address + step).status_code for step in ("approve/", "send-back/")] == [403, 403]
    client.post(address, {"action": "save", "who-0-0": three[0].pk})
    assert "players" not in Submission.objects.get().choices
    client.force_login(make_account("another", Role.ARBITER))
    own_file = f"files/{Submission.objects.get().files.get().pk}/"
    assert {client.get(address + part).status_code for part in ("", "again/", own_file)} == {404}
    assert "Winter Open" not in client.get("/admin/reports/").text


def test_the_original_bytes_come_back(client, arbiter, three):
    client.force_login(arbiter)
    data = sheet("1,Anker Rölf,P2,1-0").decode().encode("cp1252")
    address = upload(client, data)
    assert client.get(f"{address}files/{Submission.objects.get().files.get().pk}/").getvalue() == data


def test_dates_that_a_file_lacks_are_asked_for(client, arbiter, three):
    client.force_login(arbiter)
    address = upload(client, sheet(*GAMES, start=""))
    names = re.findall(r'type="date" name="([\w-]+)"', client.get(address).text)
    client.post(address, {"action": "complete"} | dict.fromkeys(names, "2025-01-10"))
    assert (len(names), Submission.objects.get().status) == (2, "waiting")


def test_the_arbiter_is_mailed_and_sends_a_corrected_file(
    client, arbiter, officer, three, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.MAIL_IS_SET_UP = True
    client.force_login(arbiter)
    first = upload(client, sheet("1,P1,P2,0-1"))
    with django_capture_on_commit_callbacks(execute=True):
        client.force_login(officer)
        client.post(f"{first}send-back/", {"note": "Round 2 is <missing>"}, HTTP_ACCEPT_LANGUAGE="ru")
        client.force_login(arbiter)
        assert "Round 2 is &lt;missing&gt;" in client.get(first).text
        second = upload(client, sheet(*GAMES), to=f"{first}again/")
        client.force_login(officer)
        approve(client, second)
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        (["arbiter@example.org"], f"Winter Open: {news}") for news in ("sent back", "approved")
    ]
    assert list(Submission.objects.order_by("pk").values_list("status", flat=True)) == ["withdrawn", "approved"]


def test_sections_uploaded_together_are_one_festival_with_a_rate_each(client, officer, three):
    client.force_login(officer)
    address = upload(client, sheet(GAMES[0], name="Masters"), sheet(GAMES[1], name="Evening blitz"))
    approve(client, address, **{"rate-1": 2})
    masters, blitz = Tournament.objects.order_by("pk")
    assert (masters.rate, blitz.rate, masters.festival, blitz.festival) == (0, 2, masters, masters)


def test_eighty_children_are_registered_with_one_click_and_the_officer_is_told(client, officer, three):
    client.force_login(officer)
    address = upload(client, sheet(*(f"1,Child {2 * board},Child {2 * board + 1},1-0" for board in range(40))))
    assert "cannot be approved yet" in client.post(address, {"action": "preview"}, follow=True).text
    assert "will count" in client.post(address, {"action": "preview", "create_players": "on"}, follow=True).text
    approve(client, address, create_players="on")
    assert Player.objects.count() == 83


@pytest.mark.parametrize(("choice", "games"), [("allow_duplicate", 7), ("same_tournament", 4), ("replace", 4)])
def test_a_duplicate_is_shown_as_a_difference_and_an_officer_decides(client, officer, three, choice, games):
    key = load(sheet(*GAMES, "3,P2,P3,1-0")).sections[0].tournament.pk
    client.force_login(officer)
    address = upload(client, sheet(*GAMES, "3,P2,P3,1-0", "4,P2,P1,1-0", name="Again"))
    page = client.get(address).text
    for text in (
        f'href="/admin/tournaments/{key}/"',
        "Winter Open → Again",
        "Games added: 1",
        f'checkbox" name="{choice}"',
    ):
        assert text in page
    approve(client, address, **{choice: "on"})
    assert len(stored_games()) == games


def test_an_approved_file_sent_again_with_another_rate_of_play_takes_that_rate(client, officer, three):
    client.force_login(officer)
    approve(client, upload(client, sheet(*GAMES)))
    address = upload(client, sheet(*GAMES), rate=1)
    assert "Standard → Rapid" in client.get(address).text
    approve(client, address, same_tournament="on")
    assert Tournament.objects.get().rate == 1


def test_the_officer_finds_stored_doubles_with_their_remedies(client, officer, three):
    games = (*GAMES, "3,P2,P3,1-0")
    files = sheet(*games, "4,P2,P1,1-0"), sheet(*games, name="Copy"), sheet("1,P2,P1,1-0", name="One")
    _whole, copy, single = (one.tournament for one in load(*files, allow_duplicate=True).sections)
    client.force_login(officer)
    page = client.get("/admin/doubles/").text
    assert f"/admin/games/{single.games.get().pk}/" in page
    client.post(re.search(f"/admin/tournaments/{copy.pk}/withdraw/", page)[0])
    apart = dict(re.findall(r'name="(one|other|games)" value="(\d+)"', client.get("/admin/doubles/").text))
    assert "No game was found twice" in client.post("/admin/doubles/", apart, follow=True).text
    assert "One" in client.get("/admin/doubles/?kept").text


def test_any_row_can_be_put_on_someone_else(client, officer, registry, three):
    registry.player(name="Holm, Ida")
    client.force_login(officer)
    address = upload(client, sheet(*GAMES))
    assert 'name="other-0-1"' in client.post(address, {"row": "0-1"}, follow=True).text
    assert "Nobody is registered" in client.post(address, {"other-0-1": "Zzyzx"}).text
    approve(client, address, **{"other-0-1": "Holm"})
    assert stored_games()[0] == "1,P1,P4,1-0"


def test_a_published_tournament_is_replaced_after_a_preview(client, officer, registry, three):
    key = load(sheet(*GAMES)).sections[0].tournament.pk
    registry.publish()
    client.force_login(officer)
    assert "Replace with a new report" in client.get(f"/admin/tournaments/{key}/").text
    address = upload(client, sheet("1,P1,P2,0-1", GAMES[1]), to=f"/admin/reports/replacing/{key}/")
    assert "1790" in client.post(address, {"action": "preview"}, follow=True).text
    assert registry.ratings("2025-02")[three[0]] == 1810
    approve(client, address)
    assert registry.ratings("2025-02")[three[0]] == 1790


def test_a_tournament_that_was_left_out_is_added(client, officer, registry, three):
    registry.publish("2025-08")
    client.force_login(officer)
    approve(client, upload(client, sheet(*GAMES), left_out="on"), left_out="on")
    assert registry.ratings("2025-02")[three[0]] == 1810


@pytest.mark.parametrize(
    "data", [b"\xff\x00\x01", b"001", sheet("1,P1,P1,1-0"), sheet("1,P1,P2,1-0", end="2024-01-01")]
)
def test_a_faulty_file_gets_findings_and_cannot_be_approved(client, officer, three, data):
    client.force_login(officer)
    address = upload(client, data)
    assert "Errors, which stop the report" in client.get(address).text
    assert "cannot be approved" in client.post(f"{address}approve/", follow=True).text


def test_a_larger_report_reaches_its_review_in_as_many_queries(client, officer, registry):
    for number in range(60):
        registry.player(1800, name=f"Twin {number // 2}, Test")
    client.force_login(officer)

    def queries(boards):
        games = (f"1,P{2 * board + 1},Twin {29 - board} Test,1-0" for board in range(boards))
        with CaptureQueriesContext(connection) as captured:
            assert "Doubtful players" in client.get(upload(client, sheet(*games, "1,Eva Novak,Jan Lis,1-0"))).text
        return len(captured)

    assert queries(1) >= queries(14)


@pytest.fixture
def work(monkeypatch):
    """How often a file is parsed, and a report planned."""
    times = Counter()

    def count(module, function, work):
        original = getattr(module, function)
        monkeypatch.setattr(module, function, lambda *args, **named: times.update([work]) or original(*args, **named))

    count(kept_files, "read_report", "parsed")
    count(plan, "identify", "planned")
    return times


def test_a_report_is_parsed_once_and_planned_once_for_each_step(client, officer, three, work):
    client.force_login(officer)
    with CaptureQueriesContext(connection) as captured:
        address = upload(client, sheet(*GAMES))
        client.get(address)
        approve(client, address, adopt_guests_ratings="on")
    assert len(stored_games()) == 2
    assert work == {"parsed": 1, "planned": 4}
    assert len(captured) <= (250 if connection.vendor == "postgresql" else 220)


def test_listing_and_withdrawing_neither_parse_nor_plan(client, officer, three, work):
    client.force_login(officer)
    address = upload(client, sheet(*GAMES))
    work.clear()
    assert "Winter Open" in client.get("/admin/reports/").text
    assert "withdrawn" in client.post(address, {"action": "withdraw"}, follow=True).text
    assert not work


def test_a_report_that_waits_with_no_parsed_copy_opens_and_gets_one(client, officer, three, work):
    client.force_login(officer)
    address = upload(client, sheet(*GAMES))
    Submission.objects.update(findings=None)
    SubmittedFile.objects.update(parsed=b"", names=None)
    work.clear()
    assert "Crosstable" in client.get(address).text
    approve(client, address)
    assert (len(stored_games()), work["parsed"]) == (2, 1)


def test_findings_of_one_kind_are_counted_and_hide_no_other(client, officer, three):
    client.force_login(officer)
    games = [f"{number},P1,P2,{number + 1 if number <= 30 else 1}-0" for number in range(1, 100)]
    page = client.get(upload(client, sheet(*games, "1,P3,P3,1-0"))).text
    assert "Of this kind in all: 30" in page
    assert "both White and Black" in page.split("Of this kind in all")[1].split("</details>")[1]


def test_correcting_one_section_keeps_the_others(client, officer, three):
    client.force_login(officer)
    masters, blitz = sheet(*GAMES, name="Masters"), sheet("1,P2,P1,1-0", "2,P1,P3,1-0", name="Blitz")
    first = upload(client, blitz, masters)
    corrected = SimpleUploadedFile("new.csv", masters.replace(b"1-0", b"0-1"))
    second = client.post(f"{first}again/", {"files": corrected}).url
    assert "Files kept from the earlier upload: 1" in client.get(second).text
    approve(client, second)
    assert stored_games() == ["1,P2,P1,1-0", "2,P1,P3,1-0", "1,P1,P2,0-1", GAMES[1]]


def test_a_file_of_two_sections_gives_way_to_one_only_if_it_is_left_out(client, officer, three):
    client.force_login(officer)
    both = sheet(*GAMES, name="Masters") + sheet("1,P2,P1,1-0", name="Blitz").partition(b"\n")[2]
    again = upload(client, both) + "again/"
    one = sheet(*GAMES, name="Masters")
    assert "also holds “Blitz”" in client.post(again, {"files": SimpleUploadedFile("new.csv", one)}).text
    upload(client, one, to=again, dropped=SubmittedFile.objects.get().pk)
    assert Submission.objects.get(status="waiting").title == "Masters"


def test_reinstating_a_tournament_whose_games_came_again_asks_first(client, officer, three):
    report = sheet(*GAMES, "3,P2,P3,1-0")
    address = f"/admin/tournaments/{load(report).sections[0].tournament.pk}/"
    client.force_login(officer)
    client.post(f"{address}withdraw/")
    load(report)
    assert 'name="allow_duplicate"' in client.post(f"{address}reinstate/").text
    assert "is reinstated" in client.post(f"{address}reinstate/", {"allow_duplicate": ""}, follow=True).text


def test_the_name_and_days_of_round_files_are_given_once(client, arbiter, three):
    client.force_login(arbiter)
    address = upload(client, *(f"round,white,black,result\n{game}\n".encode() for game in GAMES))
    first = f"file{SubmittedFile.objects.earliest('pk').pk}"
    given = {f"{first}-name": "Day Cup", f"{first}-start": "2025-01-10", f"{first}-end": "2025-01-11"}
    client.post(address, {"action": "complete", **given})
    assert (Submission.objects.get().status, Submission.objects.get().title) == ("waiting", "Day Cup")
