"""Finding the header among a table's first rows, whether or not its headings are known."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from elobook.formats.tables.workbooks import Line

ROWS_ABOVE_HEADER = 60

_DIGIT = re.compile(r"\d")


def find_header(top: Sequence[Line], count_known: Callable[[list[str]], int]) -> tuple[int, int]:
    """The positions of the header and of the row after it. They are the same if the table has no header."""
    rows = [line.cells for line in top[:ROWS_ABOVE_HEADER]]
    known, filled = [count_known(row) for row in rows], [count_filled(row) for row in rows]
    best = known.index(max(known))
    if known[best] > 1 or (known[best] and 2 * filled[best] >= max(filled)):
        return best, best + 1
    # Titles have a cell or two. A header may lack some headings, or have one over three cells.
    enough = max(2 if max(filled) < 5 else 3, max(filled) // 4) if max(filled) > 1 else 1
    first = next(at for at, count in enumerate(filled) if count >= enough)
    below = [row for row in rows[first + 1 :] if count_filled(row) >= enough]
    return first, first if _is_like(rows[first], below) else first + 1


def count_filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _is_like(row: list[str], below: list[list[str]]) -> bool:
    """A header has words over the figures, where a row of data has figures too."""
    over_figures = [
        cell
        for cell, *others in zip_longest(row, *below, fillvalue="")
        if cell and 2 * sum(bool(_DIGIT.search(other)) for other in others) >= max(len(others), 1)
    ]
    return bool(over_figures) and all(_DIGIT.search(cell) or "½" in cell for cell in over_figures)


def repeats_header(cells: list[str], header: list[str]) -> bool:
    """Also true of the lower row of a header whose cells are merged, and of one that names another match's teams."""
    same = [cell for cell, heading in zip(cells, header, strict=False) if cell and cell.lower() == heading.lower()]
    if not same:
        return False
    words = sum(not cell.isdecimal() for cell in same)
    is_another_match = "-" in same and words > 1 and cells[0] == header[0] != ""
    return is_another_match or (words > 0 and 2 * words >= count_filled(cells) + (words == 1))
