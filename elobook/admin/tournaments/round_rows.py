"""The rows of the round screen as they are shown, each with what its result does to both ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from elobook.admin.tournaments.games import RESULT_NAMES
from elobook.admin.tournaments.round_sheet import Typed, spell
from elobook.operations.tournaments.approved import Closed
from elobook.operations.tournaments.boards import OVERTAKEN
from elobook.pages.templatetags.figures import day, figure, points, signed
from elobook.queries import wording
from elobook.queries.lines import read_table
from elobook.queries.moment import Moment
from ledger.audit import Actor
from ratings.models import Live
from ratings.rules.layouts import Verdict
from tournaments.games import Pairing
from tournaments.models import Game, Status, Tournament
from tournaments.results import Result


@dataclass
class Side:
    name: str
    number: str
    team: str
    rating: str = ""
    change: str = ""
    direction: str = ""
    live: str = ""
    why: str = ""


@dataclass
class BoardRow:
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
    board: int | None = None
    is_published: bool = False
    is_locked: bool = False
    typed: Typed | None = None
    errors: dict[str, str] = field(default_factory=dict)

    def keep(self, typed: Typed) -> "BoardRow":
        """Show what was typed. Another's change counts as seen only once the person has been told of it."""
        self.typed, self.errors = typed, typed.errors
        if not self.is_locked:
            self.result = typed.result
        if typed.seen and self.game and OVERTAKEN not in typed.errors:
            self.game = f"{typed.key}/{typed.seen.text}"
        return self


def stored_rows(moment: Moment, tournament: Tournament, games: Sequence[Game], by: Actor) -> dict[int, BoardRow]:
    """By game, and numbered from 1 in the order given."""
    keys = {key for game in games for key in (game.white_id, game.black_id) if key}
    entries = tournament.entries.filter(player__pk__among=keys).values_list("player", "player__name", "number")
    entered = {key: (name, str(number)) for key, name, number in entries}
    events = {event.pk: event for event in tournament.events.all()}
    months = {events[game.event_id].month for game in games if game.event_id}
    lines = read_table(moment, keys, [tournament.rate], months).of_games([game.pk for game in games]).by_game()
    live = dict(Live.objects.filter(player__pk__among=keys, rate=tournament.rate).values_list("player", "rating"))
    rows, closed = {}, Closed(tournament, by)
    for position, game in enumerate(games, 1):
        event = events.get(game.event_id or 0)
        row = rows[game.pk] = BoardRow(str(position), f"{game.pk}/{Pairing.of(game).text}", str(game.pk))
        row.result = row.stored_result = spell(game.result)
        row.date, row.board = day(game.date) if game.date else "", game.board
        is_history = event is not None and event.month <= (moment.opening or 0)
        row.is_published = bool(event and not is_history and moment.is_published(event.month))
        if game.black_id:
            is_closed = bool(event and event.is_approved and not by.is_officer)
        else:
            is_closed = closed.has_round(game.round)
        row.is_locked = row.is_published or is_closed or tournament.status == Status.WITHDRAWN
        row.white = Side(*entered[game.white_id], game.white_team)
        row.black = Side(*entered[game.black_id], game.black_team) if game.black_id else None
        for key, side in ((game.white_id, row.white), (game.black_id or 0, row.black)):
            if side and (line := lines.get((game.pk, key))):
                _describe_effect(side, line, None if row.is_published else live.get(key))
        if game.result is not None and not Result(game.result).is_played:
            row.note = str(RESULT_NAMES[Result(game.result)])
        elif is_history:
            row.note = wording.unrated(wording.Unrated.BEFORE_OPENING).text
    return rows


def _describe_effect(side: Side, line: Any, live: int | None) -> None:
    side.rating = str(line.rating or _("unrated"))
    side.live = _("live %(rating)s") % {"rating": live} if live else ""
    if line.verdict == Verdict.COUNTED:
        side.change = signed(line.change / 100, 2 if line.change % 10 else 1)
        side.direction = "up" if line.change > 0 else "down" if line.change else ""
        side.why = f"K {line.limited_k} × ({points(line.score / 2)} − {figure(line.expected / 100, 2)})"
    else:
        side.why = wording.verdict(line.verdict).text
