import pytest

from elobook.operations.house_rules import adopt_rules, drop_rules, preview_rules, rules_from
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
    ],
)
def test_impossible_rules_are_refused(registry, month, numbers, cause):
    registry.player(1800)
    with pytest.raises(Refused, match=cause):
        adopt_rules(rules(month, **numbers), registry.by)


def test_a_preview_counts_who_is_affected_and_stores_nothing(registry):
    registry.play(registry.player(1300), registry.player(1300), "1/2-1/2")
    effect = preview_rules(rules("2025-01", floor=1000), registry.by)
    assert effect.numbers == [("floor", 1400, 1000)]
    assert [count for _label, count in effect.counts] == [2, 0, 0]
    assert (HouseRules.objects.count(), registry.live()) == (0, {})
