"""Submitting, approving, sending back, withdrawing and deleting a tournament."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import actor_of
from elobook.admin.corrections import corrector, previewing
from elobook.admin.forms import faults_beside_fields, refusal_as_message
from elobook.admin.screens import show
from elobook.admin.tournaments.access import own_tournament
from elobook.admin.tournaments.overview import standings_context
from elobook.keys import as_number
from elobook.operations.mail import mail_arbiter, with_months
from elobook.operations.tournaments import approval
from elobook.operations.tournaments.doubles import overlaps_of
from elobook.operations.tournaments.setup import delete_tournament
from elobook.queries.organisers import unlicensed_in
from ledger.database import snapshot
from ledger.models import Position
from ratings.storage.rulebook import opening_month
from tournaments.models import Status, Tournament
from tournaments.validation import LONGEST_NOTE


class NoteForm(forms.Form):
    note = forms.CharField(
        label=_("What should the arbiter put right?"),
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 4, "autofocus": True}),
    )


def submit(request: HttpRequest, key: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    if request.method == "POST":
        with refusal_as_message(request):
            approval.submit(tournament, actor_of(request))
            messages.success(request, _("Submitted. An officer will approve it or send it back."))
    return redirect("admin:tournament", key)


@previewing
def approve(request: HttpRequest, key: int) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            return _approve(request, own_tournament(request, key))
    with snapshot():
        tournament = own_tournament(request, key)
        context, seen = standings_context(tournament), approval.approval_token(tournament)
        context["unlicensed"] = unlicensed_in(tournament)
        context["overlaps"] = overlaps = overlaps_of(tournament)
        context["is_double"] = any(overlap.is_double for overlap, _games in overlaps)
    if not (waiting := context["waiting"]) or tournament.status == Status.WITHDRAWN:
        return redirect("admin:tournament", key)
    context |= {"is_late": any(part.is_late for part in waiting), "missed": any(part.missed_list for part in waiting)}
    return show(request, "admin/tournaments/approve.html", _("Approve"), tournament=tournament, seen=seen, **context)


def _approve(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    events = {key for key in map(as_number, request.POST.getlist("event")) if key}
    if not events:
        messages.error(request, _("Tick the results to approve."))
        return redirect("admin:approve", tournament.pk)
    target, seen = request.POST.get("target"), request.POST.get("seen", "")
    terms = {"late": target == "late", "backdated": target == "missed"}
    terms["allow_duplicate"] = "allow_duplicate" in request.POST
    lists = approval.approve(tournament, corrector(request), events=events, seen=seen, **terms)
    opening = opening_month(Position.read()) or 0
    if rating := [month for month in lists if month > opening]:
        details = with_months(_("It is rated on the list of %(month)s."), rating)
    else:
        details = _("It was played before the opening list, so it is kept but not rated.")
    messages.success(request, f"{_('%(tournament)s is approved.') % {'tournament': tournament}} {details}")
    mail_arbiter(tournament, Status.APPROVED.label, details)
    return redirect("admin:tournament", tournament.pk)


def send_back(request: HttpRequest, key: int) -> HttpResponse:
    tournament, form = own_tournament(request, key), NoteForm(request.POST or None)
    if form.is_valid():
        with faults_beside_fields(form):
            approval.send_back(tournament, form.cleaned_data["note"], actor_of(request))
            mail_arbiter(tournament, Status.SENT_BACK.label, tournament.note)
            messages.success(request, _("Sent back with your note."))
            return redirect("admin:tournament", key)
    return show(request, "admin/tournaments/confirm.html", _("Send back"), tournament=tournament, form=form)


@previewing
def withdraw(request: HttpRequest, key: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    if request.method != "POST":
        effect = _("Its games stay stored, but none is rated. You can reinstate it later.")
        return show(request, "admin/tournaments/confirm.html", _("Withdraw"), tournament=tournament, effect=effect)
    with refusal_as_message(request):
        approval.withdraw(tournament, corrector(request))
        mail_arbiter(tournament, Status.WITHDRAWN.label, corrector(request).reason)
    return redirect("admin:tournament", key)


@previewing
def reinstate(request: HttpRequest, key: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    if request.method == "POST":
        with refusal_as_message(request):
            try:
                approval.reinstate(tournament, corrector(request), allow_duplicate="allow_duplicate" in request.POST)
            except approval.StoredAgain as refusal:
                context: dict[str, Any] = {"tournament": tournament, "effect": refusal, "answer": "allow_duplicate"}
                return show(request, "admin/tournaments/confirm.html", _("Reinstate it all the same"), **context)
            messages.success(request, _("The tournament is reinstated."))
    return redirect("admin:tournament", key)


@previewing
def delete(request: HttpRequest, key: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    if request.method != "POST":
        effect = _("The tournament goes for good, with its entries and results. The players stay registered.")
        return show(request, "admin/tournaments/confirm.html", _("Delete"), tournament=tournament, effect=effect)
    with refusal_as_message(request):
        delete_tournament(tournament, corrector(request))
        messages.success(request, _("%(tournament)s is deleted.") % {"tournament": tournament})
        return redirect("admin:tournaments")
    return redirect("admin:tournament", key)
