"""A list in the layout of FIDE's single lists: ASCII, 136 characters a line."""

import datetime
from collections.abc import Iterator

from anyascii import anyascii

from elobook.formats.exports.rows import Chunks
from elobook.formats.tables.formulas import guard
from tournaments.rates import Rate

MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
# The suffix keeps the reader from taking the federation's own ids for FIDE's.
NATIONAL_ID_HEADING = "ID Number nat."
_LINE = "%-15s%-61.60s%-4s%-4s%-5s%-5s%-15s%-4s%-6s%-4s%-3s%-6s%-4s\r\n"


def write_fide(chunks: Chunks, rate: Rate, month: datetime.date) -> Iterator[bytes]:
    stamp = f"{MONTHS[month.month - 1]}{month:%y}"
    headings = ("Name", "Fed", "Sex", "Tit", "WTit", "OTit", "FOA", stamp, "Gms", "K", "B-day", "Flag")
    yield (_LINE % (NATIONAL_ID_HEADING, *headings)).encode()
    for rows in chunks:
        lines = [
            _LINE
            % (
                _whole_id(id_),
                guard(" ".join(anyascii(name).split())),
                federation or "",
                sex or "",
                title or "",
                title if title and title[0] == "W" else "",
                "",
                "",
                rating or "",
                min(games or 0, 999) if rating else "",
                k if k and k < 100 else "",
                year or "0000",
                ("w" if sex == "F" else "") + ("i" if inactive else ""),
            )
            for _, id_, name, rating, k, games, _, inactive, sex, year, federation, title, *_ in rows
        ]
        yield "".join(lines).encode("ascii", "replace")


def _whole_id(national_id: str) -> str:
    """An id that does not fit is left out, since a part of it could be another player's."""
    text = guard(national_id)
    return text if len(text) <= 15 and text.isascii() and text.isprintable() else ""
