"""Crashes and races, with real processes. Each race is first shown to be real without its guard."""

import contextlib
import multiprocessing
import os
import signal
from importlib import import_module
from itertools import count
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, connections, transaction

import ledger.writing
from ratings.changes.amend import correct
from ratings.models import Edition, Standing
from ratings.publish import publish
from ratings.rules.months import parse_month
from ratings.verify import verify
from tests.ratings.changes.test_correction import changing_game
from tests.registry import OFFICER, RESULTS

pytestmark = pytest.mark.django_db(transaction=True)
FORK = multiprocessing.get_context("fork")
FEBRUARY = parse_month("2025-02")
SHEET = (
    "tournament,start,end,round,white,black,result\n"
    "Spring,2025-01-05,2025-01-06,1,P1,P2,{}\n"
    "Spring,2025-01-05,2025-01-06,2,P3,P1,0-1\n"
)


def start(work):
    connections.close_all()
    process = FORK.Process(target=work, daemon=True)
    process.start()
    return process


def everything():
    labels = ("ledger", "players", "tournaments", "ratings")
    models = [model for label in labels for model in apps.get_app_config(label).get_models()]
    return {model: list(model._default_manager.order_by("pk").values_list()) for model in models}


@pytest.fixture
def players(registry):
    players = [registry.player(2000) for _ in range(3)]
    registry.publish("2025-01")
    return players


def killed_at(statement, words):
    """Run a command in a process that is killed after so many statements. Says whether it was."""
    statements = count(1)

    def dying(execute, *args):
        result = execute(*args)
        if next(statements) == statement:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    def work():
        with connection.execute_wrapper(dying):
            call_command(*words)

    process = start(work)
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def test_a_killed_import_publication_or_correction_leaves_nothing_and_can_be_run_again(registry, players, tmp_path):
    first, second = tmp_path / "first.csv", tmp_path / "second.csv"
    first.write_text(SHEET.format("1-0"))
    second.write_text(SHEET.format("0-1"))
    call_command("import_report", first, "--dry-run")  # so that each process finds the code loaded
    for words in (
        ["import_report", first],
        ["publish", "--through", "2025-03"],
        ["import_report", second, "--replace", "--reason", "Reversed"],
    ):
        before, statement, kills = everything(), 3, 0
        while killed_at(statement, words):
            if everything() != before:  # it had committed, and was only reporting
                break
            statement, kills = statement + 2 + statement // 6, kills + 1
        assert kills >= 8
        assert everything() != before
        assert verify() == []
    assert list(map(registry.ratings("2025-03").get, players)) == [2000, 2010, 1990]


def without_the_lock():
    """Transactions stay, but no longer wait for each other before they read."""
    ledger.writing.writers_lock = transaction.atomic
    ledger.writing.Position = SimpleNamespace(objects=SimpleNamespace(update=lambda **values: 1))
    if connection.vendor == "sqlite":
        connection.settings_dict["OPTIONS"]["transaction_mode"] = "DEFERRED"


def without_the_transaction():
    ledger.writing.writers_lock = contextlib.nullcontext
    ledger.writing.transaction = SimpleNamespace(atomic=contextlib.nullcontext)


@contextlib.contextmanager
def held_before(function, work, unguard=None):
    """Run work in a process that stands still just before it calls a function, until the block ends."""
    arrived, released = FORK.Event(), FORK.Event()
    module, name = function.rsplit(".", 1)

    def held():
        original = getattr(import_module(module), name)
        setattr(import_module(module), name, lambda *args: (arrived.set(), released.wait(30), original(*args))[-1])
        unguard and unguard()
        work()

    process = start(held)
    assert arrived.wait(30)
    try:
        yield process
    finally:
        released.set()
        process.join()


def race(function, first, second, guarded):
    """Whether both succeed and leave a sound registry, when the second starts in the middle of the first."""
    with held_before(function, first, None if guarded else without_the_lock) as slow:
        quick = start(lambda: (guarded or without_the_lock(), second()))
        quick.join(0.5 if guarded else 30)
    quick.join()
    return (slow.exitcode, quick.exitcode, verify()) == (0, 0, [])


def publishing():
    publish(FEBRUARY, OFFICER)


def reversing(game):
    return lambda: correct(changing_game(game, result=RESULTS["0-1"]), OFFICER.because("Reversed"))


with_and_without_the_lock = pytest.mark.parametrize("guarded", [False, True])


@with_and_without_the_lock
def test_two_publications_at_once_give_one_list(registry, players, guarded):
    registry.play(*players[:2], "1-0")
    assert race("ratings.publish.append_standings", publishing, publishing, guarded) is guarded
    assert Edition.objects.filter(month=FEBRUARY).count() == 3


@with_and_without_the_lock
def test_a_result_saved_during_a_publication_goes_on_the_next_list(registry, players, guarded):
    tournament = registry.tournament(players=players)
    saving = lambda: registry.play(*players[:2], "1-0", tournament)  # noqa: E731
    assert race("ratings.publish.append_standings", publishing, saving, guarded) is guarded
    if guarded:
        assert registry.ratings(FEBRUARY)[players[0]] == 2000
        assert registry.publish("2025-03")[players[0]] == 2010


@with_and_without_the_lock
def test_two_corrections_of_one_event_both_take_effect(registry, players, guarded):
    tournament = registry.tournament()
    games = [registry.play(players[0], other, "1-0", tournament) for other in players[1:]]
    registry.publish()
    assert race("ratings.changes.correction.rewrite_standings", *map(reversing, games), guarded) is guarded
    assert (registry.ratings(FEBRUARY)[players[0]] == 1980) is guarded


@pytest.mark.parametrize(("guarded", "is_correction"), [(False, False), (True, False), (True, True)])
def test_readers_see_no_half_made_list(registry, players, client, guarded, is_correction):
    def read():
        paths = ("/api/v1/lists/", "/api/v1/lists/standard/current/", "/api/v1/players/P1/", "/players/P1/", "/")
        answers = [client.get(path) for path in paths]
        assert {answer.status_code for answer in answers} == {200}
        return [answer.content for answer in answers], Standing.objects.count()

    game = registry.play(*players[:2], "1-0")
    if is_correction:
        registry.publish()
    before = read()
    work = (
        ("ratings.changes.correction.seal", reversing(game)) if is_correction else ("ratings.publish.seal", publishing)
    )
    with held_before(*work, None if guarded else without_the_transaction):
        assert (read() == before) is guarded
    if guarded:
        assert read()[0] != before[0]
