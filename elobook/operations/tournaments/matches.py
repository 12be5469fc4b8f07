"""A match of two teams, typed in board by board."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import record_boards
from elobook.operations.tournaments.setup import enter_player
from ledger.audit import Actor
from ledger.writing import writing
from players.models import Player
from tournaments.games import Pairing
from tournaments.models import Game, Tournament
from tournaments.validation import Misentered, stored_to_change


def team_names(tournament: Tournament) -> list[str]:
    """Those that have played, or have players entered."""
    sides = (tournament.games.values_list(side, flat=True) for side in ("white_team", "black_team"))
    return sorted(set(tournament.entries.values_list("team", flat=True).union(*sides)) - {""})


def record_match(tournament: Tournament, games: Sequence[Pairing], by: Actor) -> None:
    """Store all or none. Each game has its particulars. Whoever is not entered yet is entered for their team."""
    with writing():
        tournament = stored_to_change(tournament, by)
        entered = set(tournament.entries.values_list("player", flat=True))
        taken = set(_boards_of_the_match(tournament, games[0]).values_list("board", flat=True))
        for position, game in enumerate(games):
            assert game.particulars
            if game.particulars.board in taken:
                message = _("This board of the match is stored already. Change it on the round's page.")
                raise Misentered({(position, "result"): message})
            for side, player in game.seats():
                if player not in entered:
                    team = getattr(game.particulars, f"{side}_team")
                    enter_player(tournament, Player.objects.get(pk=player), by, team=team)
                    entered.add(player)
        record_boards(tournament, [Board(game) for game in games], by)


def _boards_of_the_match(tournament: Tournament, game: Pairing) -> QuerySet[Game]:
    assert game.particulars
    one, other = game.particulars.white_team, game.particulars.black_team
    between = Q(white_team=one, black_team=other) | Q(white_team=other, black_team=one)
    return tournament.games.filter(between, round=game.round)
