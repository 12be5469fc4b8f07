"""A report's crosstable as its file gives it, with whom the registry takes each row for."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from elobook.admin.reports.forms import MOST_SECTIONS
from elobook.operations.reports.newcomers import newcomer_key
from elobook.operations.reports.plan import Plan
from elobook.operations.reports.values import Section
from players.models import Player
from tournaments.results import FORFEITS, Result

# With more rounds than this, a player's games share one cell.
MOST_COLUMNS = 30
# Past this many rows, further sections are only named.
MOST_ROWS = 10_000

_HALVES = ("0", "½", "1")


class Line(NamedTuple):
    name: str
    # For an officer: whom the row is taken for, and their rating on the start list.
    taken_for: str
    start_rating: int | None
    rating: int | None
    score: float
    cells: list[str]


class Crosstable(NamedTuple):
    section: Section
    rounds: list[int]
    games: int
    lines: list[Line]


def crosstables(plan: Plan, *, with_identities: bool) -> list[Crosstable]:
    shown, rows = [], 0
    for section in plan.sections[:MOST_SECTIONS]:
        if (rows := rows + len(section.keys)) <= MOST_ROWS:
            shown.append(section)
    labels = _labels(plan, shown) if with_identities else {}
    return [_crosstable(section, labels) for section in shown]


def _labels(plan: Plan, sections: list[Section]) -> dict[int, str]:
    players = Player.objects.filter(pk__among={key for section in sections for key in section.keys if key > 0})
    labels = {key: f"{name} ({id})" for key, name, id in players.values_list("pk", "name", "national_id")}
    member, guest = _("new player"), _("new guest")
    return labels | {
        newcomer_key(at): guest if one.is_guest else member for at, one in enumerate(plan.identities.newcomers.details)
    }


def _crosstable(section: Section, labels: dict[int, str]) -> Crosstable:
    players, games = section.reported.players, section.reported.games
    rounds = sorted({game.round or 0 for game in games})
    rounds = rounds if len(rounds) <= MOST_COLUMNS and 0 not in rounds else []
    cells: list[dict[int | None, list[str]]] = [defaultdict(list) for _player in players]
    halves = [0] * len(players)
    colours, bye = (pgettext("White, in a crosstable", "w"), pgettext("Black, in a crosstable", "b")), _("bye")
    for game in games:
        for side, (own, other) in enumerate(((game.white, game.black), (game.black, game.white))):
            if own is not None:
                met = f"{bye}\N{NO-BREAK SPACE}" if other is None else f"{other + 1}{colours[side]}"
                cells[own][game.round if rounds else None].append(met + _mark(game.result, side))
                halves[own] += 0 if game.result is None else game.result.half_points[side]
    columns: list[int | None] = [*rounds] or [None]
    lines = [
        Line(
            player.name,
            labels.get(key) or _("to settle"),
            section.start_ratings.get(key),
            player.national_rating or player.rating,
            halves[at] / 2,
            [" ".join(cells[at].get(column, ())) for column in columns],
        )
        for at, (player, key) in enumerate(zip(players, section.keys, strict=True))
    ]
    return Crosstable(section, rounds, sum(game.black is not None for game in games), lines)


def _mark(result: Result | None, side: int) -> str:
    if result is None:
        return "*"
    half_points = result.half_points[side]
    if result.is_played or result.is_bye:
        return _HALVES[half_points]
    if result in FORFEITS:
        return "+" if half_points else "−"
    return "LDW"[half_points]
