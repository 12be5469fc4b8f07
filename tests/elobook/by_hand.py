"""Typing results, as the round screen does."""

from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import record_boards
from tournaments.games import Pairing


def record_result(game, result, by, *, date=None):
    """Refused if the stored game is no longer as `game` has it."""
    seen = Pairing.of(game)
    record_boards(game.tournament, [Board(seen._replace(result=result, date=date or game.date), game.pk, seen)], by)
