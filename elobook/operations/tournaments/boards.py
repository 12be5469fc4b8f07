"""A game as staff type it, and all that can be wrong with one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.operations.tournaments.approved import Closed
from ledger.audit import Actor
from players.models import Player
from ratings.changes.assign_lists import Filing
from ratings.rules.months import is_long
from tournaments.games import Pairing, Particulars
from tournaments.limits import MAX_ROUNDS
from tournaments.models import Game, Tournament
from tournaments.validation import Misentered

# The field of a fault that says someone else got there first.
OVERTAKEN = "seen"
Faults = Iterator[tuple[str, str]]


class Board(NamedTuple):
    """A stored game has its key, and how it stood when the actor saw it."""

    wanted: Pairing
    key: int | None = None
    seen: Pairing | None = None

    def is_stored_as(self, game: Game | None) -> bool:
        particulars = self.wanted.particulars or ()
        is_same = game is not None and Pairing.of(game) == self.wanted._replace(particulars=None)
        return is_same and all(
            getattr(game, name) == value for name, value in zip(Particulars._fields, particulars, strict=False)
        )


class BoardChecker:
    """Reads only the games and entries of the players concerned, so a large round costs no more than a small one."""

    def __init__(
        self, tournament: Tournament, boards: Sequence[Board], filing: Filing, by: Actor, *, is_correction: bool = False
    ) -> None:
        self.tournament, self.boards, self.filing, self.by = tournament, boards, filing, by
        self.is_correction, self.closed = is_correction, Closed(tournament, by)
        games = Game.objects.filter(pk__among=[board.key for board in boards if board.key]).select_related("event")
        self.stored = {game.pk: game for game in games if game.tournament_id == tournament.pk}
        self._has_approval = tournament.events.filter(is_approved=True).exists()

    def check(self, about_to_enter: Iterable[int] = ()) -> None:
        faults = dict(self._seating_faults(about_to_enter))
        for position, board in enumerate(self.boards):
            game = self.stored.get(board.key or 0)
            found = [*self._closed_faults(board, game)] or [*self._standing_faults(board, game)]
            found = found or [*self._own_faults(board.wanted, game)]
            faults.update(((position, field), message) for field, message in found)
        if faults:
            raise Misentered(faults)

    def _closed_faults(self, board: Board, game: Game | None) -> Faults:
        now = Pairing.of(game) if game else None
        byes = [pairing for pairing in (now, board.wanted) if pairing and pairing.black is None]
        if not board.is_stored_as(game) and any(self.closed.has_round(bye.round) for bye in byes):
            yield "result", _("An officer has approved results here, so only an officer can give or change a bye.")
        elif self.closed.to_new_games and _seats_of(now) != _seats_of(board.wanted):
            yield "result", _("An officer has approved and published this tournament. Ask the officer to add a game.")

    def _standing_faults(self, board: Board, game: Game | None) -> Faults:
        if game is None:
            if board.key:
                yield OVERTAKEN, _("Someone else has removed this game.")
            return
        if board.is_stored_as(game):
            return
        now = Pairing.of(game)
        if game.event and self.filing.is_published(game.event.month) and not self.is_correction:
            yield "result", _("This game is on a published list. An officer can correct it.")
        elif game.event and game.event.is_approved and not self.by.is_officer:
            yield "result", _("An officer has approved this result. Ask the officer to change it.")
        elif game.event and game.event.is_approved and board.wanted.date != now.date and not self.is_correction:
            yield "date", _("This result is approved with its day. Empty “Played on”, or give another under Change.")
        elif now != board.seen:
            spelling = _("no result") if now.result is None else now.result.spelling
            facts = ", ".join(str(fact) for fact in (game, now.date, spelling) if fact)
            yield (
                OVERTAKEN,
                _("Someone else has just saved %(game)s. Enter yours again to replace it.") % {"game": facts},
            )

    def _own_faults(self, wanted: Pairing, game: Game | None) -> Faults:
        start, today = self.tournament.start, timezone.localdate()
        is_bye = wanted.result is not None and wanted.result.is_bye
        if wanted.round is not None and not 1 <= wanted.round <= MAX_ROUNDS:
            yield "round", _("Rounds are numbered from 1 to %(most)s.") % {"most": MAX_ROUNDS}
        if wanted.white == wanted.black:
            yield "black", _("Nobody can play themselves.")
        if wanted.black is None and not is_bye:
            yield "black", _("Name an opponent, or enter a bye as the result.")
        if wanted.black and is_bye:
            yield "result", _("A bye has no opponent.")
        if wanted.date and wanted.date < start:
            yield "date", _("This is before the tournament's first day, %(day)s.") % {"day": start}
        elif wanted.has_result and (wanted.date or start) > today:
            message = _("%(day)s is still to come, so the game can have no result yet.")
            yield "date" if wanted.date else "result", message % {"day": wanted.date or start}
        elif wanted.has_result and not wanted.date and self._needs_date(game):
            yield "date", _("Give the day it was played: that decides which list rates it.")

    def _needs_date(self, game: Game | None) -> bool:
        """A long event's games are rated by month, and so is one that is played after the rest was approved."""
        is_monthly = is_long(self.tournament.start, self.tournament.end)
        if game and game.event:
            return is_monthly and game.date is not None
        return is_monthly or self._has_approval

    def _seating_faults(self, about_to_enter: Iterable[int]) -> Iterator[tuple[tuple[int, str], str]]:
        players = {player for board in self.boards for _side, player in board.wanted.seats()}
        entries = self.tournament.entries.filter(player__pk__among=players)
        entered = {*entries.values_list("player", flat=True), *about_to_enter}
        rounds = {board.wanted.round for board in self.boards} & set(range(1, MAX_ROUNDS + 1))
        others = self.tournament.games.filter(
            Q(white__pk__among=players) | Q(black__pk__among=players), round__in=rounds
        )
        seated = set()
        for key, number, *sides in others.values_list("pk", "round", "white", "black"):
            if key not in self.stored:
                seated |= {(number, player) for player in sides}
        # Seats that stay as they are come first, and are never at fault: a sheet may have had two games in a round.
        kept = [_seats_of(board.wanted) & _seats_of(board.seen) for board in self.boards]
        seated = seated.union(*kept)
        for position, board in enumerate(self.boards):
            number = board.wanted.round
            for side, player in board.wanted.seats():
                if player not in entered:
                    yield (position, side), _("%(player)s is not entered in this tournament.") % _named(player)
                elif number and (number, player) in seated and (number, player) not in kept[position]:
                    yield (position, side), _("%(player)s already has a game or a bye in this round.") % _named(player)
            seated |= _seats_of(board.wanted)


def _seats_of(pairing: Pairing | None) -> set[tuple[int | None, int]]:
    return {(pairing.round, player) for _side, player in pairing.seats()} if pairing else set()


def _named(player: int) -> dict[str, object]:
    return {"player": Player.objects.filter(pk=player).first() or player}
