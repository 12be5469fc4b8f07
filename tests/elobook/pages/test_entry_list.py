"""The figures are those of `federation`'s list of February 2025."""

import csv
import datetime
import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from players.matching.remembered import remember_choices
from players.matching.values import Person
from players.models import Licence, Player
from players.register import Details, register
from tests.elobook.pages.conftest import words
from tests.registry import OFFICER

API = "/api/v1/entry-lists/"


@pytest.fixture
def check(client, federation):
    def results(*entries, date="2025-02-15", **asked):
        answer = client.post(API, {"date": date, "entries": entries, **asked}, content_type="application/json")
        assert answer.status_code == 200
        return answer.json()["results"]

    return results


def ids(results):
    return [one["player"] and one["player"]["id"] for one in results]


def paste(client, *entries, **asked):
    return client.post(
        "/entry-list/", {"entries": "\r\n".join(entries), "date": "2025-02-15", "rate": "standard"} | asked
    )


def test_an_entry_is_an_id_a_fide_id_a_name_or_both(check):
    results = check("n/1", "1500015", "3. rolf ANKER", "Anker, R. (N/1)", "Anker (1500015)", "Berg, Anna", "Nobody", "")
    assert ids(results) == ["N/1"] * 5 + ["P2", None, None]
    assert [one["is_repeat"] for one in results[:2]] == [False, True]
    assert [one["rating"] for one in results[4:]] == [1804, 1887, None, None]


def test_a_start_lists_numbers_and_titles_raise_no_question(check):
    assert ids(check("12\tAnker, Rolf", "WFM Dahl, Ida", "3 FM Rolf Anker")) == ["N/1", "P3", "N/1"]


def test_a_doubtful_entry_gets_candidates_and_no_player(check):
    results = check("Anker, R.", "Dahl, Ida (N/1)")
    assert [[card["id"] for card in one["candidates"]] for one in results] == [["N/1"], ["N/1", "P3"]]
    assert {(one["player"], one["rating"], one["licensed"]) for one in results} == {(None, None, None)}


def test_rating_and_licence_are_those_of_the_day(check):
    assert check("N/1")[0]["licensed"] is None
    Licence.objects.create(player=Player.objects.get(national_id="N/1"), last_day=datetime.date(2025, 1, 31))
    days = [check("N/1", date=date)[0] for date in ("2024-12-31", "2025-01-31", "2025-02-01")]
    assert [(one["rating"], one["licensed"]) for one in days] == [(None, True), (1800, True), (1804, False)]


def test_those_outside_a_sections_limits_are_marked_and_a_seed_counts(check):
    results = check("N/1", "P2", "P3", "P5", rate="rapid", max_rating=1804, max_age=12)
    assert [(one["age"], one["age_group"]) for one in results] == [(45, None), (65, "65+"), (12, "U12"), (None, None)]
    assert [one["outside"] for one in results] == [["max_age"], ["max_rating", "max_age"], [], []]
    assert (results[1]["rating"], results[1]["seed"], results[3]["unchecked"]) == (None, 1887, ["max_age"])
    assert [one["outside"] for one in check("N/1", "P2", min_age=65)] == [["min_age"], []]


def test_no_answer_depends_on_a_birthday(check):
    assert {check("P3", date=date)[0]["age"] for date in ("2025-07-18", "2025-07-19", "2025-07-20")} == {12}
    right, wrong = (check(f"Dahl, I. {born}")[0] | {"entry": ""} for born in ("2013-07-19", "2013-07-20"))
    assert right == wrong
    assert "07-19" not in str(check("P3"))


def test_a_withheld_name_is_neither_found_nor_confirmed(check, client, registry):
    Player.objects.filter(national_id="P4").update(fide_id=1500099)
    results = check("Zwicklbauer, Quirin", "Zwicklbauer", "Zwicklbaur, Q.", "1500099", "Zwicklbauer, Quirin (1500099)")
    assert [(one["player"], one["candidates"]) for one in results] == [(None, [])] * 5
    right, wrong = (check(f"{name} (P4)")[0] | {"entry": ""} for name in ("Zwicklbauer, Quirin", "Other, Name"))
    assert right == wrong
    assert (right["player"]["name"], right["player"]["fide_id"]) == ("Name withheld", None)
    file = paste(client, "P4", format="sharly").text
    assert "Name withheld" in file
    assert "Zwickl" not in file
    assert "1500099" not in file
    # A question here would tell that there is a namesake.
    namesake = registry.player(name="Zwicklbauer, Quirin")
    assert ids(check(namesake.name)) == [namesake.national_id]


def test_what_an_officer_once_picked_is_not_told(check):
    remember_choices([(Person("Secret, Alias"), Player.objects.get(national_id="N/1").pk)], OFFICER)
    assert ids(check("Secret, Alias", "Secret, Alias (N/1)")) == [None, None]


def test_a_thousand_entries_take_as_many_queries_as_four_and_more_are_refused(check, client):
    register([Details(f"Made, Up {n}", f"N{n}") for n in range(500)], OFFICER)

    def queries(count):
        entries = [entry for n in range(count) for entry in (f"N{n}", f"Up {n + 250} Made", f"Unknown {n}", "Anker, R")]
        with CaptureQueriesContext(connection) as captured:
            assert sum(map(bool, ids(check(*entries)))) == 2 * count
        return len(captured)

    assert queries(1) >= queries(250)
    assert client.post(API, {"entries": ["1"] * 1001}, content_type="application/json").status_code == 400
    assert "Give from 1 to 1000 entries" in words(paste(client, *["1"] * 1001))


def test_the_page_and_the_api_share_the_limit_on_reading(client, db, settings, tmp_path, monkeypatch):
    settings.RATE_LIMITS, settings.DATA_FOLDER = settings.RATE_LIMITS | {"read": 1}, tmp_path
    monkeypatch.setattr("elobook.serving.rate_limits.time.time", lambda: 600)
    assert paste(client, "1").status_code == 200
    assert paste(client, "1").status_code == 429
    assert client.post(API, {"entries": ["1"]}, content_type="application/json").status_code == 429


@pytest.mark.parametrize("date", ["2025-02-15", "2020-01-01"])
@pytest.mark.parametrize("kind", ["fide", "swiss-manager", "sharly"])
def test_the_api_gives_each_pairing_programs_file(client, federation, registry, kind, date):
    guest = registry.player(name="Rossi, Ugo", is_guest=True)
    asked = {"entries": ["N/1", guest.national_id, "New, Name"], "format": kind, "date": date}
    answer = client.post(API, asked, content_type="application/json")
    assert f"entries-{date}-{kind}." in answer["Content-Disposition"]
    assert kind == "swiss-manager" or all(name in answer.text for name in ("Anker", "Rossi", "New"))


def test_a_pick_for_a_line_that_was_edited_since_is_dropped(client, federation):
    page = words(paste(client, "Dahl, Ida", **{"pick-0": "Anker, R.\tAnker, Rolf #N/1"}))
    assert "ID P3" in page
    assert "Anker" not in page


def test_a_pasted_list_becomes_a_pairing_file(page, federation):
    page.goto("/")
    page.get_by_role("link", name="Check an entry list").click()
    page.get_by_label("Names or ids").fill("Anker, R.\n\nida dahl\nP2\nP5\nNewman, Ada\nP3")
    page.get_by_label("First day").fill("2025-02-15")
    page.get_by_label("Highest rating").fill("1850")
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("row", name="Берг")).to_contain_text("over the rating limit")
    assert Axe().run(page).violations_count == 0
    page.get_by_role("radio", name="Anker, Rolf").check()
    page.get_by_role("button", name="Check again").click()
    expect(page.get_by_role("row", name="Anker, Rolf")).to_contain_text("1804")
    with page.expect_download() as download:
        page.get_by_role("button", name="Sharly Chess").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert [(row["last_name"], row['national "id"'], row["standard_n"]) for row in rows] == [
        ("Anker", "N/1", "1804"),
        ("Dahl", "P3", ""),
        ("Берг", "P2", "1887"),
        ("<b>Eng</b>", "P5", ""),
        ("Newman", "", ""),
    ]
