"""One player's games in an event: a sheet with a row for each opponent, or the player's part of a whole report."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from elobook.formats.lists.fields import FIELDS, Field, tidy
from elobook.formats.reports.read import read_report
from elobook.formats.reports.report import ReportedPlayer, ReportedTournament
from elobook.formats.tables.cells import is_nothing, parse_whole_number
from elobook.formats.tables.dates import read_dates
from elobook.formats.tables.tables import read_table
from players.ids import fide_number
from tournaments.findings import Findings, gettext_noop
from tournaments.limits import MAX_ROUNDS
from tournaments.results import Result, parse_result, turned

MOST_GAMES = 500
ALIASES = {
    "round": ["rd", "rnd", "runde", "тур"],
    "date": ["day", "datum", "дата"],
    "colour": ["color", "side", "farbe", "цвет"],
    "opponent": ["opponent name", "opponent's name", "name", "gegner", "соперник", "фио", "имя"],
    "federation": ["opponent federation", "opponent's federation", "fed", "country", "федерация", "фед", "страна"],
    "rating": ["opponent rating", "opponent's rating", "rtg", "rtgi", "elo", "fide rating", "рейтинг", "рейт"],
    "fide_id": ["opponent fide id", "opponent's fide id", "fide", "код fide", "id фиде"],
    "result": ["res", "score", "ergebnis", "результат", "рез"],
}
_COLOURS = {
    **dict.fromkeys(["w", "white", "weiss", "weiß", "б", "белые"], True),
    **dict.fromkeys(["b", "black", "s", "schwarz", "ч", "черные", "чёрные"], False),
}
_SCORES = {
    **dict.fromkeys(["w", "win", "won"], Result.WHITE_WINS),
    **dict.fromkeys(["l", "loss", "lost"], Result.BLACK_WINS),
    **dict.fromkeys(["-", "0k"], Result.BLACK_WINS_BY_FORFEIT),
    "1k": Result.WHITE_WINS_BY_FORFEIT,
    "d": Result.DRAW,
}
# Results sites print the colour before the score: “w 1”, “s ½”.
_COLOUR_FIRST = re.compile(r"([wbs]) *([01½=].*|[+-])")
_BOTH_SIDES = re.compile(r"[01+-]f? *[-–:/]? *[01+-]")
_NOBODY = {"bye", "not paired", "spielfrei", "пропуск"}


class Played(NamedTuple):
    """`result` is as if the player had White."""

    line: int
    round: int | None
    date: datetime.date | None
    # None where it is not given.
    is_white: bool | None
    opponent: str
    federation: str
    rating: int | None
    fide_id: int | None
    result: Result


def read_scorecard(
    data: bytes, is_ours: Callable[[ReportedPlayer], bool], findings: Findings, encodings: Sequence[str]
) -> tuple[list[Played], ReportedTournament]:
    """The games, and what the file says of the event."""
    as_table = Findings()
    table = read_table(data, ALIASES, as_table, required=[["opponent", "result"]], encodings=encodings)
    report = read_report(data, encodings=encodings) if table is None or "round" not in table.columns else None
    if report and any(tournament.games for tournament in report.tournaments):
        findings += report.findings
        return _from_report(report.tournaments, is_ours, findings)
    games = read_games(table.records(), as_table) if table else []
    if table and "rating" not in table.columns:
        as_table.error(table.header_line, gettext_noop("There is no column of ratings. Head it “rating”."))
    findings += as_table
    return games, ReportedTournament()


def read_games(rows: Iterable[tuple[int, Mapping[str, str]]], findings: Findings) -> list[Played]:
    """Rows of cells under the names of ALIASES, typed or from a sheet. Byes are passed over."""
    kept = [(line, cells) for line, cells in islice(rows, MOST_GAMES + 1) if cells["opponent"].lower() not in _NOBODY]
    if len(kept) > MOST_GAMES:
        findings.error(None, gettext_noop("There are more than %(limit)s games. Split them."), limit=MOST_GAMES)
        return []
    dates = read_dates({cells.get("date", ""): line for line, cells in reversed(kept)}, findings)
    games, uncoloured = [], 0
    for line, cells in kept:
        faults, score, colour = Findings(), cells["result"].lower(), cells.get("colour", "")
        if match := _COLOUR_FIRST.fullmatch(score):
            colour, score = colour or match[1], match[2]
        is_white, result = _COLOUR.read(colour, line, faults), _SCORE.read(score, line, faults)
        if result is not None and result != turned(result) and not is_white and _BOTH_SIDES.match(score):
            template = gettext_noop("“%(text)s” could be from either side. Write our player's score: 1, ½ or 0.")
            faults.error(line, template, text=cells["result"][:60])
        if not (name := FIELDS["name"].read(tidy(cells["opponent"]), line, faults)) and not cells["opponent"]:
            faults.error(line, gettext_noop("Give the opponent's name."))
        details = (FIELDS[key].read(cells.get(key, ""), line, faults) for key in ("federation", "rating", "fide_id"))
        when = _ROUND.read(cells.get("round", ""), line, faults), dates.get(cells.get("date", ""))
        games.append(Played._make((line, *when, is_white, name, *details, result)))
        uncoloured += is_white is None
        findings += faults
    if uncoloured and not findings.errors:
        template = gettext_noop(
            "Games without a colour, kept as played with White: %(count)s. No rating depends on it."
        )
        findings.warn(None, template, count=uncoloured)
    return [] if findings.errors else games


def _colour(text: str) -> bool | None:
    if not is_nothing(text) and text.lower() not in _COLOURS:
        raise ValueError(text)
    return _COLOURS.get(text.lower())


def _score(text: str) -> Result:
    result = _SCORES[text] if text in _SCORES else parse_result(text)
    if result is None or result.is_bye or text in ("white", "black"):
        raise ValueError(text)
    return result


def _round(text: str) -> int | None:
    if (number := parse_whole_number(text.rstrip("."))) is not None and not 1 <= number <= MAX_ROUNDS:
        raise ValueError(text)
    return number


_COLOUR = Field(_colour, gettext_noop("“%(text)s” is not a colour. Write white or black."))
_SCORE = Field(_score, gettext_noop("“%(text)s” is not a score. Write 1, ½ or 0, or + or - for a forfeit."))
_ROUND = Field(_round, gettext_noop("“%(text)s” is not the number of a round."))


def _from_report(
    tournaments: list[ReportedTournament], is_ours: Callable[[ReportedPlayer], bool], findings: Findings
) -> tuple[list[Played], ReportedTournament]:
    found = [(one, place) for one in tournaments for place, player in enumerate(one.players) if is_ours(player)]
    if len(found) != 1:
        template = gettext_noop(
            "The report must have our player once, by FIDE id or by name, and has %(count)s such players."
            " Send a sheet with a row for each game instead."
        )
        findings.error(None, template, count=len(found))
        return [], ReportedTournament()
    [(tournament, ours)] = found
    games = []
    for line, number, date, white, black, result, *_ in tournament.games:
        if black is not None and result is not None and ours in (white, black):
            other = tournament.players[black if ours == white else white]
            fide_id = fide_number(other.fide_id)
            details = (other.name, other.federation, other.rating, fide_id)
            games.append(
                Played(line, number, date, ours == white, *details, result if ours == white else turned(result))
            )
    return games, tournament
