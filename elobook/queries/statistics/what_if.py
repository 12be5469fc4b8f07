"""Which rules would have foretold the federation's games best? Chosen on the earlier games, scored on the later."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from ledger.database import snapshot
from ledger.models import Position
from ratings.rules.editions import Rules
from ratings.rules.facts import Facts
from ratings.rules.months import NEVER
from ratings.rules.systems import SYSTEMS
from ratings.rules.tables import Floats, Ints
from ratings.rules.variations import with_k, with_settings, with_system
from ratings.statistics.forecasts import Z_95
from ratings.statistics.history import load_history
from ratings.statistics.replays import Replay, replay_methods, replay_model, replay_rules
from ratings.statistics.yardsticks import Fifa, Glicko, Harkness, TrueSkill
from ratings.storage.rulebook import read_rulebook

EARLIER_SHARE = 2 / 3
FEWEST_GAMES = 100
TOP = 10


class Yardstick(StrEnum):
    MODEL = "model"
    GLICKO = "glicko"
    TRUESKILL = "trueskill"
    HARKNESS = "harkness"
    FIFA = "fifa"


_METHODS = {
    Yardstick.GLICKO: Glicko,
    Yardstick.TRUESKILL: TrueSkill,
    Yardstick.HARKNESS: Harkness,
    Yardstick.FIFA: Fifa,
}


class Setting(NamedTuple):
    """A house rule to try by itself: a field of `Rules`, `usual_k` or `system`, and its value."""

    name: str
    value: Any


@dataclass(frozen=True)
class Question:
    rate: int = 0
    settings: tuple[Setting, ...] = ()
    one_k_for_everyone: bool = False
    yardsticks: tuple[Yardstick, ...] = ()


class Place(NamedTuple):
    player: int
    rating: int
    actual_rating: int


class Score(NamedTuple):
    """The mean squared error on the later games, and that less the actual rules' with its 95% interval."""

    error: float
    difference: float
    low: float
    high: float


@dataclass(frozen=True)
class Trial:
    """Rules that the federation could adopt. The actual ones have no setting."""

    setting: Setting | None
    rules: Rules
    earlier_error: float
    later: Score
    mean_k: float
    active_players: int
    top: list[Place]


@dataclass(frozen=True)
class Answer:
    # The first one is the actual rules.
    trials: list[Trial]
    yardsticks: dict[Yardstick, Score]
    earlier_games: int
    later_games: int
    first_later_list: int

    @property
    def chosen(self) -> Trial:
        return min(self.trials, key=lambda trial: trial.earlier_error)


def rules_to_vary() -> Rules:
    """Those of the next list."""
    position = Position.read()
    return read_rulebook(position.opening).at(position.published + 1 if position.published else NEVER)


def ask_what_if(question: Question) -> Answer | None:
    """On the registry's own published lists. None if they hold too few games."""
    with snapshot():
        facts = load_history(Position.read())
    return answer(facts, question) if facts else None


def answer(facts: Facts, question: Question) -> Answer | None:
    """Compare on the games that all the rules tried could foretell. None if they are too few."""
    replays = [
        (setting, varied.rulebook.at(facts.months.stop), replay_rules(varied, question.rate))
        for setting, varied in _variations(facts, question)
    ]
    actual = replays[0][2]
    games = np.flatnonzero(np.logical_and.reduce([~np.isnan(replay.forecasts) for *_, replay in replays]))
    event, result = facts.games.event[games], facts.games.score[games] / 2
    if not (cut := _cut(facts.events.month[event])):
        return None
    first_later_list = int(facts.events.month[event[cut]])

    def errors(forecasts: Floats) -> Floats:
        return (result - forecasts[games]) ** 2

    def score(forecasts: Floats) -> Score:
        later = errors(forecasts)[cut:]
        difference, margin = _mean_and_margin(later - errors(actual.forecasts)[cut:], event[cut:])
        return Score(float(later.mean()), difference, difference - margin, difference + margin)

    trials = [
        Trial(
            setting,
            rules,
            earlier_error=float(errors(replay.forecasts)[:cut].mean()),
            later=score(replay.forecasts),
            mean_k=replay.mean_k,
            active_players=int(np.count_nonzero(replay.ratings)),
            top=_top(facts, replay, actual),
        )
        for setting, rules, replay in replays
    ]
    methods = {name: _METHODS[name](len(facts.players.key)) for name in question.yardsticks if name in _METHODS}
    foretold = replay_methods(facts, question.rate, methods.values())
    yardsticks = {
        name: score(foretold[methods[name]] if name in methods else replay_model(facts, first_later_list))
        for name in question.yardsticks
    }
    return Answer(trials, yardsticks, cut, len(games) - cut, first_later_list)


def _variations(facts: Facts, question: Question) -> Iterator[tuple[Setting | None, Facts]]:
    """The actual rules, and those with each setting that makes them other than they were."""
    yield None, facts
    for setting in question.settings:
        if setting.name == "usual_k":
            varied = with_k(facts, setting.value, question.one_k_for_everyone)
        elif setting.name == "system":
            varied = with_system(facts, SYSTEMS[setting.value])
        else:
            varied = with_settings(facts, **{setting.name: setting.value})
        if varied.rulebook.at(facts.months.stop) != facts.rulebook.at(facts.months.stop):
            yield setting, varied


def _cut(months: Ints) -> int:
    """How many games count as earlier: whole lists, as near the share as leaves enough on both sides. Else 0."""
    cuts = np.flatnonzero(np.diff(months)) + 1
    cuts = cuts[(cuts >= FEWEST_GAMES) & (cuts <= len(months) - FEWEST_GAMES)]
    return int(cuts[np.abs(cuts - EARLIER_SHARE * len(months)).argmin()]) if len(cuts) else 0


def _mean_and_margin(values: Floats, event: Ints) -> tuple[float, float]:
    """An event's games share players and so err together: take the wider of the margins by game and by event."""
    mean = float(values.mean())
    off = values - mean
    return mean, Z_95 * math.sqrt(max(np.square(off).sum(), np.square(np.bincount(event, off)).sum())) / len(values)


def _top(facts: Facts, replay: Replay, actual: Replay) -> list[Place]:
    best = np.argsort(-replay.ratings, kind="stable")[:TOP]
    places = zip(
        *(column[best].tolist() for column in (facts.players.key, replay.ratings, actual.ratings)), strict=True
    )
    return [Place(key, rating, actual_rating) for key, rating, actual_rating in places if rating]
