"""What each column of a table holds: by what a person has said, else by its heading, else by its cells."""

import datetime
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from elobook.formats.tables.cells import is_nothing, parse_rating, parse_title
from elobook.formats.tables.federations import FIDE_CODES
from elobook.formats.tables.options import IGNORE, ReadOptions
from tournaments.findings import Unreadable, gettext_noop

# A crosstable's fields. Any other has one column.
IN_MANY_COLUMNS = ("round_cells", "grid")

_WORD = re.compile(r"[^\W\d_]{2}")
# Titles, federations and age groups.
_CODE = re.compile(r"[A-Z\d+*-]{1,4}")


@dataclass(frozen=True)
class Column:
    heading: str
    # Of the table's first rows.
    cells: Sequence[str]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_nothing(cell)]

    def share(self, fits: Callable[[str], object]) -> float:
        """Of the filled cells. `fits` may also refuse one with ValueError, as the parsers do."""

        def is_fit(cell: str) -> bool:
            try:
                return bool(fits(cell))
            except ValueError:
                return False

        return sum(map(is_fit, self.filled)) / max(len(self.filled), 1)

    @property
    def holds_titles(self) -> bool:
        """National titles may stand among FIDE's. A lone m or f is as likely a sex."""
        are_short = self.share(lambda cell: len(cell) <= 4) == 1
        return are_short and self.share(lambda cell: len(cell) > 1 and cell.isupper() and parse_title(cell)) > 0

    @property
    def holds_ratings(self) -> bool:
        is_possible = self.share(lambda cell: (parse_rating(cell) or 500) >= 500) == 1
        are_years = self.share(lambda cell: 1920 <= int(cell) <= datetime.date.today().year) == 1
        return is_possible and self.share(parse_rating) > 0 and not are_years

    @property
    def holds_fide_ids(self) -> bool:
        return self.share(str.isdecimal) == 1 and self.share(lambda cell: len(cell) > 5) > 0

    @property
    def holds_numbers(self) -> bool:
        """Ranks or start numbers."""
        return self.share(lambda cell: re.fullmatch(r"-?\d{1,4}\.?", cell)) == 1

    @property
    def holds_names(self) -> bool:
        is_text = self.share(lambda cell: _WORD.search(cell) and not _CODE.fullmatch(cell)) > 0.7
        return is_text and 2 * len(self.filled) >= len(self.cells)


_TOLD_BY_CELLS: dict[str, Callable[[Column], bool]] = {
    "title": lambda column: column.holds_titles,
    "federation": lambda column: column.share(FIDE_CODES.__contains__) > 0.9,
    "fide_id": lambda column: "fide" in column.heading.lower() and column.holds_fide_ids,
    "rating": lambda column: column.holds_ratings,
}


@dataclass(frozen=True)
class TableKind:
    name: str
    # Each field's other headings. Of two headings for one field, the earlier wins.
    aliases: Mapping[str, Iterable[str]]
    # A table is understood if it has every field of one of these.
    required: Sequence[Collection[str]]
    # Said of one that is not.
    not_understood: str
    # Alters the fields that the headings gave, by what the cells hold.
    by_cells: Callable[[list[Column], list[str], ReadOptions], None] = lambda columns, fields, options: None
    # Whether a line of text among the rows speaks of those below it.
    is_caption: Callable[[str], bool] = lambda text: False

    @cached_property
    def headings(self) -> dict[str, tuple[int, str]]:
        """By heading, its rank and its field."""
        known: dict[str, tuple[int, str]] = {}
        for field, others in self.aliases.items():
            for rank, alias in enumerate([field, *others]):
                known.setdefault(heading_key(alias), (rank, field))
        known.pop("", None)
        return known

    def is_complete(self, fields: Iterable[str]) -> bool:
        return any(set(fields) >= set(wanted) for wanted in self.required)

    def field_named(self, text: str) -> str:
        """Empty for IGNORE."""
        if text.strip().lower() == IGNORE:
            return ""
        if known := self.headings.get(heading_key(text)):
            return known[1]
        template = gettext_noop("A column cannot hold “%(field)s”. Choose one of: %(fields)s.")
        raise Unreadable(None, template, field=text[:60], fields=", ".join([*self.aliases, IGNORE]))


def heading_key(heading: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[^\w№#]|_", "", heading[:80].lower().replace("ё", "е"))


def fields_by_headings(header: Sequence[str], kind: TableKind) -> list[str]:
    known = [(*kind.headings[key], at) for at, key in enumerate(map(heading_key, header)) if key in kind.headings]
    best = {field: at for _rank, field, at in sorted(known, reverse=True)}
    fields = {at: field for field, at in best.items()}
    return [fields.get(at, "") for at in range(len(header))]


def positions_named(name: str, header: Sequence[str]) -> list[int]:
    """The columns that a heading, or a number from 1, stands for."""
    if name.strip() in map(str, range(1, len(header) + 1)):
        return [int(name) - 1]
    key = heading_key(name)
    return [at for at, heading in enumerate(header) if heading == name.strip() or (key and heading_key(heading) == key)]


def overrule(fields: list[str], chosen: Mapping[int, str], kind: TableKind) -> None:
    """A field that is given to a column is taken from the one that had it."""
    for at, named in chosen.items():
        if at < len(fields):
            field = kind.field_named(named)
            if field not in IN_MANY_COLUMNS:
                fields[:] = ["" if other == field else other for other in fields]
            fields[at] = field


def likeliest_names(columns: Sequence[Column], among: Iterable[int]) -> int | None:
    """Players' names differ more than their clubs' do, and more often have a comma."""
    return max(
        (at for at in among if columns[at].holds_names),
        key=lambda at: (len(set(columns[at].filled)), columns[at].share(lambda cell: "," in cell)),
        default=None,
    )


def tell_particulars(columns: Sequence[Column], fields: list[str], wanted: Iterable[str] = _TOLD_BY_CELLS) -> None:
    """Give each of a player's particulars to the one unread column that can hold it."""
    for field in wanted:
        fitting = [at for at, column in enumerate(columns) if not fields[at] and _TOLD_BY_CELLS[field](column)]
        if len(fitting) == 1 and field not in fields:
            fields[fitting[0]] = field
