"""The page that asks before a record is removed."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from elobook.admin.corrections import carried_out, corrector
from elobook.admin.screens import show
from ledger.audit import Actor


def ask(
    request: HttpRequest,
    question: str,
    consequence: str,
    operation: Callable[[Actor], object],
    *,
    button: str,
    done: str,
    back: str,
    then: str = "",
) -> HttpResponse:
    """`back` is where cancelling leads, and success too unless `then` is given."""
    form = forms.Form(request.POST if request.method == "POST" else None)
    if carried_out(form, lambda: operation(corrector(request))):
        messages.success(request, done)
        return redirect(then or back)
    return show(request, "admin/players/ask.html", question, form=form, lead=consequence, button=button, back=back)
