import datetime
import html
import re

import pytest
from django.core.management import call_command
from django.utils import timezone
from django.views.defaults import server_error

from elobook.pages import lists
from tests.elobook.operations.lists.sheets import take

LIST = "/lists/standard/2025-02/"


def test_the_home_page_has_the_leaders_the_gains_and_the_next_list(read, federation):
    page = read("/")
    assert "1 WCM Берг, Анна 1887 −13 2 Anker, Rolf 1804 +4" in page
    assert "Biggest gains Place Player Rating +/− 1 Anker, Rolf" in page
    assert "dated 1 March 2025 . It rates events that end by 26 February 2025" in page


def test_an_empty_registry_says_so(read):
    assert "No list has been published yet." in read("/")
    assert "No list has been published yet." in read("/lists/")


@pytest.mark.parametrize(
    ("query", "ratings"),
    [
        ("", ["1887", "1804", "1704"]),
        ("sex=F", ["1887"]),
        ("age=u12", ["1704"]),
        ("age=u10", []),
        ("age=s65", ["1887"]),
        ("region=Coast", ["1804", "1704"]),
        ("inactive=only", []),
    ],
)
def test_a_list_is_filtered(client, federation, query, ratings):
    page = client.get(f"/lists/?month=2025-02&{query}", follow=True).text
    assert re.findall(r"<b>(\d{4})</b>", page) == ratings


def test_the_next_page_keeps_the_filter(client, federation, monkeypatch):
    monkeypatch.setattr(lists, "ROWS", 1)
    first = client.get(f"{LIST}?club={federation.club.pk}").text
    second = client.get(LIST + html.unescape(re.search(r'rel="next" href="(.*?)"', first)[1])).text
    assert re.findall(r"<b>(\d{4})</b>", first + second) == ["1804", "1704"]
    assert 'rel="next"' not in second


def test_a_download_has_the_filter_and_edition_of_the_page(client, federation):
    federation.correct()
    page = client.get(f"{LIST}?sex=F&edition=1").text
    download = client.get(html.unescape(re.search(r'href="([^"]*format=csv)"', page)[1]))
    _header, row = download.getvalue().decode("utf-8-sig").splitlines()
    assert "1887" in row


def test_a_pairing_file_holds_inactive_members_and_its_name_says_whose_it_is(client, federation):
    page = client.get(f"{LIST}?club={federation.club.pk}").text
    download = client.get(html.unescape(re.search(r'href="([^"]*format=sharly)"', page)[1]))
    assert "standard-2025-02-club-harbour-knights-inactive-include-sharly.csv" in download["Content-Disposition"]


def test_the_live_list_is_marked_unofficial(read, federation):
    page = read("/lists/standard/live/")
    assert "Unofficial" in page
    assert "1811" in page


def test_a_club_has_its_roster_and_averages(read, federation):
    page = read(f"/clubs/{federation.club.pk}/")
    assert "Standard Average 1754" in page
    assert "Anker, Rolf 1980 1804" in page
    assert "Winter Open" in page


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        (f"{LIST}?sex=X", 400, "sex"),
        (f"{LIST}?club=999", 400, "club"),
        (f"{LIST}?edition=7", 400, "has no edition 7"),
        (f"{LIST}?after=nonsense", 400, "cannot be answered"),
        ("/lists/?month=a/b", 404, "Name a list by its month"),
        ("/lists/standard/2031-01/", 404, "No list has been published for January 2031"),
        ("/lists/bullet/current/", 404, "standard, rapid and blitz"),
        ("/players/nobody/", 404, "No player has the id nobody"),
        ("/players/N/1/?years=x", 400, "years"),
        ("/calculations/standard/soon/N/1/", 404, "such as 2026-03"),
        ("/search/?q=%00", 404, "character"),
        ("/clubs/?after=900", 404, "no page of that number"),
        (f"/tournaments/{10**30}/", 404, "No tournament"),
        ("/nowhere/", 404, "no page at this address"),
    ],
)
def test_a_wrong_address_gets_its_cause(read, registry, address, status, cause):
    registry.player(1800, national_id="N/1")
    registry.publish("2025-02")
    assert cause in read(address, status)


def test_the_language_is_switched_by_a_plain_form(client, read):
    client.handler.enforce_csrf_checks = True
    assert not client.get("/rules/").cookies
    assert client.post("/language/", {"language": "ru", "next": "/rules/"}).url == "/rules/"
    assert "Как считается рейтинг" in read("/rules/")


def test_an_archived_list_is_marked_and_shows_in_the_chart_and_the_peak(client, read, registry, tmp_path):
    registry.player(1800, national_id="7", name="Anker, Rolf")
    (tmp_path / "old.csv").write_text('id,name,rating\n7,"Anker, Rolf",1950\n')
    call_command("import_list", str(tmp_path / "old.csv"), "--month", "2010-07", "--archive")
    registry.publish("2025-01")
    assert "Archived: this list was made before" in read("/lists/standard/2010-07/")
    assert "Peak 1950 July 2010" in read("/players/7/")
    assert "July 2010 archived" in read("/history/7/")
    assert "Rating history: 1950 in July 2010, 1800 in January 2025." in client.get("/players/7/").text


def test_a_list_published_ahead_of_its_date_is_upcoming_and_not_official(read, federation, monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda *_moment: datetime.date(2025, 1, 30))
    assert "comes into force on 1 February 2025" in read(LIST)
    assert "Official 1800 Upcoming 1804 Live 1811" in read("/players/N/1/")


def test_the_page_for_a_server_error_needs_no_database(rf):
    assert "Something went wrong" in server_error(rf.get("/")).text


def test_archived_lists_are_offered_before_any_is_published(read, registry):
    assert "Archived lists" not in read("/")
    for month in ("2010-07", "2011-01"):
        take("id;name;rating / 7;Anker, Rolf;1950", month, archive=True)
    assert "Archived lists" in read("/")
    assert "Standard · January 2011" in read("/lists/")
    assert "Standard · January 2011" in read("/lists/?rate=blitz")
    assert "Standard · July 2010" in read("/lists/?rate=standard&month=2010-07")
