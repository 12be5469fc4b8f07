"""A games sheet or pairing list: one row a game, any number of tournaments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from elobook.formats.reports import games_sheet_cells as cells
from elobook.formats.reports.both_sides import each_game_once
from elobook.formats.reports.byes import is_bye_word
from elobook.formats.reports.headings import field_of
from elobook.formats.reports.name_cells import parts_of
from elobook.formats.reports.particulars import PARTICULARS, read_player
from elobook.formats.reports.report import ReportedGame, ReportedTournament
from elobook.formats.reports.roster import Roster
from elobook.formats.reports.titles import RoundTitle, names_a_match, round_title
from elobook.formats.tables.dates import check_half_converted, read_dates, readings
from elobook.formats.tables.table import Record, Table
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_TOURNAMENTS
from tournaments.rates import parse_rate
from tournaments.results import turned

_OF_THE_TOURNAMENT = ("tournament", "section", "start", "end", "rate")


class _Written(NamedTuple):
    """A game whose date and result wait for their whole columns, which may settle what one cell does not."""

    game: ReportedGame
    date: str
    # That of its round's title.
    titled_date: str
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
    seats: dict[tuple[tuple[str, str], ...], int] = field(default_factory=dict)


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
        self.has_matches = names_a_match(table.header)
        result_at = table.fields.index("result")
        whole = [row for row in table.first_rows if cells.names_both_sides(row[result_at])]
        self.lists_whole_results = 4 * len(whole) > len(table.first_rows)
        self.beside_whole_results = {cell for row in whole for cell in row}
        self.events: dict[tuple[object, ...], _Event] = {}
        self.events_by_cells: dict[tuple[str | None, ...], _Event] = {}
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
        one, other = (self._said(row, fields) for fields in self.fields)
        date, result = values.get("date", ""), cells.score_of_winner(values["result"], one.get(""), other.get(""))
        if result and (answer := values.get("other_score")):
            result = f"{result}-{answer}"
        self.date_lines.setdefault(date, line)
        self.result_lines.setdefault(result, line)
        if self.lists_whole_results and result and not cells.names_both_sides(result):
            other = self._without_remark(other, one)
        is_white = self.is_by_colour or self._is_white(row)
        white, black = (other, one) if is_white is False else (one, other)
        white_team, black_team = (" ".join(player.get("team", "").split()) for player in (white, black))
        board = cells.read_board(values.get("board", ""), line, self.findings) if "team" in one else None
        seats = self._seat(event, line, white), self._seat(event, line, black)
        colours_known = is_white is not None
        game = ReportedGame(line, self.rounds[number], None, *seats, None, board, white_team, black_team, colours_known)
        event.written.append(_Written(game, date, title.date, result, is_white is False))

    def _said(self, row: Record, fields: Mapping[str, str]) -> dict[str, str]:
        """Of one side, with the name under the empty key."""
        said = {part: row.values[name] for part, name in fields.items()}
        if self.has_matches and "" in fields:
            said["team"] = row.header[self.table.fields.index(fields[""])]
        return said

    def _without_remark(self, said: dict[str, str], opponent: Mapping[str, str]) -> dict[str, str]:
        """Beside a bye's score, pairing lists put a word in their own language in place of a player."""
        text, name = said.get("", ""), opponent.get("", "")
        if not text or is_bye_word(text) or said.get("id") or text in self.beside_whole_results:
            return said
        if "number" in said and not said["number"].strip("0-"):
            return {"": "bye"}
        return {} if _looks_like_a_name(name) and not _looks_like_a_name(text) else said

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
        said = tuple(map(row.values.get, _OF_THE_TOURNAMENT))
        if said in self.events_by_cells:
            return self.events_by_cells[said]
        event = self._event_said(row, *(" ".join((text or "").split()) for text in said))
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
        if (key := tuple(said.items())) not in event.seats:
            parts = parts_of(said.get("", ""))
            said = parts | {part: text for part, text in said.items() if text}
            player = read_player(line, parts["name"], said, self.findings)
            player.name_may_be_id = not (player.name and player.national_id)
            if not player.name:
                player.name, player.national_id = player.national_id, ""
            event.seats[key] = event.roster.position(player, said.get("number", ""))
        return event.seats[key]

    def finish(self) -> list[ReportedTournament]:
        dates = read_dates(self.date_lines, self.findings)
        if self.table.sheet:
            check_half_converted(self.date_lines, self.findings)
        # A title's date that can be read in two ways is left out, and the sender is asked for the days.
        titled = {one.titled_date: one.game.line for event in self.events.values() for one in event.written}
        titled_dates = read_dates(titled, Findings())
        parse = cells.parse_result_by_colour if self.is_by_colour else cells.parse_score
        results = cells.read_results(self.result_lines, parse, self.findings)
        for event in self.events.values():
            tournament = event.tournament
            tournament.start, tournament.end = dates.get(event.start), dates.get(event.end)
            for game, date, titled_date, text, is_turned in event.written:
                result = results[text]
                result = turned(result) if is_turned and result is not None else result
                tournament.games.append(
                    game._replace(date=dates.get(date) or titled_dates.get(titled_date), result=result)
                )
            if not self.is_by_colour:
                tournament.games = each_game_once(tournament, [one.is_turned for one in event.written], self.findings)
            event.written.clear()
        return [event.tournament for event in self.events.values()]


def _looks_like_a_name(text: str) -> bool:
    """It has a capital in more than its first word."""
    return any(word[0].isupper() for word in text.replace(",", " ").split()[1:])
