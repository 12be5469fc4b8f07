"""The rows of the round screen as they are shown, each with what its result does to both ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from elobook.admin.tournaments.games import RESULT_NAMES
from elobook.admin.tournaments.round_sheet import Typed, was_overtaken
from elobook.operations.tournaments.boards import Pairing
from elobook.pages.templatetags.figures import day, figure, points, signed
from elobook.queries import wording
from elobook.queries.lines import read_table
from elobook.queries.moment import Moment
from ratings.models import Live
from ratings.rules.layouts import Verdict
from tournaments.models import Game, Status, Tournament
from tournaments.results import Result


@dataclass
class Side:
    """Figures come as text, since a template takes several times as long over a thousand boards."""

    name: str
    number: str
    rating: str = ""
    change: str = ""
    direction: str = ""
    live: str = ""
    why: str = ""


@dataclass
class Row:
    name: str
    # The game's key and how it stands, which comes back with each save.
    game: str = ""
    key: str = ""
    white: Side | None = None
    black: Side | None = None
    stored_result: str = ""
    result: str = ""
    note: str = ""
    date: str = ""
    is_published: bool = False
    is_locked: bool = False
    typed: Typed | None = None
    errors: dict[str, str] = field(default_factory=dict)

    def keep(self, typed: Typed) -> "Row":
        """Show what was typed. Another's change counts as seen only once the person has been told of it."""
        self.typed, self.errors = typed, typed.errors
        if not self.is_locked:
            self.result = typed.result
        if typed.seen and self.game and not was_overtaken(typed):
            self.game = f"{typed.key}/{typed.seen.text}"
        return self


def spell(result: int | None) -> str:
    return "" if result is None else Result(result).spelling.replace("1/2", "½")


def stored_rows(moment: Moment, tournament: Tournament, games: Sequence[Game], *, by_officer: bool) -> dict[int, Row]:
    """By game, and numbered from 1 in the order given."""
    keys = {key for game in games for key in (game.white_id, game.black_id) if key}
    entries = tournament.entries.filter(player__pk__among=keys).values_list("player", "player__name", "number")
    entered = {key: (name, str(number)) for key, name, number in entries}
    events = {event.pk: event for event in tournament.events.all()}
    months = {events[game.event_id].month for game in games if game.event_id}
    lines = read_table(moment, keys, [tournament.rate], months).of_games([game.pk for game in games]).by_game()
    ratings = Live.objects.filter(player__pk__among=keys, rate=tournament.rate).values_list("player", "rating")
    live, describe, spell_day = dict(ratings), _Describer(), cache(day)
    rows = {}
    for position, game in enumerate(games, 1):
        event = events.get(game.event_id or 0)
        row = rows[game.pk] = Row(str(position), f"{game.pk}/{Pairing.of(game).text}", str(game.pk))
        row.result = row.stored_result = spell(game.result)
        row.date = spell_day(game.date) if game.date else ""
        is_history = event is not None and event.month <= (moment.opening or 0)
        row.is_published = bool(event and not is_history and moment.is_published(event.month))
        is_approved = bool(event and event.is_approved)
        row.is_locked = row.is_published or (is_approved and not by_officer) or tournament.status == Status.WITHDRAWN
        row.white, row.black = (Side(*entered[key]) if key else None for key in (game.white_id, game.black_id))
        for key, side in ((game.white_id, row.white), (game.black_id or 0, row.black)):
            if side and (line := lines.get((game.pk, key))):
                describe.effect(side, line, None if row.is_published else live.get(key))
        if game.result is not None and not Result(game.result).is_played:
            row.note = str(RESULT_NAMES[Result(game.result)])
        elif is_history:
            row.note = wording.unrated(wording.Unrated.BEFORE_OPENING).text
    return rows


class _Describer:
    def __init__(self) -> None:
        self.verdict, self.signed, self.figure = cache(wording.verdict), cache(signed), cache(figure)
        self.live, self.unrated = _("live %(rating)s"), _("unrated")

    def effect(self, side: Side, line: Any, live: int | None) -> None:
        side.rating = str(line.rating or self.unrated)
        side.live = self.live % {"rating": live} if live else ""
        if line.verdict == Verdict.COUNTED:
            side.change = self.signed(line.change / 100, 1 + bool(line.change % 10))
            side.direction = "up" if line.change > 0 else "down" if line.change else ""
            side.why = f"K {line.limited_k} × ({points(line.score / 2)} − {self.figure(line.expected / 100, 2)})"
        else:
            side.why = self.verdict(line.verdict).text
