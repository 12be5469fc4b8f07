import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from elobook.pages.templatetags.figures import day
from ledger.writing import writing
from players.merge import absorb
from players.models import Player
from ratings.models import FideHistory, FideRating
from ratings.rules.months import parse_month
from tests.elobook.operations.lists.sheets import take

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
    assert "points to go" not in page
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


def test_a_score_with_a_bye_or_a_forfeit_is_out_of_the_rounds_that_gave_it(read, federation):
    # Eng had a bye, a draw and a loss; Berg a loss and a win by forfeit.
    assert "Standard 1½/3" in read(f"/results/{federation.novice.national_id}/")
    assert "Standard 1/2" in read(f"/results/{federation.berg.national_id}/")
    # The club's three members scored 5½, of which the bye is one.
    assert "3 players · 7 games 5½ " in read(f"/clubs/{federation.club.pk}/")


def test_a_game_that_does_not_count_does_not_repeat_the_playing_rating(read, registry):
    player, event = registry.player(1800), registry.tournament()
    for rating in (1900, None, 1700):
        registry.play(player, registry.player(rating), "1-0", event)
    assert read("/calculations/standard/2025-02/P1/").count("Playing rating 1800") == 1


def test_a_guest_has_tournaments_but_no_lists(read, registry):
    guest, event = registry.player(is_guest=True), registry.tournament(name="Masters")
    registry.enter(event, guest, adopted_rating=2400)
    registry.play(guest, registry.player(1800), "1-0", event)
    registry.publish()
    page = read("/players/P1/")
    assert ("Masters" in page, "Month by month" in page, "Official" in page) == (True, False, False)


def test_the_charts_years_are_years_although_old_lists_were_not_monthly(client, read, registry):
    for month, rating in (("2010-01", 1500), ("2020-01", 1600), ("2024-01", 1700)):
        take(f"id;name;rating;games / 7;Anker, Rolf;{rating};9", month, archive=True)
    assert "1 year 3 years 10 years All time" in read("/players/7/")
    assert "Rating history: 1600 in January 2020, 1700 in January 2024." in client.get("/players/7/?years=10").text


def test_an_archived_list_claims_no_calculation_and_no_newcomer(read, registry):
    take("id;name;rating;games / 7;Anker, Rolf;1500;9", "2010-01", archive=True)
    assert "Anker, Rolf – 1500 9" in read("/lists/standard/2010-01/")
    assert "archived list has no calculations" in read("/calculations/standard/2010-01/7/", status=404)


def test_a_first_rating_leads_to_the_games_of_earlier_lists(client, read, registry):
    own, opponents = registry.player(), [registry.player(1660) for _ in range(5)]
    for start, met in (("2025-01-10", opponents[:3]), ("2025-03-10", opponents[3:])):
        event = registry.tournament(start)
        registry.play(*opponents[:2], "1/2-1/2", event)
        for opponent in met:
            registry.play(own, opponent, "1/2-1/2", event)
    registry.publish("2025-04")
    address = "/calculations/standard/2025-04/P1/"
    assert "February 2025 3 1½ 4980 April 2025 2 1 3320 Total 5 2½ 8300" in read(address)
    assert 'href="/calculations/standard/2025-02/P1/"' in client.get(address).text


def test_best_wins_go_by_the_opponents_rating_then_and_name_each_opponent_once(client, read, registry):
    own, hidden = registry.player(1800), registry.player(1950, name="Zwicklbauer, Quirin", is_withheld=True)
    twice, drawn, forfeited = registry.player(2000), registry.player(2300), registry.player(2200)
    winter = registry.tournament(name="Winter Open")
    for white, black, result in ((twice, own, "0-1"), (own, drawn, "1/2-1/2"), (own, forfeited, "+-")):
        registry.play(white, black, result, winter)
    registry.publish()
    spring = registry.tournament("2025-02-10", name="Spring Cup")
    for opponent in (twice, hidden):
        registry.play(own, opponent, "1-0", spring)
    wins = "Player3, Test Winter Open 2000 Name withheld Spring Cup 1950"
    assert f"Best wins Opponent Rating then {wins} Results by colour" in read("/players/P1/")
    sent = client.get("/api/v1/players/P1/results/").json()["best_wins"]
    assert [win["opponent_rating"] for win in sent] == [2000, 1950]


def test_fides_rating_is_a_line_beside_ours_unless_the_name_is_withheld(client, federation):
    own = {"player": federation.anker, "fide_id": 1500015}
    FideRating.objects.create(**own, month=parse_month("2025-02"), standard=1777)
    for month, rating in (("2024-12", 1733), ("2025-02", 1777)):
        FideHistory.objects.create(**own, month=parse_month(month), standard=rating)
    FideHistory.objects.create(player=federation.anker, fide_id=99, month=parse_month("2025-01"), standard=2555)
    line = client.get("/players/N/1/").text.partition('data-name="FIDE"')[2].partition("</g>")[0]
    assert re.findall("<title>(.*?)</title>", line) == ["December 2024: 1733", "February 2025: 1777"]
    with writing():
        Player.objects.filter(pk=federation.anker.pk).update(is_withheld=True)
    assert "1733" not in client.get("/players/N/1/").text


def test_a_players_page_reads_nothing_twice_and_no_more_for_more_games(client, registry, federation):
    def statements():
        client.get(f"/players/{federation.berg.national_id}/")  # what all players' pages share
        with CaptureQueriesContext(connection) as queries:
            client.get("/players/N/1/")
        return [query["sql"] for query in queries]

    few = statements()
    for month in range(3, 9):
        registry.play(federation.anker, registry.player(), "1-0", registry.tournament(f"2025-0{month}-10"))
        registry.play(federation.anker, federation.dahl, "1-0", registry.tournament(f"2025-0{month}-12"))
    registry.publish("2025-07")
    assert len(statements()) == len(few) == len(set(few))
    for table in ("ratings_standing", "ratings_live", "tournaments_game", "players_membership", "ratings_houserules"):
        assert sum(f'FROM "{table}"' in sql for sql in few) == 1, table


def test_one_who_would_play_on_a_seed_is_not_told_to_collect_games(read, federation):
    page = read("/players/N/1/?rate=rapid")
    assert "The first games at this rate of play are rated from the standard rating." in page
    assert "Games still needed" not in page
    assert "Games still needed against rated opponents: 5." in read("/players/P5/?rate=rapid")


def test_head_to_head_with_oneself_says_so(read, federation):
    assert "That is this player." in read("/head-to-head/P2/?opponent=P2")
