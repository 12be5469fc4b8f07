"""A report's page: its findings and crosstable and, for an officer, what there is to settle."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of
from elobook.admin.picker import PlayerField
from elobook.admin.reports.access import tell_arbiter, visible_report
from elobook.admin.reports.crosstables import crosstables
from elobook.admin.reports.forms import MOST_SECTIONS, LackingForm, ReviewForm
from elobook.admin.reports.questions import questions
from elobook.admin.reports.reading import files_with_guesses, read_as_posted
from elobook.admin.screens import show
from elobook.formats.reports.report import Report
from elobook.operations.reports.difference import differences
from elobook.operations.reports.plan import Plan, plan_import
from elobook.operations.reports.uploads.kept_files import PARSED, reports_of
from elobook.operations.reports.uploads.review import options_of, target_list
from elobook.operations.reports.uploads.submissions import (
    check_if_unchecked,
    complete_report,
    settle_report,
    withdraw_report,
)
from ledger.writing import Refused
from tournaments.submissions import Submission

MOST_NEWCOMERS_NAMED = 200


def report(request: HttpRequest, key: int) -> HttpResponse:
    submission, by = visible_report(request, key), actor_of(request)
    action = request.POST.get("action", "save") if request.method == "POST" and submission.is_open else ""
    form = None
    try:
        if action == "withdraw":
            withdraw_report(submission, by)
            tell_arbiter(request, submission)
            return redirect("admin:report", key)
        check_if_unchecked(submission, by)
        if action == "read":
            read_as_posted(request, submission)
            return redirect("admin:report", key)
        if by.is_officer:
            form = ReviewForm(request.POST if action in ("save", "preview") else None, options_of(submission))
            if form.is_valid():
                if changed := form.changed_choices(submission.choices):
                    settle_report(submission, changed, by)
                return _after_settling(request, key, action)
        return _page(request, submission, form, is_completing=action == "complete")
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("admin:report", key)


def _page(
    request: HttpRequest, submission: Submission, form: ReviewForm | None, *, is_completing: bool
) -> HttpResponse:
    files = list(submission.files.defer("data", *PARSED).annotate(size=Length("data")))
    context: dict[str, Any] = {"report": submission, "files": files, "target": target_list(submission)}
    if not submission.is_open:
        context["tournaments"] = submission.tournaments.order_by("pk")
        return show(request, "admin/reports/closed.html", submission.title, **context)
    reports = reports_of(submission)
    lacking: list[LackingForm] = []
    for file, (_name, read) in zip(files, reports, strict=True):
        above = lacking[-1] if lacking else None
        asked = LackingForm(request.POST if is_completing else None, file, _lacking(read), above)
        if asked.fields:
            lacking.append(asked)
    if is_completing and all([one.is_valid() for one in lacking]):  # noqa: C419  (each shows its errors)
        complete_report(submission, {one.instance.pk: one.cleaned_data for one in lacking}, actor_of(request))
        return redirect("admin:report", submission.pk)
    plan = plan_import(reports, options_of(submission))
    if form and not plan.is_faulty:  # there is nothing to settle in a report that needs another file
        form.offer(plan)
        context |= _to_settle(plan, request.GET.get("row", "")) | {"form": form}
    tables = crosstables(plan, with_identities="form" in context)
    context |= _findings(plan) | {
        "lacking": lacking,
        "crosstables": tables,
        "guessed": files_with_guesses(files, reports),
    }
    return show(request, "admin/reports/review.html", submission.title, **context)


def _lacking(read: Report) -> set[str]:
    return {name for name in ("name", "start", "end") if not all(getattr(one, name) for one in read.tournaments)}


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
    kinds = plan.kinds()
    errors, warnings = [kind for kind in kinds if kind.is_error], [kind for kind in kinds if not kind.is_error]
    return {
        "errors": errors,
        "warnings": warnings,
        "error_count": sum(kind.total for kind in errors),
        "warning_count": sum(kind.total for kind in warnings),
        "section_count": len(plan.sections),
        "differences": differences(plan.sections[:MOST_SECTIONS]),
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
