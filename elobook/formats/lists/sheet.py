"""A player list in CSV, xlsx, xls or ods."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any

from elobook.formats.lists import limits
from elobook.formats.lists.headings import NUMBERINGS, PASSED_OVER
from elobook.formats.lists.layouts import LIST
from elobook.formats.lists.listed import ListedPlayer, ListedRating, PlayerList
from elobook.formats.lists.repeats import each_player_once
from elobook.formats.lists.sheet_columns import SheetColumns
from elobook.formats.tables.columns import Column, heading_key
from elobook.formats.tables.federations import FIDE_CODES
from elobook.formats.tables.find import read_table
from elobook.formats.tables.options import ReadOptions
from elobook.formats.tables.table import Table
from tournaments.findings import Findings, gettext_noop
from tournaments.rates import Rate


def read_sheet(data: bytes, listed: PlayerList, options: ReadOptions, federation: str) -> None:
    table = read_table(data, LIST, options, listed.guesses, listed.findings)
    if table is None:
        return
    _check_header(table, listed.findings)
    findings, figures = Findings(), _figures_by_rate(table.fields)
    columns = _columns(table, federation, findings)
    values = columns.read(federation or options.own_federation)
    listed.players = each_player_once(_players(columns.lines, values, figures), findings)
    listed.rates = tuple(figures)
    listed.columns = _fields_present(table, figures, listed.players)
    listed.findings += table.without_flood(findings)


def _fields_present(
    table: Table, figures: Mapping[Rate | None, Mapping[str, str]], players: list[ListedPlayer]
) -> frozenset[str]:
    present = {*table.fields, "name", *(figure for of_rate in figures.values() for figure in of_rate)}
    if "active" in present:
        present.add("inactive")
    if "birth_date" in present:
        present.add("birth_year")
    # Either column of births may hold whole dates, or years alone.
    if any(player.birth_date for player in players):
        present.add("birth_date")
    else:
        present.discard("birth_date")
    return frozenset(present & {*ListedPlayer._fields, *ListedRating._fields})


def _check_header(table: Table, findings: Findings) -> None:
    # Имя is a first name beside a surname, and a whole name on its own.
    has_surname = "name" in table.fields or "last_name" in table.fields
    if not has_surname and heading_key(table.header[table.fields.index("first_name")]) != "имя":
        findings.error(table.header_line, gettext_noop("There is no column of surnames. Head it “last_name”."))
    unread = [
        column.heading[:40] or f"№{at + 1}"
        for at, column in enumerate(table.columns)
        if not table.fields[at] and at not in table.chosen and not _is_passed_over(column)
    ]
    if unread:
        template = gettext_noop("These columns are not read: %(columns)s. Say what any holds that should be.")
        findings.warn(table.header_line, template, columns=", ".join(unread[:30]))


def _is_passed_over(column: Column) -> bool:
    """A column of numbers that do not start at 1 may be of ids."""
    if not column.heading:
        return not column.filled
    key = heading_key(column.heading)
    return key in PASSED_OVER or (key in NUMBERINGS and column.filled[:1] in ([], ["1"], ["1."]))


def _figures_by_rate(fields: list[str]) -> dict[Rate | None, dict[str, str]]:
    """For each rate of play that has a rating column, the field of each of its figures."""
    prefixes: dict[Rate | None, str] = {rate: f"{rate.slug}_" for rate in Rate if f"{rate.slug}_rating" in fields}
    if "rating" in fields and Rate.STANDARD not in prefixes:
        # Beside a rapid or blitz column, a plain “rating” can only be the standard one.
        prefixes = {Rate.STANDARD if prefixes else None: "", **prefixes}
    figures: dict[Rate | None, dict[str, str]] = {rate: {} for rate in prefixes}
    for place, (rate, prefix) in enumerate(prefixes.items()):
        for figure in ListedRating._fields:
            # A plain “inactive” is said of the player; plain figures go with the first rate.
            plain = ["inactive", "active"] if figure == "inactive" else [] if place else [figure]
            if field := next((field for field in [prefix + figure, *plain] if field in fields), None):
                figures[rate][figure] = field
    return figures


def _columns(table: Table, federation: str, findings: Findings) -> SheetColumns:
    lines, rows = [], []
    for row in table.records(findings):
        # A row that names no federation is taken for one of our own.
        code = row.values.get("federation", "").upper()
        if not federation or code == federation or code not in FIDE_CODES:
            lines.append(row.line)
            rows.append(row.cells)
            limits.check_players(len(rows))
    texts = {field: [cells[at] for cells in rows] for at, field in enumerate(table.fields) if field}
    return SheetColumns(lines, texts, findings)


def _players(
    lines: list[int], values: Mapping[str, Sequence[Any]], figures: Mapping[Rate | None, Mapping[str, str]]
) -> list[ListedPlayer]:
    ratings = [
        _rows(ListedRating, {figure: values[field] for figure, field in of_rate.items()})
        for of_rate in figures.values()
    ]
    together = list(zip(*ratings, strict=True)) or [()] * len(lines)
    return _rows(ListedPlayer, {**values, "line": lines, "ratings": together})


def _rows(shape: Any, columns: Mapping[str, Sequence[Any]]) -> list[Any]:
    """Named tuples from their columns. A field that has none gets its default."""
    ordered = (columns[field] if field in columns else repeat(shape._field_defaults[field]) for field in shape._fields)
    return list(map(shape, *ordered))
