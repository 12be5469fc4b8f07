"""An officer's month: publishing the next list, and saving one result."""

from itertools import cycle

from benchmarks.timing import best_of
from elobook.accounts.roles import command_actor
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import record_boards
from ledger.models import Position
from ratings.publish import publish
from tournaments.games import Pairing
from tournaments.models import Game
from tournaments.results import Result


def measure() -> dict[str, float]:
    by = command_actor()
    publishing = best_of(2, {"publish": lambda: publish(Position.read().published + 1, by)})
    game = Game.objects.filter(event__month=Position.read().live_through).order_by("pk").first()
    results = cycle([Result((game.result + 1) % 3), Result(game.result)])

    def type_a_result() -> None:
        seen = Pairing.of(Game.objects.get(pk=game.pk))
        record_boards(game.tournament, [Board(seen._replace(result=next(results)), game.pk, seen)], by)

    return publishing | best_of(20, {"result": type_a_result})
