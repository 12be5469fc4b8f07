"""The federation of `tests.reading` has, on February's list: P1 1992, P2 1890, P4 1890, P3 1818, and P5 unrated."""

import csv
import datetime
import io

import pytest

from players.models import Club, Federation, Player
from ratings.models import FideRating

LIST = "/api/v1/lists/standard/"


def rows(client, query, *fields, month="current"):
    found, address = [], f"{LIST}{month}/?page_size=1&{query}"
    while address:
        page = client.get(address).json()
        found, address = found + page["results"], page["next"]
    return [tuple(row[field] for field in ("id", *fields)) if fields else row["id"] for row in found]


def test_a_place_is_among_those_shown_and_equals_share_one_across_pages(client, federation):
    assert rows(client, "max_rating=1890", "place", "rank") == [("P2", 1, 2), ("P4", 1, 2), ("P3", 3, 4)]
    assert rows(client, "min_rating=1890&min_games=1", "place") == [("P1", 1), ("P2", 2)]


def test_the_most_improved_fall_by_the_year_s_change(client, federation):
    found = rows(client, "sort=gain", "place", "year_change", "year_games")
    assert found == [("P3", 1, 18, 2), ("P4", 2, 0, 0), ("P1", 3, -8, 2), ("P2", 4, -10, 2)]


def test_games_and_gains_leave_the_year_after_twelve_lists(client, federation, registry):
    registry.publish("2026-02")
    found = [
        rows(client, "inactive=include&max_age=16", "year_games", "year_change", month=month)
        for month in ("2026-01", "2026-02")
    ]
    assert found == [[("P3", 2, 18)], [("P3", 0, 0)]]


def test_the_live_year_adds_the_results_since(client, federation, registry):
    registry.play(federation.dora, federation.boris, "1-0", registry.tournament("2025-02-10"))
    assert rows(client, "min_games=3", "year_games", "year_change", month="live") == [("P2", 3, -20)]


def test_our_own_code_takes_in_those_who_have_none(client, federation):
    Player.objects.update(federation="")
    Player.objects.filter(national_id="P1").update(federation="NOR")
    Player.objects.filter(national_id="P2").update(federation="SWE")
    assert rows(client, "federation=NOR") == ["P1"]
    Federation.objects.create(code="NOR")
    assert (rows(client, "federation=nor"), rows(client, "federation=SWE")) == (["P1", "P4", "P3"], ["P2"])


def test_licences_and_titles_are_those_of_the_list_s_date(client, federation):
    january_31 = datetime.date(2025, 1, 31)
    federation.anna.licences.create(last_day=january_31)
    federation.anna.awards.create(name="NM", last_day=january_31)
    federation.boris.licences.create(first_day=datetime.date(2025, 2, 1))
    assert rows(client, "licensed=true", "national_title", month="2025-01") == [("P1", "NM")]
    assert rows(client, "licensed=true") == ["P2"]
    assert rows(client, "licensed=false", "national_title") == [("P1", None), ("P4", None), ("P3", None)]


@pytest.mark.parametrize("query", ["licensed=true", "federation=XYZ", "min_games=-1", "sort=name"])
def test_a_filter_that_names_nothing_is_refused_on_page_and_api(client, federation, query):
    assert [client.get(f"{door}current/?{query}").status_code for door in (LIST, "/lists/standard/")] == [400, 400]


def test_a_page_understands_the_api_s_spelling(client, federation):
    page = client.get("/lists/standard/current/?min_age=60&inactive=exclude&min_games=2&sort=gain")
    assert [row.id for row in page.context["page"]] == ["P2"]
    assert "Aged 60 or over" in page.text
    assert "icence" not in page.text


@pytest.mark.parametrize("month", ["current", "live"])
def test_a_pairing_file_has_unrated_members_with_club_code_and_fide_rating(client, federation, registry, month):
    registry.player(is_guest=True)
    registry.player(left_on=datetime.date(2025, 1, 1))
    Club.objects.filter(name="Rook").update(code="303")
    Player.objects.filter(pk=federation.emil.pk).update(fide_id=55)
    FideRating.objects.create(player=federation.emil, fide_id=55, month=0, standard=1655)

    def exported(query=""):
        text = b"".join(client.get(f"{LIST}{month}/?format=sharly{query}")).decode("utf-8-sig")
        wanted = ('national "id"', "standard_n", "standard_f", "club_code")
        return [tuple(row[name] for name in wanted) for row in csv.DictReader(io.StringIO(text))]

    assert exported()[3:] == [("P3", "1818", "", "303"), ("P5", "", "1655", "303")]
    assert [row[0] for row in exported("&min_rating=1900")] == ["P1"]
    Player.objects.filter(pk=federation.emil.pk).update(is_withheld=True)
    assert exported()[-1] == ("P5", "", "", "303")
