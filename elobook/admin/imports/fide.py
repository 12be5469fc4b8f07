"""Uploading one of FIDE's lists, for the figures that are shown beside the national ones."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.accounts.roles import actor_of
from elobook.admin.fields import MonthField, RateField
from elobook.admin.imports.carrying import carry, receive
from elobook.admin.imports.lists import MOST_SHOWN
from elobook.admin.imports.upload_form import UploadForm
from elobook.admin.screens import show
from elobook.formats.lists.listed import PlayerList
from elobook.operations.lists import fide
from ledger.previews import previewed
from ledger.writing import Refused
from tournaments.models import RATE_NAMES


class FideForm(UploadForm):
    month = MonthField(
        label=gettext_lazy("month of the list"),
        required=False,
        help_text=gettext_lazy("This month, if the file does not say."),
    )
    rate = RateField(
        blank=gettext_lazy("As the file says"),
        help_text=gettext_lazy("Choose it if you have renamed FIDE's file."),
    )


def import_fide(request: HttpRequest) -> HttpResponse:
    form = FideForm(request.POST, request.FILES) if request.method == "POST" else FideForm()
    if form.is_valid():
        try:
            return _preview_or_import(request, form)
        except Refused as refusal:
            form.start_again(refusal.messages)
    lead = _("Upload FIDE's list, as text or XML, zipped or not. Only players who have a FIDE id here are read.")
    return show(request, "admin/imports/upload.html", _("Import FIDE's ratings"), form=form, lead=lead)


def _preview_or_import(request: HttpRequest, form: FideForm) -> HttpResponse:
    upload, month, rate = form.upload, form.cleaned_data["month"], form.cleaned_data["rate"]
    if upload:
        listed, name = fide.read_our_players(upload), upload.name or ""
    else:
        listed, name = receive(request.POST["carried"], PlayerList)
    with previewed(actor_of(request), "" if upload else request.POST.get("seen", "")) as trial:
        plan = fide.import_fide(listed, month, rate, trial.by, name)
        trial.includes([plan.changes, list(plan.history.items())])
    if trial.is_stored:
        done = _("FIDE's figures are refreshed. Players changed: %(count)s.")
        messages.success(request, done % {"count": len(plan.changes)})
        return redirect("admin:moving_in")
    return show(
        request,
        "admin/imports/fide.html",
        _("Import FIDE's ratings"),
        form=form,
        carried=carry(listed, name),
        file_name=name,
        plan=plan,
        trial=trial,
        totals=plan.totals(),
        rates=[RATE_NAMES[one] for one in plan.rates],
        warnings=plan.findings.warning_kinds(name),
        changes=[
            (one.name, list(zip(one.before[1:], one.after[1:], strict=True))) for one in plan.changes[:MOST_SHOWN]
        ],
        is_cut=len(plan.changes) > MOST_SHOWN,
        most_shown=MOST_SHOWN,
    )
