import pytest

from elobook.operations.house_rules import adopt_rules, drop_rules, rules_from
from ledger.writing import Refused
from ratings.models import HouseRules
from ratings.rules.months import parse_month
from ratings.verify import verify


def rules(month, **numbers):
    return HouseRules(since=parse_month(month), **numbers)


def test_house_rules_govern_later_lists_and_earlier_ones_still_verify(registry):
    one, other = registry.player(1800), registry.player(1800)
    registry.play(one, other, "1-0")
    assert registry.publish() == {one: 1810, other: 1790}
    adopt_rules(rules("2025-03", k_normal=30), registry.by)
    registry.play(one, other, "0-1", registry.tournament("2025-03-10"))
    # A gap of 20 expects 0.53: 30 x 0.53 = 15.9.
    assert registry.live() == registry.publish("2025-04") == {one: 1794, other: 1806}
    assert verify() == []


def test_the_lift_of_march_2024_does_not_apply(registry):
    player = registry.player(1500, month="2024-01")
    adopt_rules(rules("2024-01", floor=1000), registry.by)
    assert registry.publish("2024-04") == {player: 1500}


def test_a_published_list_keeps_its_rules(registry):
    registry.player(1800)
    adopt_rules(adopted := rules("2025-01", floor=1000), registry.by)
    registry.publish("2025-02")
    adopted.since = parse_month("2025-05")
    for change, subject in ((adopt_rules, rules("2025-02")), (adopt_rules, adopted), (drop_rules, adopted)):
        with pytest.raises(Refused, match="is published, and keeps its rules"):
            change(subject, registry.by)
    assert rules_from(parse_month("2025-03")).floor == 1000


@pytest.mark.parametrize(
    ("month", "numbers", "cause"),
    [
        ("2024-12", {}, "opens with the list of January 2025"),
        ("2025-01", {"k_new": 0}, "K of a new player"),
        ("2025-01", {"starting_rating": 1200}, "cannot be under the floor"),
        ("2025-01", {"list_months": [2, 8]}, "stored for January 2025, which would have no list"),
        ("2025-01", {"list_months": [1, 13]}, "from 1 to 12"),
        ("2025-01", {"list_months": []}, "months that have a list"),
        ("2025-01", {"k_table": [[2000, None, None, 10]]}, "last row must fit everyone"),
        ("2025-01", {"k_table": [[None, None, None, 101]]}, "Row 1: k must be from 1 to 100"),
        ("2025-01", {"k_table": [[1000, None, None, 40], [1200, 18, None, 30]]}, "Row 2 would never apply"),
    ],
)
def test_impossible_rules_are_refused(registry, month, numbers, cause):
    registry.player(1800)
    with pytest.raises(Refused, match=cause):
        adopt_rules(rules(month, **numbers), registry.by)


def test_adopting_says_what_changes_and_who_is_affected(registry):
    registry.play(registry.player(1300), registry.player(1300), "1/2-1/2")
    effect = adopt_rules(rules("2025-01", floor=1000, list_months=[1, 7]), registry.by)
    assert effect.settings == [
        ("floor", "1400", "1000"),
        ("months that have a list", "every month", "January and July"),
    ]
    assert [count for _label, count in effect.counts] == [2, 0, 0, 1]


def test_a_rule_that_did_not_exist_is_spelt_as_none(registry):
    registry.player(1500, month="2023-01")
    effect = adopt_rules(rules("2023-01", floor=1000), registry.by)
    assert effect.settings == [("rating of the two imaginary opponents", "none", "1800")]
