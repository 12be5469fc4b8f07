"""The same facts under another K, floor or curve."""

from dataclasses import replace

import pytest

from ratings.rules.editions import HOUSE_DEFAULTS, KRow
from ratings.rules.months import parse_month
from ratings.rules.variations import with_k, with_settings
from tests.ratings.rules.history import History


def facts_of(history):
    return history.facts(range(history.opening, history.opening + 3))


@pytest.mark.parametrize(
    ("usual", "for_everyone", "ks"),
    [
        (30, {}, (15, 60, 60, 30)),
        (1, {}, (1, 2, 2, 1)),
        (60, {}, (30, 100, 100, 60)),
        (30, {"for_everyone": True}, (30, 30, 30, 30)),
    ],
)
def test_other_ks_keep_their_proportion_from_1_to_100(usual, for_everyone, ks):
    rulebook = with_k(facts_of(History()), usual, **for_everyone).rulebook
    flat, later = rulebook.at(parse_month("2022-09")), rulebook.at(parse_month("2026-01"))
    assert (later.k_elite, later.k_junior, later.k_new, later.k_normal) == ks
    assert (flat.flat_fast_k, later.flat_fast_k) == (usual, 0)


def test_an_opening_k_is_put_in_the_new_terms_by_the_rules_of_its_month():
    history = History("2026-01", [replace(HOUSE_DEFAULTS, since=parse_month("2026-02"), k_normal=10)])
    for k, on in ((0, 0), (10, 0), (40, 0), (10, 1)):
        history.open(history.player(), 1800, k, on=on)
    facts = facts_of(history)
    assert with_k(facts, 30).openings["k"].tolist() == [0, 15, 60, 30]
    assert facts.openings["k"].tolist() == [0, 10, 40, 10]


def test_another_floor_holds_in_every_edition():
    assert {rules.floor for rules in with_settings(facts_of(History()), floor=1200).rulebook.versions} == {1200}


def test_a_table_of_ks_keeps_its_proportion_to_the_last_row():
    table = (KRow(2200, None, None, 10), KRow(None, None, None, 16))
    facts = facts_of(History("2026-01", [replace(HOUSE_DEFAULTS, k_table=table)]))
    assert [row.k for row in with_k(facts, 32).rulebook.versions[-1].k_table] == [20, 32]
