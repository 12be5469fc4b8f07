import datetime
from dataclasses import replace

import pytest
from django.utils import timezone

from elobook.operations.tournaments.approval import approval_token, approve, reinstate, send_back, submit, withdraw
from ledger.writing import Refused, writing
from ratings.changes.amend import NeedsConfirmation, amending, correct
from ratings.models import OpeningRating
from ratings.rules.months import parse_month
from ratings.verify import verify
from tests.registry import OFFICER
from tournaments.models import Status, Tournament


@pytest.fixture
def players(registry):
    return [registry.player(2000, k=20) for _ in range(4)]


@pytest.fixture
def event(registry, players):
    tournament = registry.tournament(players=players, status=Status.IN_PROGRESS)
    registry.play(*players[:2], "1-0", tournament)
    return tournament


def status():
    return Tournament.objects.get().status


def test_approving_names_the_list_that_then_rates_it(registry, event, players):
    submit(event, OFFICER)
    assert status() == Status.SUBMITTED
    assert approve(event, OFFICER) == [parse_month("2025-02")]
    assert (status(), registry.publish()[players[0]]) == (Status.APPROVED, 2010)


@pytest.mark.parametrize("step", [approve, withdraw, reinstate, lambda event, by: send_back(event, "Why", by)])
def test_an_arbiter_takes_none_of_the_officers_steps(event, step):
    with pytest.raises(Refused, match="Only an officer"):
        step(event, replace(OFFICER, is_officer=False))


def test_what_is_approved_is_what_the_officer_saw(registry, event, players):
    seen = approval_token(event)
    registry.play(*players[2:], "0-1", event)
    with pytest.raises(Refused, match="not what you saw"):
        approve(event, OFFICER, seen=seen)


def test_an_approval_is_void_if_its_rating_changes_move_and_outlives_other_work(registry, event, players):
    seen = approval_token(event)
    with writing(dry_run=True):
        with amending(OFFICER) as amendment:
            amendment.players([players[0].pk])
            OpeningRating.objects.filter(player=players[0]).update(rating=2100)
        with pytest.raises(Refused, match="not what you saw"):
            approve(event, OFFICER, seen=seen)
    registry.play(registry.player(1500), registry.player(1600), "1-0")
    assert approve(event, OFFICER, seen=seen) == [parse_month("2025-02")]


def test_a_league_is_approved_month_by_month(registry, players):
    end = timezone.localdate() + datetime.timedelta(60)
    league = registry.tournament("2025-01-05", end, players=players, status=Status.IN_PROGRESS)
    january = registry.play(*players[:2], "1-0", league, date="2025-01-10").event_id
    registry.play(*players[2:], "1-0", league, date="2025-02-10")
    approve(league, OFFICER, events=[january])
    ratings = registry.publish("2025-03")
    assert (ratings[players[0]], ratings[players[2]]) == (2010, 2000)
    assert approve(league, OFFICER) == [parse_month("2025-04")]
    assert status() == Status.IN_PROGRESS


def test_a_report_can_make_its_third_list(registry, event):
    registry.publish("2025-03")
    assert approve(event, OFFICER) == [parse_month("2025-04")]


def test_a_report_that_missed_its_third_list_needs_an_override(registry, event):
    registry.publish("2025-04")
    with pytest.raises(Refused, match="third list"):
        approve(event, OFFICER)
    assert approve(event, OFFICER, late=True) == [parse_month("2025-05")]


def test_a_tournament_that_was_left_out_joins_its_published_list_as_a_correction(registry, event, players):
    registry.publish("2025-05")
    with pytest.raises(NeedsConfirmation):
        approve(event, OFFICER, backdated=True)
    correct(lambda by: approve(event, by, backdated=True), OFFICER.because("Overlooked"))
    assert [registry.ratings(month)[players[0]] for month in ("2025-01", "2025-02", "2025-05")] == [2000, 2010, 2010]
    assert not list(verify())


def test_a_forgotten_game_joins_the_rest_of_its_published_event(registry, event, players):
    approve(event, OFFICER)
    registry.publish()
    event.status = Status.IN_PROGRESS
    registry.play(*players[2:], "1-0", event)
    correct(lambda by: approve(event, by, backdated=True), OFFICER.because("Overlooked"))
    assert (registry.ratings("2025-02")[players[2]], event.events.count()) == (2010, 1)
    assert not list(verify())


def test_sending_back_takes_back_an_approval_that_is_not_published(registry, event, players):
    approve(event, OFFICER)
    send_back(event, " Round 1 is reversed. ", OFFICER)
    assert (status(), event.note, registry.publish()[players[0]]) == (Status.SENT_BACK, "Round 1 is reversed.", 2000)


def test_withdrawing_and_reinstating_a_published_tournament_are_corrections(registry, event, players):
    approve(event, OFFICER)
    registry.publish()
    for step, rating, after in ((withdraw, 2000, Status.WITHDRAWN), (reinstate, 2010, Status.APPROVED)):
        assert correct(lambda by, step=step: step(event, by), OFFICER.because("An appeal"))
        assert (registry.ratings("2025-02")[players[0]], status()) == (rating, after)
