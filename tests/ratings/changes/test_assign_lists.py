import pytest

from ledger.audit import Actor
from ledger.models import Door, Position
from ledger.writing import Refused
from ratings.changes.amend import amending
from ratings.changes.assign_lists import Filing
from ratings.rules.months import spell_month
from tests.registry import RESULTS, day
from tournaments.models import Status

ARBITER = Actor("arbiter", Door.ADMIN, is_officer=False)


@pytest.fixture
def play(registry):
    anna, bo = registry.player(2000), registry.player(2000)
    return lambda tournament, date=None, result="1-0": registry.play(anna, bo, result, tournament, date=date)


def events_of(tournament):
    events = tournament.events.order_by("month", "first_day")
    return [(str(event.first_day), str(event.last_day), spell_month(event.month)) for event in events]


@pytest.mark.parametrize(("end", "month"), [("2025-03-29", "2025-04"), ("2025-03-30", "2025-05")])
def test_an_event_makes_the_first_list_three_days_after_it(registry, play, end, month):
    assert events_of(play(registry.tournament("2025-03-20", end)).tournament) == [("2025-03-20", end, month)]


def test_thirty_days_are_one_event(registry, play):
    tournament = registry.tournament("2025-01-15", "2025-02-13")
    play(tournament, "2025-01-16"), play(tournament, "2025-02-13")
    assert events_of(tournament) == [("2025-01-15", "2025-02-13", "2025-03")]


def test_thirty_one_days_are_an_event_a_month(registry, play):
    tournament = registry.tournament("2025-01-15", "2025-02-14")
    play(tournament, "2025-01-16"), play(tournament, "2025-01-20"), play(tournament, "2025-02-13")
    assert events_of(tournament) == [("2025-01-16", "2025-01-20", "2025-02"), ("2025-02-13", "2025-02-13", "2025-03")]


def test_a_forfeit_extends_a_month_and_an_unplayed_game_does_not(registry, play):
    league = registry.tournament("2025-01-01", "2025-06-30")
    play(league, "2025-01-10"), play(league, "2025-01-30", "+-"), play(league, "2025-01-31", None)
    assert events_of(league) == [("2025-01-10", "2025-01-30", "2025-03")]


def test_a_result_added_after_its_month_was_rated_goes_on_the_next_list(registry, play):
    league = registry.tournament("2025-01-01", "2025-06-30")
    play(league, "2025-01-10")
    registry.publish("2025-03")
    play(league, "2025-01-12")
    assert events_of(league) == [("2025-01-10", "2025-01-10", "2025-02"), ("2025-01-12", "2025-01-12", "2025-04")]


def test_a_game_postponed_past_the_last_day_is_rated_when_it_is_played(registry, play):
    tournament = registry.tournament("2025-01-10", "2025-01-12")
    play(tournament), play(tournament, "2025-02-03")
    assert events_of(tournament) == [("2025-01-10", "2025-01-12", "2025-02"), ("2025-01-10", "2025-02-03", "2025-03")]


@pytest.mark.parametrize(("published", "is_late"), [("2025-12", False), ("2026-01", True)])
def test_a_report_from_october_is_late_once_januarys_list_is_out(registry, published, is_late):
    registry.player(2000)
    registry.publish(published)
    assert Filing(Position.read()).is_late(day("2025-10-31")) is is_late


def test_an_arbiters_new_result_waits_for_approval(registry, play):
    game = play(registry.tournament())
    with amending(ARBITER) as amendment:
        amendment.games(game.tournament)
        game.tournament.games.create(round=2, white=game.black, black=game.white, result=RESULTS["1-0"])
    game.tournament.refresh_from_db()
    assert game.tournament.status == Status.SUBMITTED
    assert [each.event.is_approved for each in game.tournament.games.order_by("round")] == [True, False]


def test_an_arbiter_cannot_change_an_approved_result(registry, play):
    game = play(registry.tournament())

    def reverse():
        with amending(ARBITER) as amendment:
            amendment.games(game.tournament, [game.pk])
            game.tournament.games.update(result=RESULTS["0-1"])

    with pytest.raises(Refused, match="approved"):
        reverse()


def test_a_match_is_not_rated_past_its_decision(registry, play):
    match = registry.tournament(scheduled_games=4)
    games = [play(match) for _ in range(4)]
    assert registry.publish()[games[0].white] == 2030
