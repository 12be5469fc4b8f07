"""The formats that a list can leave in. None holds all the rows in memory."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from operator import attrgetter
from typing import NamedTuple

from elobook.formats.exports import xlsx
from elobook.formats.exports.csv import write_csv
from elobook.formats.exports.fide import write_fide
from elobook.formats.exports.rows import ListRow
from tournaments.findings import gettext_noop
from tournaments.rates import Rate


class ExportFormat(NamedTuple):
    name: str
    label: str
    content_type: str
    extension: str
    write: Callable[[Iterable[ListRow], Rate, datetime.date], Iterator[bytes]]
    # A pairing program needs the ids of unrated members too.
    is_for_pairing: bool = False


COLUMNS = tuple(field.name for field in fields(ListRow) if field.name != "fide_rating")
_WIDTHS = {"id": 12, "name": 34, "fide_id": 12, "club": 30, "region": 20, "Name": 34, "ClubName": 30}
_SWISS_MANAGER = "ID_No Name Sex Fed Clubnumber ClubName Birthday Rtg_Nat Fide_No Rtg_Int Title"


def _csv(rows: Iterable[ListRow], rate: Rate, month: datetime.date) -> Iterator[bytes]:
    return write_csv(",".join(COLUMNS), map(attrgetter(*COLUMNS), rows))


def _xlsx(rows: Iterable[ListRow], rate: Rate, month: datetime.date) -> Iterator[bytes]:
    return xlsx.write_xlsx(f"{rate.slug} {month:%Y-%m}", _widths(COLUMNS), map(attrgetter(*COLUMNS), rows))


def _widths(headings: Iterable[str]) -> dict[str, int]:
    return {heading: _WIDTHS.get(heading, 12) for heading in headings}


def _swiss_manager(rows: Iterable[ListRow], rate: Rate, month: datetime.date) -> Iterator[bytes]:
    widths = _widths(_SWISS_MANAGER.split())
    return xlsx.write_xlsx(f"{rate.slug} {month:%Y-%m}", widths, map(_swiss_manager_cells, rows))


def _swiss_manager_cells(row: ListRow) -> tuple[object, ...]:
    person = (row.id, row.name, row.sex and row.sex.lower(), row.federation)
    return *person, row.club_code, row.club, row.birth_year, row.rating, row.fide_id, row.fide_rating, row.title


def _sharly(rows: Iterable[ListRow], rate: Rate, month: datetime.date) -> Iterator[bytes]:
    # Sharly Chess learns the quoting from the first two lines, and garbles a club such as "Rook" further down unless
    # those show a doubled quote. The heading of the id does; Sharly Chess passes over that column and the club's code.
    header = (
        '"last_name","first_name","title","year_of_birth","gender","federation","club","fide_id",'
        f'"{rate.slug}_n","national ""id""","{rate.slug}_f","club_code"'
    )
    return write_csv(header, map(_sharly_cells, rows))


def _sharly_cells(row: ListRow) -> tuple[object, ...]:
    surname, _, first_name = row.name.partition(", ")
    names = (surname, first_name) if surname and first_name else (row.name, "")
    # Sharly Chess refuses a row whose federation is empty.
    person = (*names, row.title, row.birth_year, row.sex, row.federation or "NON")
    return *person, row.club, row.fide_id, row.rating, row.id, row.fide_rating, row.club_code


_CSV, _TEXT = "text/csv; charset=utf-8", "text/plain; charset=us-ascii"
EXPORT_FORMATS = {
    export.name: export
    for export in (
        ExportFormat("csv", gettext_noop("CSV"), _CSV, "csv", _csv),
        ExportFormat("xlsx", gettext_noop("Excel"), xlsx.CONTENT_TYPE, "xlsx", _xlsx),
        ExportFormat("fide", gettext_noop("FIDE text"), _TEXT, "txt", write_fide, True),
        ExportFormat("swiss-manager", gettext_noop("Swiss-Manager"), xlsx.CONTENT_TYPE, "xlsx", _swiss_manager, True),
        ExportFormat("sharly", gettext_noop("Sharly Chess"), _CSV, "csv", _sharly, True),
    )
}
PAIRING_FORMATS = {name: export for name, export in EXPORT_FORMATS.items() if export.is_for_pairing}
