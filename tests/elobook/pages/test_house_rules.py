"""What the public reads where a federation keeps its own rating."""

import re
from dataclasses import replace

import pytest

from elobook.operations.house_rules import adopt_rules
from ratings.models import HouseRules
from ratings.rules.editions import Unit
from ratings.rules.months import parse_month
from ratings.rules.systems import SYSTEMS
from ratings.statistics.update import update_statistics


def adopt(registry, system, month="2025-01", **changes):
    settings = HouseRules.settings_of(replace(SYSTEMS[system], **changes))
    adopt_rules(HouseRules(since=parse_month(month), **settings), registry.by)


def test_by_game_each_rating_is_shown_and_a_tournament_s_change_is_that_of_the_rating(registry, read, client):
    one, other = registry.player(1600), registry.player(1600)
    adopt(registry, "plain-elo")
    cup = registry.tournament(name="Cup", weight=150)
    # K 20 becomes 30: 15 for the first win, and then 30 x 0.46 = 13.8.
    registry.play(one, other, "1-0", cup)
    registry.play(other, one, "0-1", cup)
    registry.publish()
    assert "Cup Round 2 1615 1629 Cup Round 1 1600 1615" in read("/players/P1/")
    assert "weight of 150% makes it K 30" in read("/calculations/standard/2025-02/P1/")
    assert "weight: 150%" in read(f"/tournaments/{cup.pk}/")
    assert [line["change"] for line in client.get(f"/api/v1/tournaments/{cup.pk}/").json()["standings"]] == [29, -29]


def test_a_weight_does_nothing_under_fide_s_rules(registry, read):
    one, other, cup = registry.player(1600), registry.player(1600), registry.tournament(weight=150)
    registry.play(one, other, "1-0", cup)
    assert registry.publish() == {one: 1610, other: 1590}
    assert "weight" not in read(f"/tournaments/{cup.pk}/")


def test_the_points_that_a_holding_floor_gives_back_are_explained_and_accounted_for(registry, read, client):
    child, other = registry.player(1005), registry.player(1005)
    adopt(registry, "by-event")
    # K 60 x 0.5 = 30, of which the floor gives back 25.
    registry.play(child, other, "0-1")
    assert registry.publish() == {child: 1000, other: 1035}
    assert "Given back by the floor of 1000, which holds +25" in read("/calculations/standard/2025-02/P1/")
    update_statistics()
    assert '"floor_held":25' in client.get("/api/v1/statistics/").text


def test_no_page_speaks_of_months_or_of_fide_s_rules_where_neither_holds(registry, read):
    one, other = registry.player(1600), registry.player(1600)
    adopt(registry, "plain-elo", list_months=(1, 4, 7, 10), unit=Unit.EVENT)
    registry.play(one, other, "1-0", cup := registry.tournament())
    registry.publish("2025-04")
    update_statistics()
    addresses = ["/", "/rules/", "/statistics/", "/lists/", "/players/P1/", f"/tournaments/{cup.pk}/"]
    addresses += ["/calculations/standard/2025-04/P1/", "/calculator/?rating=1600&opponent=1500&score=1"]
    for address in addresses:
        assert not re.findall(r"(?i).{30}(?:monthly|(?:a|each|this) month|FIDE.s|Handbook|start list)", read(address))
    assert "January, April, July and October" in read("/rules/")
    assert "No list has been published for February 2025" in read("/lists/standard/2025-02/", 404)


@pytest.mark.parametrize(("first", "second"), [("by-event", "fide"), ("fide", "quarterly")])
def test_an_earlier_list_is_explained_by_its_own_rules(registry, read, first, second):
    one, other = registry.player(1600), registry.player(1600)
    adopt(registry, first)
    registry.play(one, other, "1-0")
    registry.publish()
    page = read("/calculations/standard/2025-02/P1/")
    adopt(registry, second, "2025-03")
    registry.publish("2025-04")
    assert read("/calculations/standard/2025-02/P1/") == page
