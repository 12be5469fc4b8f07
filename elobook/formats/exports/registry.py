"""The formats that a list can leave in. Each is streamed, and holds one chunk of rows at a time."""

import datetime
from collections.abc import Callable, Iterator
from typing import NamedTuple

from elobook.formats.exports import xlsx
from elobook.formats.exports.csv import write_csv
from elobook.formats.exports.fide import write_fide
from elobook.formats.exports.rows import ROW_FIELDS, TEXT_FIELDS, Chunks, Columns, columns_of
from tournaments.findings import gettext_noop
from tournaments.rates import Rate


class ExportFormat(NamedTuple):
    name: str
    label: str
    content_type: str
    extension: str
    write: Callable[[Chunks, Rate, datetime.date], Iterator[bytes]]


_WIDE = {"id": 12, "name": 34, "fide_id": 12, "club": 30, "region": 20}
# Swiss-Manager's headings, and the field that each holds.
_SWISS_MANAGER = {
    "ID_No": "id",
    "Name": "name",
    "Sex": "sex",
    "Fed": "federation",
    "Clubnumber": "club_id",
    "ClubName": "club",
    "Birthday": "birth_year",
    "Rtg_Nat": "rating",
    "Fide_No": "fide_id",
    "Rtg_Int": "fide_rating",
    "Title": "title",
}


def _by_column(chunks: Chunks) -> Iterator[Columns]:
    return map(columns_of, filter(None, chunks))


def _csv(chunks: Chunks, rate: Rate, month: datetime.date) -> Iterator[bytes]:
    return write_csv(",".join(ROW_FIELDS), _by_column(chunks), TEXT_FIELDS)


def _xlsx(chunks: Chunks, rate: Rate, month: datetime.date) -> Iterator[bytes]:
    widths = {field: _WIDE.get(field, 11) for field in ROW_FIELDS}
    return xlsx.write_xlsx(f"{rate.slug} {month:%Y-%m}", widths, _by_column(chunks))


def _swiss_manager(chunks: Chunks, rate: Rate, month: datetime.date) -> Iterator[bytes]:
    widths = {heading: _WIDE.get(field, 12) for heading, field in _SWISS_MANAGER.items()}
    return xlsx.write_xlsx(f"{rate.slug} {month:%Y-%m}", widths, map(_swiss_manager_columns, _by_column(chunks)))


def _swiss_manager_columns(columns: Columns) -> Columns:
    columns["sex"] = [sex and sex.lower() for sex in columns["sex"]]
    columns["fide_rating"] = [None] * len(columns["id"])
    return {heading: columns[field] for heading, field in _SWISS_MANAGER.items()}


def _sharly(chunks: Chunks, rate: Rate, month: datetime.date) -> Iterator[bytes]:
    # Sharly Chess learns the quoting from the first two lines, and garbles a club such as "Rook" further down unless
    # those show a doubled quote. The last heading does; Sharly Chess passes over that column.
    header = (
        '"last_name","first_name","title","year_of_birth","gender","federation","club","fide_id",'
        f'"{rate.slug}_n","national ""id"""'
    )
    return write_csv(header, map(_sharly_columns, _by_column(chunks)), TEXT_FIELDS - {"region"} | {"first_name"})


def _sharly_columns(columns: Columns) -> Columns:
    columns["name"], columns["first_name"] = zip(*map(_split_name, columns["name"]), strict=True)
    # Sharly Chess refuses a row whose federation is empty.
    columns["federation"] = [federation or "NON" for federation in columns["federation"]]
    order = ("name", "first_name", "title", "birth_year", "sex", "federation", "club", "fide_id", "rating", "id")
    return {field: columns[field] for field in order}


def _split_name(name: str) -> tuple[str, str]:
    surname, _, first_name = name.partition(", ")
    return (surname, first_name) if surname and first_name else (name, "")


_CSV = "text/csv; charset=utf-8"
EXPORT_FORMATS = {
    export.name: export
    for export in (
        ExportFormat("csv", gettext_noop("CSV"), _CSV, "csv", _csv),
        ExportFormat("xlsx", gettext_noop("Excel"), xlsx.CONTENT_TYPE, "xlsx", _xlsx),
        ExportFormat("fide", gettext_noop("FIDE text"), "text/plain; charset=us-ascii", "txt", write_fide),
        ExportFormat("swiss-manager", gettext_noop("Swiss-Manager"), xlsx.CONTENT_TYPE, "xlsx", _swiss_manager),
        ExportFormat("sharly", gettext_noop("Sharly Chess"), _CSV, "csv", _sharly),
    )
}
