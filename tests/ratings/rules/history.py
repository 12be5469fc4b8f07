"""A federation's history as plain values, and what the engine makes of it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ratings.rules.editions import HOUSE_DEFAULTS, Rulebook
from ratings.rules.eligibility import rating_cap
from ratings.rules.engine import make_lists
from ratings.rules.facts import OPENING, Events, Facts, Games, Players
from ratings.rules.months import NEVER, list_date, parse_month

STANDARD, RAPID, BLITZ = range(3)


class Person(NamedTuple):
    birth_year: int = 0
    leaves: int = NEVER
    is_guest: bool = False


class Opening(NamedTuple):
    player: int
    rate: int
    month: int
    rating: int
    k: int = 0
    career: int = -1
    inactive: bool = False


class Game(NamedTuple):
    white: int
    black: int
    score: float
    after_decision: bool = False
    # A game without a round, 0, may have a day of the month.
    round: int = 1
    day: int = 0


@dataclass
class Event:
    games: list
    began: int
    month: int
    rate: int = STANDARD
    adopted: dict = field(default_factory=dict)
    is_match: bool = False
    minutes: int | None = None
    weight: int = 100
    # Days from the first of the month in which it began.
    lasts: int = 0

    @property
    def last_day(self):
        return list_date(self.began).toordinal() + self.lasts


class Row(NamedTuple):
    rating: int
    k: int
    games: int
    inactive: bool


class History:
    """`began`, `on` and `after` count months from the opening list."""

    def __init__(self, opening="2026-01", house=()):
        self.opening, self.house = parse_month(opening), list(house)
        self.people, self.openings, self.events = {}, [], []

    def player(self, rating=None, k=0, *, rate=STANDARD, career=-1, inactive=False, **person):
        # Keys with gaps, so that a position mistaken for a key shows.
        key = 7 + 3 * len(self.people)
        self.people[key] = Person(**person)
        if rating:
            self.open(key, rating, k, rate=rate, career=career, inactive=inactive)
        return key

    def open(self, player, rating, k=0, *, rate=STANDARD, on=0, career=-1, inactive=False):
        self.openings.append(Opening(player, rate, self.opening + on, rating, k, career, inactive))

    def event(self, *games, began=0, on=None, **terms):
        month = self.opening + (began + 1 if on is None else on)
        self.events.append(Event([Game(*game) for game in games], self.opening + began, month, **terms))

    def meet(self, player, *results, rate=STANDARD, **terms):
        """An event against new opponents, each given as a rating and the player's score. Returns them."""
        games = [(player, self.player(rating, rate=rate), score) for rating, score in results]
        self.event(*games, rate=rate, **terms)
        return [game[1] for game in games]

    def events_in_order(self):
        return sorted(self.events, key=lambda event: (event.month, event.began))

    def facts(self, months, *, only=None, **more):
        """With `only`, the games of those players alone, and nobody but them and their opponents."""
        events = [event for event in self.events_in_order() if event.month in months]
        games = [
            (at, game)
            for at, event in enumerate(events)
            for game in sorted(event.games, key=lambda game: game.round)
            if only is None or game.white in only or game.black in only
        ]
        keys = sorted(self.people if only is None else {*only, *(key for _, game in games for key in game[:2])})
        place = {key: at for at, key in enumerate(keys)}
        order = {id(event): at for at, event in enumerate(sorted(self.events, key=lambda event: event.began))}
        event_rows = [
            (
                *(100 + at, each.rate, each.month, each.began, each.is_match, rating_cap(each.rate, each.minutes)),
                *(order[id(each)], each.last_day, each.weight),
            )
            for at, each in enumerate(events)
        ]
        game_rows = [
            (
                *(1000 + number, round, at, place[white], place[black], 2 * score),
                *(events[at].adopted.get(white, 0), events[at].adopted.get(black, 0), after_decision, day),
            )
            for number, (at, (white, black, score, after_decision, round, day)) in enumerate(games)
        ]
        columns = _columns(game_rows, 10)
        return Facts(
            months,
            self.opening,
            Players(*_columns([(key, *self.people[key]) for key in keys], 4)),
            Events(*_columns(event_rows, 9)),
            Games(*columns[:3], columns[3:5], columns[5], columns[6:8], *columns[8:]),
            np.array([tuple(each) for each in self.openings if each.month in months and each.player in place], OPENING),
            rulebook=Rulebook(self.house),
            **more,
        )

    def made(self, after=1):
        return make_lists(self.facts(range(self.opening, self.opening + after + 1)))

    def written(self, after=1):
        return [made.written() for made in self.made(after)]

    def lists(self, after=1):
        """For each list, {(rate, player): Row}."""
        latest, lists = {}, []
        for made in self.made(after):
            month, (standings, _, _) = made.month, made.written()
            latest |= {(each["rate"], each["player"]): each for each in named(standings)}
            lists.append(
                {
                    slot: Row(
                        each["rating"],
                        each["k"],
                        each["games"] * (each["month"] == month),
                        month >= each["inactive_from"],
                    )
                    for slot, each in latest.items()
                    if each["rating"]
                }
            )
        return lists

    def row(self, player, after=1, rate=STANDARD):
        return self.lists(after)[-1].get((rate, player))

    def rating(self, player, after=1, rate=STANDARD):
        row = self.row(player, after, rate)
        return row and row.rating

    def calculation(self, player, after=1, rate=STANDARD):
        """The standing written for a player on a list, and its lines."""
        return by_slot(self.written(after)[-1])[rate, player]


def house(since, **figures):
    return replace(HOUSE_DEFAULTS, since=parse_month(since), dated=parse_month(since), **figures)


def named(records):
    return [dict(zip(records.dtype.names, values, strict=True)) for values in records.tolist()]


def by_slot(written):
    standings, lines, counts = written
    return {
        (standing["rate"], standing["player"]): (standing, named(own))
        for standing, own in zip(named(standings), np.split(lines, np.cumsum(counts))[:-1], strict=True)
    }


def _columns(rows, width):
    return np.array(rows, np.int32).reshape(-1, width).T.copy()
