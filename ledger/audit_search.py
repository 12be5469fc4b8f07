"""Finding audit entries: those of a record and those with some words."""

from collections.abc import Collection
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from ledger.models import AuditEntry
from ledger.prefixes import containing

# The kinds of record whose `parent` is a player, and a tournament.
PARTS = {
    "player": ("membership", "openingrating", "rememberedchoice", "namesakes", "mention", "licence", "award"),
    "tournament": ("entry", "game", "event"),
}


def keys_about(kind: str, records: Collection[int]) -> list[int]:
    """The entries of these records and of their parts."""
    keys = list(AuditEntry.objects.filter(kind=kind, record__among=records).values_list("pk", flat=True))
    if kind in PARTS:
        # Asked for the kinds too, a database may walk the index of kinds, which holds most of the log.
        parts = AuditEntry.objects.filter(parent__among=records, parent__isnull=False).values_list("pk", "kind")
        keys += [key for key, part in parts if part in PARTS[kind]]
    return keys


def history_of(kind: str, records: Collection[int]) -> QuerySet[AuditEntry]:
    """A membership is part of its player, and shows in its club's history too."""
    keys = keys_about(kind, records)
    if kind == "club":
        in_club = Q(before__club_id__in=records) | Q(after__club_id__in=records)
        memberships = AuditEntry.objects.filter(in_club, kind="membership").values_list("record", flat=True)
        keys += keys_about("membership", set(memberships))
    return AuditEntry.objects.filter(pk__among=keys)


def search_log(words: str, actions: Collection[str] = ()) -> QuerySet[AuditEntry]:
    """Entries that have each word in their author, reason or values, or one of the actions."""
    entries = AuditEntry.objects.alias(old=Cast("before", TextField()), new=Cast("after", TextField()))
    wanted = words.replace(",", " ").split()
    return entries.filter(Q(*map(_has_word, wanted)) | Q(action__in=actions)) if wanted else entries


def _has_word(word: str) -> Q:
    return reduce(or_, (containing(field, word) for field in ("who", "reason", "old", "new")))
