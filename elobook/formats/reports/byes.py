"""Programs fill an odd field with a player called BYE, and sheets leave the opponent's cell empty."""

import re

from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from tournaments.findings import Findings, gettext_noop
from tournaments.limits import MAX_NAME
from tournaments.results import Result, bye_worth

_WORDS = (
    "bye|spielfrei|freilos|exempt|dummy|descansa|riposo|pauza|volno|vrij|свободен|пропуск|отдых|без пары|"
    "not paired|unpaired|nicht ausgelost|sin emparejar|não emparceirado|non apparié|non abbinato|"
    "nenasazen|no player|kein spieler"
)
_WORTH = {
    Result.HALF_BYE: re.compile(r"half|½|1/2|0[.,]5"),
    Result.FULL_BYE: re.compile("full"),
    Result.ZERO_BYE: re.compile("zero|paired"),
}
_AROUND = r"(?:[\W\d]|half|full|zero|point|pt|requested|pairing|allocated|½)*"
_BYE = re.compile(rf"{_AROUND}(?:(?:{_WORDS}){_AROUND}){{1,2}}", re.IGNORECASE)
_NOBODY = re.compile(r"[-–—\s]*|0+")


def is_bye_word(text: str) -> bool:
    return bool(_BYE.fullmatch(text[:MAX_NAME]))


def is_pretend(player: ReportedPlayer) -> bool:
    """Bye is also a surname, but a real player has an id."""
    if any(text and not is_bye_word(text) for text in (player.fide_id, player.national_id)):
        return False
    return is_bye_word(player.name) or bool(_NOBODY.fullmatch(player.name) and (player.name or player.name_may_be_id))


def turn_pretend_players_into_byes(
    tournament: ReportedTournament, findings: Findings, faulty_lines: set[int | None]
) -> None:
    players = tournament.players
    real = [at for at, player in enumerate(players) if not is_pretend(player)]
    positions = {old: new for new, old in enumerate(real)}
    for at in positions:
        if is_bye_word(players[at].name):
            template = gettext_noop(
                "“%(name)s” has an id, so is taken for a real player. Delete the id if it is a bye."
            )
            findings.warn(players[at].line, template, name=players[at].name)
    if len(positions) == len(players):
        return
    games = []
    for game in tournament.games:
        if game.white in positions and (game.black is None or game.black in positions):
            black = None if game.black is None else positions[game.black]
            games.append(game._replace(white=positions[game.white], black=black))
        elif game.black is not None and (game.white in positions or game.black in positions):
            said = Findings() if game.line in faulty_lines else findings
            bye = _bye(game, 0 if game.white in positions else 1, players, said)
            games.append(bye._replace(white=positions[bye.white]))
        elif game.black is not None and game.result is not None and not players[game.white].name:
            findings.error(game.line, gettext_noop("This row has a result but no players. Add their names."))
    tournament.players, tournament.games = [players[at] for at in positions], games


def _bye(game: ReportedGame, side: int, players: list[ReportedPlayer], findings: Findings) -> ReportedGame:
    """`side` is 0 if the real player stands as White, and 1 if as Black."""
    seats = [(game.white, game.white_team), (game.black or 0, game.black_team)]
    (player, team), (nobody, other_team) = seats[side], seats[1 - side]
    name, words = players[player].name, players[nobody].name.lower()
    stated = next((bye for bye, worth in _WORTH.items() if worth.search(words)), None)
    if game.result is not None and game.result.is_bye:
        result = game.result
    elif game.result is not None:
        scored = bye_worth(game.result.half_points[side])
        result = stated if stated and stated.half_points == scored.half_points else scored
        if not words:
            template = gettext_noop("%(name)s has no opponent, so this is a bye. If it was a game, add the name.")
            findings.warn(game.line, template, name=name)
    else:
        result = stated or Result.ZERO_BYE
        if stated is None:
            template = gettext_noop("%(name)s has a bye with no score, so it gives no points. Add the score if it did.")
            findings.warn(game.line, template, name=name)
    return game._replace(
        white=player, black=None, result=result, white_team=team, black_team=other_team, colours_known=True
    )
