import datetime
import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from elobook.accounts.roles import Role
from ledger.models import Position
from players.models import Player
from ratings.models import FideRating, HouseRules, OpeningRating
from ratings.rules.months import parse_month
from tests.elobook.operations.lists.test_fide import single_list
from tests.elobook.staff import make_account
from tournaments.models import Game
from tournaments.rates import Rate

SCREENS = (
    "moving_in",
    "import_members",
    "import_openings",
    "import_past_list",
    "import_fide",
    "house_rules",
    "games_abroad",
)
TRIP = {"player": "P1", "name": "Island Open", "start": "2025-01-10", "end": "2025-01-12", "rate": "0"}


@pytest.fixture
def desk(client, officer):
    client.force_login(officer)
    return client


def upload(desk, screen, text, file_name="list.csv", **fields):
    data = text if isinstance(text, bytes) else text.replace(" / ", "\n").encode()
    return desk.post(reverse(f"admin:{screen}"), {"file": SimpleUploadedFile(file_name, data), **fields})


def confirm(desk, page, **pressed):
    """Post the page's hidden fields, as its first form does."""
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(.*?)"(?: value="(.*?)")?', page.text):
        fields.setdefault(name, []).append(html.unescape(value))
    return desk.post(page.request["PATH_INFO"], fields | pressed)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_screens_are_for_officers_alone(desk, screen):
    assert desk.get(reverse(f"admin:{screen}")).status_code == 200
    desk.force_login(make_account("arne", Role.ARBITER))
    assert desk.post(reverse(f"admin:{screen}")).status_code == 403


def test_a_preview_stores_nothing_and_its_page_alone_carries_the_list(desk):
    preview = upload(desk, "import_members", "id;name;birth_date / 1;<b>Anker</b>, Rolf;1970-05-17")
    assert "&lt;b&gt;Anker" in preview.text
    assert "no-store" in preview["Cache-Control"]
    assert Position.read().counter == 0
    assert confirm(desk, preview, **{"import": ""}).status_code == 302
    assert Player.objects.get().birth_date == datetime.date(1970, 5, 17)


def test_a_list_is_shown_again_if_it_would_change_what_its_preview_did_not(desk, registry):
    registry.player(name="Anker, Rolf", birth_year=1980)
    preview = upload(desk, "import_members", 'id,name,birth_year / P1,"Anker, Rolf",1980 / P2,"Berg, Ida",1990')
    Player.objects.update(birth_year=1981)
    again = confirm(desk, preview, **{"import": "1"})
    assert "differs from what you saw" in again.text
    assert Player.objects.get().birth_year == 1981
    registry.player(national_id="N9", name="Dahl, Tor")
    confirm(desk, again, **{"import": "1"})
    assert [one.birth_year for one in Player.objects.order_by("national_id")] == [None, 1980, 1990]


def test_a_preview_that_was_cut_short_asks_for_the_file_again(desk):
    preview = upload(desk, "import_members", "name / Anker")
    page = confirm(desk, preview, carried=preview.context["carried"][:-9], **{"import": ""})
    assert "Choose the file again" in page.text
    assert 'type="file"' in page.text
    assert not Player.objects.exists()


def test_a_faulty_file_shows_every_fault_with_its_line(desk):
    page = upload(desk, "import_openings", "name;rating / Anker;high / Berg;99999", month="2025-01")
    assert re.findall(r"list\.csv, line (\d)", page.text) == ["2", "3"]
    assert 'value="2025-01"' in page.text


def test_a_query_waits_for_its_answer(desk, registry):
    registry.player(name="Hansen, Anna")
    preview = upload(desk, "import_members", "id;name / P1;Zorn, Anna")
    again = confirm(desk, preview, **{"import": ""})
    assert "Nothing is stored yet. See" in again.text
    confirm(desk, again, **{"import": "", "answer-2": "same:P1"})
    assert Player.objects.get().name == "Zorn, Anna"


def test_opening_ratings_of_a_published_list_go_through_the_corrections_page(desk, registry):
    player = registry.player(1800, name="Anker, Rolf")
    registry.publish("2025-01")
    preview = upload(desk, "import_openings", "id;name;rating / P1;Anker, Rolf;1850", month="2025-01")
    correction = confirm(desk, preview, **{"import": ""})
    assert registry.ratings("2025-01") == {player: 1800}
    confirm(desk, correction, correction_reason="Mistyped")
    assert registry.ratings("2025-01") == {player: 1850}


def test_opening_ratings_can_be_removed_before_their_list_is_published(desk, registry):
    registry.player(1800)
    address = reverse("admin:remove_openings", args=[parse_month("2025-01"), "standard"])
    assert "January 2025: 1" in desk.get(address).text
    desk.post(address)
    assert not OpeningRating.objects.exists()


def test_fides_list_is_previewed_and_then_shows_on_the_players_page(desk, registry):
    registry.player(name="Anker, Rolf", fide_id=1500001)
    preview = upload(desk, "import_fide", single_list((1500001, "Anker, Rolf", "FM", 2311)), "blitz_rating_list.txt")
    assert not FideRating.objects.exists()
    confirm(desk, preview)
    assert FideRating.objects.get().blitz == 2311
    assert "2311" in desk.get("/players/P1/").text


def test_opening_ratings_from_fides_blitz_list_are_blitz_ratings(desk):
    data = single_list((1500001, "Anker, Rolf", "FM", 2311))
    confirm(desk, upload(desk, "import_openings", data, "blitz_rating_list.txt", month="2025-01"), **{"import": "1"})
    assert OpeningRating.objects.get().rate == Rate.BLITZ


def test_fides_list_is_shown_again_if_it_would_do_something_else(desk, registry):
    rolf = registry.player(name="Anker, Rolf", fide_id=1500001)
    preview = upload(desk, "import_fide", single_list((1500001, "Anker, Rolf", "FM", 2311)), "blitz_rating_list.txt")
    FideRating.objects.create(player=rolf, fide_id=1500001, month=parse_month("2025-01"), title="IM", blitz=2400)
    again = confirm(desk, preview)
    assert "differs from what you saw" in again.text
    assert FideRating.objects.get().blitz == 2400
    confirm(desk, again)
    assert FideRating.objects.get().blitz == 2311


def test_house_rules_are_checked_previewed_adopted_and_dropped(desk, registry):
    registry.player(1800)
    address = reverse("admin:house_rules")
    fields = {one.name: one.value() for one in desk.get(address).context["form"]}
    refused = desk.post(address, fields | {"action": "preview", "k_new": 500})
    assert list(refused.context["form"].errors) == ["k_new"]
    preview = desk.post(address, fields | {"action": "preview", "floor": 1000})
    assert not HouseRules.objects.exists()
    agreed = fields | {"action": "confirm", "seen": preview.context["trial"].token}
    assert "nothing is stored" in desk.post(address, agreed | {"floor": 900}).text
    desk.post(address, agreed | {"floor": 1000})
    rules = HouseRules.objects.get(floor=1000, since=parse_month("2025-01"))
    preview = desk.post(reverse("admin:change_house_rules", args=[rules.pk]), {"action": "drop"})
    assert "1000 → <strong>1400" in preview.text
    confirm(desk, preview, action="confirm-drop")
    assert not HouseRules.objects.exists()


def test_uploaded_games_abroad_fill_the_rows_and_wait_for_confirmation(desk, registry):
    player = registry.player(1800)
    sheet = "opponent;federation;rating;colour;result / Rossi, Ugo;ITA;2000;black;1 / Petit, Luc;FRA;1800;white;0.5"
    preview = upload(desk, "games_abroad", sheet, **TRIP)
    assert (Game.objects.count(), Player.objects.count()) == (0, 1)
    store_trip(desk, preview)
    assert registry.live() == {player: 1815}


def store_trip(desk, preview, **edited):
    """Post the rows as the page has them, with the button that stores them."""
    rows = [row["cells"] for row in preview.context["rows"]]
    typed = {name: [row[name] for row in rows] for name in rows[0]}
    return desk.post(reverse("admin:games_abroad"), TRIP | typed | edited | {"seen": preview.context["trial"].token})


def test_games_abroad_that_were_edited_after_the_preview_are_shown_again(desk, registry):
    player = registry.player(1800)
    preview = desk.post(
        reverse("admin:games_abroad"), TRIP | {"opponent": "Rossi, Ugo", "rating": "1800", "result": "1"}
    )
    again = store_trip(desk, preview, result="0")
    assert ("differs from what you saw" in again.text, Game.objects.count()) == (True, 0)
    store_trip(desk, again)
    assert registry.live() == {player: 1790}


def test_a_typed_fault_stands_beside_its_row_and_what_was_typed_stays(desk, registry):
    registry.player(1800)
    typed = {
        "round": ["1", "2"],
        "opponent": ["Rossi, Ugo", "Petit, Luc"],
        "rating": ["2000", "18oo"],
        "result": ["1", "0"],
    }
    rows = desk.post(reverse("admin:games_abroad"), TRIP | typed).context["rows"]
    assert [(row["cells"]["rating"], len(row["messages"])) for row in rows[:2]] == [("2000", 0), ("18oo", 1)]
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"end": "9999-12-31"}, "Check the years"),
        ({"end": "2025-01-01"}, "is before the first day"),
        ({"opponent": "P1"}, "both White and Black"),
        ({"opponent": "4711"}, "No player has the id 4711"),
        ({"opponent": "Rossi\0"}, "control character"),
        ({"rating": "4000"}, "4000"),
        ({"date": "2024-01-01"}, "is before the first day"),
        ({"opponent": "", "rating": "", "result": ""}, "at least one game"),
    ],
)
def test_impossible_games_abroad_are_refused(desk, registry, slip, cause):
    registry.player(1800)
    game = {"opponent": "Rossi, Ugo", "rating": "2000", "result": "1"}
    page = desk.post(reverse("admin:games_abroad"), TRIP | game | slip)
    assert any(cause in text for text in re.findall(r'class="notice error".*?</p>', page.text))
    assert Player.objects.count() == 1


def test_an_archived_list_is_removed_after_a_preview(desk):
    confirm(
        desk, upload(desk, "import_past_list", "id;name;rating / 1;Anker, Rolf;1925", month="2019-07"), **{"import": ""}
    )
    replace, remove = re.findall(r'class="button small.*?" href="(.*?)"', desk.get(reverse("admin:archive")).text)
    assert 'value="2019-07"' in desk.get(html.unescape(replace)).text
    assert "Ratings that leave charts, peaks and list pages: 1." in desk.get(remove).text
    assert "1925" in desk.get("/players/1/").text
    assert "The list is removed" in desk.post(remove, follow=True).text
    assert "1925" not in desk.get("/players/1/").text
    assert "removed from the archive" in desk.get("/lists/standard/2019-07/").text
    assert desk.get("/api/v1/lists/").json()["results"] == []
    assert desk.post(remove).status_code == 404
