"""A small federation with a history, for the tests of reading and of the API."""

import datetime
from types import SimpleNamespace

import pytest
from django.utils import timezone

from players.clubs import move_to_clubs
from ratings.changes.amend import amending, correct
from tests.registry import RESULTS, day


@pytest.fixture
def today(monkeypatch, registry):
    """Call it to move the date. It starts in February 2025, and later lists can be published all the same."""

    def move_to(text):
        monkeypatch.setattr(timezone, "localdate", lambda *_args: day(text))

    def publish(*args, really=registry.publish):
        with monkeypatch.context() as later:
            later.setattr(timezone, "localdate", lambda *_args: day("2026-12-31"))
            return really(*args)

    registry.publish = publish
    move_to("2025-02-15")
    return move_to


@pytest.fixture
def federation(registry, today):
    """By the Handbook's table, 100 points ahead expects 0.64 and 200 ahead 0.76.

    In January Carl (1800) beats Anna (2000) and draws with Boris (1900): 20 x (0.76 + 0.14) = +18.
    Anna beats Boris: 20 x (-0.76 + 0.36) = -8. Boris: 20 x (-0.36 - 0.14) = -10.
    """
    anna = registry.player(2000, name="Anker, Anna", sex="F", birth_date=datetime.date(1990, 7, 23), fide_id=111111)
    boris = registry.player(1900, name="Berg, Boris", sex="M", birth_year=1960, fide_id=222222)
    carl = registry.player(1800, k=20, name="Cole, Carl", sex="M", birth_year=2010)
    dora = registry.player(1890, name="Dahl, Dora", sex="F")
    emil = registry.player(name="Eng, Emil")
    move_to_clubs({anna.pk: "Rook", carl.pk: "Rook", emil.pk: "Rook", boris.pk: "Knight"}, None, registry.by)
    winter = registry.tournament(name="Winter Open")
    for player, team in ((anna, "North"), (boris, "South"), (carl, "North"), (dora, ""), (emil, "")):
        registry.enter(winter, player, team=team)
    upset = registry.play(anna, carl, "0-1", winter, round=1)
    registry.play(boris, dora, "+-", winter, round=1)
    registry.play(carl, boris, "1/2-1/2", winter, round=2)
    registry.play(anna, None, "H", winter, round=2)
    registry.play(boris, anna, "0-1", winter, round=3)
    registry.play(emil, dora, "1/2-1/2", winter, round=3)
    registry.publish("2025-02")
    rook = anna.memberships.get().club
    return SimpleNamespace(
        anna=anna, boris=boris, carl=carl, dora=dora, emil=emil, winter=winter, upset=upset, rook=rook
    )


def correct_result(registry, game, result, reason="The result was reversed"):
    def change(by):
        with amending(by) as amendment:
            amendment.games(game.tournament, [game.pk])
            type(game).objects.filter(pk=game.pk).update(result=RESULTS[result])

    correct(change, registry.by.because(reason))
