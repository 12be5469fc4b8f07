"""The teams that a report's games were played for."""

from collections import defaultdict

from elobook.formats.reports.report import ReportedGame, ReportedTournament
from tournaments.results import Result

_WON_UNOPPOSED = (Result.FULL_BYE, Result.PAIRING_BYE)


def give_games_their_teams(tournament: ReportedTournament) -> None:
    """A game that names no team is played for its player's own. Spellings that differ in case are one team."""
    players, spellings = tournament.players, dict[str, str]()
    if not any(player.team for player in players):
        return

    def team(named: str, at: int | None) -> str:
        name = named or ("" if at is None else players[at].team)
        return spellings.setdefault(name.casefold(), name)

    tournament.games = _with_empty_boards(
        [
            game._replace(white_team=team(game.white_team, game.white), black_team=team(game.black_team, game.black))
            for game in tournament.games
        ]
    )


def _with_empty_boards(games: list[ReportedGame]) -> list[ReportedGame]:
    """A point won against nobody belongs to the team's match of that round: the other team left the board empty."""
    met = defaultdict(set)
    for game in games:
        if game.round and game.white_team and game.black_team:
            met[game.round, game.white_team].add(game.black_team)
            met[game.round, game.black_team].add(game.white_team)
    return [
        game._replace(black_team=min(others))
        if game.result in _WON_UNOPPOSED and len(others := met[game.round or 0, game.white_team]) == 1
        else game
        for game in games
    ]
