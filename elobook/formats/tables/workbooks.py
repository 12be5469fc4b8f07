"""The sheets of an xlsx, xls or ods file, as rows of text."""

import datetime
import io
import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, product, repeat
from typing import NamedTuple

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, MergedCellsNotLoaded, MergedCellsNotSupported

from elobook.formats.tables.failed_cells import OTHER_ERROR, is_failed
from elobook.formats.tables.options import SizeLimits
from elobook.formats.tables.workbook_xml import FilledCell, filled_cells
from tournaments.findings import Unreadable, gettext_noop

# The library holds a sheet as a full rectangle, at 32 bytes a cell. A large one that is nearly all empty is a slip.
LARGE_SPAN, EMPTY_TO_FILLED = 500_000, 10

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The record with a sheet's first and last row and column.
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(..\x00\x00..[\x00\x01]\x00.\x00.[\x00\x01])\x00\x00", re.DOTALL)
_DAMAGED = gettext_noop(
    "The file is damaged, has a password, or is not a spreadsheet. "
    "If it is an archive, unpack it. If it is a pairing program's own file, export the FIDE report (TRF) from that "
    "program. Otherwise save it again as xlsx or CSV."
)
_STRAY = gettext_noop(
    "The sheet “%(sheet)s” has a stray value in cell %(cell)s, far from the table. Delete it, and save the file again."
)
_XLS_TOO_WIDE = gettext_noop("A sheet reaches as far as cell %(cell)s. Delete what lies outside the table.")


class Line(NamedTuple):
    """A row of a sheet or of separated text."""

    number: int
    cells: list[str]


@dataclass(slots=True)
class _Survey:
    """What is known of a sheet before it is loaded."""

    height: int = 0
    width: int = 0
    filled: int = 0
    # The cell that made the sheet the most times larger, and how many.
    farthest: tuple[float, str] = (0, "")
    # Those that have a text of their own, or are merged.
    unusual: list[FilledCell] = field(default_factory=list)

    def add(self, cell: FilledCell) -> None:
        line, column = cell.lines[-1], cell.columns[-1]
        if line > self.height or column > self.width:
            growth = max(line / max(self.height, 30), column / max(self.width, 30))
            if growth > self.farthest[0]:
                self.farthest = growth, _address(line, column)
            self.height, self.width = max(line, self.height), max(column, self.width)
        self.filled += len(cell.lines) * len(cell.columns)
        if cell.text or cell.height > 1:
            self.unusual.append(cell)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_sheets(data: bytes, limits: SizeLimits) -> Iterator[tuple[str, Iterator[Line]]]:
    """Each sheet's name and rows, from its cell A1."""
    with _refusing_damage():
        surveys = _survey_zip(data, limits) if data.startswith(_ZIP) else _survey_xls(data, limits)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        is_ods = b"opendocument" in data[:200]
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=not is_ods)
            if sheet.start is not None:
                survey = surveys.get(name, _Survey())
                yield name, _unmerged(_lines(sheet, survey), _merges(sheet, survey))


def _survey_zip(data: bytes, limits: SizeLimits) -> dict[str, _Survey]:
    surveys = defaultdict[str, _Survey](_Survey)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check(unzipped_megabytes=sum(member.file_size for member in archive.infolist()) / 10**6)
        for cell in filled_cells(archive):
            surveys[cell.sheet].add(cell)
            if surveys[cell.sheet].filled > 2 * limits.cells:
                break
    for name, survey in surveys.items():
        if survey.height * survey.width > max(LARGE_SPAN, EMPTY_TO_FILLED * survey.filled):
            raise Unreadable(None, _STRAY, sheet=name, cell=survey.farthest[1])
    limits.check(cells=sum(survey.height * survey.width for survey in surveys.values()))
    return surveys


def _survey_xls(data: bytes, limits: SizeLimits) -> dict[str, _Survey]:
    """Only the size of each sheet can be had, and the library loads them all at once."""
    corners = [struct.unpack("<4xI2xH", record) for record in _XLS_DIMENSIONS.findall(data)]
    if sum(height * width for height, width in corners) > limits.cells:
        raise Unreadable(None, _XLS_TOO_WIDE, cell=_address(*max(corners, key=lambda corner: corner[0] * corner[1])))
    return {}


def _lines(sheet: CalamineSheet, survey: _Survey) -> Iterator[Line]:
    texts = defaultdict[int, dict[int, str]](dict)
    for cell in survey.unusual:
        if cell.text:
            for line, column in product(cell.lines, cell.columns):
                texts[line][column - 1] = cell.text
    # The library's rows start at the first column that has a value, and end at the last row that has one.
    margin, height = (sheet.start or (0, 0))[1], max([(sheet.end or (0, 0))[0] + 1, *texts])
    with _refusing_damage():
        rows: Iterator[Iterable[object]] = chain(sheet.iter_rows(preserve_errors=True), repeat([]))
        for line, row in zip(range(1, height + 1), rows, strict=False):
            cells = [""] * margin + [_as_text(cell) for cell in row]
            cells += [""] * (survey.width - len(cells))
            for column, text in texts.get(line, {}).items():
                cells[column] = text
            yield Line(line, cells)


def _merges(sheet: CalamineSheet, survey: _Survey) -> dict[int, dict[int, int]]:
    """By first line and position, the last line of each cell that is merged downwards."""
    merges = defaultdict[int, dict[int, int]](dict)
    for cell in survey.unusual:
        merges[cell.lines[0]][cell.columns[0] - 1] = cell.lines[0] + cell.height - 1
    with suppress(MergedCellsNotLoaded, MergedCellsNotSupported):  # In ods, whose merges the survey has.
        for (top, left), (bottom, _right) in sheet.merged_cell_ranges:
            merges[top + 1][left] = bottom + 1
    return merges


def _unmerged(lines: Iterator[Line], merges: dict[int, dict[int, int]]) -> Iterator[Line]:
    """A merged cell holds for each of its rows, unless the row has nothing of its own."""
    running: dict[int, tuple[int, str]] = {}
    for line in lines:
        running = {at: merge for at, merge in running.items() if merge[0] >= line.number}
        if any(line.cells):
            for at, (_last, text) in running.items():
                line.cells[at] = text
        for at, last in merges.get(line.number, {}).items():
            if at < len(line.cells):
                running[at] = last, line.cells[at]
        yield line


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Unreadable, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # The library's panics are not Exceptions.
        raise Unreadable(None, _DAMAGED) from error


def _address(line: int, column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(65 + letter) + letters
    return f"{letters}{line}"


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, CellError):
        return cell.value if is_failed(cell.value) else OTHER_ERROR
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    return str(cell).lower()
