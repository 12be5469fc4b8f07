"""A report's page: its findings and crosstable and, for an officer, what there is to settle."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of, is_officer
from elobook.admin.picker import PlayerField
from elobook.admin.reports.access import tell_arbiter, visible_report
from elobook.admin.reports.crosstables import crosstables
from elobook.admin.reports.forms import LackingForm, ReviewForm
from elobook.admin.reports.questions import questions
from elobook.admin.screens import show
from elobook.operations.reports.plan import Plan
from elobook.operations.reports.review import options_of, review, target_list
from elobook.operations.reports.submissions import complete_report, settle_report, withdraw_report
from ledger.models import Position
from ledger.writing import Refused
from ratings.changes.assign_lists import Filing
from ratings.rules.months import first_list_for
from tournaments.limits import MAX_FINDINGS
from tournaments.submissions import Submission, SubmittedFile

MOST_NEWCOMERS_NAMED = 200


def report(request: HttpRequest, key: int) -> HttpResponse:
    submission = visible_report(request, key)
    files = list(submission.files.defer("data").annotate(size=Length("data")))
    context: dict[str, Any] = {"report": submission, "files": files, "target": target_list(submission)}
    if not submission.is_open:
        context["tournaments"] = submission.tournaments.order_by("pk")
        return show(request, "admin/reports/closed.html", submission.title, **context)
    plan, action = review(submission), request.POST.get("action", "save") if request.method == "POST" else ""
    lacking = [
        LackingForm(request.POST if action == "complete" else None, file, _lacking(plan, file)) for file in files
    ]
    lacking = [form for form in lacking if form.fields]
    form = _review_form(request, submission, plan, is_bound=action in ("save", "preview"))
    try:
        if action == "withdraw":
            withdraw_report(submission, actor_of(request))
            tell_arbiter(request, submission)
            return redirect("admin:report", key)
        if action == "complete" and all([one.is_valid() for one in lacking]):  # noqa: C419  (each shows its errors)
            complete_report(submission, {one.instance.pk: one.cleaned_data for one in lacking}, actor_of(request))
            return redirect("admin:report", key)
        if form and form.is_valid():
            settle_report(submission, form.choices(submission.choices), actor_of(request))
            return _after_settling(request, key, action)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("admin:report", key)
    context |= _findings(plan) | {"lacking": lacking, "crosstables": crosstables(plan, with_identities=bool(form))}
    if form:
        context |= _to_settle(plan, request.GET.get("row", "")) | {"form": form}
    return show(request, "admin/reports/review.html", submission.title, **context)


def _lacking(plan: Plan, file: SubmittedFile) -> set[str]:
    read = [section.reported for section in plan.sections if section.file == file.file_name]
    return {name for name in ("name", "start", "end") if not all(getattr(one, name) for one in read)}


def _review_form(request: HttpRequest, submission: Submission, plan: Plan, *, is_bound: bool) -> ReviewForm | None:
    """There is nothing to settle in a report that needs another file."""
    if not is_officer(request.user) or plan.is_faulty:
        return None
    filing = Filing(Position.read())
    has_missed = any(filing.is_published(first_list_for(section.tournament.end)) for section in plan.sections)
    return ReviewForm(request.POST if is_bound else None, plan, options_of(submission), has_missed_a_list=has_missed)


def _after_settling(request: HttpRequest, key: int, action: str) -> HttpResponse:
    address = reverse("admin:report", args=[key])
    if row := request.POST.get("row"):
        return redirect(f"{address}?{urlencode({'row': row})}#players")
    if action == "preview":
        # Working out the changes writes, if only to roll back, so the request must stay a POST.
        return HttpResponseRedirect(reverse("admin:approve_report", args=[key]), preserve_request=True)
    messages.success(request, _("Your choices are saved. No game is stored until you approve the report."))
    return redirect(address)


def _findings(plan: Plan) -> dict[str, Any]:
    others = (section.duplicate_of or section.stored for section in plan.sections)
    found = {"errors": plan.findings(are_errors=True), "warnings": plan.findings(are_errors=False)}
    return {
        **{kind: [one.describe(file, _) for file, one in each[:MAX_FINDINGS]] for kind, each in found.items()},
        "warning_count": len(found["warnings"]),
        "section_count": len(plan.sections),
        "known_as": list({one.pk: one for one in others if one and one.pk}.values())[:MAX_FINDINGS],
    }


def _to_settle(plan: Plan, also: str) -> dict[str, Any]:
    newcomers = plan.identities.newcomers
    return {
        "questions": questions(plan, also),
        "unsettled": len(plan.identities.unsettled),
        "newcomers": newcomers.details[:MOST_NEWCOMERS_NAMED],
        "newcomer_count": len(newcomers.details),
        "picker": PlayerField().widget.attrs.items(),
    }
