"""A player's rating before and after each unit of a list."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from elobook.queries.careers.career import career_of
from elobook.queries.lines import counted
from elobook.queries.moment import Moment
from elobook.queries.public_texts import public_texts
from players.models import Player
from ratings.months import Month
from ratings.rules.arithmetic import after_change, apply_floor
from ratings.rules.editions import Rules, Unit
from tournaments.rates import Rate


@dataclass
class Step:
    """One unit in which games counted: those whose `unit` is this `number`.

    `total` is rounded and added to `before`. That gives `reached`, and the floor then `after`: null for unrated.
    It has a `tournament` where the unit is an event or a game, and a `round` where it is a game.
    """

    number: int
    tournament: int | None
    round: int | None
    before: int
    games: int
    total: float
    rounded: int
    reached: int
    after: int | None


class NamedStep(NamedTuple):
    month: Month
    tournament_name: str
    step: Step


def steps_of(lines: Iterable[Any], base: int, rules: Rules) -> list[Step]:
    """From one player's lines on one list, the list's base and its rules."""
    units, steps = defaultdict(list), []
    for line in counted(list(lines)):
        units[line.unit].append(line)
    for number, own in sorted(units.items()):
        before, total = own[0].rating if rules.unit.is_running else base, sum(line.change for line in own)
        reached = after_change(np.array(before), np.array(total))
        after = int(apply_floor(rules, reached)) or None
        where = own[0].tournament if rules.unit.is_running else None, (rules.unit == Unit.GAME and own[0].round) or None
        steps.append(Step(number, *where, before, len(own), total / 100, int(reached) - before, int(reached), after))
    return steps


def steps_by_month(moment: Moment, player: Player, rate: Rate) -> dict[int, list[Step]]:
    """On those lists, published or to come, whose ratings move after each event or game."""
    rulebook, lines = moment.rulebook, defaultdict(list)
    if any(rules.unit.is_running for rules in rulebook.versions):
        for line in career_of(moment, player).lines(rate).tuples():
            lines[line.month].append(line)
    running = [month for month in sorted(lines) if rulebook.at(month).unit.is_running]
    return {month: steps_of(lines[month], 0, rulebook.at(month)) for month in running}


def latest_steps(moment: Moment, player: Player, by_month: Mapping[int, list[Step]], most: int) -> list[NamedStep]:
    """The newest first."""
    latest = [(month, step) for month, steps in by_month.items() for step in steps][::-1][:most]
    names, public = career_of(moment, player).tournament_names, public_texts(moment)
    return [NamedStep(Month(month), public(names.get(step.tournament or 0, "")), step) for month, step in latest]
