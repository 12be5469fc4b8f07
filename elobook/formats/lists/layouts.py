"""What the columns of a player list hold where their headings do not say, or mislead."""

import re

from elobook.formats.lists.fields import FIELDS
from elobook.formats.lists.headings import ALIASES, PASSED_OVER
from elobook.formats.tables.columns import Column, TableKind, heading_key, likeliest_names, tell_particulars
from elobook.formats.tables.federations import federations_among
from elobook.formats.tables.options import ReadOptions
from tournaments.findings import Findings, gettext_noop

_NAMES = ("name", "last_name", "first_name")
# Their headings mean other things in other lists, and a list is of use without them.
_EASILY_MISTAKEN = ("sex", "federation", "k", "games", "career_games", "inactive", "active")
_FEW_SLIPS = 3


def _by_cells(columns: list[Column], fields: list[str], options: ReadOptions) -> None:
    if "federation" in fields and _holds_provinces(columns[at := fields.index("federation")], options.own_federation):
        fields[at] = "" if "region" in fields else "region"
    for at, field in enumerate(fields):
        if field in _EASILY_MISTAKEN and _holds_something_else(columns[at], field):
            fields[at] = ""
    if _is_start_list(columns):
        free = [at for at, field in enumerate(fields) if not field]
        names_at = likeliest_names(columns, free) if set(_NAMES).isdisjoint(fields) else None
        # Two columns of words side by side may be a surname and a first name, which only a person can tell.
        if names_at and _are_whole(columns[names_at]):
            fields[names_at] = "name"
        tell_particulars(columns, fields, ("title", "federation", "fide_id"))
        if not any(field.endswith("rating") for field in fields):
            tell_particulars([Column("", []) if _is_fide_figure(one) else one for one in columns], fields, ["rating"])
    elif "title" not in fields:
        untitled = [at for at, column in enumerate(columns) if not column.heading and column.holds_titles]
        if len(untitled) == 1:
            fields[untitled[0]] = "title"


def _holds_something_else(column: Column, field: str) -> bool:
    """Such as countries' names, or another language's letters for the sexes. A few bad cells are rather slips."""
    faults = Findings()
    FIELDS[field].read_all(column.filled, range(len(column.filled)), faults)
    return len(faults) > max(_FEW_SLIPS, len(column.filled) // 2)


def _is_fide_figure(column: Column) -> bool:
    """FIDE's rating is not taken for the federation's."""
    return "fide" in column.heading.lower() or heading_key(column.heading) in PASSED_OVER


def _is_start_list(columns: list[Column]) -> bool:
    """Its rows are numbered from 1, and a column with no heading holds the titles."""
    used = [column for column in columns if column.heading or column.filled]
    numbers = [cell.rstrip(".") for cell in used[0].cells]
    after = columns[columns.index(used[0]) + 1 :]
    return (
        bool(numbers)
        and numbers == [str(at + 1) for at in range(len(numbers))]
        and any(not one.heading for one in after)
    )


def _are_whole(names: Column) -> bool:
    return names.share(re.compile(r"\w[, ]+\w").search) > 0.5


def _holds_provinces(column: Column, own_federation: str) -> bool:
    codes = [cell.upper() for cell in column.filled if cell.upper() != "NON"]
    are_codes = bool(codes) and all(re.fullmatch("[A-Z]{2,3}", code) for code in codes)
    return are_codes and not federations_among(codes, own_federation)


LIST = TableKind(
    "list",
    ALIASES,
    [[name] for name in _NAMES],
    gettext_noop("No column is known to hold the players' names. Say which does."),
    by_cells=_by_cells,
)
