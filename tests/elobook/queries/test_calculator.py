from random import Random

import pytest

from elobook.operations.house_rules import adopt_rules
from ratings.models import HouseRules
from ratings.rules.months import parse_month
from tests.elobook.queries.asking import answers_and_lists


@pytest.mark.parametrize(
    "settings",
    [
        {"k_limit": 100},
        {"unit": "previous-list", "starting_rating": 1500},
        {"unit": "event", "floor": 1600, "floor_holds": True},
        {"unit": "game", "first_rating_games": 3},
    ],
    ids=str,
)
def test_a_named_player_is_told_what_the_list_gives_under_any_rules(registry, settings):
    chance = Random(5)
    players = [registry.player(rating) for rating in (1610, 1700, 1900, 2100, None, None)]
    adopt_rules(HouseRules(since=parse_month("2025-01"), **settings), registry.by)
    dates = [("01-05", "01-06"), ("01-12", "01-12"), ("01-25", "02-03"), ("02-10", "02-11"), ("02-20", "02-20")]
    for (start, end), weight in zip(dates, (100, 50, 100, 100, 150), strict=True):
        event = registry.tournament(f"2025-{start}", f"2025-{end}", weight=weight, players=players)
        for round_ in (1, 2):
            for white, black in zip(players[:3], players[2 + round_ :] + players[3:], strict=False):
                registry.play(white, black, chance.choice(["1-0", "1/2-1/2", "0-1"]), event, round=round_)
        chance.shuffle(players)
    registry.publish("2025-03")

    answers, lists = answers_and_lists()
    assert answers == lists
    assert len(lists) > 20
