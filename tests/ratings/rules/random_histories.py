"""Seeded histories in which every rule has something to do."""

import random
from dataclasses import replace

from ratings.rules.editions import HOUSE_DEFAULTS
from ratings.rules.months import NEVER
from tests.ratings.rules.history import BLITZ, RAPID, STANDARD, History

LISTS = 72
RATES = (STANDARD, STANDARD, RAPID, BLITZ)


def random_history(seed):
    """Every third one adopts house rules."""
    chance = random.Random(seed)
    history = History(f"2021-{chance.randint(1, 12):02}")
    if seed % 3 == 0:
        history.house = _house_rules(chance, history.opening)
    for _ in range(50):
        _add_player(chance, history)
    activity = [chance.choice((1, 1, 5, 20)) for _ in history.people]
    for _ in range(chance.choice((60, 200))):
        _add_event(chance, history, activity)
    for event in chance.sample(history.events, 4):
        history.open(event.games[0].white, _rating(chance), rate=event.rate, on=event.month - history.opening)
    history.openings = list({opening[:3]: opening for opening in history.openings}.values())
    return history


def _rating(chance):
    return chance.choice((1000, 1400, 1400, 1800, 2000, 2300, 2400, 2600, 2650)) + chance.choice((-30, -1, 0, 0, 1, 45))


def _house_rules(chance, opening):
    since = opening + chance.choice((0, 10, 40))
    first = replace(HOUSE_DEFAULTS, since=since, dated=since, floor=1000, imaginary_rating=1400, first_rating_games=3)
    second = replace(first, k_elite=12, k_junior=50, k_new=32, k_normal=16, junior_age=14, new_games=20, gap_limit=350)
    return [
        first,
        replace(second, since=since + 9, dated=since + 9, starting_rating=1050),
        replace(second, since=since + 20, dated=since + 20, elite_rating=2200, junior_rating=2000, floor=1200),
    ]


def _add_player(chance, history):
    player = history.player(
        birth_year=chance.choice((0, 1980, chance.randint(2002, 2014))),
        leaves=history.opening + chance.randint(-3, LISTS) if chance.random() < 0.15 else NEVER,
        is_guest=chance.random() < 0.1,
    )
    for rate in (STANDARD, RAPID, BLITZ):
        for on, likelihood in ((0, 0.4), (chance.randint(1, LISTS), 0.2)):
            if chance.random() < likelihood:
                given = {"career": chance.choice((-1, -1, 0, 27)), "inactive": chance.random() < 0.2}
                history.open(player, _rating(chance), chance.choice((0, 10, 20, 40)), rate=rate, on=on, **given)


def _add_event(chance, history, activity):
    is_match = chance.random() < 0.15
    field = sorted(set(chance.choices(list(history.people), activity, k=2 if is_match else chance.randint(3, 9))))
    if len(field) < 2:
        return
    count = chance.choice((1, 4, 8, 12, 45))
    decided = chance.randint(1, count) if is_match else count
    games = [(*chance.sample(field, 2), chance.choice((0, 0.5, 1)), at >= decided) for at in range(count)]
    began = chance.randint(-2, LISTS - 1)
    likelihood = {key: 0.8 if history.people[key].is_guest else 0.04 for key in field}
    history.event(
        *games,
        began=began,
        on=max(began, 0) + chance.choice((1, 1, 1, 2, 2, 3, 7)),
        rate=chance.choice(RATES),
        adopted={key: _rating(chance) for key in field if chance.random() < likelihood[key]},
        is_match=is_match,
        minutes=chance.choice((3, 4, 10, 11, 59, 60, 89, 90, 119, 120)) if chance.random() < 0.2 else None,
    )
