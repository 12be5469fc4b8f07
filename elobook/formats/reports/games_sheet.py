"""A games sheet or pairing list: one row a game, any number of tournaments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from elobook.formats.reports import games_sheet_cells as cells
from elobook.formats.reports.both_sides import each_game_once
from elobook.formats.reports.byes import is_bye_word
from elobook.formats.reports.headings import field_of
from elobook.formats.reports.particulars import PARTICULARS, read_player
from elobook.formats.reports.report import ReportedGame, ReportedTournament
from elobook.formats.reports.roster import Roster
from elobook.formats.reports.titles import RoundTitle, round_title
from elobook.formats.tables.dates import check_half_converted, read_dates, readings
from elobook.formats.tables.table import Record, Table
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_TOURNAMENTS
from tournaments.rates import parse_rate
from tournaments.results import parse_result, turned

_OF_THE_TOURNAMENT = ("tournament", "section", "start", "end", "rate")
# Vega writes "1 FM Alder,Ann", with a national class or dashes where there is no title.
_NUMBERED_NAME = re.compile(
    r"(?P<number>\d{1,4}) +(?:(?P<title>W?[GIFC]M|[1-3]N|NC|--) +)?(?P<name>[^\W\d].*?)(?: +\((?P<rating>\d{3,4})\))?"
)


class _Written(NamedTuple):
    """A game whose date and result wait for their whole columns, which may settle what one cell does not."""

    game: ReportedGame
    date: str
    result: str
    # The row's own player had Black.
    is_turned: bool


@dataclass
class _Event:
    tournament: ReportedTournament
    start: str
    end: str
    roster: Roster
    written: list[_Written] = field(default_factory=list)
    # Players' positions by their cells, so that each is read, and warned of, once.
    seats: dict[tuple[str, ...], int] = field(default_factory=dict)


def read_games_sheet(table: Table, sides: tuple[str, str], findings: Findings) -> list[ReportedTournament]:
    sheet = _Sheet(table, sides, findings)
    for row in table.records(findings):
        sheet.add(row)
    return sheet.finish()


class _Sheet:
    def __init__(self, table: Table, sides: tuple[str, str], findings: Findings) -> None:
        self.table, self.sides, self.findings = table, sides, findings
        self.is_by_colour = sides[0] == "white"
        # Of each side, the table's field for each thing that it says of the player.
        self.fields = [
            {part: name for part in ("", "number", *PARTICULARS) if (name := field_of(side, part)) in table.fields}
            for side in sides
        ]
        self.lists_whole_results = table.columns[table.fields.index("result")].share(cells.names_both_sides) > 0.5
        self.events: dict[tuple[object, ...], _Event] = {}
        self.events_by_cells: dict[tuple[str, ...], _Event] = {}
        self.latest: _Event | None = None
        self.rounds: dict[str, int | None] = {}
        # The first line of each distinct text.
        self.date_lines: dict[str, int] = {}
        self.result_lines: dict[str, int] = {}

    def add(self, row: Record) -> None:
        line, values, title = row.line, row.values, round_title(row.caption) or RoundTitle()
        event = self.latest = self._event(row)
        if values.get("weight"):
            self._weigh(event.tournament, row)
        if (number := values.get("round") or title.number) not in self.rounds:
            self.rounds[number] = cells.read_round(number, line, self.findings)
        date, result = values.get("date") or title.date, values["result"]
        self.date_lines.setdefault(date, line)
        self.result_lines.setdefault(result, line)
        one, other = ({part: values[name] for part, name in fields.items()} for fields in self.fields)
        if self.lists_whole_results and result and not cells.names_both_sides(result) and _is_a_remark(other, one):
            other = {}
        is_white = self.is_by_colour or self._is_white(row)
        white, black = (other, one) if is_white is False else (one, other)
        teams = (" ".join(player.get("team", "").split()) for player in (white, black))
        is_of_teams = "team" in one
        board = cells.read_board(values.get("board", ""), line, self.findings) if is_of_teams else None
        seats = self._seat(event, line, white), self._seat(event, line, black)
        game = ReportedGame(line, self.rounds[number], None, *seats, None, board, *teams)
        event.written.append(
            _Written(game._replace(colours_known=is_white is not None), date, result, is_white is False)
        )

    def _weigh(self, tournament: ReportedTournament, row: Record) -> None:
        weight = cells.read_weight(row.values["weight"], row.line, self.findings)
        tournament.weight = tournament.weight or weight
        if weight not in (None, tournament.weight):
            template = gettext_noop("The weight is %(weight)s here and %(first)s above. A tournament has only one.")
            self.findings.error(row.line, template, weight=weight, first=tournament.weight)

    def _is_white(self, row: Record) -> bool | None:
        try:
            is_white = cells.parse_colour(row.values.get("colour", ""))
        except ValueError:
            self.findings.error(row.line, cells.NOT_A_COLOUR, text=row.values["colour"][:60])
            return None
        if is_white is False and re.match(r"[01+-]", score := row.values["result"]) and cells.names_both_sides(score):
            self.findings.error(row.line, cells.EITHER_SIDE, text=score[:60])
        return is_white

    def _event(self, row: Record) -> _Event:
        said = tuple(" ".join(row.values.get(name, "").split()) for name in _OF_THE_TOURNAMENT)
        if said in self.events_by_cells:
            return self.events_by_cells[said]
        event = self._event_said(row, *said)
        if said[0]:
            self.events_by_cells[said] = event
        return event

    def _event_said(self, row: Record, name: str, section: str, start: str, end: str, rate_text: str) -> _Event:
        try:
            rate = parse_rate(rate_text)
        except ValueError:
            rate = None
            template = gettext_noop("“%(text)s” is not a rate of play. Write standard, rapid or blitz.")
            self.findings.error(row.line, template, text=rate_text[:60])
        if name and section:
            name = f"{name}, {section}"
        # People write a tournament's particulars on its first row only.
        if (above := self.latest) and not section:
            known = (above.tournament.name, above.start, above.end, above.tournament.rate)
            if all(value in ("", None, other) for value, other in zip((name, start, end, rate), known, strict=True)):
                return above
        for day in (start, end):
            self.date_lines.setdefault(day, row.line)
        key = (name.casefold(), rate, *(frozenset(readings(day).values()) or day for day in (start, end)))
        if key not in self.events:
            if len(self.events) == MAX_TOURNAMENTS:
                template = gettext_noop("The sheet has more than %(limit)s tournaments. Split it.")
                raise Unreadable(row.line, template, limit=MAX_TOURNAMENTS)
            tournament = ReportedTournament(row.line, name, rate=rate)
            for column in ("place", "time_control", "organiser"):
                setattr(tournament, column, " ".join(row.values.get(column, "").split()))
            self.events[key] = _Event(tournament, start, end, Roster(tournament.players))
        return self.events[key]

    def _seat(self, event: _Event, line: int, said: Mapping[str, str]) -> int:
        if (key := tuple(f"{part}={text}" for part, text in said.items() if text)) not in event.seats:
            name = said.get("", "")
            if numbered := _NUMBERED_NAME.fullmatch(name[:300]):
                name, said = (
                    numbered["name"],
                    numbered.groupdict("") | {part: text for part, text in said.items() if text},
                )
            player = read_player(line, name, said, self.findings)
            player.name_may_be_id = not (player.name and player.national_id)
            if not player.name:
                player.name, player.national_id = player.national_id, ""
            event.seats[key] = event.roster.position(player, said.get("number", ""))
        return event.seats[key]

    def finish(self) -> list[ReportedTournament]:
        dates = read_dates(self.date_lines, self.findings)
        if self.table.sheet:
            check_half_converted(self.date_lines, self.findings)
        parse = parse_result if self.is_by_colour else cells.parse_score
        results = cells.read_results(self.result_lines, parse, self.findings)
        for event in self.events.values():
            tournament = event.tournament
            tournament.start, tournament.end = dates.get(event.start), dates.get(event.end)
            for game, date, text, is_turned in event.written:
                result = results[text]
                result = turned(result) if is_turned and result is not None else result
                tournament.games.append(game._replace(date=dates.get(date), result=result))
            if not self.is_by_colour:
                tournament.games = each_game_once(tournament, [one.is_turned for one in event.written], self.findings)
            event.written.clear()
        return [event.tournament for event in self.events.values()]


def _is_a_remark(said: Mapping[str, str], opponent: Mapping[str, str]) -> bool:
    """Beside a bye's score, pairing lists put a word in their own language, with no number, in place of a player."""
    text = said.get("", "")
    is_unlike_a_name = text.islower() and not opponent.get("", "").islower()
    has_no_number = "number" in said and not said["number"].strip("0-")
    return not is_bye_word(text) and not said.get("id") and (is_unlike_a_name or has_no_number)
