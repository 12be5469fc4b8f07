"""The rows of the round screen: reading what was typed, and saving it."""

import datetime
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from elobook.keys import as_number
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import record_boards
from ledger.audit import Actor
from players.ids import id_within
from players.lookup import holder_of_id
from players.search import begins_name
from tournaments.games import Pairing
from tournaments.models import Entry, Game, Tournament
from tournaments.results import Result, bye_worth, parse_result
from tournaments.validation import Misentered

# Beside 1, 0, = and the other spellings of a games sheet.
SHORTHAND = {
    "5": Result.DRAW,
    "w": Result.WHITE_WINS_BY_FORFEIT,
    "b": Result.BLACK_WINS_BY_FORFEIT,
    "x": Result.DOUBLE_FORFEIT,
}
LONGEST_TEXT, CANDIDATES_NAMED = 200, 5


@dataclass
class Typed:
    """A stored game's row has its key and how it stood; a new one has what was typed for White and Black."""

    row: int
    key: int | None = None
    seen: Pairing | None = None
    white: str = ""
    black: str = ""
    result: str = ""
    # Results that the page sent for this row without hearing back. If one is stored, it is nobody else's change.
    unanswered: list[str] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def is_untouched(self) -> bool:
        """Still as the page gave it."""
        return self.result == spell(self.seen.result) if self.seen else not (self.white or self.black or self.result)


def spell(result: int | None) -> str:
    return "" if result is None else Result(result).spelling.replace("1/2", "½")


def read_result(text: str, *, is_bye: bool) -> Result | None:
    """ValueError for what is no result."""
    result = SHORTHAND.get(text.lower()) or parse_result(text)
    return bye_worth(result) if is_bye and result is not None and result.is_played else result


def read_rows(posted: Mapping[str, str]) -> Iterator[Typed]:
    """ValueError if the hidden fields are not as the page gave them."""
    for name in posted:
        if name.startswith("result-"):
            row = int(name.removeprefix("result-"))
            texts = (posted.get(f"{part}-{row}", "") for part in ("white", "black", "result"))
            white, black, result = (text.replace("\0", "").strip()[:LONGEST_TEXT] for text in texts)
            key, _slash, seen = posted.get(f"game-{row}", "").partition("/")
            if re.search(r"\d{10}", key + seen):
                raise ValueError(key)
            yield Typed(row, int(key) if key else None, Pairing.read(seen) if key else None, white, black, result)


class Sheet:
    """`day` is given to each result that is typed."""

    def __init__(self, tournament: Tournament, number: int | None, day: datetime.date | None) -> None:
        self.tournament, self.number, self.day = tournament, number, day

    def save(self, rows: list[Typed], by: Actor) -> bool:
        """All rows or none. Each gets its errors, or its game's key."""
        boards: list[tuple[Typed, Board]] = []
        for row in rows:
            if board := self._board(row, taken={board.key for _row, board in boards}):
                boards.append((row, board))
        if boards and not any(row.errors for row in rows):
            try:
                keys = record_boards(self.tournament, [board for _row, board in boards], by)
            except Misentered as refusal:
                for (position, name), message in refusal.faults.items():
                    boards[position][0].errors[name] = message
            else:
                for (row, _board), key in zip(boards, keys, strict=True):
                    row.key = key
        return not any(row.errors for row in rows)

    def find(self, row: Typed) -> Pairing | None:
        """The row's game without what was typed for its result. A new row that names a stored game gets its key."""
        if row.seen:
            return row.seen
        white, black = self._player(row, "white"), self._player(row, "black") if row.black else None
        if row.errors or white is None:
            return None
        if self.number and (game := self._round.get((white, black))):
            row.key, row.seen = game.pk, Pairing.of(game)._replace(result=None)
        return row.seen or Pairing(self.number, None, white, black)

    def _board(self, row: Typed, taken: set[int | None]) -> Board | None:
        """None for a row that is faulty, or that asks for nothing."""
        only_pairs = not (row.seen or row.result or row.unanswered)
        pairing = self.find(row)
        if row.key and row.key in taken:
            row.key, row.seen, row.errors["white"] = None, None, _("This pairing is on the page twice.")
        if row.seen and row.unanswered:
            pairing = row.seen = self._after_own_saves(row, row.seen)
        try:
            result = read_result(row.result, is_bye=pairing.black is None if pairing else not row.black)
        except ValueError:
            row.errors["result"] = _("“%(text)s” is no result. Type 1, 5 or 0.") % {"text": row.result}
            return None
        if pairing is None or row.errors or (only_pairs and row.key):
            return None
        date = pairing.date if result is None else self.day or pairing.date
        return Board(pairing._replace(result=result, date=date), row.key, row.seen)

    def _after_own_saves(self, row: Typed, seen: Pairing) -> Pairing:
        game = self.tournament.games.filter(pk=row.key or 0).first()
        for text in row.unanswered:
            with suppress(ValueError):
                if game and game.result == (sent := read_result(text, is_bye=seen.black is None)):
                    return seen._replace(result=sent, date=game.date)
        return seen

    @cached_property
    def _round(self) -> dict[tuple[int, int | None], Game]:
        return {(game.white_id, game.black_id): game for game in self.tournament.games.filter(round=self.number)}

    def _player(self, row: Typed, side: str) -> int | None:
        text = getattr(row, side)
        found = self._entries_called(text) if text else []
        if len(found) == 1:
            return found[0].player_id
        if found:
            named = {"text": text, "players": "; ".join(map(str, found[:CANDIDATES_NAMED]))}
            row.errors[side] = _("Which player is “%(text)s”? Type the start number: %(players)s.") % named
        elif text:
            row.errors[side] = _("Nobody in this tournament is “%(text)s”. Add the player first.") % {"text": text}
        else:
            row.errors[side] = _("Name the player.")
        return None

    def _entries_called(self, text: str) -> list[Entry]:
        """A start number comes before an id."""
        entries = self.tournament.entries.select_related("player")
        if (number := as_number(text)) and (numbered := list(entries.filter(number=number))):
            return numbered
        if (holder := holder_of_id(id_within(text))) and (with_id := list(entries.filter(player=holder.kept))):
            return with_id
        return [entry for entry in self._entries if begins_name(text, entry.player.name)]

    @cached_property
    def _entries(self) -> list[Entry]:
        return list(self.tournament.entries.select_related("player").order_by("number"))
