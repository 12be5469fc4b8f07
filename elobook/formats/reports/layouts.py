"""Which layout a report's table has, and what its columns hold where their headings do not say."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from elobook.formats.reports import crosstable_cells
from elobook.formats.reports.games_sheet_cells import names_both_sides
from elobook.formats.reports.headings import ALIASES, field_of
from elobook.formats.reports.particulars import PARTICULARS
from elobook.formats.reports.titles import names_a_match, round_title
from elobook.formats.tables.columns import Column, TableKind, fields_by_headings, likeliest_names, tell_particulars
from elobook.formats.tables.options import ReadOptions
from tournaments.findings import gettext_noop
from tournaments.results import Result, parse_result

# A row for each game.
_BY_COLOUR = [("white", "black", "result"), ("white_id", "black_id", "result")]
_BY_PLAYER = [("name", "opponent", "result"), ("id", "opponent_id", "result")]
# A row for each player.
_CROSSTABLES = [("name", "round_cells"), ("name", "grid")]


def sides_of(fields: Iterable[str]) -> tuple[str, str] | None:
    """What a games sheet calls the two players. None for any other table."""
    for sides, required in ((("white", "black"), _BY_COLOUR), (("name", "opponent"), _BY_PLAYER)):
        if any(set(fields) >= set(wanted) for wanted in required):
            return sides
    return None


def _by_cells(columns: list[Column], fields: list[str], options: ReadOptions) -> None:
    if not columns[0].cells or _tell_both_scores(columns, fields) or sides_of(fields) == ("name", "opponent"):
        return
    if names_a_match([column.heading for column in columns]):
        _tell_matches(columns, fields)
    elif not _tell_pairings(columns, fields) and not sides_of(fields):
        _tell_crosstable(columns, fields)


def _tell_both_scores(columns: list[Column], fields: list[str]) -> bool:
    """Some sheets give each player's score a column. In a row, the two make a whole result."""
    sides = next((sides for sides in (("white", "black"), ("name", "opponent")) if set(sides) <= set(fields)), None)
    if sides is None or any(map(_holds_results, columns)):
        return False
    scores = [at for at, column in enumerate(columns) if fields[at] in ("", "result") and _holds_scores(column)]
    pairs = [(one, other) for one, other in combinations(scores, 2) if _make_results(columns[one], columns[other])]
    if len(pairs) != 1 or ("result" in fields and fields.index("result") not in pairs[0]):
        return False
    own, other = pairs[0] if fields.index(sides[0]) < fields.index(sides[1]) else pairs[0][::-1]
    fields[own], fields[other] = "result", "other_score"
    return True


def _holds_scores(column: Column) -> bool:
    return column.share(re.compile(r"[01][FfKk]?|[01]?[.,][05]|½|1/2|[+=]").fullmatch) > 0.9


def _make_results(one: Column, other: Column) -> bool:
    """Points before a round are mostly equal, and only a draw's are."""
    both = Column("", [f"{a}-{b}" for a, b in zip(one.cells, other.cells, strict=True) if a and b])
    decided = both.share(lambda cell: parse_result(cell) in (Result.WHITE_WINS, Result.BLACK_WINS))
    return decided > 0.3 and both.share(_is_any_result) > 0.9


def _tell_pairings(columns: list[Column], fields: list[str]) -> bool:
    """A pairing list has the result between the players, and each player's particulars on that player's side."""
    results = [at for at, column in enumerate(columns) if _holds_results(column)]
    middle = fields.index("result") if "result" in fields else results[0] if len(results) == 1 else 0
    halves = {"white": range(middle), "black": range(middle + 1, len(columns))}
    seats = {}
    for side, half in halves.items():
        headed = [at for at in half if fields[at] == side or _heading_of(columns[at]) == "name"]
        free = [at for at in half if not fields[at] and not _heading_of(columns[at])]
        seat = next(iter(headed), None) if headed or side in fields else likeliest_names(columns, free)
        if seat is None or not (headed or middle in results):
            return False
        seats[side] = seat
    fields[middle] = "result"
    for side, half in halves.items():
        theirs = _particulars_of(side, [columns[at] for at in half])
        for at, field in zip(half, theirs, strict=True):
            if fields[at] in ("", "name", *PARTICULARS):
                fields[at] = "" if field in fields else field
        fields[seats[side]] = side
    _tell_start_numbers(columns, fields, halves.values())
    return True


def _tell_matches(columns: list[Column], fields: list[str]) -> None:
    """A league's boards have each team's players under its name, and do not say who had White."""
    middle, last = [column.heading for column in columns].index("-"), len(columns) - 1
    fields[:] = ["board", *[""] * (last - 1), "result"]
    for side, half in (("name", range(1, middle)), ("opponent", range(middle + 1, last))):
        fields[half.start : half.stop] = _particulars_of(side, [columns[at] for at in half])
        if (seat := likeliest_names(columns, half)) is not None:
            fields[seat] = side


def _holds_results(column: Column) -> bool:
    """Late in an open, most rows may be those of absent players, with a score alone."""
    whole = column.share(_is_whole_result)
    return whole > 0.5 or (whole > 0 and column.share(_is_any_result) == 1)


def _is_any_result(text: str) -> bool:
    return parse_result(text) is not None


def _is_whole_result(text: str) -> bool:
    return names_both_sides(text) and _is_any_result(text)


def _heading_of(column: Column) -> str:
    return fields_by_headings([column.heading], REPORT)[0]


def _particulars_of(side: str, columns: list[Column]) -> list[str]:
    fields = fields_by_headings([column.heading for column in columns], REPORT)
    tell_particulars(columns, fields)
    return [field_of(side, field) if field in PARTICULARS and field != "sex" else "" for field in fields]


def _tell_start_numbers(columns: list[Column], fields: list[str], halves: Iterable[range]) -> None:
    """They are headed alike on both sides and, unlike points, each belongs to one name."""
    names = [*columns[fields.index("white")].cells, *columns[fields.index("black")].cells]
    free = ([at for at in half if not fields[at] and columns[at].holds_numbers] for half in halves)
    for left, right in product(*free):
        numbers = [*columns[left].cells, *columns[right].cells]
        pairs = {(number, name) for number, name in zip(numbers, names, strict=True) if number.strip("0-")}
        is_own = len(pairs) == len(dict(pairs)) and 10 * len({name for _, name in pairs}) >= 7 * len(pairs)
        if columns[left].heading == columns[right].heading and is_own and "0" not in columns[left].cells:
            fields[left], fields[right] = "white_number", "black_number"
            return


def _tell_crosstable(columns: list[Column], fields: list[str]) -> None:
    rounds = crosstable_cells.find_rounds(columns)
    games = rounds or crosstable_cells.find_grid(columns)
    if not games:
        return
    # What would be a game's field is a player's here, such as "place" or "score".
    fields[:] = [field if field in ("name", *PARTICULARS) else "" for field in fields]
    for at in games:
        fields[at] = "round_cells" if rounds else "grid"
    free = [at for at, field in enumerate(fields) if not field]
    if "name" not in fields and (names := likeliest_names(columns, free)) is not None:
        fields[names] = "name"
    numbers = [at for at in free if columns[at].holds_numbers]
    if numbers:
        fields[max(numbers, key=lambda at: _answered(columns, at, rounds))] = "number"
    tell_particulars(columns, fields)


def _answered(columns: Sequence[Column], numbers_at: int, rounds: list[int]) -> int:
    """How many cells name an opponent who names them in turn. Some point at the rank, others at the start number."""
    numbers, count = crosstable_cells.row_numbers(columns[numbers_at].cells), 0
    for positions in crosstable_cells.round_columns(columns, rounds)[:10]:
        cells = crosstable_cells.cells_of(columns, positions)
        opponents = {number: cell.opponent or 0 for number, cell in zip(numbers, cells, strict=True)}
        count += sum(opponents.get(opponent) == number != opponent for number, opponent in opponents.items())
    return count


REPORT = TableKind(
    "report",
    ALIASES,
    [*_BY_COLOUR, *_BY_PLAYER, *_CROSSTABLES],
    gettext_noop(
        "This is not TRF, PGN or a table whose layout is understood. "
        "If it is a table of games, say which columns hold white, black and result. "
        "If it comes from a pairing program, export the FIDE report (TRF) instead."
    ),
    by_cells=_by_cells,
    is_caption=lambda text: round_title(text) is not None,
)
