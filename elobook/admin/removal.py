"""The page that asks before a record is removed."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import Promise

from elobook.admin.corrections import carried_out, corrector
from elobook.admin.screens import show
from ledger.audit import Actor


def confirm_removal(
    request: HttpRequest,
    question: str | Promise,
    consequence: str | Promise,
    operation: Callable[[Actor], object],
    *,
    button: str | Promise,
    done: str | Promise,
    back: str,
    then: str = "",
) -> HttpResponse:
    """`back` is where cancelling leads, and success too unless `then` is given."""
    form = forms.Form(request.POST if request.method == "POST" else None)
    if carried_out(form, lambda: operation(corrector(request))):
        messages.success(request, str(done))
        return redirect(then or back)
    return show(request, "admin/players/ask.html", str(question), form=form, lead=consequence, button=button, back=back)
