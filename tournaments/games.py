"""A game as a plain value, and the one way to write games, whether they were typed or reported."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor, Change, Values
from ledger.database import insert_rows, reserve_keys
from tournaments.models import Game
from tournaments.results import Result, turned


class Particulars(NamedTuple):
    """What is kept of a game although no rating rests on it."""

    board: int | None = None
    white_team: str = ""
    black_team: str = ""
    colours_known: bool = True


class Pairing(NamedTuple):
    """White and Black are players' keys."""

    round: int | None
    date: datetime.date | None
    white: int
    black: int | None
    result: Result | None = None
    # None leaves them as they are stored.
    particulars: Particulars | None = None

    @classmethod
    def of(cls, game: Game) -> "Pairing":
        result = None if game.result is None else Result(game.result)
        return cls(game.round, game.date, game.white_id, game.black_id, result)

    @classmethod
    def read(cls, text: str) -> "Pairing":
        """The reverse of `text`. ValueError for anything else."""
        number, day, white, black, result = text.split(":")
        return cls(
            int(number) if number else None,
            datetime.date.fromisoformat(day) if day else None,
            int(white),
            int(black) if black else None,
            Result(int(result)) if result else None,
        )

    @property
    def text(self) -> str:
        return ":".join("" if fact is None else str(fact) for fact in self[:-1])

    @property
    def has_result(self) -> bool:
        return self.result is not None and self.black is not None

    @property
    def players(self) -> frozenset[int]:
        return frozenset(filter(None, (self.white, self.black)))

    @property
    def likeness(self) -> tuple[int, int | None, Result | None]:
        """Two games match if this agrees: the players and the result, whoever had White."""
        if self.black and self.black < self.white:
            return self.black, self.white, None if self.result is None else turned(self.result)
        return self.white, self.black, self.result

    @property
    def has_colours(self) -> bool:
        return self.particulars is None or self.particulars.colours_known

    def seated_as(self, other: "Pairing") -> "Pairing":
        """The same game, with the other's White as White. Each player keeps their result and team."""
        if self.black is None or self.black != other.white:
            return self
        known = self.particulars
        particulars = known and known._replace(white_team=known.black_team, black_team=known.white_team)
        result = None if self.result is None else turned(self.result)
        return self._replace(white=self.black, black=self.white, result=result, particulars=particulars)

    def seats(self) -> list[tuple[str, int]]:
        return [("white", self.white)] + ([("black", self.black)] if self.black else [])


def spell_game(game: Pairing, names: Mapping[int, str]) -> str:
    """As "Anker, Rolf – Berg, Ida 1-0 (round 2, 2026-03-07)"."""
    number = game.round and _("round %(number)s") % {"number": game.round}
    board, *teams = (game.particulars or (None, "", ""))[:3]
    table = board and _("board %(number)s") % {"number": board}
    notes = ", ".join(str(note) for note in (number, game.date, " – ".join(filter(None, teams)), table) if note)
    result = "*" if game.result is None else game.result.spelling
    text = f"{names[game.white]} – {names[game.black] if game.black else _('bye')} {result}"
    return f"{text} ({notes})" if notes else text


_COLUMNS = ("round", "date", "white_id", "black_id", "result", *Particulars._fields)


def write_games(
    tournament: int,
    by: Actor,
    *,
    added: Sequence[Pairing] = (),
    altered: Mapping[int, Pairing] | None = None,
    removed: Collection[int] = (),
    action: str = "",
) -> Sequence[int]:
    """Write and log each game, inside an amendment, and give the new ones' keys. Stored games go by their keys."""
    altered = altered or {}
    stored = Game.objects.filter(pk__among=[*altered, *removed]).values_list("pk", *_COLUMNS)
    before: dict[int, Values] = {key: dict(zip(_COLUMNS, row, strict=True)) for key, *row in stored}
    after = {key: before[key] | _values(game) for key, game in altered.items()}
    if removed:
        Game.objects.filter(pk__among=removed).delete()
    # Two games that exchange a player or their rounds would clash halfway.
    Game.objects.filter(pk__among=[key for key in after if _seat(before[key]) != _seat(after[key])]).update(round=None)
    Game.objects.bulk_update([Game(pk=key, **values) for key, values in after.items()], _COLUMNS)
    keys = insert_games([(tournament, None, game) for game in added])
    own = {"tournament_id": tournament}
    for verb, changes in (
        ("delete", [Change(key, before[key] | own, None, tournament) for key in removed]),
        ("change", [Change(key, before[key], after[key], tournament) for key in after]),
        ("add", [Change(key, None, _values(game) | own, tournament) for key, game in zip(keys, added, strict=True)]),
    ):
        audit.log(by, action or verb, Game, changes)
    return keys


def insert_games(games: Sequence[tuple[int, int | None, Pairing]]) -> Sequence[int]:
    """Each with the keys of its tournament and event. Nothing is logged: an imported tournament is one entry."""
    if not games:
        return ()
    keys = reserve_keys(Game, len(games))
    insert_rows(Game, ("id", "tournament_id", "event_id", *_COLUMNS), _rows(keys, games))
    return keys


def _rows(keys: range, games: Sequence[tuple[int, int | None, Pairing]]) -> Iterable[tuple[Any, ...]]:
    for key, (tournament, event, (number, date, white, black, result, particulars)) in zip(keys, games, strict=True):
        day, outcome = date and date.isoformat(), None if result is None else int(result)
        yield key, tournament, event, number, day, white, black, outcome, *(particulars or Particulars())


def _values(game: Pairing) -> Values:
    return dict(zip(_COLUMNS, (*game[:-1], *(game.particulars or ())), strict=False))


def _seat(values: Values) -> tuple[object, object]:
    return values["round"], values["white_id"]
