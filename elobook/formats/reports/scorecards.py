"""One player's games in an event: a sheet with a row for each opponent, or the player's part of a whole report."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from elobook.formats.lists.fields import FIELDS, Field, tidy
from elobook.formats.reports.byes import is_bye_word
from elobook.formats.reports.games_sheet_cells import (
    EITHER_SIDE,
    NOT_A_COLOUR,
    names_both_sides,
    parse_colour,
    parse_score,
)
from elobook.formats.reports.read import read_report
from elobook.formats.reports.report import ReportedPlayer, ReportedTournament
from elobook.formats.tables.cells import parse_whole_number
from elobook.formats.tables.columns import TableKind
from elobook.formats.tables.dates import read_dates
from elobook.formats.tables.find import read_table
from elobook.formats.tables.guesses import Guesses
from elobook.formats.tables.options import DEFAULT_OPTIONS, ReadOptions
from players.ids import fide_number
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_ROUNDS
from tournaments.results import Result, turned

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
# Results sites print the colour before the score: “w 1”, “s ½”.
_COLOUR_FIRST = re.compile(r"([wbs]) *([01½=].*|[+-])")
_SCORECARD = TableKind(
    "scorecard",
    ALIASES,
    [["opponent", "result"]],
    gettext_noop("No columns are known to hold the opponent and the result. Say which do."),
)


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


class Scorecard(NamedTuple):
    games: list[Played]
    # What the file says of the event.
    event: ReportedTournament
    guesses: Guesses


def read_scorecard(
    data: bytes, is_ours: Callable[[ReportedPlayer], bool], findings: Findings, options: ReadOptions = DEFAULT_OPTIONS
) -> Scorecard:
    as_table, guesses = Findings(), Guesses()
    try:
        table = read_table(data, _SCORECARD, options, guesses, as_table)
    except Unreadable as error:
        table = None
        as_table.append(error.finding)
    report = read_report(data, options) if table is None or "round" not in table.fields else None
    if report and any(tournament.games for tournament in report.tournaments):
        findings += report.findings
        return Scorecard(*_from_report(report.tournaments, is_ours, findings), report.guesses)
    games = read_games(((row.line, row.values) for row in table.records(as_table)), as_table) if table else []
    if table and "rating" not in table.fields:
        as_table.error(table.header_line, gettext_noop("No column is known to hold the ratings. Say which does."))
    findings += as_table
    return Scorecard(games, ReportedTournament(), guesses)


def read_games(rows: Iterable[tuple[int, Mapping[str, str]]], findings: Findings) -> list[Played]:
    """Rows of cells under the names of ALIASES, typed or from a sheet. Byes are passed over."""
    without_byes = ((line, cells) for line, cells in rows if not is_bye_word(cells["opponent"]))
    kept = list(islice(without_byes, MOST_GAMES + 1))
    if len(kept) > MOST_GAMES:
        findings.error(None, gettext_noop("There are more than %(limit)s games. Split them."), limit=MOST_GAMES)
        return []
    dates = read_dates({cells.get("date", ""): line for line, cells in reversed(kept)}, findings)
    games = []
    for line, cells in kept:
        faults, score, colour = Findings(), cells["result"].lower(), cells.get("colour", "")
        if match := _COLOUR_FIRST.fullmatch(score):
            colour, score = colour or match[1], match[2]
        is_white, result = _COLOUR.read(colour, line, faults), _SCORE.read(score, line, faults)
        if result is not None and result != turned(result) and not is_white and names_both_sides(score):
            faults.error(line, EITHER_SIDE, text=cells["result"][:60])
        if not (name := FIELDS["name"].read(tidy(cells["opponent"]), line, faults)) and not cells["opponent"]:
            faults.error(line, gettext_noop("Give the opponent's name."))
        details = (FIELDS[key].read(cells.get(key, ""), line, faults) for key in ("federation", "rating", "fide_id"))
        when = _ROUND.read(cells.get("round", ""), line, faults), dates.get(cells.get("date", ""))
        games.append(Played._make((line, *when, is_white, name, *details, result)))
        findings += faults
    return [] if findings.errors else games


def _score(text: str) -> Result:
    result = parse_score(text)
    if result is None or result.is_bye:
        raise ValueError(text)
    return result


def _round(text: str) -> int | None:
    if (number := parse_whole_number(text.rstrip("."))) is not None and not 1 <= number <= MAX_ROUNDS:
        raise ValueError(text)
    return number


_COLOUR = Field(parse_colour, NOT_A_COLOUR)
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
    for game in tournament.games:
        if game.black is not None and game.result is not None and ours in (game.white, game.black):
            is_white = ours == game.white
            other = tournament.players[game.black if is_white else game.white]
            details = (other.name, other.federation, other.rating, fide_number(other.fide_id))
            colour, result = is_white if game.colours_known else None, game.result if is_white else turned(game.result)
            games.append(Played(game.line, game.round, game.date, colour, *details, result))
    return games, tournament
