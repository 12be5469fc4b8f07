"""What gives the demo's staff something to see and do today."""

import datetime

from django.contrib.auth.models import User

from elobook.demo.seasons import TOWNS, Calendar
from elobook.formats.reports.report import ReportedTournament
from elobook.operations.tournaments.approval import submit
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import change_game, record_boards
from elobook.operations.tournaments.setup import enter_player, save_tournament
from ledger.audit import Actor
from ledger.models import Door
from players.models import Player
from ratings.changes.amend import correct
from ratings.rules.months import month_of
from tournaments.games import Pairing
from tournaments.models import Game, Tournament
from tournaments.rates import Rate
from tournaments.results import Result

ROUNDS, ROUND_UNDER_WAY, BOARDS_FINISHED = 7, 5, 4


def correct_a_result(month: int, by: Actor) -> None:
    wins = Game.objects.filter(event__month=month, tournament__rate=Rate.STANDARD, round=3, result=Result.WHITE_WINS)
    game = wins.earliest("pk")
    seen = Pairing.of(game)
    board = Board(seen._replace(result=Result.DRAW), game.pk, seen)
    reason = f"{game.tournament}, round {game.round}: a draw had been reported as a win."
    correct(lambda confirmed: change_game(game.tournament, board, confirmed), by.because(reason))


def submit_a_tournament(calendar: Calendar, arbiter: User) -> None:
    start, field = calendar.today - datetime.timedelta(6), calendar.field(month_of(calendar.today), 17)
    played = calendar.swiss("Two Bishops Cup", TOWNS[2], start, 2, 5, field)
    submit(_enter_by_hand(played, arbiter), _actor(arbiter))


def run_a_tournament(calendar: Calendar, arbiter: User) -> None:
    """Today's round is paired, and only its first results are in."""
    start = calendar.today - datetime.timedelta(ROUND_UNDER_WAY - 1)
    field = calendar.field(month_of(calendar.today), 24)
    played = calendar.swiss("Open File Festival", TOWNS[-1], start, ROUNDS, ROUNDS, field)
    today = [game for game in played.games if game.round == ROUND_UNDER_WAY]
    unfinished = [game._replace(result=None) for game in today[BOARDS_FINISHED:]]
    played.games = played.games[: played.games.index(today[BOARDS_FINISHED])] + unfinished
    _enter_by_hand(played, arbiter)


def _actor(arbiter: User) -> Actor:
    return Actor(arbiter.username, Door.ADMIN, is_officer=False)


def _enter_by_hand(played: ReportedTournament, arbiter: User) -> Tournament:
    by, details = _actor(arbiter), ("name", "place", "start", "end", "time_control", "arbiter")
    tournament = Tournament(owner=arbiter, **{name: getattr(played, name) for name in details})
    save_tournament(tournament, by)
    players = Player.objects.in_bulk([player.national_id for player in played.players], field_name="national_id")
    keys = [enter_player(tournament, players[player.national_id], by).player_id for player in played.players]
    boards = [
        Board(Pairing(number, day, keys[white], None if black is None else keys[black], result))
        for _line, number, day, white, black, result, *_ in played.games
    ]
    record_boards(tournament, boards, by)
    return tournament
