"""What the statistics cost: `python -m benchmarks.statistics [SIZE [URL of an empty PostgreSQL database]]`.

Their share of publishing, a what-if of ten Ks beside `verify`, and Glicko-2 beside glicko2-py.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

import django
import numpy as np
from glicko2 import MatchResult, RatingEngine, RatingPeriod

from benchmarks.synthetic import SIZES, make_facts
from ratings.rules import glicko
from ratings.rules.facts import Facts
from ratings.rules.months import list_date


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def timed(method: Callable[..., None], spent: list[float]) -> Callable[..., None]:
    return lambda *arguments: spent.append(seconds(partial(method, *arguments)))


def compare_glicko(players: int = 5_000, games: int = 10_000, periods: int = 10) -> None:
    """Nearly everyone plays in every period, which suits the peer: it spends time on each idle player too."""
    chance = np.random.default_rng(0)
    white = chance.integers(players, size=(periods, games))
    black, score = (
        (white + chance.integers(1, players, white.shape)) % players,
        chance.integers(3, size=white.shape) / 2,
    )
    theirs = [RatingPeriod(id=str(period)) for period in range(periods)]
    for period, *columns in zip(theirs, white.tolist(), black.tolist(), score.tolist(), strict=True):
        for first, second, result in zip(*columns, strict=True):
            period.add_match(MatchResult(str(first), str(second), result))

    def with_elobook() -> None:
        state = np.zeros(players, glicko.GLICKO)
        glicko.enter(state, np.arange(players), 0, np.zeros(players, int))
        for period in range(periods):
            glicko.play_period(state, period, white[period], black[period], score[period])

    own = min(seconds(with_elobook) for _ in range(3))
    peer = min(seconds(lambda: list(map(RatingEngine().process_period, theirs))) for _ in range(3))
    print(f"Glicko-2: {white.size / own:,.0f} games/s; glicko2-py: {white.size / peer:,.0f}; {peer / own:.0f}x")


def store(facts: Facts) -> None:
    from ledger.database import insert_rows, refresh_statistics
    from players.models import Club, Membership, Player
    from ratings.models import OpeningRating
    from tournaments.models import Event, Game, Tournament

    def insert(model: type, **columns: list) -> None:
        unsaid = {field.attname: field.get_default() for field in model._meta.fields if not field.null}
        rest = {name: value for name, value in unsaid.items() if name not in ("id", *columns)}
        rows = ((*row, *rest.values()) for row in zip(*columns.values(), strict=True))
        insert_rows(model, [*columns, *rest], rows)

    keys, events, games = facts.players.key.tolist(), facts.events, facts.games
    names, clubs = list(map(str, keys)), range(1, len(keys) // 100 + 2)
    insert(Player, id=keys, national_id=names, name=names, birth_year=facts.players.birth_year.tolist())
    insert(Club, id=list(clubs), name=list(map(str, clubs)))
    insert(Membership, player_id=keys, club_id=[clubs[key % len(clubs)] for key in keys])
    openings = {name: facts.openings[name].tolist() for name in ("rate", "month", "rating")}
    insert(OpeningRating, player_id=facts.openings["player"].tolist(), **openings)
    numbers, days = events.tournament.tolist(), [str(list_date(month)) for month in events.first_day_month.tolist()]
    insert(Tournament, id=numbers, name=days, start=days, end=days, rate=events.rate.tolist())
    filed = {"month": events.month.tolist(), "part": [0] * len(days), "is_approved": [True] * len(days)}
    insert(Event, id=numbers, tournament_id=numbers, first_day=days, last_day=days, **filed)
    event, (white, black) = events.tournament[games.event].tolist(), facts.players.key[games.players].tolist()
    played = {"white_id": white, "black_id": black, "round": games.round.tolist(), "result": games.score.tolist()}
    insert(Game, tournament_id=event, event_id=event, **played)
    refresh_statistics()


def compare_in_a_registry(facts: Facts) -> None:
    from django.core.management import call_command

    from ledger.audit import Actor
    from ledger.models import Door
    from ledger.writing import writing
    from players.models import Player
    from ratings.publishing import publish
    from ratings.statistics.asking import ask_what_if
    from ratings.statistics.recording import Recorder, rebuild_statistics
    from ratings.statistics.what_if import Question
    from ratings.verifying import verify

    call_command("migrate", verbosity=0)
    if Player.objects.exists():
        sys.exit("That database holds a registry. Name an empty one.")
    with writing():
        store(facts)

    last = facts.months[-1]
    for what, through in (("all lists but three", last - 3), *(("one list", last - back) for back in (2, 1, 0))):
        spent: list[float] = []
        steps = {name: timed(getattr(Recorder, name), spent) for name in ("__init__", "add", "save")}
        with patch.multiple(Recorder, **steps):
            rest = seconds(partial(publish, through, Actor("benchmark", Door.COMMAND))) - sum(spent)
        print(f"Publishing {what}: {rest:.2f} s, and {sum(spent):.2f} s for statistics; {sum(spent) / rest:+.0%}")
    with writing():
        print(f"Rebuilding them after a correction: {seconds(partial(rebuild_statistics, facts.months)):.2f} s")
    what_if, verifying = seconds(partial(ask_what_if, Question(ks=tuple(range(5, 55, 5))))), seconds(verify)
    print(f"A what-if of ten Ks: {what_if:.2f} s; verify: {verifying:.2f} s; {what_if / verifying:.1f} runs")


if __name__ == "__main__":
    name, *url = sys.argv[1:] or ["nation"]
    if name not in SIZES:
        sys.exit(f"The sizes are {', '.join(SIZES)}.")
    compare_glicko()
    with tempfile.TemporaryDirectory() as folder:
        # Never the installation's own database.
        database = url[0] if url else ""
        os.environ.update(ELOBOOK_DATA=folder, DATABASE_URL=database, DJANGO_SETTINGS_MODULE="elobook.settings")
        django.setup()
        compare_in_a_registry(make_facts(SIZES[name]))
