import datetime

import pytest

from ratings.models import Edition, Standing
from ratings.rules.months import NEVER, parse_month
from ratings.storage import loading
from ratings.verify import verify


def loaded(month):
    return set(loading.load_movers(range(parse_month(month), parse_month(month) + 1)).players.key.tolist())


@pytest.fixture
def december(registry):
    """December 2025 is published. The junior turned 18 in 2025, and one game waits for January's list."""
    people = {
        "idle": registry.player(1800, month="2025-12", birth_year=1980),
        "junior": registry.player(1800, month="2025-12", birth_year=2007),
        "leaver": registry.player(1800, month="2025-12", left_on=datetime.date(2025, 12, 31)),
        "newcomer": registry.player(1800, month="2026-01"),
        "white": registry.player(1800, month="2025-12"),
        "black": registry.player(1800, month="2025-12"),
    }
    registry.publish("2025-12")
    registry.play(people["white"], people["black"], "1-0", registry.tournament("2025-12-10"))
    return people


def test_a_list_reads_only_the_players_whose_figures_can_move(december):
    assert loaded("2026-01") == {player.pk for name, player in december.items() if name != "idle"}


def test_a_new_edition_of_the_rules_can_move_anyone(registry):
    idle = registry.player(1800, month="2024-01")
    registry.publish("2024-01")
    assert (loaded("2024-02"), loaded("2024-03")) == (set(), {idle.pk})


@pytest.mark.parametrize("many", [0, 100])
def test_the_list_is_whole_whether_some_are_read_or_all(registry, december, monkeypatch, many):
    monkeypatch.setattr(loading, "MANY_PLAYERS", many)
    assert sorted(registry.publish("2026-01").values()) == [1790, 1800, 1800, 1800, 1800, 1810]
    assert Standing.objects.get(player=december["junior"], month_to=NEVER).k == 20
    edition = Edition.objects.get(series=0, month=parse_month("2026-01"))
    assert (edition.rated_players, edition.active_players) == (6, 5)
    assert verify() == []
