"""What a reader took a file for, so that a preview can show it and a person can say otherwise."""

from dataclasses import dataclass, field
from typing import NamedTuple

ROWS_SHOWN = 5


class TableGuess(NamedTuple):
    # Empty for a text file.
    sheet: str
    # The same for every table with this header.
    key: str
    header: list[str]
    # What each column was taken for; empty for one that is not read.
    fields: list[str]
    # The fields that a person has named, now or for an earlier file, by position.
    chosen: dict[int, str]
    first_rows: list[list[str]]
    # The fields that such a table may have.
    offered: list[str]


class GameWithoutMoves(NamedTuple):
    line: int
    white: str
    black: str


@dataclass(slots=True)
class Guesses:
    # Empty for a workbook, and for plain ASCII.
    encoding: str = ""
    # A few names or words that depend on it.
    samples: list[str] = field(default_factory=list)
    tables: list[TableGuess] = field(default_factory=list)
    without_moves: list[GameWithoutMoves] = field(default_factory=list)
