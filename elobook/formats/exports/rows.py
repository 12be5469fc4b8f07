"""What every export is given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any


@dataclass
class ListRow:
    """Exports take its cells as a plain tuple, in this order. There is no birth date, so none can leave."""

    rank: int | None
    id: str
    name: str
    rating: int
    k: int | None
    games: int
    change: int | None
    inactive: bool
    sex: str | None
    birth_year: int | None
    federation: str | None
    title: str | None
    fide_id: int | None
    club: str | None
    club_id: int | None
    region: str | None


ROW_FIELDS = tuple(field.name for field in fields(ListRow))
Rows = Sequence[tuple[Any, ...]]
Chunks = Iterable[Rows]
# One chunk turned on its side: each heading's cells.
Columns = dict[str, Sequence[Any]]

TEXT_FIELDS = frozenset({"id", "name", "sex", "federation", "title", "club", "region"})


def columns_of(rows: Rows) -> Columns:
    columns: Columns = dict(zip(ROW_FIELDS, zip(*rows, strict=False), strict=True))
    columns["inactive"] = list(map(bool, columns["inactive"]))
    return columns
