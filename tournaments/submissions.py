"""Reports as they were uploaded. No game of one is stored until an officer approves it."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from players.models import Player


class Submission(models.Model):
    """Files that were uploaded together, and are approved together."""

    class Status(models.TextChoices):
        FAULTY = "faulty", _("needs correcting")
        DUPLICATE = "duplicate", _("stopped as a duplicate")
        WAITING = "waiting", _("waiting for approval")
        SENT_BACK = "sent back", _("sent back")
        APPROVED = "approved", pgettext_lazy("report", "approved")
        WITHDRAWN = "withdrawn", _("withdrawn")

    title = models.CharField(pgettext_lazy("report", "title"), max_length=200)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="submissions", verbose_name=_("sent by")
    )
    sent_at = models.DateTimeField(_("sent"), default=timezone.now)
    status = models.CharField(_("status"), max_length=9, choices=Status, db_index=True)
    note = models.TextField(_("officer's note"), blank=True)
    # Of the files' bytes, by which the same upload is known again.
    digest = models.CharField(max_length=64, db_index=True)
    # The first list that could rate any of its games, as a month number.
    month = models.SmallIntegerField(null=True)
    # What has been settled in its review, as `elobook.operations.reports.uploads.review.options_of` reads it.
    choices = models.JSONField(default=dict)
    # What was found when it was last checked, kept while it is open. Null if it has not been, as under release 0.1.0.
    findings = models.BinaryField(null=True)
    replaces = models.ForeignKey("Tournament", models.PROTECT, null=True, related_name="+")
    tournaments: "models.ManyToManyField[Any, Any]" = models.ManyToManyField("Tournament", related_name="submissions")
    # Whom it names, and until it is approved whom it may name, so that an erasure finds it.
    players = models.ManyToManyField(Player, related_name="+")
    is_erased = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return self.title

    @property
    def is_open(self) -> bool:
        return self.status not in (self.Status.APPROVED, self.Status.WITHDRAWN)


class SubmittedFile(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="files")
    file_name = models.CharField(max_length=200)
    data = models.BinaryField()
    # What the reader made of it, kept while the report is open.
    parsed = models.BinaryField(default=b"")
    # A line for each name, id and title in it, so that an erasure need not parse it. Null until it is parsed.
    names = models.TextField(null=True)  # noqa: DJ001
    # Given by hand, for a file that lacks them.
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=200, blank=True)
    start = models.DateField(_("first day"), null=True, blank=True)
    end = models.DateField(_("last day"), null=True, blank=True)
    # What its sender has said of its encoding and columns, as `elobook.formats.tables.options.Choices` has it.
    choices = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.file_name


class KnownHeader(models.Model):
    """What a person has said that a table's columns hold. It holds for every later report or list with that header."""

    key = models.CharField(max_length=32, unique=True)
    # By position, from 0.
    fields = models.JSONField()

    def __str__(self) -> str:
        return self.key
