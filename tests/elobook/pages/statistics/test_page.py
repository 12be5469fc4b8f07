from axe_playwright_python.sync_playwright import Axe
from django.db.models import F

from ratings.statistics.strength.smoother import WHITE_EDGE
from ratings.statistics.update import update_statistics
from ratings.statistics_models import StatisticsBasis
from tournaments.models import Game


def test_an_empty_registry_says_that_there_are_no_statistics_yet(client, db):
    assert "Statistics appear when the first list is in force." in client.get("/statistics/").text
    assert client.get("/api/v1/statistics/").json()["active_players"] == 0


def test_with_too_few_games_the_page_says_so_and_draws_nothing(client, registry):
    registry.player(1800)
    registry.publish("2025-01")
    assert "being worked out" in client.get("/statistics/").text
    update_statistics()
    text = client.get("/statistics/").text
    assert "Too few games to tell: it takes 100 between rated players, and the lists hold 0." in text
    assert "<svg" not in text
    assert client.get("/api/v1/statistics/").json()["forecasts"] is None


def test_the_page_answers_in_sentences_and_names_no_player(client, played, django_assert_max_num_queries):
    with django_assert_max_num_queries(5):
        text = client.get("/statistics/").text
    assert "Juniors are underrated by about" in text
    # 144 games at 0.50, which give 20 and take 10; then 144 at 0.90, which give 4 and take 2.
    assert "unequal Ks gave +1,728." in text
    assert "&lt;b&gt;Cubs has the highest median rating, 2088." in text
    assert "<b>Cubs" not in text
    assert "Hidden" not in text
    assert "Too few games to tell" in client.get("/statistics/?rate=blitz").text


def test_games_of_unknown_colours_say_nothing_of_whites_edge(client, registry, played):
    """As from a grid in which the winner is always named first."""
    won_by_black = Game.objects.filter(result=0)
    won_by_black.update(white=F("black"), black=F("white"), result=2)
    Game.objects.update(colours_known=False)
    update_statistics()
    forecasts = client.get("/api/v1/statistics/").json()["forecasts"]
    assert (forecasts["games"], forecasts["white"]) == (288, None)
    assert "The colours are known in too few games to tell." in client.get("/statistics/").text
    assert StatisticsBasis.objects.get().white_edges == [WHITE_EDGE] * 3


def test_the_api_gives_the_figures_and_a_players_range(client, played):
    figures = client.get("/api/v1/statistics/?rate=standard").json()
    assert (figures["month"], figures["rated_players"], figures["active_players"]) == ("2025-03", 24, 24)
    assert [(each["month"], each["change"]) for each in figures["account"][1:]] == [("2025-02", 1440), ("2025-03", 288)]
    assert figures["forecasts"]["juniors"]["expected"] == 0.7
    assert client.get("/api/v1/statistics/?rate=bullet").status_code == 400

    [unofficial] = client.get(f"/api/v1/players/{played[0][1].national_id}/range/").json()["results"]
    assert (unofficial["rate"], unofficial["month"]) == ("standard", "2025-03")
    assert 1800 < unofficial["low"] < unofficial["rating"] < unofficial["high"]


def test_the_page_fits_a_phone_and_passes_axe(page, played):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/statistics/")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert not Axe().run(page).generate_snapshot()
