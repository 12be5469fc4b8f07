"""Showing a refusal on the form that caused it. A correction is let through, to its preview."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest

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
    if form.is_bound and form.non_field_errors():
        form.data = form.data.copy()
        form.data["seen"] = stamp
