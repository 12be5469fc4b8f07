"""The registry's position, its audit log and its public change feed."""

import secrets

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.database import select


def new_stamp() -> int:
    """Drawn, not counted: after a restore, a count would give the same numbers to other changes."""
    return 1 + secrets.randbelow(10**15)


class Position(models.Model):
    """Where the registry stands. There is one row; a request reads it once and so pins one revision."""

    # Raised by every change.
    counter = models.BigIntegerField(default=0)
    # New with every change, and never met again. ETags and the keys of caches come from it.
    stamp = models.BigIntegerField(default=0)
    revision = models.IntegerField(default=0)
    # The first and last published lists, and the lists that live ratings span, as month numbers.
    opening = models.SmallIntegerField(null=True)
    published = models.SmallIntegerField(null=True)
    live_from = models.SmallIntegerField(null=True)
    live_through = models.SmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"change {self.counter}, revision {self.revision}"

    @classmethod
    def read(cls) -> "Position":
        return next(iter(cls.objects.all()), None) or cls(pk=1)

    @staticmethod
    def read_stamp() -> int:
        """All that a page from the cache asks of the database. The ORM would add half to its time."""
        return sum(stamp for (stamp,) in select("SELECT stamp FROM ledger_position"))


class Door(models.TextChoices):
    ADMIN = "admin", _("admin")
    API = "api", _("API")
    COMMAND = "command", _("command")


class AuditEntry(models.Model):
    """One change to one record. Entries never expire; only an erasure alters one."""

    at = models.DateTimeField(_("when"), default=timezone.now)
    who = models.CharField(_("who"), max_length=150)
    door = models.CharField(_("through"), max_length=7, choices=Door)
    action = models.CharField(_("action"), max_length=30)
    reason = models.TextField(_("reason"), blank=True)
    # The record's model name and key, which outlive the record.
    kind = models.CharField(_("kind of record"), max_length=30)
    record = models.BigIntegerField(_("record"))
    # The key of the tournament or player that the record is part of, if any.
    parent = models.BigIntegerField(null=True)
    before = models.JSONField(_("before"), null=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(_("after"), null=True, encoder=DjangoJSONEncoder)

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit log")
        indexes = [
            models.Index(fields=["kind", "record"], name="audit_by_record"),
            models.Index(fields=["kind", "id"], name="audit_by_kind"),
            models.Index(fields=["parent"], name="audit_by_parent", condition=models.Q(parent__isnull=False)),
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.kind} {self.record}"


class Announcement(models.Model):
    """An item of the public change feed. Written under the writers' lock, so ids rise in commit order."""

    class Kind(models.TextChoices):
        PUBLICATION = "publication"
        EDITION = "edition"
        MERGE = "merge"
        UNMERGE = "unmerge"
        ERASURE = "erasure"
        WITHHOLDING = "withholding"

    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=11, choices=Kind)
    # Ids and figures, never names.
    details = models.JSONField()
    # Tells the item from one that had its key before a restore. Those of release 0.1.0 have none.
    stamp = models.BigIntegerField(null=True, default=new_stamp)

    def __str__(self) -> str:
        return f"{self.kind} {self.details}"


class Receipt(models.Model):
    """A form that has been carried out. It belongs to the running site, and is in no backup."""

    key = models.CharField(primary_key=True, max_length=32)
    attempt = models.CharField(max_length=16)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    leads_to = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.key
