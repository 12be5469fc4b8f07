import pytest

from players.models import Federation, Player, Ranking
from tests.browser import follow
from tests.reading import federation, today  # noqa: F401

WOMEN = {"name": "Best women", "rate": "standard", "sex": "F", "home_position": "1"}


@pytest.fixture
def desk(client, officer):
    client.force_login(officer)
    return client


def test_a_ranking_keeps_its_address_through_a_change_of_name_and_filters(desk, federation):  # noqa: F811
    desk.post("/admin/rankings/new/", WOMEN)
    assert "called BEST WOMEN already" in desk.post("/admin/rankings/new/", WOMEN | {"name": "BEST WOMEN"}).text
    desk.post(f"/admin/rankings/{Ranking.objects.get().pk}/", {"name": "Juniors", "rate": "standard", "age": "u18"})
    assert [row.id for row in desk.get("/rankings/best-women/").context["page"]] == ["P3"]
    assert [row["id"] for row in desk.get("/api/v1/rankings/best-women/", follow=True).json()["results"]] == ["P3"]
    assert desk.get("/api/v1/overview/").json()["rankings"] == []


def test_the_home_page_outlives_a_ranking_whose_region_is_gone(client, federation):  # noqa: F811
    Ranking.objects.create(name="Lost", slug="lost", rate="standard", filters={"region": "Atlantis"}, home_position=1)
    assert "Top players" in client.get("/").text
    assert "No club is in the region Atlantis" in client.get("/rankings/lost/").text


def test_home_and_ranks_leave_foreigners_out_once_the_code_is_set(client, federation):  # noqa: F811
    Player.objects.update(federation="")
    Player.objects.filter(pk=federation.anna.pk).update(federation="SWE")
    Federation.objects.create(code="NOR")
    top = client.get("/api/v1/overview/").json()["top"]
    assert [(row["id"], row["place"]) for row in top] == [("P2", 1), ("P4", 1), ("P3", 3)]

    def ranks(player):
        found = client.get(f"/api/v1/players/{player}/ranks/").json()["results"]
        return {rank["label"]: (rank["place"], rank["players"]) for rank in found}

    assert ranks("P3") == {"In the federation": (3, 3), "Under 16": (1, 1), "In the club": (2, 2)}
    assert ranks("P4") == {"In the federation": (1, 3), "Among women": (1, 1)}
    assert (ranks("P1"), ranks("P5")) == ({"In the club": (1, 2)}, {})
    assert "Under 16" in client.get("/players/P3/").text


def test_a_filtered_list_is_saved_as_a_ranking_and_stands_on_the_home_page(page, sign_in, officer, federation):  # noqa: F811
    sign_in(officer)
    page.goto("/lists/standard/current/")
    page.get_by_text("Month and filters").click()
    page.get_by_label("Age group").select_option("Under 18")
    page.get_by_label("Year’s games, at least").fill("2")
    follow(page, "Show")
    follow(page, "save this as a ranking", "link")
    page.get_by_label("Name").fill("Busy juniors")
    page.get_by_label("Position on the home page").fill("1")
    follow(page, "Save")
    page.goto("/")
    assert page.locator("section", has_text="Busy juniors").locator("tbody a").all_inner_texts() == ["Cole, Carl"]
    follow(page, "The whole ranking", "link")
    assert page.url.endswith("/rankings/busy-juniors/")
    assert page.locator("tbody tr").count() == 1


def test_bounds_that_leave_nobody_are_refused(desk):
    assert (
        "nobody would be left"
        in desk.post("/admin/rankings/new/", WOMEN | {"min_rating": 2000, "max_rating": 1500}).text
    )
    assert not Ranking.objects.exists()
