"""A one-sheet workbook that is sent while it is written. XlsxWriter can send nothing until the last row is in."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping

from elobook.formats.exports.rows import Columns
from elobook.formats.tables.formulas import guard

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_RELATIONS = f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
CONTENT_TYPE = f"{_TYPE}.sheet"

_FIXED_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>'
    f'<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>',
    "_rels/.rels": f'{_RELATIONS}<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>'
    "</Relationships>",
    "xl/_rels/workbook.xml.rels": f"{_RELATIONS}"
    f'<Relationship Id="rId1" Type="{_RELATION}/worksheet" Target="worksheets/sheet1.xml"/>'
    f'<Relationship Id="rId2" Type="{_RELATION}/styles" Target="styles.xml"/></Relationships>',
    "xl/styles.xml": f'<styleSheet xmlns="{_MAIN}"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
}
_FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft"'
    ' state="frozen"/></sheetView></sheetViews>'
)
_SPECIAL = re.compile(r"[&<>\x00-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _Outbox(io.RawIOBase):
    """Holds what the zip has written until it is sent. It cannot seek, so the zip never goes back."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        self._waiting += data
        return len(data)

    def take(self) -> bytes:
        data, self._waiting = bytes(self._waiting), bytearray()
        return data


def write_xlsx(title: str, widths: Mapping[str, int], chunks: Iterable[Columns]) -> Iterator[bytes]:
    """`widths` names the columns, at most 26. The same rows always give the same bytes."""
    workbook = (
        f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>'
        f'<sheets><sheet name="{title}" sheetId="1" r:id="rId1"/></sheets></workbook>'
    )
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in {**_FIXED_PARTS, "xl/workbook.xml": workbook}.items():
            with archive.open(name, "w") as part:
                part.write((_XML + content).encode())
        with archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
            for piece in _sheet(widths, chunks):
                sheet.write(piece.encode())
                if data := outbox.take():
                    yield data
    yield outbox.take()


def _sheet(widths: Mapping[str, int], chunks: Iterable[Columns]) -> Iterator[str]:
    letters = {heading: chr(ord("A") + place) for place, heading in enumerate(widths)}
    sizes = "".join(
        f'<col min="{place}" max="{place}" width="{width}" customWidth="1"/>'
        for place, width in enumerate(widths.values(), 1)
    )
    header = "".join(f'<c r="{letter}1" s="1"{_content(heading)}' for heading, letter in letters.items())
    yield f'{_XML}<worksheet xmlns="{_MAIN}">{_FROZEN_HEADER}<cols>{sizes}</cols><sheetData><row r="1">{header}</row>'
    first = 2
    for columns in chunks:
        count = len(next(iter(columns.values())))
        numbers = list(map(str, range(first, first + count)))
        first += count
        cells = [[f'<row r="{number}">' for number in numbers]]
        for heading, letter in letters.items():
            values = columns[heading]
            contents = {value: _content(value) for value in set(values) - {None, ""}}
            cells.append(
                [
                    f'<c r="{letter}{number}"{content}' if content else ""
                    for number, content in zip(numbers, map(contents.get, values), strict=True)
                ]
            )
        yield "</row>".join(map("".join, zip(*cells, strict=True))) + "</row>"
    yield "</sheetData></worksheet>"


def _content(value: object) -> str:
    if not isinstance(value, str):
        return f' t="b"><v>{value:d}</v></c>' if isinstance(value, bool) else f"><v>{value}</v></c>"
    # A text cell never runs, so the apostrophe is only for text whose start the reader would take off.
    text = _SPECIAL.sub(_escape, guard(value) if value[0] in "'\t\r" else value)
    space = "" if value == value.strip() else ' xml:space="preserve"'
    return f' t="inlineStr"><is><t{space}>{text}</t></is></c>'


def _escape(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};" if match[0] in "&<>\t\n\r" else f"_x{ord(match[0]):04X}_"
