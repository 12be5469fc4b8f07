"""A round on one screen. With scripts each row is saved as it is typed; without, the form saves them all."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import actor_of
from elobook.admin.fields import DayField
from elobook.admin.forms import faults_beside_fields
from elobook.admin.screens import show
from elobook.admin.tournaments.access import own_tournament
from elobook.admin.tournaments.overview import tournament_context
from elobook.admin.tournaments.round_rows import BoardRow, stored_rows
from elobook.admin.tournaments.round_sheet import Sheet, Typed, read_rows
from elobook.queries.moment import reading
from ratings.rules.months import is_long
from tournaments.limits import MAX_ROUNDS
from tournaments.models import Status, Tournament

MOST_EMPTY_ROWS = 30


class DayForm(forms.Form):
    day = DayField(
        label=_("Played on"), required=False, error_messages={"invalid": _("Finish the date in “Played on”.")}
    )


def round_page(request: HttpRequest, key: int, number: int) -> HttpResponse:
    """Round 0 holds the games that have no round."""
    tournament = own_tournament(request, key)
    if number > MAX_ROUNDS:
        raise Http404
    if request.method != "POST":
        return _whole_round(request, tournament, number, DayForm(initial={"day": request.GET.get("day")}), [])
    try:
        typed = list(read_rows(request.POST.dict()))
    except ValueError:
        raise BadRequest from None
    form = DayForm(request.POST)
    if "one_row" in request.POST and len(typed) == 1:
        return _one_row(request, tournament, number, form, typed[0])
    # Rows that were left alone keep what others have saved meanwhile.
    touched = [row for row in typed if not row.is_untouched]
    if not _save(request, tournament, number, form, touched):
        return _whole_round(request, tournament, number, form, touched)
    if touched:
        messages.success(request, _("The round is saved."))
    else:
        messages.warning(request, _("No result was typed, so nothing is saved."))
    return redirect(request.path + (f"?day={day}" if (day := form.cleaned_data["day"]) else ""))


def _save(request: HttpRequest, tournament: Tournament, number: int, form: DayForm, typed: list[Typed]) -> bool:
    if form.is_valid():
        with faults_beside_fields(form):
            return Sheet(tournament, number or None, form.cleaned_data["day"]).save(typed, actor_of(request))
    return False


def _one_row(request: HttpRequest, tournament: Tournament, number: int, form: DayForm, typed: Typed) -> HttpResponse:
    """Save the row, or only look it up. Either way the answer is the game as it is stored."""
    typed.unanswered = request.POST.getlist("unanswered")
    if request.POST["one_row"] == "look":
        Sheet(tournament, number or None, None).find(typed)
        typed.errors.clear()
    elif not _save(request, tournament, number, form, [typed]):
        for name, errors in form.errors.items():
            typed.errors["date" if name == "day" else "result"] = str(errors[0])
    by = actor_of(request)
    with reading() as moment:
        games = list(tournament.games.filter(pk=typed.key or 0))
        row = next(iter(stored_rows(moment, tournament, games, by).values()), BoardRow(""))
    row.name = str(typed.row)
    rows = [row.keep(typed) if typed.errors else row]
    return HttpResponse(render_to_string("admin/tournaments/boards.html", {"rows": rows, "is_officer": by.is_officer}))


def _whole_round(
    request: HttpRequest, tournament: Tournament, number: int, form: DayForm, typed: list[Typed]
) -> HttpResponse:
    with reading() as moment:
        games = list(tournament.games.filter(round=number or None).order_by("pk"))
        stored = stored_rows(moment, tournament, games, actor_of(request))
        entries = list(
            tournament.entries.order_by("number").values_list("number", "player__name", "player__national_id")
        )
        context: dict[str, Any] = tournament_context(tournament)
        has_approval = tournament.events.filter(is_approved=True).exists()
    rows = list(stored.values())
    for row in typed:
        if row.key in stored:
            stored[row.key].keep(row)
        else:
            rows.append(BoardRow(str(len(rows) + 1)).keep(row))
    unpaired = len(entries) - sum(1 + bool(game.black_id) for game in games)
    is_open = tournament.status != Status.WITHDRAWN
    wanted = min((unpaired + 1) // 2, MOST_EMPTY_ROWS) - (len(rows) - len(games)) if number and is_open else 0
    rows += [BoardRow(str(len(rows) + place + 1)) for place in range(wanted)]
    form.fields["day"].widget.attrs.update(min=tournament.start.isoformat(), max=timezone.localdate().isoformat())
    context |= {
        "number": number,
        "form": form,
        "rows": rows,
        "empty_row": [BoardRow("__row__")] if number and is_open else [],
        "entrants": [f"{start}. {name} ({national_id})" for start, name, national_id in entries],
        "is_editable": any(not row.is_locked for row in rows),
        "has_published": any(row.is_published for row in rows),
        "has_approval": has_approval,
        "needs_day": is_long(tournament.start, tournament.end) or has_approval,
    }
    title = _("Round %(number)s") % {"number": number} if number else _("Games without a round")
    return show(request, "admin/tournaments/round.html", title, **context)
