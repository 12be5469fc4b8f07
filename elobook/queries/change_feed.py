"""The change feed, by which a club keeps its own copy in step."""

import datetime
from dataclasses import dataclass
from typing import Literal

from elobook.queries.cursors import read_cursor, write_cursor
from elobook.queries.values import Page
from ledger.models import Announcement
from tournaments.rates import RateName


@dataclass
class Change:
    """A publication or an edition names `rate`, `month` and `edition`, and an erasure the `player`.

    In a merge `drop` became part of `keep`; an unmerge undid that.
    """

    cursor: str
    at: datetime.datetime
    kind: Literal["publication", "edition", "merge", "unmerge", "erasure"]
    rate: RateName | None = None
    month: str | None = None
    edition: int | None = None
    player: str | None = None
    keep: str | None = None
    drop: str | None = None


def changes_since(since: str | None = None, size: int = 100) -> Page[Change]:
    [last] = read_cursor(since, 0, parameter="since") if since else [0]
    found = Announcement.objects.filter(pk__gt=last).order_by("pk").values_list("pk", "at", "kind", "details")
    rows = [Change(write_cursor(key), at, kind, **details) for key, at, kind, details in found[: size + 1]]  # type: ignore[arg-type]
    return Page(rows[:size], rows[size - 1].cursor if len(rows) > size else None)
