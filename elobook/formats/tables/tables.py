"""A table as people save it, in CSV, xlsx, xls or ods, with its columns found by their headings."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import length_hint

from elobook.formats.tables.failed_cells import is_failed, may_have_failed, refusing_failed
from elobook.formats.tables.text import DEFAULT_ENCODINGS, decode
from elobook.formats.tables.workbooks import is_workbook, read_sheets
from tournaments.findings import Finding, Findings, Unreadable, gettext_noop

MAX_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
ROWS_ABOVE_HEADER = 60

Row = tuple[int, list[str]]
Aliases = Mapping[str, Iterable[str]]

# A comma comes last so that it does not split the names in a table of one column.
_SEPARATORS = "\t;|,"
_TOTALS = ("total", "totals", "grand total", "sum", "average", "итого", "всего")
_FOOTER = re.compile(
    r"(?:totals?|grand total|итого|всего|generated|exported|printed|source|chess-tournament-results-server)\b"
    r"(?!,)|https?://|#\s|page \d|end of |\(?\d+ (?:rows|records|players|games)",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Table:
    header_line: int
    header: list[str]
    # The position of each of the caller's columns that the header has.
    columns: dict[str, int]
    # The rows above the header.
    titles: list[Row]
    # To be read once. Each row is as wide as the header, and its cells are as written.
    rows: Iterator[Row]
    # Empty for a text file.
    sheet: str = ""

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """The rows' trimmed cells by column. A column that the file lacks is absent."""
        columns = self.columns.items()
        for line, row in self.rows:
            yield line, {name: row[position].strip() for name, position in columns}


def heading_key(heading: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[^\w№#]|_", "", heading[:80].lower().replace("ё", "е"))


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Unreadable(
            None, gettext_noop("The file is larger than %(limit)s MB. Split it."), limit=MAX_BYTES // 10**6
        )


def workbook_or_text(source: bytes | str, encodings: Sequence[str]) -> bytes | str:
    if isinstance(source, str):
        return source
    check_size(source)
    return source if is_workbook(source) else decode(source, encodings)


def read_table(
    source: bytes | str,
    aliases: Aliases,
    findings: Findings,
    *,
    required: Sequence[Collection[str]],
    encodings: Sequence[str] = DEFAULT_ENCODINGS,
) -> Table | None:
    """The table whose header has every column of one of the `required` sets, or None with an error.

    A column goes by its own name and by its aliases; of two headings for it, the earlier alias wins.
    """
    tables = find_tables(source, aliases, findings, required=required, encodings=encodings)
    for other in tables[1:]:
        template = gettext_noop("Only the sheet “%(sheet)s” is read. Send “%(other)s” as a file of its own.")
        findings.warn(None, template, sheet=tables[0].sheet, other=other.sheet)
    if tables:
        check_headings(tables[0], findings)
    return tables[0] if tables else None


def find_tables(
    source: bytes | str,
    aliases: Aliases,
    findings: Findings,
    *,
    required: Sequence[Collection[str]],
    encodings: Sequence[str] = DEFAULT_ENCODINGS,
) -> list[Table]:
    """Like `read_table`, with the table of every sheet that has one. That with most columns is first."""
    try:
        source = workbook_or_text(source, encodings)
        found = sorted(_headers(source, aliases), key=lambda table: -len(table.columns))
    except Unreadable as error:
        findings.append(error.finding)
        return []
    tables: dict[str, Table] = {}
    for table in found:
        if any(table.columns.keys() >= set(names) for names in required):
            tables.setdefault(table.sheet, table)
        elif table.sheet and len(table.columns.keys() & set(required[0])) > 1:
            findings.append(_lacking(table, required[0]))
    if not tables and not any(finding.sheet for finding in findings):
        findings.append(_lacking(found[0] if found else None, required[0]))
    for table in tables.values():
        enough_alone = {table.columns.get(name) for names in required if len(names) == 1 for name in names}
        table.rows = _body(table.rows, table.header, enough_alone, findings)
        if isinstance(source, bytes) or may_have_failed(source):
            table.rows = refusing_failed(table.rows, table.header, sorted(table.columns.values()), findings)
    return list(tables.values())


def _lacking(table: Table | None, names: Collection[str]) -> Finding:
    template = gettext_noop("No header row names these columns: %(columns)s. Add them above the table.")
    values = {"columns": ", ".join(name for name in names if not table or name not in table.columns)}
    return Finding(table.header_line, template, values, sheet=table.sheet) if table else Finding(None, template, values)


def check_headings(table: Table, findings: Findings) -> None:
    if any(map(is_failed, table.header)):
        findings.error(table.header_line, gettext_noop("A heading is a formula that gave no text. Type the heading."))
    keys = [heading_key(heading) for heading in table.header]
    for position in table.columns.values():
        if keys.count(keys[position]) > 1:
            template = gettext_noop("Two columns are headed “%(heading)s”. Rename or delete one.")
            findings.error(table.header_line, template, heading=table.header[position])


def _headers(source: bytes | str, aliases: Aliases) -> Iterator[Table]:
    """The likeliest header of each sheet, or of the text under each separator."""
    names: dict[str, tuple[int, str]] = {}
    for name, others in aliases.items():
        for rank, alias in enumerate([name, *others]):
            names.setdefault(heading_key(alias), (rank, name))
    names.pop("", None)
    for sheet, rows in _grids(source):
        top: list[Row] = []
        try:
            top.extend(islice(rows, ROWS_ABOVE_HEADER))
        except Unreadable as error:  # It may only be the wrong separator, so the fault waits for whoever reads on.
            rows = _failing(error)
        matches = [_columns(row, names) for _, row in top]
        if any(matches):
            at = matches.index(max(matches, key=len))
            line, header = top[at]
            yield Table(line, header, matches[at], top[:at], chain(top[at + 1 :], rows), sheet)


def _failing(error: Unreadable) -> Iterator[Row]:
    yield from ()
    raise error


def _columns(row: list[str], names: Mapping[str, tuple[int, str]]) -> dict[str, int]:
    keys = map(heading_key, row[:MAX_COLUMNS])
    ranked = sorted(((*names[key], position) for position, key in enumerate(keys) if key in names), reverse=True)
    return {name: position for _, name, position in ranked}


def _grids(source: bytes | str) -> Iterator[tuple[str, Iterator[Row]]]:
    """The ways to see a file as rows: each sheet by its name, or the text under each separator."""
    if isinstance(source, bytes):
        yield from read_sheets(source)
        return
    for separator in _SEPARATORS:
        yield "", _separated(source, separator)


def _separated(text: str, separator: str) -> Iterator[Row]:
    # An empty line is added, which is left unread only while no open quotation mark has swallowed it.
    ending = iter(["\n"])
    lines = chain(chain.from_iterable(_pieces(text)), ending)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            # A cell may hold a few lines, but not whole rows.
            if reader.line_num > line and (
                reader.line_num > line + 10
                or any("\n" in cell and cell.count(separator) >= max(2, len(row) - 1) for cell in row)
                or not length_hint(ending)
            ):
                raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        template = gettext_noop("A cell that starts here does not end. Look for a missing quotation mark.")
        raise Unreadable(line, template) from None


def _pieces(text: str) -> Iterator[io.StringIO]:
    """StringIO takes four bytes a character, so a long text goes through it in pieces."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + 100_000) + 1 or len(text)
        yield io.StringIO(text[start:end], newline="")
        start = end


def _body(
    rows: Iterator[Row], header: list[str], enough_alone: Collection[int | None], findings: Findings
) -> Iterator[Row]:
    """The rows that hold data: not empty rows, repeated headers, totals or notes."""
    width = len(header)
    suspect = {header[0], " "}
    suspect.update(
        case(word) + end for word in _TOTALS for case in (str, str.capitalize, str.upper) for end in ("", ":")
    )
    try:
        if width > MAX_COLUMNS:
            raise Unreadable(None, gettext_noop("The table has more than %(limit)s columns."), limit=MAX_COLUMNS)
        for numbered in islice(rows, MAX_ROWS):
            line, row = numbered
            # Three filled cells make a row of data, and nearly always they are the first two and the last.
            if (
                len(row) == width > 2
                and row[0] not in suspect
                and ((row[0] and row[1] and row[-1]) or row.count("") < width - 2)
            ):
                yield numbered
                continue
            filled = [position for position, cell in enumerate(row) if cell.strip()]
            if not filled or row == header:
                continue
            first = row[filled[0]].strip()
            if first.lower().rstrip(":") in _TOTALS or (len(filled) <= 2 and _FOOTER.match(first)):
                continue
            if filled[-1] >= width:
                template = gettext_noop(
                    "The row has more cells than the header. Put quotation marks round a cell that holds the separator."
                )
                findings.error(line, template)
            elif len(filled) == 1 and filled[0] not in enough_alone:
                template = gettext_noop("“%(text)s” stands alone in its row, so it is taken for a note and left out.")
                findings.warn(line, template, text=first[:60])
            else:
                yield line, (row + [""] * width)[:width]
        if next(rows, None):
            raise Unreadable(None, gettext_noop("The table has more than %(limit)s rows. Split it."), limit=MAX_ROWS)
    except Unreadable as error:
        findings.append(error.finding)
