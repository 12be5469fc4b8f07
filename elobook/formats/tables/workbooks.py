"""The sheets of an xlsx, xls or ods file, as rows of text."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import starmap

from elobook.formats.tables.failed_cells import OTHER_ERROR, UNCALCULATED, is_failed
from elobook.formats.tables.uncalculated import Places, column_number, find_uncalculated
from tournaments.findings import Unreadable, gettext_noop

MAX_UNZIPPED_BYTES = 600_000_000
MAX_CELLS = 30_000_000

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_COLUMN_PAST_Z = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')
_LAST_FILLED_ROW = re.compile(rb'.*<c r="[A-Z]+(\d{1,9})"[^>/]*>', re.DOTALL)
_ODS_ROW_OR_CELL = re.compile(rb"<table:(?:covered-)?table-(row|cell)\b(?!-)([^<>]*)")
_ODS_REPEATED = re.compile(rb'-repeated="(\d{1,12})')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_sheets(data: bytes) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Each sheet's name and numbered rows."""
    from python_calamine import CalamineSheet, CalamineWorkbook, CellError

    def as_text(cell: object) -> str:
        if isinstance(cell, CellError):
            return cell.value if is_failed(cell.value) else OTHER_ERROR
        return _as_text(cell)

    def rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
        with _refusing_damage():
            cells: Iterator[Iterable[object]] = sheet.iter_rows(preserve_errors=True)
            for line, row in enumerate(cells, start=1):
                yield line, [cell if type(cell) is str else as_text(cell) for cell in row]

    with _refusing_damage():
        if data.startswith(_ZIP):
            _check_size(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        uncalculated = find_uncalculated(data) if data.startswith(_ZIP) else {}
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is not None and name in uncalculated:
                yield (
                    name,
                    _marked(rows(sheet), uncalculated[name], range(sheet.start[1], sheet.start[1] + sheet.width)),
                )
            elif sheet.start is not None:
                yield name, rows(sheet)


def _marked(rows: Iterator[tuple[int, list[str]]], places: Places, columns: range) -> Iterator[tuple[int, list[str]]]:
    """A sheet's rows start at its first column that has a value, and end at its last row that has one."""

    def mark(line: int, row: list[str]) -> tuple[int, list[str]]:
        for span in places.pop(line, ()):
            for column in range(max(span.start, columns.start), min(span.stop, columns.stop)):
                row[column - columns.start] = UNCALCULATED
        return line, row

    yield from starmap(mark, rows)
    for line in sorted(places):
        yield mark(line, [""] * len(columns))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Unreadable, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # The library's panics are not Exceptions.
        raise Unreadable(
            None,
            gettext_noop(
                "The file is damaged, has a password, or is not a spreadsheet. "
                "If it is an archive, unpack it; otherwise save it again as xlsx or CSV."
            ),
        ) from error


def _check_size(data: bytes) -> None:
    too_large = gettext_noop("Unzipped, the file is larger than %(limit)s MB. Split it, or save it as CSV.")
    too_wide = gettext_noop("A sheet spans more than %(limit)s cells. Delete what lies outside the table.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise Unreadable(None, too_large, limit=MAX_UNZIPPED_BYTES // 1_000_000)
        for member in archive.infolist():
            if member.filename == "content.xml" and _ods_cells(archive.read(member)) > MAX_CELLS:
                raise Unreadable(None, too_wide, limit=MAX_CELLS)
            # The library holds a sheet as a full rectangle, so one stray cell far out would exhaust memory.
            height, width = 0, 26
            with archive.open(member) as part:
                while chunk := part.read(1 << 22):
                    if last := _LAST_FILLED_ROW.match(chunk):
                        height = max(height, int(last[1]))
                    for letters in set(_FILLED_COLUMN_PAST_Z.findall(chunk)):
                        width = max(width, column_number(letters.decode()))
            if height * width > MAX_CELLS:
                raise Unreadable(None, too_wide, limit=MAX_CELLS)


def _ods_cells(content: bytes) -> int:
    """In ods a few bytes can repeat a row a million times. Empty rows below the last value cost nothing."""
    most = 0
    for sheet in content.split(b"<table:table "):
        height = width = column = 0
        for kind, attributes in map(re.Match.groups, _ODS_ROW_OR_CELL.finditer(sheet)):
            repeated = _ODS_REPEATED.search(attributes)
            count = int(repeated[1]) if repeated else 1
            if kind == b"row":
                height, column = height + count, 0
                continue
            column += count
            if b"value-type" in attributes:
                width = max(width, column)
                most = max(most, height * width)
    return most


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    return str(cell).lower()
