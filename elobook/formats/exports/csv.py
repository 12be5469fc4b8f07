"""CSV in UTF-8, with text always quoted, and numbers and empty cells never. Python 3.11's `csv` cannot do that."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from elobook.formats.tables.formulas import guard

PIECE_LINES = 500


def write_csv(header: str, rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    # Without the mark, Excel and Sharly Chess guess the encoding.
    yield codecs.BOM_UTF8 + header.encode() + b"\r\n"
    yield from in_pieces(",".join(map(_cell, row)) + "\r\n" for row in rows)


def in_pieces(lines: Iterator[str], encoding: str = "utf-8") -> Iterator[bytes]:
    while piece := "".join(islice(lines, PIECE_LINES)):
        yield piece.encode(encoding, "replace")


def _cell(value: object) -> str:
    if isinstance(value, str):
        return '"' + guard(value).replace('"', '""') + '"'
    return "" if value is None else str(value).lower()
