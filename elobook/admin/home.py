"""The home page: the next list, what waits for approval and what is in progress."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.accounts.roles import is_arbiter, is_officer
from elobook.admin.imports.steps import first_steps
from elobook.admin.reports.overview import open_reports
from elobook.admin.screens import show
from elobook.admin.tournaments.access import tournaments_of
from ledger.models import Position
from ratings.publish import next_list, waiting_events
from ratings.storage.rulebook import read_calendar
from tournaments.models import Event, Status, Tournament
from tournaments.submissions import Submission

MOST_SHOWN = 20


def home(request: HttpRequest) -> HttpResponse:
    if is_officer(request.user):
        title, sections = _("To do"), [first_steps, coming_list, waiting, open_reports, overdue, in_progress]
    else:
        title, sections = _("Your tournaments"), []
        if is_arbiter(request.user):
            sections = [coming_list, overdue, open_reports, in_progress, lately_approved]
    return show(request, "admin/home.html", title, sections=[section(request) for section in sections])


def coming_list(request: HttpRequest) -> str:
    position, today = Position.read(), timezone.localdate()
    context: dict[str, Any] = {"is_officer": is_officer(request.user), "published": position.published}
    if (month := next_list(position)) is not None:
        due = Event.objects.filter(month=month).exclude(tournament__status=Status.WITHDRAWN)
        approved = list(due.values_list("is_approved", flat=True))
        closes = read_calendar().closing_date(month)
        context |= {"month": month, "closes": closes, "is_closed": closes <= today}
        context |= {"approved": approved.count(True), "unapproved": approved.count(False)}
    return render_to_string("admin/tournaments/coming_list.html", context)


def waiting(request: HttpRequest) -> str:
    found = Tournament.objects.filter(pk__in=waiting_events().values("tournament"))
    empty = _("No tournament that was typed in waits for approval.")
    return _section(_("Waiting for approval"), found.order_by("end", "pk"), empty, to_approve=True)


def overdue(request: HttpRequest) -> str:
    return _section(_("Overdue: ended, with no report"), _overdue(request).order_by("end", "pk"), "", is_overdue=True)


def _overdue(request: HttpRequest) -> QuerySet[Tournament]:
    """An arbiter's that has ended with results neither submitted nor all approved, and no upload of its name waits."""
    events = Event.objects.filter(tournament=OuterRef("pk"))
    uploaded = Submission.objects.filter(owner=OuterRef("owner"), title__iexact=OuterRef("name"))
    return (
        tournaments_of(request)
        .filter(owner__isnull=False, status=Status.IN_PROGRESS, end__lt=timezone.localdate())
        .filter(~Exists(events) | Exists(events.filter(is_approved=False)))
        .exclude(pk__in=waiting_events().values("tournament"))
        .exclude(Exists(uploaded.filter(status=Submission.Status.WAITING)))
    )


def in_progress(request: HttpRequest) -> str:
    found = tournaments_of(request).filter(status__in=[Status.IN_PROGRESS, Status.SENT_BACK, Status.SUBMITTED])
    found = found.exclude(pk__in=_overdue(request).values("pk"))
    if is_officer(request.user):
        found = found.exclude(pk__in=waiting_events().values("tournament"))
    return _section(_("In progress"), found.order_by("-start", "-pk"), _("No tournament is in progress."))


def lately_approved(request: HttpRequest) -> str:
    found = tournaments_of(request).filter(status=Status.APPROVED).order_by("-end", "-pk")
    return _section(_("Approved"), found, "")


def _section(heading: str, found: QuerySet[Tournament], empty: str, **kind: bool) -> str:
    rows = list(found.select_related("owner").prefetch_related("events")[: MOST_SHOWN + 1])
    context = {"heading": heading, "tournaments": rows[:MOST_SHOWN], "has_more": len(rows) > MOST_SHOWN}
    context |= {"empty": empty, **kind}
    return render_to_string("admin/tournaments/section.html", context) if rows or empty else ""
