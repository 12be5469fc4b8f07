"""Uploaded reports, each with its status and its list."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import is_officer
from elobook.admin.paging import page_of
from elobook.admin.reports.access import visible_reports
from elobook.admin.screens import show
from elobook.operations.reports.uploads.review import target_list
from ledger.models import Position
from tournaments.submissions import Submission

ON_HOME_PAGE = 15


def reports(request: HttpRequest) -> HttpResponse:
    page = page_of(request, visible_reports(request).defer("findings").order_by("-pk"))
    return show(request, "admin/reports/list.html", _("Uploaded reports"), page=page, reports=_with_lists(page.rows))


def open_reports(request: HttpRequest) -> str:
    """For an officer, those to decide on; for an arbiter, all that are not yet tournaments."""
    status, officer = Submission.Status, is_officer(request.user)
    wanted = [status.WAITING, status.DUPLICATE, *([] if officer else [status.FAULTY, status.SENT_BACK])]
    chosen = visible_reports(request).defer("findings").filter(status__in=wanted)
    found = _with_lists(chosen.order_by("-status", "pk")[:ON_HOME_PAGE])
    return render_to_string("admin/reports/home.html", {"reports": found, "is_officer": officer}) if found else ""


def _with_lists(found: Iterable[Submission]) -> list[tuple[Submission, int | None]]:
    position = Position.read()
    return [(report, target_list(report, position)) for report in found]
