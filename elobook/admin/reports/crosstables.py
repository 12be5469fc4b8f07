"""A report's crosstable as its file gives it, with whom the registry takes each row for."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from elobook.admin.reports.forms import MOST_SECTIONS
from elobook.operations.reports.plan import Plan
from elobook.operations.reports.values import Section
from elobook.pages.templatetags.figures import points
from players.models import Player
from tournaments.results import Result

# With more rounds than this, a player's games share one cell.
MOST_COLUMNS = 30
# Past this many rows, further sections are only named.
MOST_ROWS = 10_000

# Hand-joined, because a template takes ten times as long over a league's thousands of rows.
_ROW = (
    '<tr><td class="number">{}</td><th scope="row">{}</th>{}<td class="number">{}</td><td class="number">{}</td>{}</tr>'
)
_WHO = '<td><button class="row" name="row" value="{}-{}">{}</button></td><td class="number">{}</td>'
_HALVES = ("0", "½", "1")


class Crosstable(NamedTuple):
    section: Section
    rounds: list[int]
    games: int
    rows: SafeString


def crosstables(plan: Plan, *, with_identities: bool) -> list[Crosstable]:
    shown, rows = [], 0
    for section in plan.sections[:MOST_SECTIONS]:
        if (rows := rows + len(section.keys)) <= MOST_ROWS:
            shown.append(section)
    labels = _labels(plan, shown) if with_identities else None
    return [_crosstable(section, labels) for section in shown]


def _labels(plan: Plan, sections: list[Section]) -> dict[int, str]:
    players = Player.objects.filter(pk__among={key for section in sections for key in section.keys if key > 0})
    labels = {key: f"{name} ({id})" for key, name, id in players.values_list("pk", "name", "national_id")}
    member, guest = _("new player"), _("new guest")
    return labels | {
        -at - 1: guest if one.is_guest else member for at, one in enumerate(plan.identities.newcomers.details)
    }


def _crosstable(section: Section, labels: dict[int, str] | None) -> Crosstable:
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
    unsettled = _("to settle")

    def who(at: int, key: int) -> str:
        if labels is None:
            return ""
        rating = section.start_ratings.get(key, "")
        return format_html_join("", _WHO, [(section.number, at, labels.get(key, unsettled), rating)])

    columns: list[int | None] = [*rounds] or [None]
    rows = (
        (
            *(at + 1, player.name, who(at, key), player.national_rating or player.rating or ""),
            points(halves[at] / 2),
            # The cells hold only numbers and the catalogue's words.
            mark_safe("".join(f"<td>{' '.join(cells[at].get(column, ()))}</td>" for column in columns)),
        )
        for at, (player, key) in enumerate(zip(players, section.keys, strict=True))
    )
    return Crosstable(section, rounds, sum(game.black is not None for game in games), format_html_join("", _ROW, rows))


def _mark(result: Result | None, side: int) -> str:
    if result is None:
        return "*"
    half_points = result.half_points[side]
    if result.is_played or result.is_bye:
        return _HALVES[half_points]
    return "LDW"[half_points] if result >= Result.BLACK_WINS_UNRATED else "−+"[half_points // 2]
