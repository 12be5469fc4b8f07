from datetime import timedelta

import pytest
from django.utils import timezone

from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import record_boards
from elobook.operations.tournaments.setup import (
    delete_tournament,
    enter_player,
    remove_entry,
    save_entry,
    save_tournament,
)
from ledger.models import AuditEntry
from ledger.writing import Refused
from players.models import Player
from players.register import Details
from ratings.changes.amend import NeedsConfirmation, correct
from tests.registry import OFFICER, day
from tournaments.games import Pairing
from tournaments.models import Game, Status, Tournament
from tournaments.rates import Rate
from tournaments.results import parse_result
from tournaments.submissions import Submission
from tournaments.validation import Misentered, details_stamp


def new(start="2026-03-07", end=None, **details):
    return Tournament(name="Spring Open", start=day(start), end=day(end or start), **details)


@pytest.fixture
def published(registry):
    players = [registry.player(2000, k=20) for _ in range(4)]
    tournament = registry.tournament(players=players[:3])
    registry.play(*players[:2], "1-0", tournament, date="2025-01-10")
    registry.publish()
    return tournament, players


@pytest.mark.parametrize(
    ("tournament", "field"),
    [
        (new(end="2026-03-06"), "end"),
        (new("0026-03-07", "2026-03-07"), "start"),
        (new(end="2162-03-07"), "end"),
        (new(time_control="15+10"), "rate"),
        (new(time_control="90+30", minutes=90), "minutes"),
        (new(time_control="2+1", rate=Rate.BLITZ), "time_control"),
        (new("2025-12-31", time_control="45+30", short_standard=True), "short_standard"),
        (new(time_control="30+30", short_standard=True), "short_standard"),
    ],
)
def test_impossible_details_are_refused_by_their_field(db, tournament, field):
    with pytest.raises(Misentered) as refusal:
        save_tournament(tournament, OFFICER)
    assert list(refusal.value.faults) == [field]


def test_the_minutes_follow_the_time_control(db):
    save_tournament(tournament := new("2026-01-01", time_control="45+30", short_standard=True), OFFICER)
    assert Tournament.objects.get().minutes == 75
    tournament.time_control = "90+30"
    save_tournament(tournament, OFFICER)
    assert Tournament.objects.get().minutes == 120


def test_details_that_someone_else_has_changed_are_not_overwritten(registry):
    mine = registry.tournament()
    seen, theirs = details_stamp(mine), Tournament.objects.get()
    theirs.place = "Town hall"
    save_tournament(theirs, OFFICER, seen=seen)
    with pytest.raises(Refused, match="Someone else"):
        save_tournament(mine, OFFICER, seen=seen)


def test_the_first_day_cannot_move_past_a_game(published):
    tournament, _players = published
    tournament.start = tournament.end = day("2025-01-11")
    with pytest.raises(Misentered, match="A game is dated 2025-01-10"):
        save_tournament(tournament, OFFICER)


def test_another_rate_of_play_for_a_published_tournament_is_a_correction(registry, published):
    tournament, players = published
    tournament.rate = Rate.RAPID
    with pytest.raises(NeedsConfirmation):
        save_tournament(tournament, OFFICER)
    correct(lambda by: save_tournament(tournament, by), OFFICER.because("It was rapid"))
    # The standard rating is the seed, played with a K of 40.
    assert (registry.ratings("2025-02")[players[0]], registry.ratings("2025-02", "rapid")[players[0]]) == (2000, 2020)


def test_an_adopted_rating_makes_published_games_count(registry):
    host, guest = registry.player(2000, k=20), registry.player(is_guest=True)
    tournament = registry.tournament(players=[host, guest, registry.player()])
    registry.play(host, guest, "1-0", tournament)
    assert registry.publish()[host] == 2000
    entry = tournament.entries.get(player=guest)
    entry.adopted_rating = 2000
    correct(lambda by: save_entry(entry, by), OFFICER.because("The guest's FIDE rating"))
    assert registry.ratings("2025-02")[host] == 2010


def test_another_player_in_an_entry_takes_over_its_games(registry, published):
    tournament, players = published
    entry = tournament.entries.get(player=players[0])
    entry.player = right = players[3]
    correct(lambda by: save_entry(entry, by), OFFICER.because("A namesake"))
    assert (registry.ratings("2025-02")[right], registry.ratings("2025-02")[players[0]]) == (2010, 2000)
    assert AuditEntry.objects.get(kind="game", parent=tournament.pk).after == {"white_id": right.pk}


def test_a_player_is_entered_once_and_a_refused_newcomer_is_not_registered(registry):
    players = [registry.player(), registry.player()]
    match = registry.tournament(players=players, scheduled_games=4)
    with pytest.raises(Misentered, match=r"already entered, as no\. 2"):
        enter_player(match, players[1], OFFICER)
    with pytest.raises(Misentered, match="A match has two players"):
        enter_player(match, Details("Third, Test"), OFFICER)
    assert Player.objects.count() == 2


def test_no_deletion_takes_rated_history(published):
    tournament, players = published
    with pytest.raises(Refused, match="cannot be deleted"):
        delete_tournament(tournament, OFFICER.because("Tidying"))
    with pytest.raises(Refused, match="has results"):
        remove_entry(tournament.entries.get(player=players[0]), OFFICER)
    remove_entry(tournament.entries.get(player=players[2]), OFFICER)
    assert (tournament.entries.count(), Game.objects.count()) == (2, 1)


def test_deleting_an_unapproved_tournament_restores_live_ratings_and_is_audited(registry):
    white, black = registry.player(2000, k=20), registry.player(2000, k=20)
    tournament = registry.tournament(status=Status.IN_PROGRESS)
    registry.play(white, black, "1-0", tournament)
    delete_tournament(tournament, OFFICER)
    assert registry.live()[white] == 2000
    kinds = AuditEntry.objects.filter(action="delete").values_list("kind", flat=True)
    assert sorted(kinds) == ["entry", "entry", "game", "tournament"]


def test_deleting_a_tournament_takes_no_uploaded_report_with_it(registry):
    tournament = registry.tournament(status=Status.IN_PROGRESS)
    Submission.objects.create(title="Spring Open", status=Submission.Status.WAITING, replaces=tournament)
    with pytest.raises(Refused, match="cannot be deleted"):
        delete_tournament(tournament, OFFICER)


def test_a_start_number_in_use_is_exchanged(registry):
    players = [registry.player() for _ in range(3)]
    tournament = registry.tournament(players=players)
    entry = tournament.entries.get(number=3)
    entry.number = 1
    save_entry(entry, OFFICER)
    assert [entry.player for entry in tournament.entries.order_by("number")] == players[::-1]


@pytest.mark.parametrize("penalty", ["1/2-0", "0-1/2", "L-L"])
def test_a_penalty_is_a_result_that_keeps_its_players_entered_and_its_tournament_in_the_past(registry, penalty):
    white, black = registry.player(2000, k=20), registry.player(2000, k=20)
    tournament = registry.tournament(players=[white, black], status=Status.IN_PROGRESS)
    record_boards(tournament, [Board(Pairing(1, None, white.pk, black.pk, parse_result(penalty)))], OFFICER)
    with pytest.raises(Refused, match="has results here"):
        remove_entry(tournament.entries.get(player=white), OFFICER)
    tournament.start = tournament.end = timezone.localdate() + timedelta(days=1)
    with pytest.raises(Misentered, match="cannot begin in the future"):
        save_tournament(tournament, OFFICER)
