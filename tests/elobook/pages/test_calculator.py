import pytest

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
    assert "1804 − 1887" in read("/calculator/", query_params=query)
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
