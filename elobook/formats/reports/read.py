"""Any report file, whatever its name, read into a Report."""

import datetime
from dataclasses import replace

from elobook.formats.reports import checks
from elobook.formats.reports.byes import turn_pretend_players_into_byes
from elobook.formats.reports.crosstable_sheet import read_crosstable
from elobook.formats.reports.games_sheet import read_games_sheet
from elobook.formats.reports.join import join_sheets
from elobook.formats.reports.layouts import REPORT, sides_of
from elobook.formats.reports.pgn import is_pgn, read_pgn
from elobook.formats.reports.report import Report, ReportedTournament
from elobook.formats.reports.teams import give_games_their_teams
from elobook.formats.reports.titles import read_titles
from elobook.formats.reports.trf import is_trf, read_trf
from elobook.formats.tables.find import check_headings, find_tables, workbook_or_text
from elobook.formats.tables.options import DEFAULT_OPTIONS, ReadOptions
from elobook.formats.tables.table import Table
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.rates import rate_for
from tournaments.time_controls import minutes_for

Day = datetime.date | None


def read_report(
    data: bytes, options: ReadOptions = DEFAULT_OPTIONS, *, name: str = "", start: Day = None, end: Day = None
) -> Report:
    """Faults become findings, never exceptions. `name`, `start` and `end` fill only what the file lacks."""
    report = Report()
    findings = report.findings
    try:
        tournaments = _read(data, options, ReportedTournament(name=name.strip(), start=start, end=end), report)
        options.limits.check(players=sum(len(tournament.players) for tournament in tournaments))
        report.tournaments = tournaments
    except Unreadable as error:
        findings.append(error.finding)
    for tournament in report.tournaments:
        _take_days_from_games(tournament)
    if not any(tournament.players for tournament in report.tournaments) and not findings.errors:
        findings.error(None, gettext_noop("The file holds no players or games. Check that it is the right one."))
    findings.trim()
    return report


def _read(data: bytes, options: ReadOptions, given: ReportedTournament, report: Report) -> list[ReportedTournament]:
    findings, source = report.findings, workbook_or_text(data, options, report.guesses)
    if isinstance(source, str) and is_trf(source):
        tournament = read_trf(source, options.limits, findings, (given.start, given.end))
        return _checked([tournament], given, options, findings)
    if isinstance(source, str) and is_pgn(source):
        (tournament,) = _checked([read_pgn(source, options, report.guesses, findings)], given, options, findings)
        checks.check_pairings(tournament, findings)
        return [tournament]
    tables, by_sheet = find_tables(source, REPORT, options, report.guesses, findings), {}
    for table in tables:
        of_table = Findings()
        by_sheet[table.sheet] = _read_table(table, given, of_table)
        options.limits.check(rows=sum(each.rows_read for each in tables))
        sheet = table.sheet if len(tables) > 1 else ""
        findings += [replace(one, sheet=sheet) for one in table.without_flood(of_table)]
    return join_sheets(by_sheet, findings)


def _read_table(table: Table, given: ReportedTournament, findings: Findings) -> list[ReportedTournament]:
    check_headings(table, findings)
    sides = sides_of(table.fields)
    tournaments = read_games_sheet(table, sides, findings) if sides else [read_crosstable(table, findings)]
    if len(tournaments) == 1:
        # Titles are guessed at, so what the sender has said outranks them, and so do the games' own dates.
        titled = read_titles(table.titles)
        days = [day for game in tournaments[0].games if (day := game.date)]
        if given.start or given.end or any(not (titled.start or day) <= day <= (titled.end or day) for day in days):
            titled.start = titled.end = None
        _fill(tournaments[0], given)
        _fill(tournaments[0], titled)
    _checked(tournaments, given, table.options, findings)
    for tournament in tournaments:
        checks.warn_of_forfeits_alone(tournament, findings)
    if not sides:
        return tournaments
    for tournament in tournaments:
        checks.check_pairings(tournament, findings)
        if not tournament.games:
            findings.warn(tournament.line, gettext_noop("This row names no players, so it is left out."))
    return [tournament for tournament in tournaments if tournament.games]


def _checked(
    tournaments: list[ReportedTournament], given: ReportedTournament, options: ReadOptions, findings: Findings
) -> list[ReportedTournament]:
    faulty_lines = {error.line for error in findings.errors}
    for tournament in tournaments:
        _fill(tournament, given)
        _take_rate_from_time_control(tournament)
        turn_pretend_players_into_byes(tournament, findings, faulty_lines)
        checks.check_names(tournament, findings)
        checks.leave_out_provinces(tournament, options.own_federation or tournament.federation, findings)
        give_games_their_teams(tournament)
        checks.check_dates(tournament, findings)
        checks.warn_of_penalties(tournament, findings)
    return tournaments


def _fill(tournament: ReportedTournament, said: ReportedTournament) -> None:
    for field in ("name", "start", "end", "place", "arbiter", "organiser", "time_control"):
        setattr(tournament, field, getattr(tournament, field) or getattr(said, field))


def _take_rate_from_time_control(tournament: ReportedTournament) -> None:
    if tournament.minutes is None and tournament.time_control:
        tournament.minutes = minutes_for(tournament.time_control)
    if tournament.rate is None and tournament.minutes:
        tournament.rate = rate_for(tournament.minutes)


def _take_days_from_games(tournament: ReportedTournament) -> None:
    if not (tournament.start and tournament.end):
        dates = [game.date for game in tournament.games if game.date]
        if dates and len(dates) == len(tournament.games):
            tournament.start, tournament.end = tournament.start or min(dates), tournament.end or max(dates)
