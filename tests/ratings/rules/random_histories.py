"""Seeded histories in which every rule has something to do."""

import random
from dataclasses import replace

from ratings.rules.editions import HOUSE_DEFAULTS, Curve, KRow, Unit
from ratings.rules.months import NEVER
from tests.ratings.rules.history import BLITZ, RAPID, STANDARD, History
from tests.ratings.rules.plain_reading import has_list

LISTS = 72
SHORT = 40
K_TABLES = (
    (),
    (KRow(None, None, 10, 40), KRow(None, None, None, 25)),
    (KRow(None, 16, None, 60), KRow(2300, None, None, 10), KRow(1400, 19, 50, 40), KRow(None, None, None, 20)),
)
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


def random_settings(chance):
    """Any of the settings that change a rating system's shape."""
    return {
        "unit": chance.choice(list(Unit)),
        "curve": chance.choice(list(Curve)),
        "floor": chance.choice((1000, 1400)),
        "floor_holds": chance.random() < 0.5,
        "starting_rating": chance.choice((0, 0, 1400)),
        "k_table": chance.choice(K_TABLES),
        "k_limit": chance.choice((0, 100, 700)),
        "list_months": chance.choice((tuple(range(1, 13)), (1, 4, 7, 10), (3, 9))),
        "closing_days": chance.choice((3, 10)),
    }


def national_history(seed):
    """FIDE's rules, and then a new system every few months."""
    chance = random.Random(seed)
    history = History("2023-11")
    for since in range(history.opening + chance.randint(1, 6), history.opening + SHORT, 9):
        history.house.append(replace(HOUSE_DEFAULTS, since=since, dated=since, **random_settings(chance)))
    for _ in range(30):
        _add_player(chance, history, SHORT)
    activity = [chance.choice((1, 5)) for _ in history.people]
    for _ in range(100):
        _add_event(chance, history, activity, SHORT, sizes=(1, 4, 8, 12))

    def next_list(month):
        return next(later for later in range(month, month + 13) if has_list(history, later))

    for event in history.events:
        event.month, event.lasts = next_list(event.month), chance.choice((0, 1, 9, 25))
        event.weight, rounds = chance.choice((100, 100, 33, 150, 300)), chance.choice(((1, 2, 3), (0,), (0, 1, 2)))
        numbers = sorted(chance.choices(rounds, k=len(event.games)))
        event.games = [
            game._replace(round=number, day=0 if number else chance.randint(0, 3))
            for game, number in zip(event.games, numbers, strict=True)
        ]
    moved = [opening._replace(month=next_list(opening.month)) for opening in history.openings]
    history.openings = list({opening[:3]: opening for opening in moved}.values())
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


def _add_player(chance, history, lists=LISTS):
    player = history.player(
        birth_year=chance.choice((0, 1980, chance.randint(2002, 2014))),
        leaves=history.opening + chance.randint(-3, lists) if chance.random() < 0.15 else NEVER,
        is_guest=chance.random() < 0.1,
    )
    for rate in (STANDARD, RAPID, BLITZ):
        for on, likelihood in ((0, 0.4), (chance.randint(1, lists), 0.2)):
            if chance.random() < likelihood:
                given = {"career": chance.choice((-1, -1, 0, 27)), "inactive": chance.random() < 0.2}
                history.open(player, _rating(chance), chance.choice((0, 10, 20, 40)), rate=rate, on=on, **given)


def _add_event(chance, history, activity, lists=LISTS, sizes=(1, 4, 8, 12, 45)):
    is_match = chance.random() < 0.15
    field = sorted(set(chance.choices(list(history.people), activity, k=2 if is_match else chance.randint(3, 9))))
    if len(field) < 2:
        return
    count = chance.choice(sizes)
    decided = chance.randint(1, count) if is_match else count
    games = [(*chance.sample(field, 2), chance.choice((0, 0.5, 1)), at >= decided) for at in range(count)]
    began = chance.randint(-2, lists - 1)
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
