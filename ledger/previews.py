"""A preview is the outcome: its token is a digest of what would be written, and confirming works that out again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from hashlib import blake2b
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import DateTimeField, Max, QuerySet

from ledger.audit import Actor, Values
from ledger.models import AuditEntry
from ledger.writing import writing


def digest(*facts: object) -> str:
    """Each fact's `repr` must hold all of it, so give an array as bytes."""
    return blake2b(repr(facts).encode(), digest_size=16).hexdigest()


class Outcome:
    """What is written from now on, as the audit log has it. Make one under the writers' lock."""

    def __init__(self) -> None:
        self._last_entry = AuditEntry.objects.aggregate(last=Max("pk"))["last"] or 0
        self._figures: list[object] = []

    def includes(self, *figures: object) -> None:
        """Add what the preview shows and the log does not hold. Leave out the keys of new records."""
        self._figures += figures

    def entries(self) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.filter(pk__gt=self._last_entry).order_by("pk")

    def digest(self) -> str:
        changes = list(self.entries().values_list("action", "kind", "record", "before", "after"))
        # A new record gets another key each time, so it is known by its place among the new.
        added = [(kind, record) for _action, kind, record, before, _after in changes if before is None]
        new = {record: f"new {place}" for place, record in enumerate(added)}
        return digest(
            self._figures,
            [
                (action, kind, new.get((kind, record), record), _lasting(kind, before, new), _lasting(kind, after, new))
                for action, kind, record, before, after in changes
            ],
        )


class Trial(Outcome):
    """Act as `by`. Afterwards `token` goes out with the preview, and `is_stored` says whether it had come back."""

    def __init__(self, by: Actor, seen: str) -> None:
        super().__init__()
        self.by = by if seen else replace(by, is_previewing=True)
        self.token, self.is_stored, self.is_stale = "", False, False


@contextmanager
def previewed(by: Actor, seen: str) -> Iterator[Trial]:
    """`writing` that is taken back unless `seen` is the token of this very outcome."""
    with writing():
        trial = Trial(by, seen)
        yield trial
        trial.token = trial.digest()
        trial.is_stored, trial.is_stale = seen == trial.token, seen not in ("", trial.token)
        if not trial.is_stored:
            transaction.set_rollback(True)


def _lasting(kind: str, values: Values | None, new: dict[tuple[str, int], str]) -> list[tuple[str, Any]]:
    """The values that would be the same a minute later."""
    references, times = _passing_fields(kind)
    return [
        (name, new.get((references[name], value), value) if name in references else value)
        for name, value in sorted((values or {}).items())
        if name not in times
    ]


@cache
def _passing_fields(kind: str) -> tuple[dict[str, str], set[str]]:
    fields = [field for model in apps.get_models() if model._meta.model_name == kind for field in model._meta.fields]
    references = {
        field.attname: str(field.related_model._meta.model_name)  # type: ignore[union-attr]
        for field in fields
        if field.is_relation
    }
    return references, {field.attname for field in fields if isinstance(field, DateTimeField)}
