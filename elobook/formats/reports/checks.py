"""What must hold in a report of any format."""

import re
from collections import Counter

from elobook.formats.reports.report import ReportedGame, ReportedTournament
from elobook.formats.tables.cells import GARBLED, is_garbled
from elobook.formats.tables.federations import NOT_FEDERATIONS, federations_among
from tournaments.findings import Findings, gettext_noop
from tournaments.limits import MAX_ID, MAX_NAME, MAX_ROUNDS, MAX_TOURNAMENT_NAME, TOO_MANY_ROUNDS
from tournaments.results import Result

# Also the marks that turn the direction of text, with which one name can pass for another.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_ONLY_SHOWN = dict.fromkeys(("place", "arbiter", "organiser", "time_control"), MAX_NAME) | {"deputies": 1000}


def check_names(tournament: ReportedTournament, findings: Findings) -> None:
    players = tournament.players
    _check_text(tournament.name, MAX_TOURNAMENT_NAME, tournament.line, findings)
    # These are only shown, so they are cut to fit.
    for field, limit in _ONLY_SHOWN.items():
        setattr(tournament, field, text := _CONTROL.sub(" ", getattr(tournament, field)[:limit]))
        if is_garbled(text):
            findings.error(tournament.line, GARBLED, text=text)
    played_for = {team: game.line for game in tournament.games for team in (game.white_team, game.black_team)}
    for team in sorted(played_for.keys() - {player.team for player in players}):
        _check_text(team, MAX_NAME, played_for[team], findings)
    for player in players:
        if not player.name:
            findings.error(player.line, gettext_noop("A player has no name. Add it."))
        for text in (player.name, player.team):
            _check_text(text, MAX_NAME, player.line, findings)
        for text in (player.fide_id, player.national_id):
            _check_text(text, MAX_ID, player.line, findings)
    for field in ("fide_id", "national_id"):
        _warn_of_shared_ids(tournament, field, findings)


def leave_out_provinces(tournament: ReportedTournament, own_federation: str, findings: Findings) -> None:
    federations = federations_among((player.federation for player in tournament.players), own_federation)
    if others := [player for player in tournament.players if player.federation not in ("", *federations)]:
        codes = ", ".join(sorted({player.federation for player in others})[:30])
        findings.warn(others[0].line, NOT_FEDERATIONS, codes=codes)
        for player in others:
            player.federation = ""


def warn_of_penalties(tournament: ReportedTournament, findings: Findings) -> None:
    template = gettext_noop("%(white)s – %(black)s has the penalty result %(result)s. It is kept, but not rated.")
    for game in tournament.games:
        if game.result is not None and game.result.is_penalty and game.black is not None:
            names = {"white": tournament.players[game.white].name, "black": tournament.players[game.black].name}
            findings.warn(game.line, template, result="-".join("0½"[half] for half in game.result.half_points), **names)


def warn_of_forfeits_alone(tournament: ReportedTournament, findings: Findings) -> None:
    """Some people write + and - for any win and loss."""
    results = Counter(game.result for game in tournament.games)
    forfeits = results[Result.WHITE_WINS_BY_FORFEIT] + results[Result.BLACK_WINS_BY_FORFEIT]
    if forfeits > 2 and not (results[Result.WHITE_WINS] or results[Result.BLACK_WINS]):
        template = gettext_noop(
            "Every win is read as a forfeit, and is not rated. If + and - mean games that were played, write 1 and 0."
        )
        findings.warn(tournament.line, template)


def _check_text(text: str, limit: int, line: int | None, findings: Findings) -> None:
    if len(text) > limit:
        template = gettext_noop("“%(text)s…” is longer than %(limit)s characters. Shorten it.")
        findings.error(line, template, text=_CONTROL.sub("?", text[:30]), limit=limit)
    elif _CONTROL.search(text):
        template = gettext_noop("“%(text)s” has a control character at the question mark. Type it again.")
        findings.error(line, template, text=_CONTROL.sub("?", text))
    elif is_garbled(text):
        findings.error(line, GARBLED, text=text)


def _warn_of_shared_ids(tournament: ReportedTournament, field: str, findings: Findings) -> None:
    template = gettext_noop("%(name)s has the same id, %(id)s, as %(first)s (line %(other)s). Check who is who.")
    holders = {getattr(player, field): player for player in reversed(tournament.players)}
    for player in tournament.players:
        if (value := getattr(player, field)) and (first := holders[value]) is not player:
            findings.warn(player.line, template, name=player.name, id=value, first=first.name, other=first.line)


def check_dates(tournament: ReportedTournament, findings: Findings) -> None:
    start, end = tournament.start, tournament.end
    if start and end and end < start:
        template = gettext_noop("The last day, %(end)s, is before the first day, %(start)s. Correct one of them.")
        findings.error(tournament.line, template, start=start, end=end)
        return
    first_lines = {game.date: game.line for game in reversed(tournament.games) if game.date}
    for date, line in sorted(first_lines.items()):
        if start and date < start:
            template = gettext_noop("A game on %(date)s is before the first day, %(start)s. Correct one of them.")
            findings.error(line, template, date=date, start=start)
        elif end and date > end:
            template = gettext_noop("A game on %(date)s is after the last day, %(end)s. Check that it was postponed.")
            findings.warn(line, template, date=date, end=end)


def check_pairings(tournament: ReportedTournament, findings: Findings) -> None:
    """For files that list games. A crosstable has one cell for a player and round, and checks that itself."""
    first: dict[tuple[int, int], ReportedGame] = {}
    for game in tournament.games:
        if game.white == game.black:
            template = gettext_noop("%(name)s is both White and Black. Correct one of them; namesakes need their ids.")
            findings.error(game.line, template, name=tournament.players[game.white].name)
        elif game.black is not None and game.result is not None and game.result.is_bye:
            findings.error(game.line, gettext_noop("This game's result is a bye, but it has two players. Correct it."))
        elif game.round and game.round > MAX_ROUNDS:
            findings.error(game.line, TOO_MANY_ROUNDS, limit=MAX_ROUNDS)
        elif game.round:
            for at in (game.white, game.black):
                if at is not None and (other := first.setdefault((game.round, at), game)) is not game:
                    template = gettext_noop(
                        "%(name)s is in two games of round %(round)s: here and on line %(other)s. "
                        "Correct the player or the round, or delete the repeated game."
                    )
                    findings.error(
                        game.line, template, name=tournament.players[at].name, round=game.round, other=other.line
                    )
