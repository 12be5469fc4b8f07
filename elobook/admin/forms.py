"""Showing a refusal on the form that caused it. A correction is let through, to its preview."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest
from django.template.defaultfilters import yesno
from django.utils.translation import gettext as _

from ledger.audit import values_of
from ledger.previews import digest
from ledger.writing import Refused
from ratings.changes.amend import NeedsConfirmation
from tournaments.validation import Misentered


@contextmanager
def faults_beside_fields(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except NeedsConfirmation:
        raise
    except Misentered as refusal:
        for place, message in refusal.faults.items():
            field = place[-1] if isinstance(place, tuple) else place
            form.add_error(field if field in [shown.name for shown in form.visible_fields()] else None, message)
    except Refused as refusal:
        form.add_error(None, refusal.messages)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except NeedsConfirmation:
        raise
    except Refused as refusal:
        messages.error(request, " ".join(refusal.messages))


def now_seen(form: Any, stamp: str) -> None:
    """Once a person has been told of another's change, saving again replaces it."""
    if form.is_bound and form.non_field_errors() and form.data.get("seen") != stamp:
        for field in (field for field in form.visible_fields() if field.name in form.changed_data):
            form.add_error(field.name, _("It is now stored as: %(value)s") % {"value": _stored_value(field)})
        form.data = form.data.copy()
        form.data["seen"] = stamp


def _stored_value(field: forms.BoundField) -> object:
    if isinstance(field.field, forms.BooleanField):
        return yesno(bool(field.initial))
    labels = {str(value): label for value, label in getattr(field.field, "choices", ())}
    return "–" if field.initial in (None, "") else labels.get(str(field.initial), field.initial)


class RecordForm(forms.Form):
    """Adds or changes one small record, and does not overwrite what another person saved meanwhile."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, stored: Model | None, **initial: Any) -> None:
        self.stamp = digest(values_of(stored)) if stored else ""
        fields = {name: getattr(stored, name) for name in self.base_fields if stored and name != "seen"}
        super().__init__(data, initial=initial | fields | {"seen": self.stamp})

    def clean(self) -> None:
        if self.cleaned_data.pop("seen", "") not in ("", self.stamp):
            self.add_error(None, _("Someone else has changed this meanwhile. Save again to replace that."))
            now_seen(self, self.stamp)
