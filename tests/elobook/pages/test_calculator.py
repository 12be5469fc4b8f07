import pytest
from django.utils import timezone

from ratings.models import HouseRules
from ratings.rules.months import parse_month


def test_each_step_has_the_users_numbers(read):
    page = read("/calculator/?rating=1800&opponent=1900&score=1&opponent=1350&score=0.5&opponent=&score=")
    assert "New rating 1804 Change +4.40 Par 1.28" in page
    assert "1800 − 1350 = +450, limited to +400 → 0.92" in page
    assert "20 × (1½ − 1.28) = +4.40" in page
    assert "1800 + 4 = 1804" in page
    assert "1900 −12.80 → 1887" in page


def test_an_open_game_shows_win_draw_and_loss(read):
    assert "2300 0.640 +7.2 −2.8 −12.8" in read("/calculator/?rating=2400&k=20&opponent=2300&method=elo")


def test_the_three_performances_come_with_their_rules(read):
    games = "&opponent=2500&score=1" * 7 + "&opponent=2500&score=0" * 3
    page = read(f"/calculator/?rating=2500{games}")
    assert "+149 from the table for 70% 2649" in page
    assert "(7 ÷ 3) 2647" in page
    assert "400 × (7 − 3) ÷ 10 2660" in page


def test_a_target_gives_the_score_needed(read):
    assert "To reach 1820, score 3 out of 4" in read("/calculator/?rating=1800&target=1820" + "&opponent=1800" * 4)


def test_no_rating_asks_for_a_first_one(read):
    page = read("/calculator/?rating=" + "&opponent=1660&score=0.5" * 5)
    assert "First rating 1700" in page
    assert "11900 ÷ 7 ≈ 1700" in page


def test_a_result_under_the_floor_is_named(read):
    assert "under the floor of 1400" in read("/calculator/?rating=1405&opponent=1405&score=0")


def test_players_are_picked_with_their_ratings_on_the_day(read, federation):
    query = {"rating": "Anker, Rolf #N/1", "opponent": "anna berg", "score": "1"}
    assert "1804 − 1887" in read("/calculator/", query_params=query | {"date": "2025-02-20"})
    assert "1800 − 1900" in read("/calculator/", query_params=query | {"date": "2025-01-20"})


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("rating=1800&opponent=9000", "Give a whole number from 1 to 3999."),
        ("rating=1800&k=0", "Give a whole number from 1 to 100."),
        ("rating=18.5", "Give a whole rating"),
        ("rating=1800&opponent=&score=1", "Give a whole rating"),
        ("rating=1800&opponent=1700&score=2", "A score is 1, 0.5 or 0."),
        ("rating=1800&date=0001-01-01", "Give a date in the years"),
        (f"rating={'9' * 5000}", "whole number"),
        ("rating=1800" + "&opponent=1700" * 41, "Give at most 40 games."),
    ],
    ids=range(8),
)
def test_a_fault_is_named_and_nothing_is_calculated(read, query, cause):
    page = read(f"/calculator/?{query}")
    assert cause in page
    assert "Step by step" not in page


def test_the_rules_page_works_out_its_example(read):
    assert "gets +4.8 for a win, −5.2 for a draw and −15.2 for a loss" in read("/rules/")


def test_house_rules_are_named_with_their_own_figures(read):
    HouseRules.objects.create(since=parse_month("2025-01"), floor=1000, k_normal=24)
    assert "own rules, in force from January 2025" in read("/calculator/")
    page = read("/rules/")
    assert "The lowest rating is 1000." in page
    assert "Everyone else 24" in page


def test_too_few_games_for_a_first_rating_say_how_many_more_are_needed(read):
    assert "Games still needed against rated opponents: 4." in read("/calculator/?opponent=1660&score=1")


def test_the_form_sends_the_date_and_the_answer_names_its_list_method_and_rate(client, read):
    assert f'name="date" value="{timezone.localdate()}"' in client.get("/calculator/").text
    page = read("/calculator/?rating=1800&opponent=1900&rate=rapid&date=2025-01-30")
    assert "For the list of March 2025 Official rules Rapid First day: 30 January 2025" in page


def test_a_shared_address_keeps_its_answer_once_the_games_are_entered_and_published(read, registry):
    own, other = registry.player(1800), registry.player(1900)
    address = "/calculator/?rating=P1&opponent=P2&score=1&date=2025-01-12"
    # 20 x (1 - 0.36). The visitor asked on the event's last day, and gave no other.
    assert "New rating 1813" in read(address)
    registry.play(own, other, "1-0", registry.tournament("2025-01-10", "2025-01-12", name="Open"))
    assert "New rating 1813" in read(address)
    registry.publish("2025-03")
    assert "New rating 1813" in read(address)
    assert "stand in place of those that the registry holds for: Open" in read(address)


def test_the_lists_other_games_are_added_and_limit_k(read, registry):
    own, other = registry.player(1800, k=40, career_games=5), registry.player(1800)
    earlier = registry.tournament("2025-01-03", name="Club Night")
    for result in ["1-0"] + ["1/2-1/2"] * 18:
        registry.play(own, other, result, earlier)
    page = read("/calculator/?rating=P1&opponent=1800&score=1&date=2025-01-20")
    # 700 / 20 games is K 35, and each of the two wins is worth half of that.
    assert "New rating 1835 Change +17.50" in page
    assert "The same list rates 19 more games, which are included: Club Night" in page
    assert "rated together (20) may not exceed 700, so K 35 is used" in page
    assert "The list starts from 1800, and all its games together bring +35.00" in page


@pytest.fixture
def newcomer(registry):
    """Four draws against 1660 on February's list."""
    own, other, event = registry.player(), registry.player(1660), registry.tournament(players=[registry.player()])
    for _ in range(4):
        registry.play(own, other, "1/2-1/2", event)
    registry.play(other, registry.player(1660), "1/2-1/2", event)
    registry.publish()


def test_a_first_rating_includes_the_games_that_the_registry_holds(read, newcomer):
    assert "Games still needed against rated opponents: 1." in read("/calculator/?rating=P1&date=2025-02-10")
    assert "First rating 1700" in read("/calculator/?rating=P1&opponent=1660&score=0.5&date=2025-02-10")
    # Not a first event, so a loss counts: 3 of 7 is 43%, worth -50.
    assert "First rating 1650" in read("/calculator/?rating=P1&opponent=1660&score=0&date=2025-02-10")
    page = read("/calculator/?rating=P1&opponent=1660&date=2025-02-10&target=1700")
    assert "For a first rating, score at least 0 out of 1" in page
    assert "To reach 1700, score ½ out of 1" in page


def test_too_few_open_games_promise_no_first_rating(read):
    page = read("/calculator/?opponent=1660&opponent=1700&target=1800")
    assert "No score in the open games brings a first rating yet." in page
    assert "out of reach" not in page
    assert "What each score would bring" not in page


def test_faults_are_listed_where_the_answer_would_be(client, db):
    answer = client.get("/calculator/?rating=1800&opponent=1700&opponent=9000&k=0").text.partition('id="answer"')[2]
    assert '<a href="#id_k">' in answer
    assert '<a href="#opponent-2">Opponent 2</a>: Give a whole number from 1 to 3999.' in answer


def test_rules_that_begin_with_the_list_of_the_games_are_named_too(read):
    HouseRules.objects.create(since=parse_month("2025-06"), k_normal=24)
    page = read("/calculator/?rating=1500&opponent=1500&score=1&date=2025-05-10")
    assert "FIDE's rules of December 2024. The federation's own rules, in force from June 2025." in page
