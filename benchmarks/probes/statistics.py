"""What the statistics add to publishing one month, and a what-if of ten Ks."""

from collections.abc import Callable
from functools import partial
from unittest.mock import patch

from benchmarks.timing import seconds
from elobook.accounts.roles import command_actor
from elobook.queries.what_if import ask_what_if
from ledger.models import Position
from ledger.writing import writing
from ratings.publish import publish
from ratings.statistics.rebuild import Recorder
from ratings.statistics.what_if import Question


def measure() -> dict[str, float]:
    spent: list[float] = []

    def timed(method: Callable[..., None]) -> Callable[..., None]:
        return lambda *arguments: spent.append(seconds(partial(method, *arguments)))

    steps = {name: timed(getattr(Recorder, name)) for name in ("__init__", "add", "save")}
    with patch.multiple(Recorder, **steps), writing(dry_run=True):
        publishing = seconds(partial(publish, Position.read().published + 1, command_actor()))
    what_if = seconds(partial(ask_what_if, Question(ks=tuple(range(5, 55, 5)))))
    return {"with": publishing, "without": publishing - sum(spent), "what-if": what_if}
