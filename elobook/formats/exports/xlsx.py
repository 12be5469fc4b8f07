"""A one-sheet workbook. Its rows go through a temporary file, so memory does not grow with them."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from tempfile import TemporaryDirectory, TemporaryFile

from xlsxwriter import Workbook

from elobook.formats.tables.formulas import guard

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
PIECE_BYTES = 64 * 1024


def write_xlsx(title: str, widths: Mapping[str, int], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """`widths` names the columns."""
    with TemporaryDirectory() as folder, TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True, "tmpdir": folder}) as workbook:
            # The same rows give the same bytes, as their ETag promises.
            workbook.set_properties({"created": datetime.datetime(2000, 1, 1)})
            sheet = workbook.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for column, width in enumerate(widths.values()):
                sheet.set_column(column, column, width)
            sheet.write_row(0, 0, widths, workbook.add_format({"bold": True}))
            for number, row in enumerate(rows, 1):
                for column, value in enumerate(row):
                    if value and isinstance(value, str):
                        sheet.write_string(number, column, _as_text(value))
                    elif value is not None:
                        sheet.write(number, column, value)
        file.seek(0)
        while piece := file.read(PIECE_BYTES):
            yield piece


def _as_text(value: str) -> str:
    # A text cell never runs, so the apostrophe is only for text whose start the reader would take off.
    text = guard(value) if value[0] in "'\t\r" else value
    # XlsxWriter would take a text within these tags for markup of its own.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
