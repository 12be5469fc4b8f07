"""What must hold in a report of any format."""

import re
from operator import itemgetter

from elobook.formats.reports.report import ReportedGame, ReportedTournament
from elobook.formats.tables.cells import GARBLED, is_garbled
from tournaments.findings import Findings, gettext_noop
from tournaments.limits import MAX_ID, MAX_NAME, MAX_ROUNDS, MAX_TOURNAMENT_NAME, TOO_MANY_ROUNDS
from tournaments.results import Result, bye_worth

# Also the marks that turn the direction of text, with which one name can pass for another.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_BYE_WORDS = "bye|spielfrei|freilos|exempt|dummy|descansa|riposo|not paired|свободен|пропуск|отдых|без пары"
_BYE = re.compile(rf"\W*(?:(?:{_BYE_WORDS})[\W\d]*){{1,2}}|[-–—\s]*", re.IGNORECASE)
_MAY_BE_BYE = ("bye", *_BYE_WORDS.split("|")[1:], "\n\n", "\n-", "\n–", "\n—")
_ONLY_SHOWN = dict.fromkeys(("place", "arbiter", "organiser", "time_control"), MAX_NAME) | {"deputies": 1000}
_DATE = itemgetter(ReportedGame._fields.index("date"))
_BYE_RESULTS = frozenset(result for result in Result if result.is_bye)


def turn_pretend_players_into_byes(
    tournament: ReportedTournament, findings: Findings, faulty_lines: set[int | None]
) -> None:
    """Programs fill an odd field with a player called BYE, and sheets leave the opponent's cell empty."""
    players = tournament.players
    names = "\n".join(["", *[player.name for player in players], ""]).lower()
    if not any(map(names.__contains__, _MAY_BE_BYE)):
        return
    pretend = {
        at
        for at, player in enumerate(players)
        if _BYE.fullmatch(player.name[:MAX_NAME]) and (player.name or (player.name_may_be_id and not player.fide_id))
    }
    if not pretend:
        return
    positions = {old: new for new, old in enumerate(at for at in range(len(players)) if at not in pretend)}
    games = []
    for game in tournament.games:
        if game.white not in pretend and game.black not in pretend:
            black = None if game.black is None else positions[game.black]
            games.append(game._replace(white=positions[game.white], black=black))
        elif game.black is not None and not {game.white, game.black} <= pretend:
            side = 1 if game.white in pretend else 0
            player, nobody = (game.black, game.white) if side else (game.white, game.black)
            if game.result is None or game.result.is_bye:
                result = game.result or Result.PAIRING_BYE
            else:
                result = bye_worth(game.result.half_points[side])
            if not players[nobody].name and game.result not in _BYE_RESULTS and game.line not in faulty_lines:
                template = gettext_noop("%(name)s has no opponent, so this is a bye. If it was a game, add the name.")
                findings.warn(game.line, template, name=players[player].name)
            if side:
                game = game._replace(white_team=game.black_team, black_team=game.white_team)
            games.append(game._replace(white=positions[player], black=None, result=result))
        elif game.black is not None and game.result is not None and not players[game.white].name:
            findings.error(game.line, gettext_noop("This row has a result but no players. Add their names."))
    tournament.players, tournament.games = [players[at] for at in positions], games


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
    names = [player.name for player in players]
    ids = [player.fide_id for player in players if player.fide_id]
    national_ids = [player.national_id for player in players if player.national_id]
    teams = {player.team for player in players}
    all_text = " ".join([*names, *ids, *national_ids, *teams])
    if (
        not all(names)
        or not all_text.isprintable()
        or is_garbled(all_text)
        or max(map(len, ["", *names, *teams])) > MAX_NAME
        or max(map(len, ["", *ids, *national_ids])) > MAX_ID
    ):
        for player in players:
            if not player.name:
                findings.error(player.line, gettext_noop("A player has no name. Add it."))
            for text in (player.name, player.team):
                _check_text(text, MAX_NAME, player.line, findings)
            for text in (player.fide_id, player.national_id):
                _check_text(text, MAX_ID, player.line, findings)
    for field, values in (("fide_id", ids), ("national_id", national_ids)):
        if len(set(values)) < len(values):
            _warn_of_shared_ids(tournament, field, findings)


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
    for date in sorted(filter(None, set(map(_DATE, tournament.games)))):
        if (start and date < start) or (end and date > end):
            line = next(game.line for game in tournament.games if game.date == date)
            if start and date < start:
                template = gettext_noop("A game on %(date)s is before the first day, %(start)s. Correct one of them.")
                findings.error(line, template, date=date, start=start)
            else:
                template = gettext_noop(
                    "A game on %(date)s is after the last day, %(end)s. Check that it was postponed."
                )
                findings.warn(line, template, date=date, end=end)


def check_pairings(tournament: ReportedTournament, findings: Findings) -> None:
    """For files that list games. A crosstable has one cell for a player and round, and checks that itself."""
    games = tournament.games
    if not games:
        return
    _, rounds, _, whites, blacks, results, *_in_match = zip(*games, strict=True)
    seats = {*zip(rounds, whites, strict=True), *zip(rounds, blacks, strict=True)}
    if (
        len(seats) == 2 * len(games)
        and max(set(rounds) - {None}, default=0) <= MAX_ROUNDS
        and _BYE_RESULTS.isdisjoint(results)
    ):
        return
    first: dict[tuple[int, int], ReportedGame] = {}
    for game in games:
        if game.white == game.black:
            template = gettext_noop("%(name)s is both White and Black. Correct one of them; namesakes need their ids.")
            findings.error(game.line, template, name=tournament.players[game.white].name)
        elif game.black is not None and game.result in _BYE_RESULTS:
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
