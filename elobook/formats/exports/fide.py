"""A list in the layout of FIDE's single lists: ASCII, 136 characters a line."""

import datetime
from collections.abc import Iterable, Iterator

from anyascii import anyascii

from elobook.formats.exports.csv import in_pieces
from elobook.formats.exports.rows import ListRow
from elobook.formats.tables.formulas import guard
from tournaments.rates import Rate

MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
# The suffix keeps the reader from taking the federation's own ids for FIDE's.
NATIONAL_ID_HEADING = "ID Number nat."
_LINE = "%-15s%-61.60s%-4s%-4s%-5s%-5s%-15s%-4s%-6s%-4s%-3s%-6s%-4s\r\n"


def write_fide(rows: Iterable[ListRow], rate: Rate, month: datetime.date) -> Iterator[bytes]:
    stamp = f"{MONTHS[month.month - 1]}{month:%y}"
    headings = ("Name", "Fed", "Sex", "Tit", "WTit", "OTit", "FOA", stamp, "Gms", "K", "B-day", "Flag")
    yield (_LINE % (NATIONAL_ID_HEADING, *headings)).encode()
    yield from in_pieces(map(_line, rows), "ascii")


def _line(row: ListRow) -> str:
    title = row.title or ""
    return _LINE % (
        _whole_id(row.id),
        guard(" ".join(anyascii(row.name).split())),
        row.federation or "",
        row.sex or "",
        title,
        title if title.startswith("W") else "",
        "",
        "",
        row.rating or "",
        min(row.games, 999) if row.rating else "",
        row.k if row.k and row.k < 100 else "",
        row.birth_year or "0000",
        ("w" if row.sex == "F" else "") + ("i" if row.inactive else ""),
    )


def _whole_id(national_id: str) -> str:
    """An id that does not fit is left out, since a part of it could be another player's."""
    text = guard(national_id)
    return text if len(text) <= 15 and text.isascii() and text.isprintable() else ""
