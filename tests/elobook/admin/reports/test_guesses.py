"""Every preview shows how its file was read, and takes another reading."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from elobook.admin.column_names import column_name
from elobook.formats.lists.layouts import LIST
from elobook.formats.reports import scorecards
from elobook.formats.reports.layouts import REPORT
from elobook.operations.reports.uploads import kept_files
from players.models import Player
from tests.elobook.admin.imports.test_screens import TRIP
from tests.elobook.admin.imports.test_screens import upload as upload_list
from tests.elobook.admin.reports.test_screens import approve, upload
from tests.elobook.formats.reports.samples import pgn
from tournaments.models import Game
from tournaments.results import Result
from tournaments.submissions import KnownHeader, Submission

HEADER = "event;date;Eerste;Tweede;Punt\n"
SAID = {"Eerste": "white", "Tweede": "black", "Punt": "result"}


def answered(page, said=()):
    """What a browser sends of the page's hidden fields and guesses, with some changed, by their labels."""
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text))
    for label, name, options in re.findall(r'">([^<]*)</label>\n<select name="([\w-]+)"(.*?)</select>', page.text):
        fields[name] = dict(said).get(html.unescape(label), re.search(r'value="([^"]*)" selected', options)[1])
    return fields


def read_again(client, address, said):
    return client.post(address, answered(client.get(address), said) | {"action": "read"}, follow=True)


@pytest.fixture
def desk(client, officer):
    client.force_login(officer)
    return client


def test_every_field_has_a_name():
    assert all(column_name(field) for field in [*LIST.aliases, *REPORT.aliases, *scorecards.ALIASES])


def test_a_reports_columns_are_remembered_once_it_is_approved(client, arbiter, officer, three):
    client.force_login(arbiter)
    address = upload(client, (HEADER + "Cup;2025-01-10;P1;P2;1").encode())
    assert Submission.objects.get().status == "faulty"
    read_again(client, address, SAID)
    assert (Submission.objects.get().status, KnownHeader.objects.count()) == ("waiting", 0)
    address = upload(client, (HEADER + "Cup;2025-01-10;P1;P2;0").encode(), to=f"{address}again/")
    client.force_login(officer)
    approve(client, address)
    assert Game.objects.get().result == Result.BLACK_WINS
    upload(client, (HEADER + "Blitz;2025-01-17;P3;P1;0,5").encode())
    assert Submission.objects.latest("pk").status == "waiting"


def test_another_reading_drops_answers_about_players(desk, three):
    address = upload(desk, b"event;date;white;black;result\nCup;2025-01-10;Nobody;P2;1-0")
    desk.post(address, {"action": "save", "who-0-0": three[0].pk})
    assert Submission.objects.get().choices["players"]
    read_again(desk, address, {"white": "black", "black": "white"})
    assert "players" not in Submission.objects.get().choices


def test_the_limits_hold_for_all_the_files_of_an_upload_together(desk, three, monkeypatch):
    monkeypatch.setattr(kept_files, "BY_UPLOAD", kept_files.BY_UPLOAD._replace(rows=1))
    files = [SimpleUploadedFile(f"{name}.csv", b"white;black;result\nP1;P2;1-0") for name in "ab"]
    assert "too large to upload" in desk.post("/admin/reports/upload/", {"files": files}).text
    assert not Submission.objects.exists()


def test_a_game_without_moves_is_asked_about(desk, three):
    day = {"Date": "2025.01.10", "White": "P1"}
    address = upload(desk, (pgn("1-0", Black="P2", **day) + pgn(Round="2", Black="P3", **day)).encode())
    read_again(desk, address, {"P1 – P2": "forfeit"})
    approve(desk, address, create_players="on")
    assert sorted(Game.objects.values_list("result", flat=True)) == [Result.WHITE_WINS, Result.WHITE_WINS_BY_FORFEIT]


@pytest.mark.parametrize(("screen", "month"), [("import_members", ""), ("import_past_list", "2019-07")])
def test_a_list_is_read_again_in_another_encoding(desk, screen, month):
    page = upload_list(desk, screen, "id;name;rating\n7;Møller, Søren;1500".encode("cp1252"), month=month)
    assert "selected>Western European" in page.text
    page = desk.post(reverse(f"admin:{screen}"), answered(page, {"Encoding": "cp1250"}) | {"import": ""})
    assert not Player.objects.exists()
    desk.post(reverse(f"admin:{screen}"), answered(page) | {"import": ""})
    assert Player.objects.get().name == "Mřller, Sřren"


def test_games_abroad_are_read_with_the_columns_that_were_said(desk, registry):
    def post(page, said=(), **more):
        rows = [row["cells"] for row in page.context["rows"]]
        typed = {name: [row[name] for row in rows] for name in rows[0]}
        return desk.post(reverse("admin:games_abroad"), answered(page, said) | TRIP | typed | more)

    player = registry.player(1800)
    page = upload_list(desk, "games_abroad", "Tegen;Sterkte;Punt / Rossi, Ugo;2000;1", **TRIP)
    page = post(page, {"Tegen": "opponent", "Sterkte": "rating", "Punt": "result"})
    assert not KnownHeader.objects.exists()
    post(page, seen=page.context["trial"].token)
    assert registry.live() == {player: 1815}
    page = upload_list(desk, "games_abroad", "Tegen;Sterkte;Punt / Petit, Luc;1700;0", **TRIP)
    assert page.context["rows"][0]["cells"]["opponent"] == "Petit, Luc"
