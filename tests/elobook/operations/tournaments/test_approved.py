import datetime
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from elobook.operations.tournaments.approval import approve, parts_of
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import change_game, record_boards, remove_game
from elobook.operations.tournaments.setup import enter_player, remove_entry, save_entry, save_tournament
from ledger.models import Position
from ledger.writing import Refused
from ratings.publish import due_lists
from ratings.rules.months import parse_month, spell_month
from ratings.verify import verify
from tests.registry import OFFICER, day
from tournaments.games import Pairing
from tournaments.models import Status
from tournaments.results import Result

ARBITER = replace(OFFICER, name="arbiter", is_officer=False)


@pytest.fixture
def players(registry):
    return [registry.player(2000, k=20) for _ in range(5)]


def approved_round(registry, players, end):
    """Round 1 has a win and a bye. The last two players have not met yet."""
    owner = User.objects.create(username="arbiter")
    event = registry.tournament("2025-01-10", end, players=players, status=Status.IN_PROGRESS, owner=owner)
    play(event, *players[:2], "2025-01-10")
    play(event, players[2], None, "2025-01-10", Result.HALF_BYE)
    approve(event, OFFICER)
    return event


@pytest.fixture
def league(registry, players):
    return approved_round(registry, players, timezone.localdate() + datetime.timedelta(60))


def play(event, white, black, date, result=Result.WHITE_WINS, *, round=1):
    record_boards(event, [Board(Pairing(round, date and day(date), white.pk, black and black.pk, result))], ARBITER)


def change_the_bye(event, **facts):
    bye = event.games.get(black=None)
    change_game(event, Board(Pairing.of(bye)._replace(**facts), bye.pk, Pairing.of(bye)), ARBITER)


def rename(event, _players):
    event.name = "Another Open"
    save_tournament(event, ARBITER)


def renumber(event, players):
    entry = event.entries.get(player=players[4])
    entry.number = 1
    save_entry(entry, ARBITER)


CLOSED = {
    "a new bye": lambda event, players: play(event, players[3], None, "2025-01-10", Result.FULL_BYE),
    "a better bye": lambda event, players: change_the_bye(event, result=Result.FULL_BYE),
    "a bye made a game": lambda event, players: change_the_bye(event, black=players[3].pk, result=None),
    "no bye": lambda event, players: remove_game(bye := event.games.get(black=None), Pairing.of(bye), ARBITER),
    "no entry": lambda event, players: remove_entry(event.entries.get(player=players[2]), ARBITER),
    "a new name": rename,
    "a new start number": renumber,
}


@pytest.mark.parametrize("change", CLOSED)
def test_an_arbiter_changes_nothing_beside_approved_results(league, players, change):
    with pytest.raises(Refused, match="officer has approved"):
        CLOSED[change](league, players)


def test_a_published_tournament_takes_no_game_bye_or_player_even_while_a_postponed_game_waits(registry, players):
    event = approved_round(registry, players, "2025-01-12")
    play(event, *players[3:], None, None)
    registry.publish()
    newcomer, game = registry.player(), event.games.latest("pk")
    played = Pairing.of(game)._replace(date=day("2025-02-03"), result=Result.DRAW)
    record_boards(event, [Board(played, game.pk, Pairing.of(game))], ARBITER)
    game.refresh_from_db()
    for change in (
        lambda: play(event, *players[1:3], "2025-01-12", round=2),
        lambda: change_game(event, Board(played._replace(round=2, white=players[0].pk), game.pk, played), ARBITER),
        lambda: play(event, players[1], None, "2025-01-12", Result.FULL_BYE, round=2),
        lambda: enter_player(event, newcomer, ARBITER),
        lambda: change_game(
            event, Board(Pairing.of(game)._replace(white=newcomer.pk), game.pk, Pairing.of(game)), ARBITER
        ),
    ):
        with pytest.raises(Refused, match="officer has approved"):
            change()


def test_a_tournament_is_approved_again_when_the_result_that_waited_is_taken_out(registry, players):
    event = approved_round(registry, players, "2025-01-12")
    play(event, *players[3:], "2025-01-12")
    remove_game(game := event.games.latest("pk"), Pairing.of(game), ARBITER)
    event.refresh_from_db()
    assert event.status == Status.APPROVED


def test_a_league_goes_on_with_byes_and_reserves_in_its_next_round(registry, league):
    reserve = enter_player(league, registry.player(), ARBITER).player
    play(league, reserve, None, "2025-02-10", Result.FULL_BYE, round=2)
    assert league.games.filter(round=2).count() == 1


@pytest.mark.parametrize("date", ["2025-01-17", "2025-01-30"])
def test_a_postponed_game_leaves_its_month_approved_and_on_its_list(registry, league, players, date):
    play(league, *players[3:], date)
    ratings = registry.publish("2025-02")
    assert (ratings[players[0]], ratings[players[3]]) == (2010, 2000)
    assert approve(league, OFFICER) == [parse_month("2025-03")]
    assert registry.publish("2025-03")[players[3]] == 2010


@pytest.mark.parametrize(
    ("date", "month", "delays"), [("2025-01-17", "2025-02", False), ("2025-01-30", "2025-03", True)]
)
def test_a_postponed_game_joins_its_month_when_it_is_approved(registry, league, players, date, month, delays):
    play(league, *players[3:], date)
    assert [bool(part.delays) for part in parts_of(league)] == [False, delays]
    assert approve(league, OFFICER) == [parse_month(month)]
    event = league.events.get()
    assert (str(event.first_day), str(event.last_day), spell_month(event.month)) == ("2025-01-10", date, month)
    ratings = registry.publish(month)
    assert (ratings[players[0]], ratings[players[3]], list(verify())) == (2010, 2010, [])


def test_a_leagues_month_that_is_over_holds_back_its_list_unsubmitted(league, players):
    play(league, *players[3:], "2025-02-10", round=2)
    months, held = due_lists(Position.read())
    assert (spell_month(months[-1]), spell_month(held)) == ("2025-02", "2025-03")
