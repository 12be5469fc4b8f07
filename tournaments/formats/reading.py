"""Any report file, whatever its name, read into a Report."""

import datetime
import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tournaments.formats import checks, crosstables, sheet_columns
from tournaments.formats.findings import Findings, Unreadable, gettext_noop
from tournaments.formats.limits import MAX_FINDINGS
from tournaments.formats.pgn import is_pgn, read_pgn
from tournaments.formats.rates import rate_for
from tournaments.formats.report import Report, ReportedTournament
from tournaments.formats.sheets import read_games_sheet
from tournaments.formats.tables import check_size, read_table
from tournaments.formats.text import DEFAULT_ENCODINGS, decode
from tournaments.formats.time_controls import minutes_for
from tournaments.formats.trf import is_trf, read_trf
from tournaments.formats.workbooks import is_workbook

Day = datetime.date | None


def read_report(
    data: bytes, *, encodings: Sequence[str] = DEFAULT_ENCODINGS, name: str = "", start: Day = None, end: Day = None
) -> Report:
    """Faults become findings, never exceptions. `name`, `start` and `end` fill only what the file lacks."""
    findings = Findings()
    with collector_paused():
        try:
            tournaments, lists_games = _read(data, encodings, (start, end), findings)
        except Unreadable as error:
            findings.append(error.finding)
            tournaments, lists_games = [], False
        for tournament in tournaments:
            _complete(tournament, name.strip(), start, end)
            checks.turn_pretend_players_into_byes(tournament, findings)
            checks.check_names(tournament, findings)
            checks.check_dates(tournament, findings)
            if lists_games:
                checks.check_pairings(tournament, findings)
    if not any(tournament.players for tournament in tournaments) and not findings.errors:
        findings.error(None, gettext_noop("The file holds no players or games. Check that it is the right one."))
    return Report(tournaments, _in_order(findings))


def _read(
    data: bytes, encodings: Sequence[str], given: tuple[Day, Day], findings: Findings
) -> tuple[list[ReportedTournament], bool]:
    """The tournaments, and whether the file lists games rather than players."""
    check_size(data)
    source = data if is_workbook(data) else decode(data, encodings)
    if isinstance(source, str):
        if is_trf(source):
            return [read_trf(source, findings, given)], False
        if is_pgn(source):
            return [read_pgn(source, findings)], True
    aliases = crosstables.ALIASES | sheet_columns.ALIASES
    table = read_table(source, aliases, findings, required=sheet_columns.REQUIRED + crosstables.REQUIRED)
    if table is None:
        if isinstance(source, str) and findings[-1].line is None:
            findings.pop()
            raise Unreadable(
                None,
                gettext_noop(
                    "This is not TRF, PGN or a games sheet. "
                    "A games sheet needs a header row with white, black and result."
                ),
            )
        return [], False
    if any(table.columns.keys() >= set(names) for names in sheet_columns.REQUIRED):
        return read_games_sheet(table, findings), True
    return [crosstables.read_crosstable(table, findings)], False


def _complete(tournament: ReportedTournament, name: str, start: Day, end: Day) -> None:
    tournament.name = tournament.name or name
    tournament.start, tournament.end = tournament.start or start, tournament.end or end
    if not (tournament.start and tournament.end):
        dates = [game.date for game in tournament.games if game.date]
        if dates and len(dates) == len(tournament.games):
            tournament.start, tournament.end = tournament.start or min(dates), tournament.end or max(dates)
    if tournament.minutes is None and tournament.time_control:
        tournament.minutes = minutes_for(tournament.time_control)
    if tournament.rate is None and tournament.minutes:
        tournament.rate = rate_for(tournament.minutes)


def _in_order(findings: Findings) -> Findings:
    """By line. Past the limit, errors are kept before warnings."""
    kept = sorted((findings.errors + findings.warnings)[:MAX_FINDINGS], key=lambda finding: finding.line or 0)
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
