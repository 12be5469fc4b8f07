"""Work on the whole history: `verify`, reading what it reads, and the previews of corrections."""

from collections import deque
from functools import partial
from statistics import median

from benchmarks.timing import seconds
from elobook.accounts.roles import command_actor
from ledger.audit import Actor
from ledger.database import read_chunks
from ledger.models import Position
from ratings.changes.amend import amending, correct
from ratings.verify import verify
from tournaments.models import Game

SAMPLES = 5


def measure() -> dict[str, float]:
    position = Position.read()
    return {
        "read": seconds(_read),
        "verify": seconds(lambda: _expect_none(verify())),
        "recent": _preview_seconds(position.published),
        "old": _preview_seconds(position.opening + 1),
    }


def _expect_none(faults: list[str]) -> None:
    if faults:
        raise SystemExit(faults[0])


def _read() -> None:
    for table in ("tournaments_game", "ratings_standing"):
        for first in range(0, next(read_chunks(f"SELECT MAX(id) FROM {table}"))[0][0] + 1, 100_000):
            deque(read_chunks(f"SELECT * FROM {table} WHERE id >= %s AND id < %s", [first, first + 100_000]), maxlen=0)


def reverse(game: Game, by: Actor) -> None:
    with amending(by) as amendment:
        amendment.games(game.tournament, [game.pk])
        Game.objects.filter(pk=game.pk).update(result=2 - game.result)


def decisive_games(month: int, count: int) -> list[Game]:
    games = list(Game.objects.filter(event__month=month, result__in=(0, 2), tournament__rate=0).order_by("pk"))
    return games[:: max(len(games) // count, 1)][:count]


def _preview_seconds(month: int) -> float:
    by = command_actor("Timing")
    previews = (partial(correct, partial(reverse, game), by, dry_run=True) for game in decisive_games(month, SAMPLES))
    return median(map(seconds, previews))
