"""Finding audit entries: those of a record and those with some words."""

import datetime
from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from ledger.models import AuditEntry

# The kinds of record whose `parent` is a player, and a tournament.
PARTS = {
    "player": ("membership", "openingrating", "rememberedchoice", "namesakes", "mention", "licence", "award"),
    "tournament": ("entry", "game", "event"),
}
PAGE_SIZE = 50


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
    return _page(list(AuditEntry.objects.filter(pk__in=keys[: PAGE_SIZE + 1]).order_by("-pk")))


def search_log(
    words: str = "",
    kind: str = "",
    until: datetime.datetime | None = None,
    under: int | None = None,
    actions: Collection[str] = (),
) -> Trail:
    """Entries made before `until` that have each word in their author, reason or values, or one of the actions."""
    entries = AuditEntry.objects.alias(old=Cast("before", TextField()), new=Cast("after", TextField()))
    limits = {"kind": kind, "at__lt": until, "pk__lt": under}
    entries = entries.filter(**{name: limit for name, limit in limits.items() if limit})
    if wanted := words.replace(",", " ").split():
        entries = entries.filter(Q(*map(_has_word, wanted)) | Q(action__in=actions))
    return _page(list(entries.order_by("-pk")[: PAGE_SIZE + 1]))


def _has_word(word: str) -> Q:
    # SQLite knows the letter case of ASCII only.
    cases = {word} if word.isascii() else {word, word.lower(), word.capitalize()}
    return reduce(or_, (Q(**{f"{one}__icontains": case}) for one in ("who", "reason", "old", "new") for case in cases))


def _page(entries: list[AuditEntry]) -> Trail:
    return Trail(entries[:PAGE_SIZE], entries[PAGE_SIZE - 1].pk if len(entries) > PAGE_SIZE else None)
