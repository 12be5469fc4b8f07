"""Any report file, whatever its name, read into a Report."""

import datetime
import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from elobook.formats.reports import checks, crosstable_sheet, games_sheet_columns
from elobook.formats.reports.games_sheet import read_games_sheet
from elobook.formats.reports.join import join_sheets
from elobook.formats.reports.pgn import is_pgn, read_pgn
from elobook.formats.reports.report import Report, ReportedTournament
from elobook.formats.reports.teams import give_games_their_teams
from elobook.formats.reports.trf import is_trf, read_trf
from elobook.formats.tables.tables import Table, check_headings, find_tables, workbook_or_text
from elobook.formats.tables.text import DEFAULT_ENCODINGS
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_FINDINGS
from tournaments.rates import rate_for
from tournaments.time_controls import minutes_for

Day = datetime.date | None


class _Given(NamedTuple):
    name: str
    start: Day
    end: Day


def read_report(
    data: bytes | str,
    *,
    encodings: Sequence[str] = DEFAULT_ENCODINGS,
    name: str = "",
    start: Day = None,
    end: Day = None,
) -> Report:
    """Faults become findings, never exceptions. `name`, `start` and `end` fill only what the file lacks."""
    findings = Findings()
    with collector_paused():
        try:
            tournaments = _read(workbook_or_text(data, encodings), _Given(name.strip(), start, end), findings)
        except Unreadable as error:
            findings.append(error.finding)
            tournaments = []
    for tournament in tournaments:
        _take_days_from_games(tournament)
    if not any(tournament.players for tournament in tournaments) and not findings.errors:
        findings.error(None, gettext_noop("The file holds no players or games. Check that it is the right one."))
    return Report(tournaments, _in_order(findings))


def _read(source: bytes | str, given: _Given, findings: Findings) -> list[ReportedTournament]:
    if isinstance(source, str) and is_trf(source):
        return _checked([read_trf(source, findings, (given.start, given.end))], given, findings, lists_games=False)
    if isinstance(source, str) and is_pgn(source):
        return _checked([read_pgn(source, findings)], given, findings, lists_games=True)
    aliases = crosstable_sheet.ALIASES | games_sheet_columns.ALIASES
    tables = find_tables(source, aliases, findings, required=games_sheet_columns.REQUIRED + crosstable_sheet.REQUIRED)
    if not tables and isinstance(source, str) and findings[-1].line is None:
        findings.pop()
        template = gettext_noop(
            "This is not TRF, PGN or a games sheet. A games sheet needs a header row with white, black and result."
        )
        raise Unreadable(None, template)
    by_sheet = {}
    for table in tables:
        before = len(findings)
        by_sheet[table.sheet] = _read_table(table, given, findings)
        if len(tables) > 1:
            findings[before:] = [replace(finding, sheet=table.sheet) for finding in findings[before:]]
    return join_sheets(by_sheet, findings)


def _read_table(table: Table, given: _Given, findings: Findings) -> list[ReportedTournament]:
    check_headings(table, findings)
    if not any(table.columns.keys() >= set(names) for names in games_sheet_columns.REQUIRED):
        return _checked([crosstable_sheet.read_crosstable(table, findings)], given, findings, lists_games=False)
    tournaments = _checked(read_games_sheet(table, findings), given, findings, lists_games=True)
    for tournament in tournaments:
        if not tournament.games:
            findings.warn(tournament.line, gettext_noop("This row names no players, so it is left out."))
    return [tournament for tournament in tournaments if tournament.games]


def _checked(
    tournaments: list[ReportedTournament], given: _Given, findings: Findings, *, lists_games: bool
) -> list[ReportedTournament]:
    faulty_lines = {error.line for error in findings.errors}
    for tournament in tournaments:
        _complete(tournament, *given)
        checks.turn_pretend_players_into_byes(tournament, findings, faulty_lines)
        checks.check_names(tournament, findings)
        give_games_their_teams(tournament)
        checks.check_dates(tournament, findings)
        if lists_games:
            checks.check_pairings(tournament, findings)
    return tournaments


def _complete(tournament: ReportedTournament, name: str, start: Day, end: Day) -> None:
    tournament.name = tournament.name or name
    tournament.start, tournament.end = tournament.start or start, tournament.end or end
    if tournament.minutes is None and tournament.time_control:
        tournament.minutes = minutes_for(tournament.time_control)
    if tournament.rate is None and tournament.minutes:
        tournament.rate = rate_for(tournament.minutes)


def _take_days_from_games(tournament: ReportedTournament) -> None:
    if not (tournament.start and tournament.end):
        dates = [game.date for game in tournament.games if game.date]
        if dates and len(dates) == len(tournament.games):
            tournament.start, tournament.end = tournament.start or min(dates), tournament.end or max(dates)


def _in_order(findings: Findings) -> Findings:
    """By sheet and line. Past the limit, errors are kept before warnings."""
    if not findings:
        return findings
    kept = sorted((findings.errors + findings.warnings)[:MAX_FINDINGS], key=lambda one: (one.sheet, one.line or 0))
    ordered = Findings(kept)
    if left_out := len(findings) - len(kept):
        ordered.warn(None, gettext_noop("Findings not shown: %(count)s."), count=left_out)
    return ordered


@contextmanager
def collector_paused() -> Iterator[None]:
    """A file's rows form no cycles, and searching them for some doubles the time of a large file."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
