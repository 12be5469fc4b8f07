"""Pairings and results, entered by hand."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from elobook.operations.tournaments.approved import Closed
from elobook.operations.tournaments.boards import Board, BoardChecker
from elobook.operations.tournaments.setup import delete_audited, entry_faults, next_start_number
from ledger import audit
from ledger.audit import Actor
from ledger.writing import Refused, writing
from ratings.changes.amend import amending
from ratings.changes.assign_lists import Filing
from tournaments.games import Pairing, Particulars, write_games
from tournaments.limits import MAX_ROUNDS
from tournaments.models import Entry, Game, Tournament
from tournaments.round_robin import berger_pairings
from tournaments.validation import Misentered, stored_to_change

LARGEST_ROUND_ROBIN = 100


def record_boards(tournament: Tournament, boards: Sequence[Board], by: Actor) -> list[int]:
    """Store all or none, and give the games' keys. Faults go by position and field. No published game is changed."""
    with amending(by) as amendment:
        tournament = stored_to_change(tournament, by)
        checker = BoardChecker(tournament, boards, Filing(amendment.position), by)
        checker.check()
        amendment.games(tournament, checker.stored)
        return _store(tournament, boards, by)


def change_game(tournament: Tournament, board: Board, by: Actor) -> None:
    """Change anything about one game, published or not. A newcomer is entered, and one left with no game removed."""
    with amending(by) as amendment:
        tournament = stored_to_change(tournament, by)
        amendment.tournament(tournament)
        entered = set(tournament.entries.values_list("player", flat=True))
        newcomers = {side: player for side, player in board.wanted.seats() if player not in entered}
        checker = BoardChecker(tournament, [board], Filing(amendment.position), by, is_correction=True)
        checker.closed.refuse_if(newcomers and checker.closed.as_a_whole)
        checker.check(about_to_enter=newcomers.values())
        _store(tournament, [board], by)
        for _side, player in board.seen.seats() if board.seen and newcomers else ():
            if not tournament.games.filter(Q(white=player) | Q(black=player)).exists():
                delete_audited(tournament.entries.filter(player=player), by)
        for side, player in newcomers.items():
            entry = Entry(tournament=tournament, player_id=player, number=next_start_number(tournament))
            if fault := dict(entry_faults(tournament, entry, Entry())).get("player"):
                raise Misentered({(0, side): fault})
            audit.save(by, "add", entry, tournament.pk)


def remove_game(game: Game, seen: Pairing, by: Actor) -> None:
    with amending(by) as amendment:
        tournament = stored_to_change(game.tournament, by)
        stored = tournament.games.filter(pk=game.pk).select_related("event").first()
        if stored is None or Pairing.of(stored) != seen:
            raise Refused(_("Someone else has changed this game meanwhile. Look at it again."))
        if stored.event and Filing(amendment.position).is_published(stored.event.month):
            raise Refused(_("A game on a published list cannot be removed. Correct its result instead."))
        closed = Closed(tournament, by)
        closed.refuse_if(stored.black_id is None and closed.has_round(stored.round))
        amendment.games(tournament, [stored.pk])
        write_games(tournament.pk, by, removed=[stored.pk])


def pair_round_robin(tournament: Tournament, by: Actor, *, cycles: int = 1) -> int:
    """Pair every round by start number, in place of any pairings so far. Gives the number of rounds."""
    with writing():
        tournament = stored_to_change(tournament, by)
        players = list(tournament.entries.order_by("number", "pk").values_list("player", flat=True))
        if tournament.games.exclude(result=None).exists():
            raise Refused(_("It has results already, so it cannot be paired afresh."))
        if not 2 <= len(players) <= LARGEST_ROUND_ROBIN:
            raise Refused(_("A round robin needs from 2 to %(most)s players.") % {"most": LARGEST_ROUND_ROBIN})
        rounds = cycles * (len(players) - 1 + len(players) % 2)
        if not 1 <= rounds <= MAX_ROUNDS:
            raise Refused(_("Rounds are numbered from 1 to %(most)s.") % {"most": MAX_ROUNDS})
        write_games(tournament.pk, by, removed=list(tournament.games.values_list("pk", flat=True)))
        table = berger_pairings(len(players), cycles)
        boards = [
            Board(Pairing(number, None, players[white - 1], players[black - 1])) for number, white, black in table
        ]
        _store(tournament, boards, by)
    return rounds


def _store(tournament: Tournament, boards: Sequence[Board], by: Actor) -> list[int]:
    added = _for_their_teams(tournament, [board.wanted for board in boards if not board.key])
    altered = {board.key: board.wanted for board in boards if board.key}
    new_keys = iter(write_games(tournament.pk, by, added=added, altered=altered))
    return [board.key or next(new_keys) for board in boards]


def _for_their_teams(tournament: Tournament, games: list[Pairing]) -> list[Pairing]:
    """A new game that names no teams is played for those that its players are entered for."""
    entries = tournament.entries.filter(player__pk__among={key for game in games for key in game.players})
    team_of: dict[int | None, str] = dict(entries.values_list("player", "team")) if games else {}
    return [
        game._replace(
            particulars=game.particulars or Particulars(None, team_of.get(game.white, ""), team_of.get(game.black, ""))
        )
        for game in games
    ]
