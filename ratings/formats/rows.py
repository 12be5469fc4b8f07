"""What every export is given."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


class ListRow(NamedTuple):
    """The order of a row's cells. Plain tuples do as well. There is no birth date, so none can leave."""

    rank: int | None
    id: str
    name: str
    rating: int | None
    k: int | None
    games: int | None
    change: int | None
    inactive: bool | int
    sex: str | None
    birth_year: int | None
    federation: str | None
    title: str | None
    fide_id: int | None
    club: str | None
    club_id: int | None
    region: str | None


Rows = Sequence[tuple[Any, ...]]
Chunks = Iterable[Rows]
# One chunk turned on its side: each heading's cells.
Columns = dict[str, Sequence[Any]]

TEXT_FIELDS = frozenset({"id", "name", "sex", "federation", "title", "club", "region"})


def columns_of(rows: Rows) -> Columns:
    columns: Columns = dict(zip(ListRow._fields, zip(*rows, strict=False), strict=True))
    columns["inactive"] = list(map(bool, columns["inactive"]))
    return columns
