"""An officer sees every report, and an arbiter their own and is told what becomes of them."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from elobook.accounts.roles import is_officer
from elobook.operations.mail import Text, mail_arbiter
from tournaments.submissions import Submission


def visible_reports(request: HttpRequest) -> QuerySet[Submission]:
    reports = Submission.objects.select_related("owner")
    return reports if is_officer(request.user) else reports.filter(owner=request.user.pk)


def visible_report(request: HttpRequest, key: int) -> Submission:
    return get_object_or_404(visible_reports(request), pk=key)


def tell_arbiter(request: HttpRequest, submission: Submission, details: Text = "") -> None:
    if submission.owner != request.user:
        mail_arbiter(submission, Submission.Status(submission.status).label, details)
