"""A table of Ks, as a sheet with the columns from_rating, under_age, under_games and k."""

from elobook.formats.tables.cells import parse_whole_number
from elobook.formats.tables.columns import TableKind
from elobook.formats.tables.find import read_table
from elobook.formats.tables.guesses import Guesses
from elobook.formats.tables.options import DEFAULT_OPTIONS
from elobook.formats.tables.table import Record, Table
from ratings.rules.editions import KRow
from tournaments.findings import Findings, Unreadable, gettext_noop

_K_TABLE = TableKind(
    "k_table",
    dict.fromkeys(KRow._fields, ()),
    [("k",)],
    gettext_noop("This is not a table of Ks. Head its columns from_rating, under_age, under_games and k."),
)


def read_k_table(data: bytes, findings: Findings) -> list[list[int | None]]:
    """Rows in the order of `KRow`. Whether they make a possible table is for the caller to check."""
    try:
        table = read_table(data, _K_TABLE, DEFAULT_OPTIONS, Guesses(), findings)
    except Unreadable as error:
        findings.append(error.finding)
        return []
    if table is None:
        return []
    _refuse_unread_numbers(table, findings)
    rows = [[_number(record, name, findings) for name in KRow._fields] for record in table.records(findings)]
    if not rows and not findings.errors:
        findings.error(table.header_line, gettext_noop("The table of Ks has no rows."))
    return rows


def _refuse_unread_numbers(table: Table, findings: Findings) -> None:
    """A condition under a misspelt heading would otherwise be dropped, and its row fit too many."""
    template = gettext_noop("The column “%(heading)s” is not from_rating, under_age, under_games or k. Rename it.")
    for column, field in zip(table.columns, table.fields, strict=True):
        if not field and column.holds_numbers:
            findings.error(table.header_line, template, heading=column.heading[:60])


def _number(record: Record, name: str, findings: Findings) -> int | None:
    text = record.values.get(name, "")
    try:
        return parse_whole_number(text)
    except ValueError:
        template = gettext_noop("%(column)s: “%(text)s” is not a whole number.")
        findings.error(record.line, template, column=name, text=text[:60])
        return None
