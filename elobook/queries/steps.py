"""A player's rating before and after each unit of a list."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from elobook.queries.lines import as_lines, counted
from elobook.queries.moment import Moment
from elobook.queries.public_texts import public_texts
from players.models import Player
from ratings.models import CURRENT
from ratings.months import Month
from ratings.rules.arithmetic import after_change, apply_floor
from ratings.rules.editions import Rulebook, Rules, Unit
from ratings.storage.packing import unpack_lines
from tournaments.models import Tournament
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


def published_steps(player: Player, rate: Rate, rulebook: Rulebook, since: int) -> dict[int, list[Step]]:
    """By month, on those published lists whose ratings moved after each event or game."""
    if not any(rules.unit.is_running for rules in rulebook.versions):
        return {}
    stored = player.standings.filter(series=rate, revision_to=CURRENT, month_from__gte=since, games__gt=0)
    return {
        month: steps_of(as_lines(player.pk, rate, month, unpack_lines(packed)), base, rulebook.at(month))
        for month, base, packed in stored.values_list("month_from", "base", "calculation")
        if rulebook.at(month).unit.is_running
    }


def latest_steps(moment: Moment, by_month: Mapping[int, list[Step]], most: int) -> list[NamedStep]:
    """The newest first."""
    latest = [(month, step) for month in sorted(by_month) for step in by_month[month]][::-1][:most]
    if not latest:
        return []
    tournaments = Tournament.objects.filter(pk__among={step.tournament for _month, step in latest})
    names, public = dict(tournaments.values_list("pk", "name")), public_texts(moment)
    return [NamedStep(Month(month), public(names.get(step.tournament, "")), step) for month, step in latest]
