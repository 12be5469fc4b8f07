"""The change feed, by which a club keeps its own copy in step."""

import datetime
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from elobook.queries.cursors import LARGEST_COUNTER, Overtaken, read_cursor, write_cursor
from elobook.queries.values import Page
from ledger.models import Announcement
from tournaments.rates import RateName


@dataclass
class Change:
    """A publication or an edition names `rate`, `month` and `edition`, and a withholding or an erasure the `player`.

    In a merge `drop` became part of `keep`; an unmerge undid that.
    """

    cursor: str
    at: datetime.datetime
    kind: Literal["publication", "edition", "merge", "unmerge", "withholding", "erasure"]
    rate: RateName | None = None
    month: str | None = None
    edition: int | None = None
    player: str | None = None
    keep: str | None = None
    drop: str | None = None


def changes_since(since: str | None = None, size: int = 100) -> Page[Change]:
    found = Announcement.objects.filter(pk__gt=_key_of(since) if since else 0).order_by("pk")[: size + 1]
    rows = [Change(_cursor_of(one), one.at, one.kind, **one.details) for one in found]  # type: ignore[arg-type]
    return Page(rows[:size], rows[size - 1].cursor if len(rows) > size else None)


def _cursor_of(item: Announcement) -> str:
    return write_cursor(item.pk, item.stamp) if item.stamp else write_cursor(item.pk)


def _key_of(cursor: str) -> int:
    bounds = (0, LARGEST_COUNTER) if "." in cursor else (0,)
    key, *stamp = read_cursor(cursor, *bounds, parameter="since")
    if key and not Announcement.objects.filter(pk=key, stamp=stamp[0] if stamp else None).exists():
        message = _("The registry was restored from a backup older than this cursor. Fetch your copy anew.")
        raise Overtaken("since", message)
    return key
