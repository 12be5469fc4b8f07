"""A newcomer's first event is left out if it brought no point, so the order of one day's events moves a rating."""

from importlib import import_module

import pytest
from django.apps import apps

from ratings.verify import verify
from tournaments.models import Tournament

LOST, WON = ["0-1"] * 3, ["1-0", "1-0", "1-0", "0-1", "0-1"]
# With two draws against 1800 added, 3 of 5 is 57% and +50; 3 of 8 is 40% and -72.
WITHOUT_THE_ZERO, WITH_THE_ZERO = 1850, 1728


@pytest.fixture
def play(registry):
    newcomer, opponents = registry.player(), [registry.player(1800) for _ in WON]

    def play(name, results):
        tournament = registry.tournament(name=name, players=opponents)
        for opponent, result in zip(opponents, results, strict=False):
            registry.play(newcomer, opponent, result, tournament)
        return newcomer

    return play


def test_events_of_one_day_go_as_entered_and_a_new_name_moves_nothing(registry, play):
    play("Rolf Anker Cup", LOST)
    newcomer = play("Berg Open", WON)
    assert registry.publish()[newcomer] == WITHOUT_THE_ZERO
    Tournament.objects.filter(name="Berg Open").update(name="Zenith Open")
    assert verify() == []


@pytest.mark.parametrize(("name", "rating"), [("Anker Rolf Cup", WITHOUT_THE_ZERO), ("anker cup", WITH_THE_ZERO)])
def test_the_first_releases_events_keep_the_order_of_their_names(registry, play, name, rating):
    play("Berg Open", WON)
    newcomer = play(name, LOST)
    import_module("tournaments.migrations.0003_fill_in_order_and_teams").keep_the_order_by_name(apps, None)
    Tournament.objects.update(name="Renamed")
    assert registry.publish()[newcomer] == rating
