"""The tables of a file as people save it, in CSV, xlsx, xls or ods."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from elobook.formats.tables.columns import TableKind, fields_by_headings, heading_key, overrule, positions_named
from elobook.formats.tables.failed_cells import is_failed
from elobook.formats.tables.guesses import Guesses
from elobook.formats.tables.headers import count_filled, find_header, repeats_header
from elobook.formats.tables.options import ReadOptions
from elobook.formats.tables.separated import SEPARATORS, read_separated
from elobook.formats.tables.table import Table, fitted, is_footer
from elobook.formats.tables.text import decode
from elobook.formats.tables.workbooks import Line, is_workbook, read_sheets
from tournaments.findings import Finding, Findings, Unreadable, gettext_noop

MAX_COLUMNS = 1_000
# The rows by which the header is found and the columns are told.
FIRST_ROWS = 300

# What a script writes over a column that had no heading.
_NO_HEADING = re.compile(r"Unnamed: \d+")


def workbook_or_text(data: bytes, options: ReadOptions, guesses: Guesses) -> bytes | str:
    options.limits.check(megabytes=len(data) / 10**6)
    return data if is_workbook(data) else decode(data, options, guesses)


def find_tables(
    source: bytes | str, kind: TableKind, options: ReadOptions, guesses: Guesses, findings: Findings
) -> list[Table]:
    """The table of every sheet that is understood, the fullest first. Where none is, there is one error."""
    if isinstance(source, bytes):
        grids = list(read_sheets(source, options.limits))
    else:
        grids = [("", read_separated(source, separator)) for separator in SEPARATORS]
    found = [table for sheet, lines in grids if (table := _table(sheet, lines, kind, options))]
    found.sort(key=_likelihood, reverse=True)
    if not found:
        raise Unreadable(None, kind.not_understood)
    # Text is one table, whichever separator is tried. A workbook's other sheets may be notes, or tables with a fault.
    others = [] if isinstance(source, str) else found[1:]
    tables = [found[0], *(table for table in others if kind.is_complete(table.fields) or _is_nearly_complete(table))]
    for table in tables:
        guesses.tables.append(table.guess)
        if not kind.is_complete(table.fields):
            findings.append(Finding(table.header_line, kind.not_understood, sheet=table.sheet if others else ""))
    _check_named_columns(tables, options)
    return [table for table in tables if kind.is_complete(table.fields)]


def read_table(
    data: bytes, kind: TableKind, options: ReadOptions, guesses: Guesses, findings: Findings
) -> Table | None:
    """For a file that is to hold one table."""
    tables = find_tables(workbook_or_text(data, options, guesses), kind, options, guesses, findings)
    for other in tables[1:]:
        template = gettext_noop("Only the sheet “%(sheet)s” is read. Send “%(other)s” as a file of its own.")
        findings.warn(None, template, sheet=tables[0].sheet, other=other.sheet)
    del guesses.tables[1:]
    if tables:
        check_headings(tables[0], findings)
    return tables[0] if tables else None


def check_headings(table: Table, findings: Findings) -> None:
    if any(map(is_failed, table.header)):
        findings.error(table.header_line, gettext_noop("A heading is a formula that gave no text. Type the heading."))
    keys = [heading_key(heading) for heading in table.header]
    for at, field in enumerate(table.fields):
        is_by_heading = field and at not in table.chosen and table.kind.headings.get(keys[at], (0, ""))[1] == field
        twins = {other for other, key in enumerate(keys) if key == keys[at] and not table.fields[other]}
        if is_by_heading and twins - table.chosen:
            template = gettext_noop("Two columns are headed “%(heading)s”. Say which of them to read, or delete one.")
            findings.error(table.header_line, template, heading=table.header[at])


def _table(sheet: str, lines: Iterator[Line], kind: TableKind, options: ReadOptions) -> Table | None:
    lines = (Line(number, [cell.strip() for cell in cells[: 2 * MAX_COLUMNS]]) for number, cells in lines)
    top: list[Line] = []
    try:
        top.extend(islice((line for line in lines if any(line.cells)), FIRST_ROWS))
    except Unreadable as error:  # It may only be the wrong separator, so the fault waits for whoever reads on.
        lines = _failing(error)
    if not top:
        return None
    if max(_extent(line.cells) for line in top) > MAX_COLUMNS:
        raise Unreadable(None, gettext_noop("The table has more than %(limit)s columns."), limit=MAX_COLUMNS)
    named = {heading_key(name) for name in options.choices.columns if not name.isdecimal()} - {""}
    known = named | kind.headings.keys()
    at, below = find_header(top, lambda row: len(known.intersection(map(heading_key, row))))
    header = ["" if below == at or _NO_HEADING.fullmatch(cell) else cell for cell in top[at].cells]
    rows = [
        cells
        for _, cells in top[below:]
        if count_filled(cells) > (len(header) > 2) and not repeats_header(cells, header) and not is_footer(cells[0], 2)
    ]
    # A spreadsheet may add empty columns at the end.
    header = header[: max(map(_extent, [header, *rows]))]
    first_rows, fields = [fitted(row, len(header)) for row in rows], fields_by_headings(header, kind)
    table = Table(
        kind, options, sheet, top[:at], top[at].number, header, first_rows, chain(top[below:], lines), fields, set()
    )
    kind.by_cells(table.columns, fields, options)
    by_name = {at: field for name, field in options.choices.columns.items() for at in positions_named(name, header)[:1]}
    for chosen in (options.remembered.get(table.key, {}), options.choices.headers.get(table.key, {}), by_name):
        overrule(fields, chosen, kind)
        table.chosen.update(chosen)
    return table


def _likelihood(table: Table) -> tuple[bool, int, int]:
    """The right separator, or the sheet that matters, gives the most fields, or else the most cells."""
    cells = sum(map(count_filled, table.first_rows)) if len(table.header) > 1 else 0
    return table.kind.is_complete(table.fields), count_filled(table.fields), cells


def _is_nearly_complete(table: Table) -> bool:
    return len(set(table.fields) & set(table.kind.required[0])) > 1


def _check_named_columns(tables: list[Table], options: ReadOptions) -> None:
    for name in options.choices.columns:
        most = max(len(positions_named(name, table.header)) for table in tables)
        if most != 1:
            none = gettext_noop("No column is headed or numbered “%(heading)s”. The headings are: %(headings)s.")
            several = gettext_noop("Several columns are headed “%(heading)s”. Give the column's number, from 1.")
            headings = ", ".join(filter(None, tables[0].header))[:500]
            raise Unreadable(tables[0].header_line, several if most else none, heading=name[:60], headings=headings)


def _extent(cells: list[str]) -> int:
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1]), 0)


def _failing(error: Unreadable) -> Iterator[Line]:
    """Rows that raise the error only when they are read."""
    yield from ()
    raise error
