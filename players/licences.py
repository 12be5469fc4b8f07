"""Licences and national titles, which hold between two days. Nothing speaks of licences until one is stored."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor, Change
from ledger.models import AuditEntry
from ledger.writing import Refused, writing
from players.models import Award, Licence, Player
from players.register import refuse_closed_records

# The audit log's action for a licence that ends because a complete file leaves its holder out.
LAPSE = "lapse"


def valid_on(day: datetime.date) -> Q:
    """Licences or awards that hold on a day."""
    return (Q(first_day=None) | Q(first_day__lte=day)) & (Q(last_day=None) | Q(last_day__gte=day))


def keeps_licences() -> bool:
    return Licence.objects.exists()


def licensed_among(player_keys: Iterable[int], day: datetime.date) -> set[int]:
    held = Licence.objects.filter(valid_on(day), player__pk__among=list(player_keys))
    return set(held.values_list("player_id", flat=True))


def without_licence(appearances: Iterable[tuple[int, datetime.date]]) -> set[tuple[int, datetime.date]]:
    """Of these pairs of a player's key and a day, those that no licence covers. Guests need none."""
    asked = set(appearances)
    if not keeps_licences():
        return set()
    members = Player.objects.filter(pk__among={key for key, _day in asked}, is_guest=False)
    periods = defaultdict[int, list[tuple[datetime.date, datetime.date]]](list)
    for key, licence, first, last in members.values_list("pk", "licences", "licences__first_day", "licences__last_day"):
        periods[key] += [(first or datetime.date.min, last or datetime.date.max)] if licence else []
    return {
        (key, day)
        for key, day in asked
        if key in periods and not any(first <= day <= last for first, last in periods[key])
    }


def save_dated(record: Licence | Award, by: Actor) -> None:
    if record.until < record.since:
        raise Refused(_("The last day cannot be before the first day."))
    with writing():
        refuse_closed_records([record.player_id])
        if type(record)._default_manager.filter(**audit.values_of(record)).exclude(pk=record.pk).exists():
            raise Refused(_("%(name)s has this already.") % {"name": record.player.name})
        audit.save(by, "change" if record.pk else "add", record, record.player_id)


def delete_dated(record: Licence | Award, by: Actor) -> None:
    with writing():
        audit.delete(by, "delete", record, record.player_id)


def add_dated(records: Sequence[Licence | Award], by: Actor) -> None:
    """Many of one kind, unchecked."""
    if records:
        model: Any = type(records[0])
        model.objects.bulk_create(records)
        audit.log(by, "add", model, (Change(one.pk, None, audit.values_of(one), one.player_id) for one in records))


def end_dated(endings: Sequence[tuple[Licence | Award, datetime.date]], by: Actor, action: str = "") -> None:
    """Give many of one kind their last day. One that would end before it begins is deleted."""
    by_day = defaultdict(list)
    for record, last_day in endings:
        if last_day < record.since:
            audit.delete(by, action or "delete", record, record.player_id)
        else:
            by_day[last_day].append(record)
    for last_day, records in by_day.items():
        model: Any = type(records[0])
        model.objects.filter(pk__among=[one.pk for one in records]).update(last_day=last_day)
        changes = (Change(one.pk, {"last_day": one.last_day}, {"last_day": last_day}, one.player_id) for one in records)
        audit.log(by, action or "change", model, changes)


def last_days_before_lapsing(day: datetime.date) -> dict[int, datetime.date]:
    """For each player who lapsed on this day, the last day that their licence had until then, if it had one."""
    ended_or_deleted = Q(after__last_day=str(day - datetime.timedelta(1))) | Q(before__first_day=str(day))
    lapses = AuditEntry.objects.filter(ended_or_deleted, kind="licence", action=LAPSE).order_by("pk")
    last_days = {key: before["last_day"] for key, before in lapses.values_list("parent", "before") if before}
    return {key: datetime.date.fromisoformat(last_day) for key, last_day in last_days.items() if key and last_day}
