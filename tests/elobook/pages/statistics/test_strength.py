from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from elobook.operations.privacy.export import personal_data
from ratings.statistics.update import update_statistics


def foretell(client, *games, **body):
    body["games"] = [{"white": white, "black": black} for white, black in games]
    return client.post("/api/v1/forecasts/", body, content_type="application/json")


def test_forecasts_go_by_rating_and_by_strength(client, registry, played):
    junior, adult, newcomer = played[0][1].national_id, played[1][0].national_id, registry.player().national_id
    answer = foretell(client, (junior, adult), (adult, junior), (junior, newcomer), (junior, junior)).json()
    ahead, behind, unrated, even = answer["results"]
    assert answer["month"] == "2025-03"
    assert (ahead["by_rating"], behind["by_rating"], unrated["by_rating"]) == (0.92, 0.08, None)  # the 400 limit
    assert behind["by_strength"] < 0.05 < 0.5 < unrated["by_strength"] < 0.95 < ahead["by_strength"]
    assert 0.5 < even["by_strength"] < 0.6  # White's edge
    assert foretell(client).json()["results"] == []


def test_a_thousand_forecasts_take_no_more_queries_than_one(client, played, django_assert_max_num_queries):
    games = [(white.national_id, black.national_id) for white in played[0] for black in played[1]] * 7
    with django_assert_max_num_queries(8):
        assert len(foretell(client, *games[:1000]).json()["results"]) == 1000
    assert foretell(client, *games[:1001]).json()["detail"] == "games: Give at most 1000 games."


def test_a_forecast_names_an_unknown_id_and_needs_a_list(client, registry):
    known = registry.player(1800).national_id
    [fault] = foretell(client, (known, known), (known, "nobody")).json()["errors"]
    assert fault == {"parameter": "games.1.black", "message": "No player has the id nobody."}
    assert foretell(client, (known, known)).status_code == 404


def test_the_api_gives_the_new_lists_estimate_or_asks_for_patience(client, registry, played):
    address = f"/api/v1/players/{played[0][1].national_id}/range/"
    registry.publish()
    refusal = client.get(address)
    assert (refusal.status_code, refusal["Retry-After"]) == (503, "10")
    assert "being worked out" in client.get(f"/players/{played[0][1].national_id}/").text
    meeting = f"/head-to-head/{played[0][1].national_id}/?opponent={played[1][0].national_id}"
    assert "being worked out" in client.get(meeting).text
    assert "being worked out" in personal_data(played[0][1])["unofficial_ranges"]
    update_statistics()
    assert [one.rate for one in personal_data(played[0][1])["unofficial_ranges"]] == ["standard"]
    assert "being worked out" not in client.get(meeting).text
    assert client.get(address).json()["results"][0]["month"] == "2025-04"


def test_officers_see_who_is_underrated_and_overrated(client, officer, played):
    client.force_login(officer)
    (_, underrated), (_, overrated) = client.get("/admin/underrated/").context["groups"]
    assert {row.player for row in underrated} == set(played[0])
    assert {row.player for row in overrated} == set(played[1])
    assert "Nobody found" in client.get("/admin/underrated/?rate=blitz").text


def test_a_player_sees_the_range_on_the_chart_and_the_expected_score_against_anyone(page, played):
    junior, adult = played[0][1], played[1][0]
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"/players/{junior.national_id}/")
    expect(page.locator(".chart g.band path")).to_be_visible()
    page.goto(f"/head-to-head/{junior.national_id}/?opponent={adult.national_id}")
    expect(page.get_by_role("row", name="Standard 92%")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert not Axe().run(page).generate_snapshot()
