"""The cells of crosstables and grids as programs print them, and the columns that hold them."""

import re
from collections.abc import Sequence

from elobook.formats.reports.crosstable import RoundCell
from elobook.formats.tables.columns import Column

_HALF = re.compile(r"1[/⁄]2|0[.,]50*|½")
_SIGN = r"(?P<sign>[10][KF]?|[-+=])"
_OPPONENT = r"(?P<opponent>\d{1,4})"
_FORFEITS = {"1K": "+", "1F": "+", "0K": "-", "0F": "-"}
_LETTERS = {"W": "1", "D": "=", "L": "0", "X": "+", "F": "-"}
_PLUS_FOR_A_WIN = {"+": "1", "-": "0", ">": "+", "<": "-"}
# Each with TRF's signs for those that it uses otherwise.
_SPELLINGS = [
    (re.compile(spelling), signs)
    for spelling, signs in (
        (rf"{_OPPONENT} ?(?:(?P<colour>[^\W\d_])|-) ?{_SIGN}?", _FORFEITS),  # chess-results: 84b1
        (rf"(?:0? ?- ?){{0,2}}{_SIGN}", _FORFEITS),  # Its bye: -1
        (r"(?P<opponent>\d{0,4}) ?: ?(?P<sign>[-+WDL])", _LETTERS),  # Swiss Perfect: 84:W
        (rf"(?P<sign>[WDLXF]) ?{_OPPONENT}(?: ?\((?P<colour>[WB])\))?", _LETTERS),  # US Chess: W84
        (r"(?P<sign>[BHUXF])(?: ?0|-*)", _LETTERS | {"B": "U", "U": "Z"}),  # Its bye: H---
        (rf"(?P<sign>[-+=]) ?(?P<colour>[WB]) ?{_OPPONENT}", _PLUS_FOR_A_WIN),  # Vega: +B84
        (rf"(?P<sign>[-+]) ?F ?{_OPPONENT}", {}),  # Its forfeit: +F84
        (r"[-+=]?(?P<sign>[FHZ])PB", {}),  # Its bye: =HPB
        (r"(?P<sign>[-+=10]?) ?(?:BYE|EXE|PAB)", {"": "U", "+": "U"}),
        (rf"(?P<sign>[-+=<>]) ?{_OPPONENT} ?(?P<colour>[BN])", _PLUS_FOR_A_WIN),  # Papi: + 84N
    )
]
_DIAGONAL = re.compile(r"[*xXхХ×\\■•\s]+")
_COLOUR = re.compile(r"[^\W\d_]")


def parse_round_cell(text: str) -> RoundCell:
    plain = _plain(text)
    if plain in ("", ":"):
        return RoundCell("")
    for spelling, signs in _SPELLINGS:
        if match := spelling.fullmatch(plain):
            parts = match.groupdict("")
            opponent, sign = int(parts.get("opponent") or 0), signs.get(parts["sign"], parts["sign"] or " ")
            return RoundCell(text, opponent, parts.get("colour", ""), "U" if not opponent and sign == "1" else sign)
    return RoundCell(text)


def joined(cells: Sequence[str]) -> str:
    """A round's one cell, or its opponent, colour and result as one."""
    if len(cells) == 1 or not any(cells):
        return cells[0]
    opponent, colour, result = (cell.removesuffix(".0") for cell in cells)
    return f"{opponent} {colour or '-'} {result}".strip()


def grid_signs(text: str) -> str | None:
    """One of TRF's signs for each game in a grid's cell: two in a double round robin. None if it cannot be read."""
    signs = re.sub(r"[\s/;|]", "", _plain(text).replace("1.0", "1").replace("0.0", "0"))
    signs = re.sub("[10][KF]", lambda forfeit: _FORFEITS[forfeit[0]], signs).strip(".*")
    return signs if re.fullmatch(r"[-+=10]{0,8}", signs) else None


def row_numbers(cells: Sequence[str]) -> list[int]:
    """Tied players' ranks are blank, or the same: they count on from the rows above."""
    numbers, highest = dict[int, None](), 0
    for cell in cells:
        stated = re.match(r"\d{1,4}", cell)
        number = int(stated[0]) if stated and int(stated[0]) not in numbers else highest + 1
        numbers[number], highest = None, max(highest, number)
    return list(numbers)


def round_columns(columns: Sequence[Column], among: Sequence[int]) -> list[list[int]]:
    """The columns of each round: one, or three where the second is of colours."""
    rounds, free = [], set(among)
    for at in among:
        if at in free:
            is_triple = {at + 1, at + 2} <= free and columns[at + 1].share(_COLOUR.fullmatch) > 0.9
            rounds.append([at, at + 1, at + 2] if is_triple else [at])
            free.difference_update(rounds[-1])
    return rounds


def cells_of(columns: Sequence[Column], positions: Sequence[int]) -> list[RoundCell]:
    rows = zip(*(columns[at].cells for at in positions), strict=True)
    return [parse_round_cell(joined(row)) for row in rows]


def find_rounds(columns: Sequence[Column]) -> list[int]:
    """The columns that name opponents, and those of byes alone that are headed as they are."""
    opposed, of_byes = list[list[int]](), list[list[int]]()
    for positions in round_columns(columns, range(len(columns))):
        cells = [cell for cell in cells_of(columns, positions) if cell.written]
        if 2 * sum(cell.opponent is not None for cell in cells) > len(cells):
            # The results 1-0 and 0-1 would pass for games against number 1.
            has_games = any((cell.opponent or 0) > 1 and cell.sign != " " for cell in cells)
            (opposed if has_games else of_byes).append(positions)
    shapes = {_shape(columns[positions[0]].heading) for positions in opposed} - {""}
    rounds = opposed + [positions for positions in of_byes if _shape(columns[positions[0]].heading) in shapes]
    return sorted(at for positions in rounds for at in positions)


def find_grid(columns: Sequence[Column]) -> list[int]:
    """A column for each row, which crosses it in a mark such as *, or is headed by the row's number or name."""
    size = len(columns[0].cells)
    labels = [
        [str(at + 1) for at in range(size)],
        *(list(column.cells) for column in columns[:3] if column.holds_names),
    ]
    for left in range(len(columns) - size + 1) if size > 1 else ():
        block = columns[left : left + size]
        if all(_DIAGONAL.fullmatch(column.cells[at]) for at, column in enumerate(block)) or (
            [column.heading for column in block] in labels
            and all(grid_signs(cell) is not None or _DIAGONAL.fullmatch(cell) for one in block for cell in one.cells)
        ):
            return list(range(left, left + size))
    return []


def is_diagonal(text: str) -> bool:
    return text in ("", "-") or bool(_DIAGONAL.fullmatch(text))


def _plain(text: str) -> str:
    return _HALF.sub("=", " ".join(text[:40].upper().split())).replace("–", "-").replace("−", "-").lstrip("'")


def _shape(heading: str) -> str:
    return re.sub(r"\d+", "1", heading)
