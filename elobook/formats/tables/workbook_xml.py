"""What the workbook library does not tell of an xlsx or ods file, or tells only after it has loaded a whole sheet."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from elobook.formats.tables.failed_cells import UNCALCULATED

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_PADDED_WITH_ZEROS = re.compile("0[0-9]+")


class FilledCell(NamedTuple):
    """A cell, or a block of them: in xlsx a row up to its last value, in ods a repeated cell. Both count from 1."""

    sheet: str
    lines: range
    columns: range
    # What it reads as, where the library would give something else: 0007 for 7, or UNCALCULATED for nothing.
    text: str = ""
    # In ods, how many rows it is merged over.
    height: int = 1


def filled_cells(archive: zipfile.ZipFile) -> Iterator[FilledCell]:
    return _in_xlsx(archive) if "xl/workbook.xml" in archive.namelist() else _in_ods(archive)


def _in_xlsx(archive: zipfile.ZipFile) -> Iterator[FilledCell]:
    workbook = fromstring(archive.read("xl/workbook.xml"))
    # A script that asks for everything to be calculated on opening may have put 0 for each value.
    is_stale = any(one.get("fullCalcOnLoad") in ("1", "true") for one in workbook.iterfind("{*}calcPr"))
    digits = _digits_by_style(archive)
    targets = {one.get("Id"): one.get("Target", "") for one in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        target = next((targets[value] for key, value in sheet.items() if key.endswith("}id")), "")
        if (part := posixpath.join("xl", target).lstrip("/")) in archive.namelist():
            for line, row in _xlsx_rows(archive, part):
                yield from _in_row(sheet.get("name", ""), line, row, digits, is_stale=is_stale)


def _digits_by_style(archive: zipfile.ZipFile) -> dict[str, int]:
    """The styles that show a number with leading zeros."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = {one.get("numFmtId"): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    used = [codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf")]
    return {str(style): len(code) for style, code in enumerate(used) if re.fullmatch("0{2,32}", code)}


def _xlsx_rows(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[int, Element]]:
    """A row that does not state its line follows the one before."""
    line = 0
    with archive.open(part) as content:
        for _, row in iterparse(content):
            if row.tag.endswith("}row"):
                stated = row[0].get("r", "").lstrip(ascii_uppercase) if len(row) else ""
                line = int(stated or row.get("r") or line + 1)
                yield line, row
                row.clear()


def _in_row(sheet: str, line: int, row: Element, digits: dict[str, int], *, is_stale: bool) -> Iterator[FilledCell]:
    lines, formula = range(line, line + 1), row.tag.removesuffix("row") + "f"
    filled = [at for at, cell in enumerate(row) if len(cell)]
    if filled:
        yield FilledCell(sheet, lines, range(1, _column_at(row, filled[-1]) + 1))
    for at in filled:
        may_differ = row[at][0].tag == formula or row[at].get("s") in digits
        if may_differ and (text := _xlsx_text(row[at], digits, is_stale=is_stale)):
            yield FilledCell(sheet, lines, range(column := _column_at(row, at), column + 1), text)


def _column_at(row: Element, at: int) -> int:
    """A cell that does not state its place follows the one before."""
    for before in range(at, -1, -1):
        if letters := row[before].get("r", "").rstrip("0123456789"):
            return _column_number(letters[:4]) + at - before
    return at + 1


def _xlsx_text(cell: Element, digits: dict[str, int], *, is_stale: bool) -> str:
    space, kind = cell.tag.removesuffix("c"), cell.get("t", "n")
    value = cell.findtext(space + "v")
    if kind == "inlineStr" or (kind == "str" and value is not None):
        return ""
    if cell.find(space + "f") is not None and (not value or (is_stale and value == "0" and kind != "b")):
        return UNCALCULATED
    if kind == "n" and (width := digits.get(cell.get("s", ""))) and value and value.isdecimal():
        return value.zfill(width)
    return ""


def _in_ods(archive: zipfile.ZipFile) -> Iterator[FilledCell]:
    sheet, line = "", 1
    with archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            if event == "start" and element.tag == _ODS_TABLE + "table":
                sheet, line = element.get(_ODS_TABLE + "name", ""), 1
            elif event == "end" and element.tag == _ODS_TABLE + "table-row":
                lines, column = range(line, line + _count(element, "rows-repeated")), 1
                for cell in element:
                    columns = range(column, column + _count(cell, "columns-repeated"))
                    if cell.get(_ODS_VALUE_TYPE) or cell.get(_ODS_TABLE + "formula"):
                        yield FilledCell(sheet, lines, columns, _ods_text(cell), _count(cell, "rows-spanned"))
                    column = columns.stop
                line = lines.stop
                element.clear()


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_ODS_TABLE}number-{what}", 1))


def _ods_text(cell: Element) -> str:
    if cell.get(_ODS_VALUE_TYPE) == "float" and _PADDED_WITH_ZEROS.fullmatch(shown := "".join(cell.itertext())):
        return shown
    # A formula that gives empty text has no type either, but it has a paragraph.
    return "" if cell.get(_ODS_VALUE_TYPE) or len(cell) else UNCALCULATED


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    """A is 1."""
    return sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters)))
