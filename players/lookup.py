"""Whose id this is, whichever door asks."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from players.ids import plain_id
from players.models import PLAIN_ID, Player


def holders_of_ids(ids: Collection[str]) -> dict[str, Player]:
    """The record with each id or, failing that, the only one whose id differs in letter case or leading zeros.

    It may have been merged, so most callers want its `kept`.
    """
    ids = {written for written in ids if written and "\0" not in written}
    if not ids:
        return {}
    wanted = Q(national_id__among=ids) | Q(plain_id__among={*map(plain_id, ids)})
    records = Player.objects.alias(plain_id=PLAIN_ID).filter(wanted).select_related("merged_into")
    exact, alike = {record.national_id: record for record in records}, defaultdict(list)
    for record in records:
        alike[plain_id(record.national_id)].append(record)
    return {
        written: exact.get(written) or alike[plain_id(written)][0]
        for written in ids
        if written in exact or len(alike[plain_id(written)]) == 1
    }


def holder_of_id(written: str) -> Player | None:
    return holders_of_ids([written]).get(written)


def holders_of_fide_ids(numbers: Collection[int], *, include_withheld: bool) -> dict[int, Player]:
    """In public a withheld player is not found, since FIDE's site would give the name."""
    records = Player.objects.filter(fide_id__isnull=False, fide_id__among=numbers).select_related("merged_into")
    return {
        record.fide_id: record
        for record in (records if numbers else ())
        if record.fide_id and (include_withheld or not record.kept.is_withheld)
    }
