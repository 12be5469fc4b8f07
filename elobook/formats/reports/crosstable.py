"""Games from a crosstable, in which each game stands twice: once in each player's row."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from elobook.formats.reports.report import ReportedGame, ReportedPlayer
from tournaments.findings import Findings, gettext_noop
from tournaments.results import Result

# White's sign, then Black's, as TRF has them.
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
    Result.WHITE_PENALISED: "0=",
    Result.BOTH_PENALISED: "00",
    Result.BLACK_PENALISED: "=0",
    None: "  ",
}
RESULTS = {signs: result for result, signs in SIGNS.items()} | {
    "ZZ": Result.DOUBLE_FORFEIT,
    "LD": Result.WHITE_PENALISED,
    "LL": Result.BOTH_PENALISED,
    "DL": Result.BLACK_PENALISED,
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
# The first letters of White and Black in the languages of pairing programs. B is Black against W, but White (blancs,
# bianco, beyaz) against N or S. Any other pair leaves the colours unknown.
_COLOURS = {
    tuple(pair)
    for pair in ["WB", "WS", "WZ", "BN", "BP", "BS", "BC", "BČ", "BJ", "BM", "VS", "VM", "HS", "AN", "PH", "БЧ", "ΛΜ"]
} | {("W", ""), ("", "B")}

_NOT_A_CELL = gettext_noop(
    "%(name)s has “%(cell)s” in round %(round)s, which is not an opponent, a colour and a result "
    "in their columns. Correct it."
)
_NO_OPPONENT = gettext_noop(
    "%(name)s has “%(cell)s” in round %(round)s, but no player has that start number. "
    "Add the opponent, or make it a bye."
)
_OWN_OPPONENT = gettext_noop("%(name)s is their own opponent in round %(round)s. Correct the opponent.")
_UNANSWERED = gettext_noop(
    "%(name)s has “%(cell)s” in round %(round)s, but the row of %(opponent)s (line %(other)s) "
    "does not name them in that round. Correct one of the rows."
)
_SAME_COLOUR = gettext_noop(
    "%(name)s and %(opponent)s (line %(other)s) have the same colour in round %(round)s. Correct one of them."
)
_DISAGREE = gettext_noop(
    "%(name)s has “%(cell)s” in round %(round)s, but %(opponent)s has “%(answer)s” (line %(other)s). "
    "The results disagree: correct one of them."
)


class RoundCell(NamedTuple):
    """What one player's row says of one round."""

    written: str
    # A start number. It is 0 for a bye, and None if the cell cannot be read.
    opponent: int | None = None
    # A capital letter, or empty.
    colour: str = ""
    # One of TRF's.
    sign: str = " "


class Crosstable:
    def __init__(self, players: Sequence[ReportedPlayer], numbers: Sequence[int], findings: Findings) -> None:
        self.players, self.numbers, self.findings = players, numbers, findings
        self.positions = {number: at for at, number in enumerate(numbers)}
        for player, number in zip(players, numbers, strict=True):
            if (last := players[self.positions[number]]) is not player:
                template = gettext_noop(
                    "Start number %(number)s is also on line %(other)s. Give each player their own."
                )
                findings.error(player.line, template, number=number, other=last.line)

    def games(self, number: int, date: datetime.date | None, cells: Sequence[RoundCell]) -> list[ReportedGame]:
        """The games of a round, from each player's cell, in the order of White's rows."""
        games = []
        for at, cell in enumerate(cells):
            if not cell.written:
                continue
            other = self.positions.get(cell.opponent) if cell.opponent else None
            if cell.opponent == 0 and not (cell.colour and cell.sign in "1=0"):
                games.append(ReportedGame(self.players[at].line, number, date, at, None, BYES[cell.sign]))
            elif fault := self._fault(at, other, cells):
                self._report(fault, number, at, other, cells)
            elif other is not None and at < other:
                white, black = (other, at) if (cells[other].colour, cell.colour) in _COLOURS else (at, other)
                is_known = (cells[white].colour, cells[black].colour) in _COLOURS
                result = RESULTS[cells[white].sign + cells[black].sign]
                line = self.players[white].line
                games.append(ReportedGame(line, number, date, white, black, result, colours_known=is_known))
        return sorted(games, key=lambda game: game.white)

    def _fault(self, at: int, other: int | None, cells: Sequence[RoundCell]) -> str:
        cell = cells[at]
        if cell.opponent is None:
            return _NOT_A_CELL
        if other is None:
            return _NO_OPPONENT
        if other == at:
            return _OWN_OPPONENT
        if (answer := cells[other]).opponent != self.numbers[at]:
            return _UNANSWERED
        if cell.colour and cell.colour == answer.colour:
            return _SAME_COLOUR
        return "" if cell.sign + answer.sign in RESULTS else _DISAGREE

    def _report(self, fault: str, number: int, at: int, other: int | None, cells: Sequence[RoundCell]) -> None:
        values = {"name": self.players[at].name, "cell": cells[at].written[:60], "round": number}
        if other is not None:
            if other < at and fault in (_SAME_COLOUR, _DISAGREE):
                return  # The first of the two rows has said it.
            opponent = self.players[other]
            values |= {"opponent": opponent.name, "other": opponent.line, "answer": cells[other].written[:60]}
        self.findings.error(self.players[at].line, fault, **values)
