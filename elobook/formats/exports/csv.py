"""CSV in UTF-8, with text always quoted and numbers never."""

import codecs
from collections.abc import Collection, Iterable, Iterator, Sequence

import orjson

from elobook.formats.exports.rows import Columns
from elobook.formats.tables.formulas import any_formula, guard


def write_csv(header: str, chunks: Iterable[Columns], text_columns: Collection[str]) -> Iterator[bytes]:
    # Without the mark, Excel and Sharly Chess guess the encoding.
    yield codecs.BOM_UTF8 + header.encode() + b"\r\n"
    for columns in chunks:
        yield _lines(columns, text_columns)


def _lines(columns: Columns, text_columns: Collection[str]) -> bytes:
    """JSON's rows of plain values are nearly CSV already, and orjson writes them far faster than the csv module."""
    looks_like_json = False
    for heading in text_columns:
        texts = "\n".join(filter(None, columns[heading]))
        looks_like_json = looks_like_json or ",null" in texts or "[" in texts
        if any_formula(texts):
            columns[heading] = [text and guard(text) for text in columns[heading]]
    rows = list(zip(*columns.values(), strict=True))
    lines = orjson.dumps(rows)
    if b"\\" in lines:
        lines = lines.replace(b'\\"', b'""')
    # A backslash that is left stands for itself or for a control character.
    if looks_like_json or b"\\" in lines:
        return "".join(map(_line, rows)).encode()
    return lines.replace(b",null", b",").replace(b"[null", b"[").replace(b"],[", b"\r\n")[2:-2] + b"\r\n"


def _line(row: Sequence[object]) -> str:
    return ",".join(map(_cell, row)) + "\r\n"


def _cell(value: object) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return "" if value is None else str(value).lower()
