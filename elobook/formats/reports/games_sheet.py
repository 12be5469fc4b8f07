"""A games sheet: one row a game, any number of tournaments."""

import datetime
from collections.abc import Callable
from operator import itemgetter
from typing import Any

from elobook.formats.reports.games_sheet_cells import read_board, read_results, read_round
from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from elobook.formats.reports.roster import Roster, name_key
from elobook.formats.tables.dates import SURE, check_half_converted, read_dates, readings
from elobook.formats.tables.particulars import federation_in, id_in, rating_in
from elobook.formats.tables.tables import Table
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_TOURNAMENTS
from tournaments.rates import parse_rate
from tournaments.results import parse_result

_OF_THE_TOURNAMENT = ("tournament", "section", "start", "end", "rate")
_OF_A_PLAYER = ("", "_id", "_fide_id", "_rating", "_federation", "_team")


def read_games_sheet(table: Table, findings: Findings) -> list[ReportedTournament]:
    sheet = _Sheet(table, findings)
    sheet.read_rows()
    return sheet.finish()


class _Event:
    def __init__(self, tournament: ReportedTournament, start: str, end: str) -> None:
        self.tournament, self.start, self.end = tournament, start, end
        self.roster = Roster(tournament.players)
        # Players' positions by their cells as written.
        self.positions: dict[Any, int] = {}


class _Sheet:
    """A date or result that only its whole column can settle stays in its game as text, until `finish`."""

    def __init__(self, table: Table, findings: Findings) -> None:
        self.table, self.findings = table, findings
        self.events: dict[tuple[object, ...], _Event] = {}
        self.latest: _Event | None = None
        self.dates: dict[str, datetime.date | str] = {}
        self.date_lines: dict[str, int] = {}
        self.result_lines: dict[str, int] = {}
        self.has_unsettled = False
        self.names: dict[str, tuple[str, str]] = {}

    def _cells(self, *names: str) -> Callable[[list[str]], Any]:
        positions = [self.table.columns[name] for name in names if name in self.table.columns]
        return itemgetter(*positions) if positions else lambda row: ""

    def _cell(self, row: list[str], name: str) -> str:
        return " ".join(row[self.table.columns[name]].split()) if name in self.table.columns else ""

    def read_rows(self) -> None:
        """This loop runs a million times, so it only looks up what earlier rows have settled."""
        occasion_of = self._cells(*_OF_THE_TOURNAMENT, "round", "date")
        event_of, round_of, date_of = self._cells(*_OF_THE_TOURNAMENT), self._cells("round"), self._cells("date")
        white_of, black_of = (self._cells(*(side + part for part in _OF_A_PLAYER)) for side in ("white", "black"))
        result_at = self.table.columns["result"]
        rounds: dict[str, int | None] = {}
        results: dict[str, object] = {}
        events: dict[object, _Event] = {}
        occasion = current = None
        is_of_teams = not self.table.columns.keys().isdisjoint(("white_team", "black_team"))
        for line, row in self.table.rows:
            if (cells := occasion_of(row)) != occasion:
                occasion = cells
                if (cells := event_of(row)) != current:
                    current = cells
                    event = self.latest = events.get(cells) or self._event(line, row)
                    if self._cell(row, "tournament"):
                        events[cells] = event
                    positions, games = event.positions, event.tournament.games
                if (cell := round_of(row)) not in rounds:
                    rounds[cell] = read_round(cell, line, self.findings)
                number = rounds[cell]
                date = self.dates.get(cell := date_of(row)) or self._date(cell, line)
            if (white := positions.get(cells := white_of(row))) is None:
                white = positions[cells] = self._player(event, line, row, "white", cells)
            if (black := positions.get(cells := black_of(row))) is None:
                black = positions[cells] = self._player(event, line, row, "black", cells)
            try:
                result = results[row[result_at]]
            except KeyError:
                result = results[row[result_at]] = self._result(row[result_at], line)
            in_match = self._in_match(line, row) if is_of_teams else (None, "", "")
            games.append(ReportedGame(line, number, date, white, black, result, *in_match))  # type: ignore[arg-type]

    def _in_match(self, line: int, row: list[str]) -> tuple[int | None, str, str]:
        board = read_board(self._cell(row, "board"), line, self.findings)
        return board, self._cell(row, "white_team"), self._cell(row, "black_team")

    def _event(self, line: int, row: list[str]) -> _Event:
        name, section, start, end, rate_text = (self._cell(row, column) for column in _OF_THE_TOURNAMENT)
        try:
            rate = parse_rate(rate_text)
        except ValueError:
            rate = None
            template = gettext_noop("“%(text)s” is not a rate of play. Write standard, rapid or blitz.")
            self.findings.error(line, template, text=rate_text[:60])
        if name and section:
            name = f"{name}, {section}"
        # People write a tournament's particulars on its first row only, or merge the cells.
        if (above := self.latest) and not section:
            said = (name, start, end, rate)
            known = (above.tournament.name, above.start, above.end, above.tournament.rate)
            if all(value in ("", None, other) for value, other in zip(said, known, strict=True)):
                return above
        key = (name.casefold(), self._date(start, line), self._date(end, line), rate)
        if key not in self.events:
            if len(self.events) == MAX_TOURNAMENTS:
                template = gettext_noop("The sheet has more than %(limit)s tournaments. Split it.")
                raise Unreadable(line, template, limit=MAX_TOURNAMENTS)
            tournament = ReportedTournament(line, name, rate=rate)
            for column in ("place", "time_control", "organiser"):
                setattr(tournament, column, self._cell(row, column))
            self.events[key] = _Event(tournament, start, end)
        return self.events[key]

    def _player(self, event: _Event, line: int, row: list[str], side: str, cells: str | tuple[str, ...]) -> int:
        if isinstance(cells, str):
            # The usual sheet has one cell a player, so a spelling is all that there is to compare.
            if not (spelling := self.names.get(cells)):
                name = " ".join(cells.split())
                spelling = self.names[cells] = name, name_key(name)
            name, key = spelling
            players = event.tournament.players
            position = event.positions.setdefault(key, len(players))
            if position == len(players):
                players.append(ReportedPlayer(line, name, True))
            return position
        name, national_id, fide_id, rating, federation, team = (self._cell(row, side + part) for part in _OF_A_PLAYER)
        national_id = id_in(national_id)
        player = ReportedPlayer(
            line,
            name or national_id,
            name_may_be_id=not (name and national_id),
            national_id=national_id if name else "",
            fide_id=id_in(fide_id),
            federation=federation_in(federation),
            rating=rating_in(rating, line, self.findings),
            team=team,
        )
        return event.roster.position(player)

    def _date(self, text: str, line: int) -> datetime.date | str | None:
        if not text.strip():
            return None
        if text not in self.dates:
            self.date_lines[text] = line
            dates = readings(text)
            is_settled = SURE in dates or dates.keys() == {"dmy"}
            self.dates[text] = next(iter(dates.values())) if is_settled else text
            self.has_unsettled |= not is_settled
        return self.dates[text]

    def _result(self, text: str, line: int) -> object:
        self.result_lines[text] = line
        try:
            return parse_result(text)
        except ValueError:
            self.has_unsettled = True
            return text

    def finish(self) -> list[ReportedTournament]:
        settled: dict[Any, Any] = {}
        dates = settled | read_dates(self.date_lines, self.findings)
        if self.table.sheet:
            check_half_converted(self.date_lines, self.findings)
        results = settled | read_results(self.result_lines, self.findings)
        for event in self.events.values():
            tournament = event.tournament
            tournament.start, tournament.end = dates.get(event.start), dates.get(event.end)
            if self.has_unsettled:
                tournament.games = [
                    ReportedGame(
                        line,
                        number,
                        dates.get(date) if isinstance(date, str) else date,
                        white,
                        black,
                        results.get(result, result),
                        *in_match,
                    )
                    for line, number, date, white, black, result, *in_match in tournament.games
                ]
        return [event.tournament for event in self.events.values()]
