"""A sheet of players, opponents and scores may have each game once, or once from each side."""

from collections import defaultdict, deque
from collections.abc import Sequence

from elobook.formats.reports.byes import is_pretend
from elobook.formats.reports.crosstable import RESULTS, SIGNS
from elobook.formats.reports.report import ReportedGame, ReportedTournament
from tournaments.findings import Findings, gettext_noop

_DISAGREE = gettext_noop(
    "%(name)s and %(opponent)s are also on line %(other)s, with a score or colour that does not fit this one. "
    "Correct one of the rows or, if they are two games, give their rounds."
)
_ONE_SIDED = gettext_noop(
    "This game stands once, while others stand from both sides, and no rounds tell them apart. Give the rounds."
)
_TAKEN_AS_ONE = gettext_noop("Each game stands from both sides, and is counted once. Games: %(count)s.")


def each_game_once(
    tournament: ReportedTournament, are_turned: Sequence[bool], findings: Findings
) -> list[ReportedGame]:
    """`are_turned` says of each game that the row's own player is its Black."""
    games: list[ReportedGame] = []
    # By occasion, player and opponent, the games that have not yet been met from the other side.
    waiting = defaultdict[tuple[object, int, int], deque[int]](deque)
    pretend = {at for at, player in enumerate(tournament.players) if is_pretend(player)}
    joined_without_round = 0
    for game, is_turned in zip(tournament.games, are_turned, strict=True):
        own, other = (game.black or 0, game.white) if is_turned else (game.white, game.black or 0)
        occasion = game.round or game.date
        if own in pretend or other in pretend:
            games.append(game)
        elif mirrors := waiting[occasion, other, own]:
            at = mirrors.popleft()
            if whole := _joined(games[at], game, own):
                games[at] = whole
                joined_without_round += not game.round
            else:
                names = {"name": tournament.players[own].name, "opponent": tournament.players[other].name}
                findings.error(game.line, _DISAGREE, other=games[at].line, **names)
        else:
            waiting[occasion, own, other].append(len(games))
            games.append(game)
    if joined_without_round:
        # Two players may have met twice in a day, and each game be given once.
        if single := [games[at].line for ats in waiting.values() for at in ats if not games[at].round]:
            findings.error(min(single), _ONE_SIDED)
        else:
            findings.warn(tournament.line, _TAKEN_AS_ONE, count=joined_without_round)
    return games


def _joined(first: ReportedGame, second: ReportedGame, own: int) -> ReportedGame | None:
    """`own` is the second row's player. Each row is believed about its own player's score."""
    if first.colours_known and second.colours_known and first.white != second.white:
        return None
    if first.result not in SIGNS or second.result not in SIGNS:
        return None
    theirs, ours = SIGNS[first.result][first.white == own], SIGNS[second.result][second.white != own]
    game = second._replace(line=first.line) if second.colours_known and not first.colours_known else first
    signs = ours + theirs if game.white == own else theirs + ours
    if signs not in RESULTS:
        return None
    # A row may name only its own player's team.
    teams = {one.white: one.white_team for one in (first, second) if one.white_team}
    teams |= {one.black or 0: one.black_team for one in (first, second) if one.black_team}
    white_team, black_team = teams.get(game.white, ""), teams.get(game.black or 0, "")
    return game._replace(result=RESULTS[signs], white_team=white_team, black_team=black_team)
