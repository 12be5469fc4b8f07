"""Finding audit entries: those of a record and those with some words."""

import datetime
from bisect import bisect_left
from collections.abc import Collection
from functools import reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

from django.db.models import Max, Q, TextField
from django.db.models.functions import Cast

from ledger.audit_index import BLOCK_ENTRIES, blocks_with
from ledger.models import AuditEntry

# The kinds of record whose `parent` is a player, and a tournament.
PARTS = {
    "player": ("membership", "openingrating", "rememberedchoice", "namesakes"),
    "tournament": ("entry", "game", "event"),
}
PAGE_SIZE = 50
# The index cannot place a word of under four bytes, so one request reads at most this many blocks.
MOST_BLOCKS, BLOCKS_AT_ONCE = 800, 16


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
    entries = AuditEntry.objects.filter(**({"kind": kind} if kind else {})).order_by("-pk")
    if not (wanted := words.replace(",", " ").split()):
        return _page(list(entries.filter(pk__lt=under)[: PAGE_SIZE + 1]), None)
    entries = entries.alias(old=Cast("before", TextField()), new=Cast("after", TextField()))
    entries = entries.filter(Q(*map(_has_word, wanted)) | Q(action__in=actions))
    blocks = blocks_with(wanted, actions, under)
    found: list[AuditEntry] = []
    for start in range(0, min(len(blocks), MOST_BLOCKS), BLOCKS_AT_ONCE):
        some = _in_blocks(blocks[start : start + BLOCKS_AT_ONCE], under)
        found += entries.filter(some)[: PAGE_SIZE + 1 - len(found)]
        if len(found) > PAGE_SIZE:
            break
    return _page(found, (blocks[MOST_BLOCKS] + 1) * BLOCK_ENTRIES if len(blocks) > MOST_BLOCKS else None)


def _in_blocks(blocks: list[int], under: int) -> Q:
    """Given several ranges, a database walks the whole log, so blocks that lie apart are spelt out as keys."""
    stretches = [range(block * BLOCK_ENTRIES, min((block + 1) * BLOCK_ENTRIES, under)) for block in blocks]
    if blocks[0] - blocks[-1] < len(blocks):
        return Q(pk__gte=stretches[-1].start, pk__lt=stretches[0].stop)
    return Q(pk__among=list(chain(*stretches)))


def _has_word(word: str) -> Q:
    # SQLite knows the letter case of ASCII only.
    cases = {word} if word.isascii() else {word, word.lower(), word.capitalize()}
    return reduce(or_, (Q(**{f"{one}__icontains": case}) for one in ("who", "reason", "old", "new") for case in cases))


def _page(entries: list[AuditEntry], older: int | None) -> Trail:
    return Trail(entries[:PAGE_SIZE], entries[PAGE_SIZE - 1].pk if len(entries) > PAGE_SIZE else older)


def _first_at(moment: datetime.datetime, end: int) -> int:
    """Entries are written under the writers' lock, so their times rise with their keys and need no index."""

    def is_as_late(key: int) -> bool:
        at = AuditEntry.objects.filter(pk__gte=key).order_by("pk").values_list("at", flat=True).first()
        return at is None or at >= moment

    return bisect_left(range(end), True, key=is_as_late)
