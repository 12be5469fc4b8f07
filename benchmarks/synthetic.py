"""A made-up federation of any size, as plain arrays. Most players are idle in any month, and a few play all the time.

Keys count from 1. Nobody plays twice in a round or meets an opponent twice in an event.
"""

from typing import NamedTuple

import numpy as np

from ratings.rules.editions import OUT_OF_REACH
from ratings.rules.facts import OPENING, Events, Facts, Games, Players
from ratings.rules.layouts import Records
from ratings.rules.months import NEVER, list_date, month_number
from ratings.rules.tables import Ints, expected_score


class Size(NamedTuple):
    players: int
    games: int
    # After the opening list.
    lists: int = 120


SIZES = {"club": Size(300, 10_000), "nation": Size(100_000, 1_000_000)}
LAST_LIST = month_number(2026, 12)
FIELDS, ROUNDS = (10, 10, 16, 24, 40, 60, 120), (5, 5, 7, 9)
# By rate of play: the share of events, and of players with an opening rating.
EVENT_SHARES, RATED_SHARES = (0.6, 0.25, 0.15), (0.8, 0.4, 0.25)


def make_facts(size: Size, seed: int = 0) -> Facts:
    chance, opening = np.random.default_rng(seed), LAST_LIST - size.lists
    strength = chance.normal(1750, 260, size.players).clip(1000, 2800).astype(np.int32)
    players = _players(chance, size.players, opening)
    games = _games(chance, size, strength)
    events = _events(chance, int(games.event[-1]) + 1, opening, size.lists)
    return Facts(range(opening, LAST_LIST + 1), opening, players, events, games, _openings(chance, strength, opening))


def _players(chance: np.random.Generator, count: int, opening: int) -> Players:
    age = np.where(chance.random(count) < 0.35, chance.integers(5, 18, count), chance.integers(18, 75, count))
    leaves = np.where(chance.random(count) < 0.01, chance.integers(opening + 1, LAST_LIST + 1, count), NEVER)
    return Players(*np.array([np.arange(1, count + 1), opening // 12 - age, leaves, np.zeros(count)], np.int32))


def _openings(chance: np.random.Generator, strength: Ints, opening: int) -> Records:
    is_rated = chance.random(len(strength)) < np.array(RATED_SHARES)[:, None]
    rate, player = np.nonzero(is_rated & (strength >= 1400))
    openings = np.zeros(len(player), OPENING)
    openings["player"], openings["rate"], openings["month"], openings["career"] = player + 1, rate, opening, -1
    openings["rating"] = np.maximum(strength[player] + chance.normal(0, 50, len(player)), 1400)
    return openings


def _events(chance: np.random.Generator, count: int, opening: int, lists: int) -> Events:
    """One in eight ends too late for the list after its start list."""
    month = opening + 1 + np.arange(count) * lists // count
    began = np.maximum(month - 1 - (chance.random(count) < 1 / 8), opening)
    began = began[np.lexsort((began, month))]
    rate = chance.choice(len(EVENT_SHARES), count, p=EVENT_SHARES)
    keys, none = np.arange(1, count + 1), np.zeros(count)
    last_day = [list_date(one - 1).toordinal() + 2 for one in month.tolist()]
    columns = keys, rate, month, began, none, none + OUT_OF_REACH, keys, last_day, none + 100
    return Events(*np.array(columns, np.int32))


def _entries(chance: np.random.Generator, size: Size) -> tuple[Ints, Ints]:
    """The size of each field, and its players one field after another. There are more than the games need."""
    fields = chance.choice([field for field in FIELDS if field <= max(size.players // 10, 10)], size.games // 10 + 1)
    fields = fields[: np.searchsorted(np.cumsum(fields), size.games) + 1]
    activity = chance.lognormal(0, 1.3, size.players)
    event = np.repeat(np.arange(len(fields)), fields)
    drawn = event * size.players + chance.choice(size.players, len(event), p=activity / activity.sum())
    drawn.sort()
    event, player = np.divmod(drawn[np.diff(drawn, prepend=-1) > 0], size.players)
    return np.bincount(event), player.astype(np.int32)


def _games(chance: np.random.Generator, size: Size, strength: Ints) -> Games:
    """Each field is paired by the first rounds of a round robin. In an odd one, the last entry sits out."""
    fields, entries = _entries(chance, size)
    first_entry, boards = (np.cumsum(fields) - fields).astype(np.int32), (fields // 2).astype(np.int32)
    counts = boards * np.minimum(chance.choice(ROUNDS, len(fields)), 2 * boards - 1)
    event = np.repeat(np.arange(len(fields), dtype=np.int32), counts)[: size.games]
    number = np.arange(len(event), dtype=np.int32)
    round_, board = np.divmod(number - (np.cumsum(counts) - counts).astype(np.int32)[event], boards[event])
    circle = 2 * boards[event] - 1
    seats = np.array([(round_ + board) % circle, np.where(board, (round_ - board) % circle, circle)])
    players = entries[first_entry[event] + np.where(board % 2, seats, seats[::-1])]

    expected = expected_score(strength[players[0]] - strength[players[1]]) / 100
    draws, luck = 0.5 * np.minimum(expected, 1 - expected), chance.random(len(event))
    score = (luck < expected - draws / 2).astype(np.int32) + (luck < expected + draws / 2)
    none = np.zeros_like(score)
    return Games(number + 1, round_ + 1, event, players, score, np.zeros_like(players), none, none)
