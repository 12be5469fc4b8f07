"""A table: its titles, its header and its rows of data."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from elobook.formats.tables.columns import Column, TableKind, heading_key
from elobook.formats.tables.failed_cells import refuse_failed
from elobook.formats.tables.guesses import ROWS_SHOWN, TableGuess
from elobook.formats.tables.headers import repeats_header
from elobook.formats.tables.options import IGNORE, ReadOptions
from elobook.formats.tables.workbooks import Line
from tournaments.findings import Finding, Findings, Unreadable, gettext_noop

# A table is not understood if it has faults on more than this many rows, and on most of them.
FEW_FAULTS = 20

_TOTALS = ("total", "totals", "grand total", "sum", "average", "итого", "всего")
_FOOTER = re.compile(
    r"(?:totals?|grand total|итого|всего|generated|exported|printed|source|chess-tournament-results-server)\b"
    r"(?!,)|.*https?://|#\s|page \d|end of |\(?\d+ (?:rows|records|players|games)|annotation:|tie break ?\d",
    re.IGNORECASE,
)
_TOO_MANY_CELLS = gettext_noop(
    "The row has more cells than the header. Put quotation marks round a cell that holds the separator."
)
_NOTE = gettext_noop("“%(text)s” stands alone in its row, so it is taken for a note and left out.")
_MOSTLY_FAULTY = gettext_noop(
    "Most rows have faults (%(count)s of them), so only the first is shown. Check what each column was taken for."
)


class Record(NamedTuple):
    """A row of data. Its cells are trimmed, and as many as the header's."""

    line: int
    cells: list[str]
    # Those that are read, by field. A field that the table lacks is absent.
    values: dict[str, str]
    # The nearest above it, such as the title of its round.
    caption: str
    # The nearest above it. In a league's pairings, each match has its own.
    header: list[str]


@dataclass(slots=True)
class Table:
    kind: TableKind
    options: ReadOptions
    # Empty for a text file.
    sheet: str
    # The rows above the header.
    titles: list[Line]
    header_line: int
    header: list[str]
    # The first rows of data, and every row below the header, which can be read once.
    first_rows: list[list[str]]
    lines: Iterator[Line]
    # For each column: empty if it is not read.
    fields: list[str]
    # The positions of those that a person has named.
    chosen: set[int]
    rows_read: int = 0

    @property
    def key(self) -> str:
        return hashlib.sha256("|".join([self.kind.name, *map(heading_key, self.header)]).encode()).hexdigest()[:32]

    @property
    def columns(self) -> list[Column]:
        return [Column(heading, [row[at] for row in self.first_rows]) for at, heading in enumerate(self.header)]

    @property
    def guess(self) -> TableGuess:
        header, *rows = ([cell[:80] for cell in row] for row in [self.header, *self.first_rows[:ROWS_SHOWN]])
        chosen = {at: self.fields[at] or IGNORE for at in sorted(self.chosen) if at < len(header)}
        return TableGuess(self.sheet, self.key, header, self.fields, chosen, rows, list(self.kind.aliases))

    def positions(self, field: str) -> list[int]:
        return [at for at, other in enumerate(self.fields) if other == field]

    def records(self, findings: Findings) -> Iterator[Record]:
        """Not the empty rows, repeated headers, totals or notes."""
        width, read = len(self.header), {field: at for at, field in enumerate(self.fields) if field}
        positions = [at for at, field in enumerate(self.fields) if field]
        enough_alone = {read.get(field) for wanted in self.kind.required if len(wanted) == 1 for field in wanted}
        needed = {read.get(field) for wanted in self.kind.required for field in wanted}
        caption = next(filter(self.kind.is_caption, (text_of(title) for title in reversed(self.titles))), "")
        # Below the last row, notes are the table's legend.
        header, notes = self.header, Findings()
        try:
            for line, cells in self.lines:
                filled = [at for at, cell in enumerate(cells) if cell]
                if not filled or is_footer(cells[filled[0]], len(filled)):
                    continue
                if repeats_header(cells, self.header):
                    header = fitted(cells, width)
                elif len(filled) <= 2 and self.kind.is_caption(text := text_of(Line(line, cells))):
                    caption = text
                elif filled[-1] >= width:
                    findings.error(line, _TOO_MANY_CELLS)
                elif len(filled) == 1 and filled[0] not in enough_alone:
                    (findings if filled[0] in needed else notes).warn(line, _NOTE, text=cells[filled[0]][:60])
                else:
                    findings += notes
                    notes.clear()
                    self.rows_read += 1
                    if self.rows_read > self.options.limits.rows:
                        raise self.options.limits.refusal()
                    cells = fitted(cells, width)
                    refuse_failed(line, cells, self.header, positions, findings)
                    yield Record(line, cells, {field: cells[at] for field, at in read.items()}, caption, header)
        except Unreadable as error:
            findings.append(error.finding)

    def without_flood(self, findings: Findings) -> Findings:
        """Faults in most rows have one cause, which the first of them shows."""
        count = sum({error.line: error.times for error in findings.errors if error.line}.values())
        if count <= max(FEW_FAULTS, self.rows_read // 2):
            return findings
        first = min(findings.errors, key=lambda error: error.line or 0)
        return Findings([first, Finding(None, _MOSTLY_FAULTY, {"count": min(count, self.rows_read) or count})])


def text_of(line: Line) -> str:
    return " ".join(" ".join(line.cells).split())[:300]


def is_footer(first_cell: str, filled: int) -> bool:
    return first_cell.lower().rstrip(":") in _TOTALS or (filled <= 2 and bool(_FOOTER.match(first_cell[:300])))


def fitted(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))
