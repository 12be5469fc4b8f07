"""An officer's verdict on a report: its rating changes, then approval; or sending it back."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.accounts.roles import actor_of
from elobook.admin.corrections import corrector, previewing
from elobook.admin.forms import refusal_as_message
from elobook.admin.reports.access import tell_arbiter, visible_report
from elobook.admin.screens import show
from elobook.operations.mail import with_months
from elobook.operations.reports.difference import differences
from elobook.operations.reports.run import BadReport
from elobook.operations.reports.uploads.preview import forecast_report
from elobook.operations.reports.uploads.review import options_of, target_list
from elobook.operations.reports.uploads.submissions import approve_report, send_report_back
from ledger.writing import Refused
from ratings.changes.amend import NeedsConfirmation
from tournaments.validation import LONGEST_NOTE

MOST_MESSAGES = 3


@previewing
def approve(request: HttpRequest, key: int) -> HttpResponse:
    submission = visible_report(request, key)
    if request.method != "POST":
        return redirect("admin:report", key)
    by = corrector(request)
    try:
        if options_of(submission).is_correction:  # it has a preview of its own, which `previewing` shows
            approve_report(submission, by)
        elif not (forecast := forecast_report(submission, by, request.POST.get("seen", ""))).trial.is_stored:
            context: dict[str, Any] = {"report": submission, "forecast": forecast, "warnings": forecast.plan.kinds()}
            context["differences"] = differences([one.section for one in forecast.outcomes])
            return show(request, "admin/reports/changes.html", _("Rating changes"), **context)
    except NeedsConfirmation:
        raise
    except Refused as refusal:
        messages.error(request, _in_short(refusal))
    else:
        month = target_list(submission)
        details = with_months(gettext_lazy("Its first list is that of %(month)s."), [month]) if month else ""
        tell_arbiter(request, submission, details)
        messages.success(request, f"{_('The report is approved.')} {details}")
    return redirect("admin:report", key)


def _in_short(refusal: Refused) -> str:
    sentences = refusal.messages[:MOST_MESSAGES]
    if isinstance(refusal, BadReport):
        sentences.insert(0, _("The report cannot be approved yet."))
    if len(refusal.messages) > MOST_MESSAGES:
        sentences.append("…")
    return " ".join(sentences)


def send_back(request: HttpRequest, key: int) -> HttpResponse:
    submission = visible_report(request, key)
    if request.method == "POST":
        with refusal_as_message(request):
            note = request.POST.get("note", "").replace("\0", "")[:LONGEST_NOTE]
            send_report_back(submission, note, actor_of(request))
            tell_arbiter(request, submission, submission.note)
            messages.success(request, _("The report is sent back."))
    return redirect("admin:report", key)
