"""Games from a crosstable, in which each game stands twice: once in each player's row.

A cell is ten characters, as in TRF: "    25 b 1" is a win with Black against start number 25.
"""

import datetime
import re
from collections.abc import Sequence
from itertools import filterfalse
from operator import itemgetter
from typing import NamedTuple

from elobook.formats.reports.report import ReportedGame, ReportedPlayer
from tournaments.findings import Findings, gettext_noop
from tournaments.results import Result

EMPTY_CELL = " " * 10
# White's sign, then Black's.
SIGNS: dict[Result | None, str] = {
    Result.WHITE_WINS: "10",
    Result.DRAW: "==",
    Result.BLACK_WINS: "01",
    Result.WHITE_WINS_BY_FORFEIT: "+-",
    Result.BLACK_WINS_BY_FORFEIT: "-+",
    Result.DOUBLE_FORFEIT: "--",
    Result.WHITE_WINS_UNRATED: "WL",
    Result.DRAW_UNRATED: "DD",
    Result.BLACK_WINS_UNRATED: "LW",
    None: "  ",
}
BYES = {
    sign: result
    for result, signs in {
        Result.ZERO_BYE: "Z-0L ",
        Result.HALF_BYE: "H=D",
        Result.FULL_BYE: "F+1W",
        Result.PAIRING_BYE: "U",
    }.items()
    for sign in signs
}

_LONE_SIGNS = "-+=FHZU"
_RESULTS = {signs: result for result, signs in SIGNS.items()} | {"ZZ": Result.DOUBLE_FORFEIT}
_ANSWERS = {f" w {signs[0]}": (f" b {signs[1]}", result) for result, signs in SIGNS.items()}
_PLAIN_BYES = {
    f"  {nobody} {sign}": result for sign, result in BYES.items() for nobody in ("0000 -", "     -", "0000  ")
} | {sign.rjust(column).ljust(10): BYES[sign] for sign in _LONE_SIGNS for column in (8, 10)}
_CELL = re.compile(r"  ([ 0-9]{4}) ([-WBNS ]) ([-+=10WDLFHZU *])")
_WHITE = itemgetter(ReportedGame._fields.index("white"))


class _Cell(NamedTuple):
    opponent: int
    colour: str
    sign: str


class Crosstable:
    def __init__(self, players: Sequence[ReportedPlayer], numbers: Sequence[int], findings: Findings) -> None:
        self.players, self.numbers, self.findings = players, numbers, findings
        self.lines = [player.line for player in players]
        self.labels = [str(number).rjust(6) for number in numbers]
        self.positions = dict(zip(self.labels, range(len(numbers)), strict=True))
        if len(self.positions) < len(numbers):
            template = gettext_noop("Start number %(number)s is also on line %(other)s. Give each player their own.")
            for at, label in enumerate(self.labels):
                if (last := self.positions[label]) != at:
                    findings.error(self.lines[at], template, number=numbers[at], other=self.lines[last])

    def games(
        self, round_number: int, date: datetime.date | None, rows: Sequence[str], start: int = 0, end: int | None = None
    ) -> list[ReportedGame]:
        """The games of the round in these columns. Those written by the standard are paired by comparing text."""
        games = []
        is_read = [False] * len(rows)
        labels, lines, positions = self.labels, self.lines, self.positions
        cell, opponent, outcome, colour = slice(start, end), slice(start, start + 6), slice(start + 6, end), start + 7
        for white, row in enumerate(rows):
            if (mark := row[colour]) == "b":
                continue
            if mark == "w":
                try:
                    (answer, result), black = _ANSWERS[row[outcome]], positions[row[opponent]]
                except KeyError:
                    continue
                if rows[black][cell] == labels[white] + answer:
                    games.append(ReportedGame(lines[white], round_number, date, white, black, result))
                    is_read[white] = is_read[black] = True
            elif (text := row[cell]) == EMPTY_CELL:
                is_read[white] = True
            elif text in _PLAIN_BYES:
                games.append(ReportedGame(lines[white], round_number, date, white, None, _PLAIN_BYES[text]))
                is_read[white] = True
        if not all(is_read):
            games += self._other_games(round_number, date, is_read, [row[cell] for row in rows])
            games.sort(key=_WHITE)
        return games

    def _other_games(
        self, round_number: int, date: datetime.date | None, is_read: list[bool], cells: Sequence[str]
    ) -> list[ReportedGame]:
        games = []
        for at in filterfalse(is_read.__getitem__, range(len(cells))):
            cell = _parse(cells[at])
            if cell and not cell.opponent and not (cell.colour in "WBNS" and cell.sign in "1=0"):
                games.append(ReportedGame(self.lines[at], round_number, date, at, None, BYES[cell.sign]))
            elif game := self._game(round_number, at, cell, cells):
                games.append(ReportedGame(self.lines[game[0]], round_number, date, *game))
        return games

    def _game(
        self, round_number: int, at: int, cell: _Cell | None, cells: Sequence[str]
    ) -> tuple[int, int, Result | None] | None:
        """The game in this cell, if it is sound and this is the first of its two rows."""
        other = self.positions.get(str(cell.opponent).rjust(6)) if cell else None
        answer = None if other is None else _parse(cells[other])
        if cell is None:
            fault = gettext_noop(
                "%(name)s has “%(cell)s” in round %(round)s, which is not an opponent, a colour and a result "
                "in their columns. Correct it."
            )
        elif other is None:
            fault = gettext_noop(
                "%(name)s has “%(cell)s” in round %(round)s, but no player has that start number. "
                "Add the opponent, or make it a bye."
            )
        elif other == at:
            fault = gettext_noop("%(name)s is their own opponent in round %(round)s. Correct the opponent.")
        elif answer is None or answer.opponent != self.numbers[at]:
            fault = gettext_noop(
                "%(name)s has “%(cell)s” in round %(round)s, but the row of %(opponent)s (line %(other)s) "
                "does not name them in that round. Correct one of the rows."
            )
        elif other < at:
            return None
        elif cell.colour == answer.colour and cell.colour in "WBNS":
            fault = gettext_noop(
                "%(name)s and %(opponent)s (line %(other)s) have the same colour in round %(round)s. "
                "Correct one of them."
            )
        elif cell.sign + answer.sign not in _RESULTS:
            fault = gettext_noop(
                "%(name)s has “%(cell)s” in round %(round)s, but %(opponent)s has “%(answer)s” (line %(other)s). "
                "The results disagree: correct one of them."
            )
        elif _WHITENESS[cell.colour] >= _WHITENESS[answer.colour]:
            return at, other, _RESULTS[cell.sign + answer.sign]
        else:
            return other, at, _RESULTS[answer.sign + cell.sign]
        values = {"name": self.players[at].name, "cell": cells[at].strip(), "round": round_number}
        if other is not None:
            values |= {"opponent": self.players[other].name, "other": self.lines[other], "answer": cells[other].strip()}
        self.findings.error(self.lines[at], fault, **values)
        return None


# B is Black against W, but White (blancs) against the French N (noirs). S is the German schwarz.
_WHITENESS = {"W": 2, "-": 1, " ": 1, "B": 0, "N": -1, "S": -1}


def _parse(text: str) -> _Cell | None:
    text = text.upper().replace("½", "=")
    if len(sign := text.strip()) == 1 and sign in _LONE_SIGNS:
        return _Cell(0, "-", sign)
    match = _CELL.fullmatch(text)
    if match is None or " " in match[1].strip():
        return None
    return _Cell(int(match[1].strip() or 0), match[2], match[3].replace("*", " "))
