import pytest

from elobook.operations.lists.openings import remove_openings
from elobook.operations.lists.run import BadList
from ledger.writing import Refused
from players.models import Player
from ratings.changes.amend import NeedsConfirmation, correct
from ratings.models import Edition, HouseRules, OpeningRating
from ratings.rules.months import parse_month
from ratings.verify import verify
from tests.elobook.operations.lists.sheets import take, warnings
from tournaments.rates import Rate

OPENING = "id;name;rating / 1;Anker, Rolf;1800 / 2;Berg, Ola;1200 / 3;Lund, Kai;"


def by_id(ratings):
    return {player.national_id: rating for player, rating in ratings.items()}


def test_opening_ratings_stand_on_their_list_even_under_the_floor(registry):
    openings = take(OPENING, "2025-01").openings
    assert (openings.floor, openings.under_floor, openings.lowest) == (1400, 1, 1200)
    assert by_id(registry.live()) == by_id(registry.publish("2025-01")) == {"1": 1800, "2": 1200}
    assert not take(OPENING, "2025-01").changes_something


def test_a_floor_adopted_with_the_import_keeps_a_low_rating_after_a_game(registry):
    take(OPENING, "2025-01", floor=1000)
    registry.play(*Player.objects.order_by("pk")[:2], "1-0")
    # The gap counts as 400, so 0.92 is expected: 20 x 0.08 = 1.6.
    assert by_id(registry.publish()) == {"1": 1802, "2": 1198}
    assert HouseRules.objects.get().since == parse_month("2025-01")


def test_the_import_says_where_the_list_will_print_another_k(registry):
    plan = take(
        """
        id;name;birth_date;rating;k;career_games
        1;Master, Old;1970;2450;20;
        2;Junior, Young;2012;1500;20;
        3;Veteran, Keen;1970;1700;40;200
        4;Master, Former;1970;2300;10;
        5;Odd, Kay;1970;1900;15;
        """,
        "2025-01",
    )
    assert [(one.row.id, one.given, one.printed) for one in plan.openings.other_ks] == [
        ("1", 20, 10),
        ("3", 40, 20),
        ("5", 15, 20),
    ]
    assert warnings(plan)[0] == "list.csv, line 2: Master, Old has K 20 in the file, but the list will print K 10."


def test_each_named_rate_of_play_is_taken_unless_one_is_asked_for(registry):
    sheet = "id;name;standard;rapid / 1;Anker, Rolf;1800;1700"
    take(sheet, "2025-01", rate=Rate.RAPID)
    assert list(OpeningRating.objects.values_list("rate", "rating")) == [(1, 1700)]
    take(sheet, "2025-01")
    assert sorted(OpeningRating.objects.values_list("rate", "rating")) == [(0, 1800), (1, 1700)]
    with pytest.raises(BadList, match="no ratings for this rate of play: Blitz"):
        take(sheet, "2025-01", rate=Rate.BLITZ)


@pytest.mark.parametrize("is_published", [False, True])
def test_a_later_opening_rating_is_only_for_a_player_who_is_not_on_the_list_before(registry, is_published):
    take(OPENING, "2025-01")
    # Berg falls under the floor on February's list.
    registry.play(*Player.objects.order_by("pk")[:2], "1-0")
    if is_published:
        registry.publish("2025-02")
    plan = take("id;name;rating / 1;Anker, Rolf;2100 / 2;Berg, Ola;1500 / 4;Roth, Eva;2000", "2025-03")
    assert warnings(plan) == [
        "list.csv, line 2: Anker, Rolf is on the list of February 2025 already, and keeps that rating."
    ]
    assert by_id(registry.publish("2025-03")) == {"1": 1802, "2": 1500, "4": 2000}
    with pytest.raises(BadList, match="Everyone rated in this file is on the list of March 2025"):
        take("id;name;rating / 1;Anker, Rolf;2100", "2025-04")


def test_until_a_list_is_published_an_import_can_be_redone_under_another_month(registry):
    take(OPENING, "2025-06")
    take(OPENING, "2025-01")
    assert set(OpeningRating.objects.values_list("month", flat=True)) == {parse_month("2025-01")}
    remove_openings(parse_month("2025-01"), Rate.STANDARD, registry.by)
    assert registry.live() == {}


def test_once_lists_are_published_nothing_opens_before_them(registry):
    take(OPENING, "2025-01")
    registry.publish("2025-01")
    with pytest.raises(BadList, match="nothing can open in December 2024"):
        take("id;name;rating / 9;Roth, Eva;2000", "2024-12")
    with pytest.raises(Refused, match="is published"):
        remove_openings(parse_month("2025-01"), Rate.STANDARD, registry.by)
    assert Player.objects.count() == 3


def test_a_change_on_a_published_list_is_a_correction(registry):
    take(OPENING, "2025-01")
    registry.publish("2025-02")
    sheet = "id;name;rating / 1;Anker, Rolf;1850 / 2;Berg, Ola; / 4;Roth, Eva;2000"
    with pytest.raises(NeedsConfirmation):
        take(sheet, "2025-01")
    assert Player.objects.count() == 3
    correct(lambda by: take(sheet, "2025-01", by), registry.by.because("Mistyped"))
    assert by_id(registry.ratings("2025-02")) == {"1": 1850, "4": 2000}
    assert by_id(registry.ratings("2025-02", revision=1)) == {"1": 1800, "2": 1200}
    assert Edition.objects.filter(number=2).count() == 2
    assert verify() == []


def test_the_import_says_what_its_month_does_to_earlier_events_and_low_ratings(registry):
    registry.play(registry.player(), registry.player(), "1-0", registry.tournament("2023-03-10"))
    history, lift = warnings(take(OPENING, "2023-06"))
    assert "kept but not rated: 1" in history
    assert "lift ratings under 2000 on the list of March 2024" in lift
