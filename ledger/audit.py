"""Recording who changed what, in the transaction that changes it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import orjson
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from ledger.database import insert_rows
from ledger.models import AuditEntry, Door

Values = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Actor:
    """Who makes a change, through which door, and why."""

    name: str
    door: Door
    reason: str = ""
    is_officer: bool = False
    # The token of the preview that the actor has seen and agreed to, where the change is a correction.
    confirmed: str = ""
    # The change is made only to be shown and taken back, so a correction in it asks for nothing.
    is_previewing: bool = False

    def because(self, reason: str) -> "Actor":
        return replace(self, reason=reason.strip())

    def confirming(self, token: str) -> "Actor":
        return replace(self, confirmed=token)


class Change(NamedTuple):
    """A new record has no `before`, and a deleted one no `after`."""

    record: int
    before: Values | None
    after: Values | None
    parent: int | None = None


def values_of(record: Model) -> Values:
    return {field.attname: getattr(record, field.attname) for field in record._meta.fields if not field.primary_key}


def log(by: Actor, action: str, model: type[Model], changes: Iterable[Change]) -> None:
    """Record each change, keeping only the values that differ."""
    shared = (connection.ops.adapt_datetimefield_value(timezone.now()), by.name, by.door.value, action, by.reason)
    kind = model._meta.model_name
    rows = [
        (*shared, kind, change.record, change.parent, *_differences(change.before, change.after))
        for change in changes
        if change.before != change.after
    ]
    if rows:
        columns = ("at", "who", "door", "action", "reason", "kind", "record", "parent", "before", "after")
        insert_rows(AuditEntry, columns, rows)


def save(by: Actor, action: str, record: Model, parent: int | None = None) -> None:
    """Store a new or altered record and log it."""
    model = type(record)
    stored = model._default_manager.filter(pk=record.pk).first() if record.pk else None
    record.save()
    log(by, action, model, [Change(record.pk, values_of(stored) if stored else None, values_of(record), parent)])


def delete(by: Actor, action: str, record: Model, parent: int | None = None) -> None:
    log(by, action, type(record), [Change(record.pk, values_of(record), None, parent)])
    record.delete()


def _differences(before: Values | None, after: Values | None) -> list[str | None]:
    if before and after:
        names = [name for name in before | after if before.get(name) != after.get(name)]
        before, after = ({name: side.get(name) for name in names} for side in (before, after))
    return [None if side is None else orjson.dumps(side, default=str).decode() for side in (before, after)]
