"""Which rules would have foretold the federation's games best? Chosen on the earlier games, scored on the later."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ratings.rules.facts import Facts
from ratings.rules.tables import Ints
from ratings.rules.variations import with_floor, with_k, with_logistic_curve
from ratings.statistics.forecasts import SURE
from ratings.statistics.glicko import Floats
from ratings.statistics.replays import Replay, replay_game_by_game, replay_glicko, replay_lists

EARLIER_SHARE = 2 / 3
FEWEST_GAMES = 100
TOP = 10


class Method(StrEnum):
    ACTUAL = "actual"
    K = "k"
    FLOOR = "floor"
    LOGISTIC = "logistic"
    GAME_BY_GAME = "game_by_game"
    GLICKO = "glicko"


@dataclass(frozen=True)
class Question:
    rate: int = 0
    ks: tuple[int, ...] = ()
    one_k_for_everyone: bool = False
    floors: tuple[int, ...] = ()
    # Of LOGISTIC, GAME_BY_GAME and GLICKO.
    methods: tuple[Method, ...] = ()


class Place(NamedTuple):
    player: int
    rating: int
    actual_rating: int


@dataclass(frozen=True)
class Trial:
    """Errors are mean squared errors. `difference` is the later error less that of the actual rules."""

    method: Method
    value: int | None
    earlier_error: float
    later_error: float
    difference: float
    low: float
    high: float
    active_players: int
    top: list[Place]


@dataclass(frozen=True)
class Answer:
    # The first one is the actual rules.
    trials: list[Trial]
    earlier_games: int
    later_games: int
    first_later_list: int

    @property
    def chosen(self) -> Trial:
        return min(self.trials, key=lambda trial: trial.earlier_error)


def answer(facts: Facts, question: Question) -> Answer | None:
    """Compare on the games that every method could foretell. None if they are too few."""
    replays = list(_replays(facts, question))
    actual = replays[0][2]
    events = facts.events
    is_listed = (events.rate == question.rate) & (events.month >= facts.months.start)
    games = np.flatnonzero((is_listed & (events.month < facts.months.stop)).take(facts.games.event))
    common = np.logical_and.reduce([~np.isnan(replay.forecasts) for _, _, replay in replays])
    event, score = facts.games.event.take(games[common]), facts.games.score.take(games[common]) / 2
    if not (cut := _cut(events.month.take(event))):
        return None

    def errors(replay: Replay) -> Floats:
        return (score - replay.forecasts[common]) ** 2

    trials, actual_errors = [], errors(actual)
    for method, value, replay in replays:
        own = errors(replay)
        difference, margin = _mean_and_margin(own[cut:] - actual_errors[cut:], event[cut:])
        figures = float(own[:cut].mean()), float(own[cut:].mean()), difference, difference - margin, difference + margin
        trials.append(Trial(method, value, *figures, int(np.count_nonzero(replay.ratings)), _top(replay, actual)))
    return Answer(trials, cut, len(score) - cut, int(events.month[event[cut]]))


def _replays(facts: Facts, question: Question) -> Iterator[tuple[Method, int | None, Replay]]:
    rate = question.rate
    yield Method.ACTUAL, None, replay_lists(facts, rate)
    for k in question.ks:
        yield Method.K, k, replay_lists(with_k(facts, k, question.one_k_for_everyone), rate)
    for floor in question.floors:
        yield Method.FLOOR, floor, replay_lists(with_floor(facts, floor), rate)
    if Method.LOGISTIC in question.methods:
        yield Method.LOGISTIC, None, replay_lists(with_logistic_curve(facts), rate)
    if Method.GAME_BY_GAME in question.methods:
        yield Method.GAME_BY_GAME, None, replay_game_by_game(facts, rate)
    if Method.GLICKO in question.methods:
        yield Method.GLICKO, None, replay_glicko(facts, rate)


def _cut(months: Ints) -> int:
    """How many games count as earlier: whole lists, as near the share as leaves enough on both sides. Else 0."""
    cuts = np.flatnonzero(np.diff(months)) + 1
    cuts = cuts[(cuts >= FEWEST_GAMES) & (cuts <= len(months) - FEWEST_GAMES)]
    return int(cuts[np.abs(cuts - EARLIER_SHARE * len(months)).argmin()]) if len(cuts) else 0


def _mean_and_margin(values: Floats, event: Ints) -> tuple[float, float]:
    """An event's games share players and so err together: take the wider of the margins by game and by event."""
    mean = float(values.mean())
    off = values - mean
    return mean, SURE * math.sqrt(max(np.square(off).sum(), np.square(np.bincount(event, off)).sum())) / len(values)


def _top(replay: Replay, actual: Replay) -> list[Place]:
    keys = np.argsort(-replay.ratings, kind="stable")[:TOP].tolist()
    return [Place(key, int(replay.ratings[key]), int(actual.ratings[key])) for key in keys if replay.ratings[key]]
