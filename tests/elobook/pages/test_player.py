from django.utils import timezone

from elobook.pages.templatetags.figures import day
from players.merging import absorb
from ratings.models import FideRating
from ratings.rules.months import parse_month

ANKER = "/players/N/1/"
FEBRUARY = "/calculations/standard/2025-02/N/1/"


def test_a_player_has_an_official_and_a_live_rating_named_apart(read, federation):
    page = read(ANKER)
    # 1804 against 1704 expects 0.64, so the win in the Spring Cup is worth 7.2.
    assert "Standard Official 1804 Live 1811 +7" in page
    assert "Rapid Official – unrated" in page
    assert "Rank 2 of 3 active players" in page
    assert "Peak 1804 February 2025" in page
    assert "K factor 20 The usual K" in page
    assert "CM 2200 396 points to go" in page
    assert "White 2 2 0 0 100 Black 2 1 1 0 75" in page


def test_a_month_opens_into_each_game_and_then_the_sum(read, federation):
    page = read(FEBRUARY)
    assert "Playing rating 1800. From the list of January 2025" in page
    assert "1900 +12.80 Difference −100 Expected 0.36 Result 1 Change 20 × (1 − 0.36)" in page
    assert "−8.40 Difference +400 Expected 0.92 Result ½" in page
    assert "The difference of +450 is limited to +400." in page
    assert "Not counted. The opponent had no rating" in page
    assert "previous list 1800 2 games: +4.40 in all, rounded" in page
    assert "Rating on this list 1804" in page
    assert "FIDE's rules of December 2024." in page


def test_a_calculation_still_to_be_published_is_marked_unofficial(read, federation):
    page = read("/calculations/standard/2025-03/N/1/")
    assert "Live and unofficial" in page
    assert "+7.20" in page


def test_a_correction_shows_when_why_and_the_figure_first_published(read, federation):
    federation.correct()
    mark = f"revised first published as 1804 {day(timezone.localdate())}: The scoresheets were swapped"
    for address in (ANKER, FEBRUARY, "/history/N/1/", "/lists/standard/2025-02/"):
        assert mark in read(address)
    # The loss costs 7.2 and the draw 8.4.
    assert "Rating on this list 1784" in read(FEBRUARY)
    first = read(f"{FEBRUARY}?edition=1")
    assert "This edition has been replaced" in first
    assert "+12.80" in first
    assert "Rating on this list 1804" in first


def test_an_unrated_player_sees_what_is_still_needed(read, federation):
    assert "Games still needed against rated opponents: 3." in read(f"/players/{federation.novice.national_id}/")
    steps = read(f"/calculations/standard/2025-02/{federation.novice.national_id}/")
    assert "7100 ÷ 4 ≈ 1775" in steps


def test_a_name_stays_text(client, federation):
    for address in (f"/players/{federation.novice.national_id}/", FEBRUARY, "/search/?q=Tor", "/games/N/1/"):
        page = client.get(address).text
        assert "&lt;b&gt;Eng" in page
        assert "<b>Eng" not in page


def test_a_merged_id_leads_to_the_record_that_was_kept(client, registry, federation):
    absorb(federation.anker, registry.player(national_id="OLD"), registry.by)
    assert client.get("/players/OLD/?rate=blitz").url == f"{ANKER}?rate=blitz"
    assert client.get("/calculations/standard/2025-02/OLD/").url == FEBRUARY


def test_head_to_head_takes_an_id_a_suggestion_or_a_name(read, federation):
    for opponent in (federation.dahl.national_id, f"Whoever #{federation.dahl.national_id}", "ida dahl"):
        assert "Anker, Rolf ½ : ½ Dahl, Ida" in read("/head-to-head/N/1/", query_params={"opponent": opponent})
    assert "Nobody found" in read("/head-to-head/N/1/?opponent=Xylophone")


def test_fide_ratings_stand_beside_the_national_ones(read, federation):
    FideRating.objects.create(player=federation.anker, fide_id=1500015, month=parse_month("2025-02"), standard=1777)
    assert "FIDE ratings Standard 1777 Rapid –" in read(ANKER)


def test_a_mistake_is_reported_to_the_officer_with_the_record_named(client, settings, federation):
    assert "name this record: Anker, Rolf (N/1)" in client.get(ANKER).text
    settings.OFFICER_EMAIL = "officer@example.org"
    link = "mailto:officer@example.org?subject=A%20mistake%20in%20"
    assert f"{link}Anker%2C%20Rolf%20%28N%2F1%29" in client.get(ANKER).text
    assert f"{link}Winter%20Open" in client.get(f"/tournaments/{federation.winter.pk}/").text


def test_search_finds_a_cyrillic_name_by_latin_letters(client, read, federation):
    assert "Берг, Анна" in read("/search/?q=anna+berg")
    [found] = client.get("/search/suggestions/?q=1500015").json()["players"]
    details = "1804 · Harbour Knights · born 1980 · ID N/1"
    assert found == {"id": "N/1", "name": "Anker, Rolf", "details": details, "url": ANKER}
