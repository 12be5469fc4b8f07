"""One file for each round, sent together, is one tournament."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from elobook.formats.reports.join import extend
from elobook.formats.reports.report import ReportedTournament
from elobook.formats.reports.roster import name_key


class Part(NamedTuple):
    """A tournament as one file has it. `file` is that file's position in the import."""

    file: int
    reported: ReportedTournament


def group_rounds(parts: Sequence[Part]) -> list[list[Part]]:
    """The parts of each tournament, which mostly has one. Tournaments keep the order in which they come."""
    namesakes = defaultdict(list)
    for part in parts:
        namesakes[name_key(part.reported.name), part.reported.rate].append(part)
    groups: list[list[Part]] = []
    for named in namesakes.values():
        if len({part.file for part in named}) < len(named) or len(named) == 1:  # a file of many events is no round
            groups += [[part] for part in named]
            continue
        own: list[list[Part]] = []
        for part in sorted(
            named, key=lambda one: (one.reported.start or datetime.date.min, min(_rounds(one), default=0))
        ):
            if group := next((group for group in reversed(own) if _goes_on(group, part)), None):
                group.append(part)
            else:
                own.append([part])
        groups += own
    places = {id(part): place for place, part in enumerate(parts)}
    return sorted(groups, key=lambda group: min(places[id(part)] for part in group))


def joined(group: Sequence[Part]) -> ReportedTournament:
    parts = [part.reported for part in group]
    whole = replace(parts[0], players=[], games=[], end=max(filter(None, (one.end for one in parts)), default=None))
    for part in parts:
        # A round's own day must not be lost among the days of the whole.
        day = part.start if part.start == part.end and whole.start != whole.end else None
        games = [game._replace(date=game.date or day) for game in part.games]
        extend(whole, replace(part, players=[*map(copy, part.players)], games=games))
    return whole


def _goes_on(group: list[Part], part: Part) -> bool:
    """Sections of a festival have one name too, but other players. So has next week's event, with the same rounds."""
    players, more = {name for one in group for name in _names(one)}, set(_names(part))
    rounds, next_rounds = set().union(*map(_rounds, group)), _rounds(part)
    has_same_start = part.reported.start == group[0].reported.start
    if len(players & more) * 2 <= min(len(players), len(more)):
        return False
    if rounds and next_rounds:
        is_later = min(next_rounds) > max(rounds)
        return is_later or (has_same_start and all(_seats(part).isdisjoint(_seats(one)) for one in group))
    return (
        has_same_start
        and not (rounds or next_rounds)
        and all(_meetings(part).isdisjoint(_meetings(one)) for one in group)
    )


def _names(part: Part) -> list[str]:
    return [name_key(player.name) for player in part.reported.players]


def _rounds(part: Part) -> set[int]:
    return {game.round for game in part.reported.games if game.round}


def _seats(part: Part) -> set[tuple[int | None, str]]:
    names = _names(part)
    return {
        (game.round, names[at]) for game in part.reported.games for at in (game.white, game.black) if at is not None
    }


def _meetings(part: Part) -> set[frozenset[str]]:
    names = _names(part)
    return {frozenset((names[game.white], names[game.black])) for game in part.reported.games if game.black is not None}
