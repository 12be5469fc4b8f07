from dataclasses import replace

import pytest
from django.contrib.auth.models import User

from elobook.operations.tournaments.approval import approve
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import (
    change_game,
    pair_round_robin,
    record_boards,
    remove_game,
)
from ledger.models import AuditEntry
from ledger.writing import Refused
from ratings.changes.amend import NeedsConfirmation, correct
from tests.elobook.by_hand import record_result
from tests.registry import OFFICER, day
from tournaments.games import Pairing
from tournaments.models import Game, Status
from tournaments.results import Result
from tournaments.validation import Misentered

ARBITER = replace(OFFICER, name="arbiter", is_officer=False)
WIN, LOSS = Result.WHITE_WINS, Result.BLACK_WINS


@pytest.fixture
def four(registry):
    return [registry.player(2000, k=20) for _ in range(4)]


@pytest.fixture
def event(registry, four):
    owner = User.objects.create(username="arbiter")
    return registry.tournament("2025-01-10", "2025-01-12", players=four, status=Status.IN_PROGRESS, owner=owner)


def board(white, black, result=WIN, *, round=1, date=None):
    return Board(Pairing(round, day(date), white.pk, black and black.pk, result))


def record(event, *boards, by=OFFICER):
    return [Game.objects.get(pk=key) for key in record_boards(event, boards, by)]


def changed(game, **facts):
    return Board(Pairing.of(game)._replace(**facts), game.pk, Pairing.of(game))


def test_a_result_moves_live_ratings_at_once_and_is_audited_under_its_tournament(registry, event, four):
    (game,) = record(event, board(*four[:2], None))
    record_result(game, WIN, ARBITER)
    assert [registry.live()[player] for player in four[:2]] == [2010, 1990]
    last = AuditEntry.objects.filter(kind="game", parent=event.pk).latest("pk")
    assert (last.who, last.before, last.after) == ("arbiter", {"result": None}, {"result": 2})


def test_every_fault_is_named_by_board_and_field_and_nothing_is_stored(registry, event, four):
    a, b, c, d = four
    boards = [
        board(a, b),
        board(c, a),
        board(d, registry.player()),
        board(a, a, round=2),
        board(b, c, round=2, date="2025-01-09"),
        board(b, c, round=3, date="2100-01-01"),
        board(d, None, round=3),
        board(a, d, Result.HALF_BYE, round=4),
        board(a, d, round=501),
    ]
    with pytest.raises(Misentered) as refusal:
        record(event, *boards)
    fields = ["black", "black", "black", "date", "date", "black", "result", "round"]
    assert sorted(refusal.value.faults) == list(enumerate(fields, 1))
    assert not Game.objects.exists()


def test_a_player_with_a_stored_game_cannot_be_paired_again_in_that_round(event, four):
    record(event, board(*four[:2]))
    with pytest.raises(Misentered, match="already has a game"):
        record(event, board(four[1], four[2]))


def test_two_boards_can_exchange_their_players_in_one_save(event, four):
    first, second = record(event, board(*four[:2]), board(*four[2:]))
    games = record(event, changed(first, white=four[2].pk), changed(second, white=four[0].pk))
    assert [(game.round, game.white) for game in games] == [(1, four[2]), (1, four[0])]


def test_a_result_that_someone_else_has_saved_meanwhile_is_not_overwritten(event, four):
    (game,) = record(event, board(*four[:2], None))
    record_result(game, WIN, OFFICER)
    with pytest.raises(Misentered, match=r"Someone else has just saved .*1-0"):
        record_result(game, LOSS, ARBITER)
    assert Game.objects.get().result == WIN


def test_a_long_events_result_needs_its_day(registry, four):
    league = registry.tournament("2025-01-10", "2025-04-30", players=four)
    with pytest.raises(Misentered, match="Give the day"):
        record(league, board(*four[:2]))


def test_a_postponed_game_blocks_nothing_and_is_rated_when_it_is_played(registry, event, four):
    _played, postponed = record(event, board(*four[:2]), board(*four[2:], None))
    approve(event, OFFICER)
    assert registry.publish("2025-02")[four[0]] == 2010
    with pytest.raises(Misentered, match="Give the day"):
        record_result(postponed, WIN, OFFICER)
    record_result(postponed, WIN, OFFICER, date=day("2025-02-05"))
    approve(event, OFFICER)
    assert (registry.publish("2025-03")[four[2]], registry.ratings("2025-02")[four[2]]) == (2010, 2000)


def test_an_arbiter_changes_neither_an_approved_result_nor_anothers_tournament(registry, event, four):
    (game,) = record(event, board(*four[:2]), by=ARBITER)
    approve(event, OFFICER)
    with pytest.raises(Refused, match="approved"):
        record_result(game, LOSS, ARBITER)
    with pytest.raises(Refused, match="approved"):
        remove_game(game, Pairing.of(game), ARBITER)
    with pytest.raises(Refused, match="own arbiter"):
        record(registry.tournament(players=four), board(*four[:2]), by=ARBITER)


def test_a_published_game_changes_only_by_a_correction_and_is_never_removed(registry, event, four):
    (game,) = record(event, board(*four[:2]))
    approve(event, OFFICER)
    registry.publish()
    with pytest.raises(Misentered, match="published list"):
        record_result(game, LOSS, OFFICER)
    with pytest.raises(Refused, match="cannot be removed"):
        remove_game(game, Pairing.of(game), OFFICER.because("Never played"))
    with pytest.raises(NeedsConfirmation):
        change_game(event, changed(game, result=LOSS), OFFICER)
    correct(lambda by: change_game(event, changed(game, result=LOSS), by), OFFICER.because("Reversed"))
    assert registry.ratings("2025-02")[four[0]] == 1990


def test_correcting_who_played_enters_the_right_person_and_drops_the_wrong_one(registry, event, four):
    right = registry.player(2000, k=20)
    (game,) = record(event, board(*four[:2]))
    approve(event, OFFICER)
    registry.publish()
    correct(lambda by: change_game(event, changed(game, white=right.pk), by), OFFICER.because("A namesake"))
    ratings = registry.ratings("2025-02")
    assert (ratings[right], ratings[four[0]], ratings[four[1]]) == (2010, 2000, 1990)
    assert {entry.player for entry in event.entries.all()} == {right, *four[1:]}


def test_a_round_robin_is_paired_afresh_only_while_it_has_no_result(event, four):
    assert pair_round_robin(event, ARBITER, cycles=2) == 6
    assert pair_round_robin(event, ARBITER) == 3
    first = event.games.earliest("pk")
    assert (event.games.count(), first.white, first.black) == (6, four[0], four[3])
    record_result(first, WIN, ARBITER)
    with pytest.raises(Refused, match="results already"):
        pair_round_robin(event, ARBITER)


def test_typing_gives_an_approved_result_no_other_day(event, four):
    (game,) = record(event, board(*four[:2], date="2025-01-10"))
    approve(event, OFFICER)
    with pytest.raises(Misentered, match="approved with its day"):
        record_result(game, LOSS, OFFICER, date=day("2025-01-30"))
