"""Confirming a correction to a result of a year ago."""

from functools import partial

from benchmarks.probes.history import decisive_games, reverse
from benchmarks.timing import seconds
from elobook.accounts.roles import command_actor
from ledger.models import Position
from ratings.changes.amend import correct


def measure() -> dict[str, float]:
    game = decisive_games(Position.read().published - 12, 3)[1]
    return {"confirm": seconds(partial(correct, partial(reverse, game), command_actor("Timing")))}
