"""An officer's month: publishing the next list, and saving one result."""

from itertools import cycle

from benchmarks.timing import best_of
from elobook.accounts.roles import command_actor
from elobook.operations.tournaments.results import record_result
from ledger.models import Position
from ratings.publish import publish
from tournaments.models import Game
from tournaments.results import Result


def measure() -> dict[str, float]:
    by = command_actor()
    publishing = best_of(2, {"publish": lambda: publish(Position.read().published + 1, by)})
    game = Game.objects.filter(event__month=Position.read().live_through).order_by("pk").first()
    results = cycle([Result((game.result + 1) % 3), Result(game.result)])
    return publishing | best_of(20, {"result": lambda: record_result(Game.objects.get(pk=game.pk), next(results), by)})
