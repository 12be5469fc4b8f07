"""Finding audit entries: those of a record by index, and the rest from the newest back."""

import datetime
from bisect import bisect_left
from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Max, Q, TextField
from django.db.models.functions import Cast

from ledger.models import AuditEntry

# The kinds of record whose `parent` is a player, and a tournament.
PARTS = {"player": ("membership", "openingrating", "rememberedchoice"), "tournament": ("entry", "game", "event")}
PAGE_SIZE = 50
# No index finds words, so one request reads at most this many entries for them.
MOST_SEARCHED = 200_000


class Trail(NamedTuple):
    """Entries, the newest first. Older ones may have keys under `older`."""

    entries: list[AuditEntry]
    older: int | None


def keys_about(kind: str, records: Collection[int]) -> list[int]:
    """The entries of these records and of their parts, the newest first."""
    # Sorted here: asked for an order, a database may walk the whole log instead of the index.
    keys = list(AuditEntry.objects.filter(kind=kind, record__in=records).values_list("pk", flat=True))
    if kind in PARTS:
        parts = AuditEntry.objects.filter(parent__in=records, parent__isnull=False).values_list("pk", "kind")
        keys += [key for key, part in parts if part in PARTS[kind]]
    return sorted(keys, reverse=True)


def trail_of(kind: str, records: Collection[int], under: int | None = None) -> Trail:
    keys = [key for key in keys_about(kind, records) if under is None or key < under]
    return _page(list(AuditEntry.objects.filter(pk__in=keys[: PAGE_SIZE + 1]).order_by("-pk")), None)


def search_log(
    words: str = "",
    kind: str = "",
    until: datetime.datetime | None = None,
    under: int | None = None,
    actions: Collection[str] = (),
) -> Trail:
    """Entries made before `until` that have each word in their author, reason or values, or one of the actions."""
    end = (AuditEntry.objects.aggregate(last=Max("pk"))["last"] or 0) + 1
    under = min(under or end, end) if under or not until else _first_at(until, end)
    floor = max(under - MOST_SEARCHED, 0) if words.strip() else 0
    entries = AuditEntry.objects.filter(pk__gte=floor, pk__lt=under, **({"kind": kind} if kind else {}))
    entries = entries.alias(old=Cast("before", TextField()), new=Cast("after", TextField()))
    tests = []
    for word in words.replace(",", " ").split():
        # SQLite knows the letter case of ASCII only.
        cases = {word} if word.isascii() else {word, word.lower(), word.capitalize()}
        columns = ("who", "reason", "old", "new")
        tests.append(reduce(or_, (Q(**{f"{one}__icontains": case}) for one in columns for case in cases)))
    if tests:
        entries = entries.filter(Q(*tests) | Q(action__in=actions))
    return _page(list(entries.order_by("-pk")[: PAGE_SIZE + 1]), floor if floor > 1 else None)


def _page(entries: list[AuditEntry], older: int | None) -> Trail:
    return Trail(entries[:PAGE_SIZE], entries[PAGE_SIZE - 1].pk if len(entries) > PAGE_SIZE else older)


def _first_at(moment: datetime.datetime, end: int) -> int:
    """Entries are written under the writers' lock, so their times rise with their keys and need no index."""

    def is_as_late(key: int) -> bool:
        at = AuditEntry.objects.filter(pk__gte=key).order_by("pk").values_list("at", flat=True).first()
        return at is None or at >= moment

    return bisect_left(range(end), True, key=is_as_late)
