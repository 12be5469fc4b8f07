"""The engine beside a plain reading of the rules, and beside itself when it resumes."""

import random

import numpy as np
import pytest

from ratings.rules.engine import make_lists
from ratings.rules.layouts import STANDING, Outcome, Source, Verdict, join
from tests.ratings.rules.history import History, by_slot, named
from tests.ratings.rules.plain_reading import PlainReading
from tests.ratings.rules.random_histories import LISTS, SHORT, national_history, random_history


def needed_before(earlier, facts):
    """Only the standings in force from the oldest start list on, and the additions to pools that are still open."""
    oldest = min([facts.months.start - 1, *facts.start_lists().tolist()])
    is_needed, overtaken, open_since = [], set(), {}
    for standing in reversed(named(earlier)):
        slot = standing["rate"], standing["player"]
        since = open_since.setdefault(slot, standing["pool_since"])
        is_pooled = standing["pool_games"] and since and standing["month"] >= max(since, facts.months.start - 25)
        is_needed.append(bool(slot not in overtaken or is_pooled))
        if standing["month"] <= oldest:
            overtaken.add(slot)
    return earlier[np.array(is_needed[::-1], bool) & np.isin(earlier["player"], facts.players.key)]


def resume(history, whole, months, only=None):
    facts = history.facts(months, only=only)
    earlier = join([standings for standings, _, _ in whole[: months.start - history.opening]], STANDING)
    facts.before = needed_before(earlier, facts)[::-1].copy()
    return [made.written() for made in make_lists(facts)]


def figures(written, only=None):
    """Games and tournaments are numbered afresh for each run."""
    return {
        slot: (standing, [line | {"game": 0, "round": 0, "tournament": 0} for line in lines])
        for slot, (standing, lines) in by_slot(written).items()
        if only is None or slot[1] in only
    }


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(9))
def test_every_list_agrees_with_a_plain_reading_of_the_rules(seed):
    history = random_history(seed)
    for made, expected in zip(history.lists(LISTS), PlainReading(history).lists(LISTS), strict=True):
        assert made == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(8))
def test_so_does_every_list_under_changing_house_rules(seed):
    history = national_history(seed)
    for made, expected in zip(history.lists(SHORT), PlainReading(history).lists(SHORT), strict=True):
        assert made == expected


@pytest.mark.parametrize("seed", range(3))
def test_under_house_rules_too_a_list_rests_only_on_the_stored_standings(seed):
    history = national_history(seed)
    whole = {made.month: made.written() for made in history.made(SHORT)}
    for month, expected in whole.items():
        facts = history.facts(range(month, month + 1))
        earlier = join([standings for before, (standings, _, _) in whole.items() if before < month], STANDING)
        facts.before = needed_before(earlier, facts)
        assert figures(next(make_lists(facts)).written()) == figures(expected)


def test_the_random_histories_reach_every_outcome_verdict_and_source():
    written = [each for seed in range(4) for each in random_history(seed).written(LISTS)]
    written += national_history(0).written(SHORT)
    assert {each for standings, _, _ in written for each in standings["outcome"]} == set(Outcome) - {Outcome.ARCHIVED}
    assert {each for _, lines, _ in written for each in lines["verdict"]} == set(Verdict)
    assert {each for _, lines, _ in written for each in lines["source"]} == set(Source)


@pytest.mark.parametrize("seed", range(3))
def test_resuming_from_stored_standings_equals_one_long_run(seed):
    history = random_history(seed)
    whole = history.written(LISTS)
    for first in range(1 + seed, LISTS, 11):
        months = range(history.opening + first, history.opening + min(first + 14, LISTS))
        for resumed, expected in zip(resume(history, whole, months), whole[first:], strict=False):
            assert figures(resumed) == figures(expected)


@pytest.mark.parametrize("seed", range(3))
def test_a_few_players_with_all_their_games_get_the_same_figures_as_on_the_whole_list(seed):
    history, chance = random_history(seed), random.Random(seed)
    whole = history.written(LISTS)
    for after in range(1, LISTS, 2):
        only, month = set(chance.sample(sorted(history.people), 8)), history.opening + after
        (resumed,) = resume(history, whole, range(month, month + 1), only)
        assert figures(resumed, only) == figures(whole[after], only)


def test_a_registry_with_nobody_in_it_makes_empty_lists():
    assert History().lists(2) == [{}, {}, {}]
