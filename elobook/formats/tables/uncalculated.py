"""Formulas that were saved without their values, as scripts save them. The workbook library gives them as empty."""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse

# By line, the columns that hold one, counted from 0.
Places = dict[int, list[range]]

_XLSX_FORMULA = re.compile(rb"f(?<=[<:]f)[ >]")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def find_uncalculated(data: bytes) -> dict[str, Places]:
    """By sheet, for an xlsx or ods file."""
    found: dict[str, Places] = defaultdict(lambda: defaultdict(list))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = set(archive.namelist())
        cells = _in_xlsx(archive) if "xl/workbook.xml" in parts else _in_ods(archive) if "content.xml" in parts else ()
        for sheet, line, columns in cells:
            found[sheet][line].append(columns)
    return found


def column_number(letters: str) -> int:
    """A is 1."""
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters)))


def _in_xlsx(archive: zipfile.ZipFile) -> Iterator[tuple[str, int, range]]:
    workbook = fromstring(archive.read("xl/workbook.xml"))
    # A script that asks for everything to be calculated on opening may have put 0 for each value.
    is_stale = any(one.get("fullCalcOnLoad") in ("1", "true") for one in workbook.iterfind("{*}calcPr"))
    targets = {one.get("Id"): one.get("Target", "") for one in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        target = next((targets[value] for key, value in sheet.items() if key.endswith("}id")), "")
        part = posixpath.join("xl", target).lstrip("/")
        if part in archive.namelist() and _XLSX_FORMULA.search(content := archive.read(part)):
            for line, column, cell in _xlsx_cells(content):
                if len(cell) and cell.find("{*}f") is not None and _lacks_value(cell, is_stale=is_stale):
                    yield sheet.get("name", ""), line, range(column - 1, column)


def _xlsx_cells(content: bytes) -> Iterator[tuple[int, int, Element]]:
    """A row or cell that does not state its place follows the one before."""
    line = 0
    for _, row in iterparse(io.BytesIO(content)):
        if row.tag.endswith("}row"):
            line, column = int(row.get("r", line + 1)), 0
            for cell in row:
                column = column_number(cell.get("r", "").rstrip("0123456789")[:3]) or column + 1
                yield line, column, cell
            row.clear()


def _lacks_value(cell: Element, *, is_stale: bool) -> bool:
    value, kind = cell.findtext("{*}v"), cell.get("t")
    if kind == "inlineStr" or (kind == "str" and value is not None):
        return False
    return not value or (is_stale and value == "0" and kind != "b")


def _in_ods(archive: zipfile.ZipFile) -> Iterator[tuple[str, int, range]]:
    if b":formula=" not in (content := archive.read("content.xml")):
        return
    sheet, line = "", 1
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        if event == "start" and element.tag == _ODS_TABLE + "table":
            sheet, line = element.get(_ODS_TABLE + "name", ""), 1
        elif event == "end" and element.tag == _ODS_TABLE + "table-row":
            column = 0
            for cell in element:
                first, column = column, column + int(cell.get(_ODS_TABLE + "number-columns-repeated", 1))
                # A formula that gives empty text has no type either, but it has a paragraph.
                if cell.get(_ODS_TABLE + "formula") and not cell.get(_ODS_VALUE_TYPE) and cell.find("{*}p") is None:
                    yield sheet, line, range(first, column)
            line += int(element.get(_ODS_TABLE + "number-rows-repeated", 1))
            element.clear()
