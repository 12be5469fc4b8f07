import datetime

import pytest
from django.utils import timezone

from elobook.queries.lists.next_list import forecast_next_list
from ledger.audit import Actor
from ledger.models import Door, Position
from ledger.writing import Refused
from ratings.models import Edition, Revision
from ratings.publish import publish, publish_due
from ratings.rules.months import parse_month
from ratings.verify import verify
from tournaments.models import Status


@pytest.fixture
def today(monkeypatch):
    return lambda text: monkeypatch.setattr(timezone, "localdate", lambda: datetime.date.fromisoformat(text))


def test_a_half_point_of_change_rounds_away_from_zero(registry):
    higher, lower = registry.player(2450, k=10), registry.player(2415, k=10)
    registry.play(higher, lower, "1/2-1/2")
    assert registry.publish() == {higher: 2449, lower: 2416}


def test_publishing_twice_gives_one_list(registry):
    registry.player(2000)
    assert len(publish(parse_month("2025-02"), registry.by)) == 2
    assert len(publish(parse_month("2025-02"), registry.by)) == 0
    assert (Edition.objects.count(), Revision.objects.count()) == (6, 1)


def test_a_list_can_be_published_on_its_closing_date_and_not_before(registry, today):
    registry.player(2000)
    today("2025-03-28")
    with pytest.raises(Refused, match="closes on 2025-03-29"):
        registry.publish("2025-04")
    assert not Edition.objects.exists()
    today("2025-03-29")
    assert registry.publish("2025-04")


def test_an_empty_registry_has_nothing_to_publish(registry):
    with pytest.raises(Refused, match="nothing to publish"):
        registry.publish()


def test_an_event_uses_its_start_list_and_adds_to_the_latest(registry):
    anna, bo, cy = (registry.player(2000) for _ in range(3))
    registry.play(anna, bo, "1-0")
    registry.play(anna, cy, "1-0", registry.tournament("2025-01-28", "2025-02-02"))
    registry.publish("2025-02")
    assert registry.publish("2025-03") == {anna: 2020, bo: 1990, cy: 1990}


def test_an_event_that_ended_in_time_for_the_opening_list_is_history(registry):
    anna, bo = registry.player(2000), registry.player(2000)
    registry.play(anna, bo, "1-0", registry.tournament("2024-12-29"))
    registry.publish()
    registry.play(anna, bo, "1-0", registry.tournament("2024-11-02"))
    assert registry.publish() == {anna: 2000, bo: 2000}


def test_an_event_running_at_the_opening_starts_from_the_opening_list(registry):
    anna, bo = registry.player(2000), registry.player(2000)
    registry.play(anna, bo, "1-0", registry.tournament("2024-12-27", "2024-12-30"))
    assert registry.publish() == {anna: 2010, bo: 1990}


def test_an_unapproved_event_is_left_for_the_next_list(registry):
    anna, bo = registry.player(2000), registry.player(2000)
    game = registry.play(anna, bo, "1-0", registry.tournament(status=Status.IN_PROGRESS))
    assert registry.publish() == {anna: 2000, bo: 2000}
    assert game.tournament.events.get().month == parse_month("2025-03")
    assert registry.live() == {anna: 2010, bo: 1990}


def test_due_lists_stop_at_one_for_which_a_report_waits(registry, today):
    waiting = registry.tournament("2025-02-10", status=Status.SUBMITTED)
    registry.play(registry.player(2000), registry.player(2000), "1-0", waiting)
    today("2025-05-02")
    assert publish_due(registry.by) == (
        [*range(parse_month("2025-01"), parse_month("2025-03"))],
        parse_month("2025-03"),
    )


def test_a_clock_that_is_a_year_ahead_publishes_nothing(registry, today):
    registry.player(2000)
    registry.publish("2025-01")
    today("2026-02-02")
    with pytest.raises(Refused, match=r"2026-02-02, and 13 lists are missing.*--through 2026-02"):
        publish_due(registry.by)
    assert Position.read().published == parse_month("2025-01")


def test_with_nothing_due_the_registry_stays_where_it_stands(registry, today):
    registry.player(2000)
    registry.publish("2025-01")
    today("2025-01-20")
    before = Position.read().counter
    assert publish_due(registry.by) == ([], None)
    assert Position.read().counter == before


def test_only_an_officer_publishes(registry):
    registry.player(2000)
    with pytest.raises(Refused, match="officer"):
        publish(parse_month("2025-01"), Actor("someone", Door.ADMIN))


def test_the_forecast_names_what_is_rated_left_out_and_lost(registry):
    anna, bo = registry.player(1400), registry.player(1400)
    rated = registry.play(anna, bo, "1-0").event
    waiting = registry.play(anna, bo, "0-1", registry.tournament(status=Status.SUBMITTED)).event
    registry.publish("2025-01")
    forecast = forecast_next_list()
    assert (forecast.included, forecast.left_out) == ([rated], [waiting])
    assert forecast.gains[["player", "rating"]].tolist() == [(anna.pk, 1410)]
    assert forecast.lost_ratings["player"].tolist() == [bo.pk]


def test_the_forecast_has_those_whose_rating_moves_without_a_game(registry):
    idle = registry.player(1500, month="2024-01")
    registry.player(1900, month="2024-02")
    registry.publish("2024-01")
    assert forecast_next_list().opened == 1
    registry.publish("2024-02")
    assert forecast_next_list().gains[["player", "rating"]].tolist()[0] == (idle.pk, 1700)  # the rise of March 2024


def test_a_long_history_is_written_in_batches(registry, monkeypatch):
    monkeypatch.setattr("ratings.publish.BATCH", 1)
    anna, bo = registry.player(2000), registry.player(2000)
    registry.play(anna, bo, "1-0")
    registry.play(anna, bo, "0-1", registry.tournament("2025-03-10"))
    assert registry.publish("2025-05") == {anna: 1999, bo: 2001}  # 20 points ahead: 0.53 x 20 = 10.6
    assert verify() == []
