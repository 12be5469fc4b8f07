"""`verify` and saving one result, when the whole history is rated by month, by event and by game.

Each is done in a transaction that is rolled back. Times are this process's CPU seconds.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks.probes.history import reverse
from elobook.accounts.roles import command_actor
from ledger.models import Position
from ledger.triggers import drop_triggers, install_triggers
from ledger.writing import writing
from ratings.models import Edition, HouseRules, Revision, Standing
from ratings.publish import publish
from ratings.rules.editions import Unit
from ratings.verify import verify
from tournaments.models import Game

UNITS = {"month": Unit.START_LIST, "event": Unit.EVENT, "game": Unit.GAME}
SAMPLES = 10


def measure(*names: str) -> dict[str, float]:
    times = {}
    for name in names or UNITS:
        with writing(dry_run=True):
            _publish_again(UNITS[name])
            saving = list(_saving_seconds())
            times |= {f"result by {name}": median(saving), f"slowest result by {name}": max(saving)}
            times[f"verify by {name}"] = _cpu_seconds(_verify)
    return times


def _publish_again(unit: Unit) -> None:
    """All but the last list, whose games keep live ratings busy."""
    position = Position.read()
    drop_triggers()
    for model in (Standing, Edition, Revision):
        model.objects.all().delete()
    install_triggers()
    Position.objects.update(revision=0, published=None)
    HouseRules.objects.create(since=position.opening, unit=unit)
    publish(position.live_through - 1, command_actor())


def _saving_seconds() -> Iterator[float]:
    """Games from all through the list to come: by event and by game, the earlier ones reach further."""
    games = Game.objects.filter(event__month=Position.read().live_through, result__in=(0, 2)).order_by("pk")
    for game in games[:: max(games.count() // SAMPLES, 1)]:
        yield _cpu_seconds(partial(reverse, game, command_actor()))


def _verify() -> None:
    if faults := verify():
        raise SystemExit(faults[0])


def _cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began
