"""Adopting, changing and dropping house rules, each after a look at what it does."""

from copy import copy
from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.accounts.roles import actor_of
from elobook.admin.fields import MonthField
from elobook.admin.forms import faults_beside_fields, refusal_as_message
from elobook.admin.house_rules.example import worked_example
from elobook.admin.house_rules.form import SettingsForm, as_query, filled_in
from elobook.admin.screens import show
from elobook.operations.house_rules import adopt_rules, drop_rules, rules_from
from ledger.models import Position
from ledger.previews import previewed
from ratings.models import HouseRules
from ratings.publish import next_list
from ratings.rules.months import month_of, spell_month
from ratings.rules.systems import SYSTEMS

# Each system's name, and what is known of how near it comes.
SYSTEM_WORDS = {
    "fide": (gettext_lazy("FIDE's rules"), gettext_lazy("Monthly lists, as in the Handbook.")),
    "by-event": (
        gettext_lazy("Event by event"),
        gettext_lazy(
            "After Russia's federation. It agrees with three unofficial calculators and one published figure. Where "
            "events overlap, that federation uses the ratings of each one's first day, which this does not."
        ),
    ),
    "quarterly": (
        gettext_lazy("By the quarter"),
        gettext_lazy(
            "After Belgium's federation. It fits the published ratings of 562 of 1,366 league players whose other "
            "games were unknown; chance would fit 148. Its first ratings differ."
        ),
    ),
    "plain-elo": (
        gettext_lazy("Plain Elo, game by game"),
        gettext_lazy("The textbook method: one K, the logistic curve and a starting rating."),
    ),
}


class RulesForm(SettingsForm):
    since = MonthField(label=gettext_lazy("first list"), help_text=gettext_lazy("Any list that is not yet published."))


def house_rules(request: HttpRequest, key: int | None = None) -> HttpResponse:
    stored = get_object_or_404(HouseRules, pk=key) if key else rules_from(_first_free_list())
    action, seen = request.POST.get("action", ""), request.POST.get("seen", "")
    is_dropping, system = bool(key) and action.endswith("drop"), request.GET.get("system", "")
    data: QueryDict = request.POST
    if not action or is_dropping:
        data = filled_in(SYSTEMS.get(system) or stored.as_rules(), request.GET)
        data.setdefault("since", spell_month(stored.since))
    form, context = RulesForm(data, copy(stored)), dict[str, Any]()
    if is_dropping or (action and form.is_valid()):
        with refusal_as_message(request) if is_dropping else faults_beside_fields(form):
            with previewed(actor_of(request), seen if action.startswith("confirm") else "") as trial:
                effect = drop_rules(stored, trial.by) if is_dropping else adopt_rules(form.rules, trial.by)
                trial.includes(effect.settings)
            if trial.is_stored:
                done = _("The house rules are dropped.") if is_dropping else _("The house rules are adopted.")
                messages.success(request, done)
                return redirect("admin:moving_in")
            context = {"effect": effect, "trial": trial, "since": (stored if is_dropping else form.rules).since}
    context |= _example(form) | {"key": key, "is_dropping": is_dropping, "system": system, "systems": SYSTEM_WORDS}
    return show(request, "admin/house_rules/page.html", _("House rules"), **context)


def example(request: HttpRequest) -> HttpResponse:
    """The worked example alone, which the form's script asks for as the settings change."""
    return render(request, "admin/house_rules/example.html", _example(SettingsForm(request.GET, HouseRules(since=0))))


def _example(form: SettingsForm) -> dict[str, Any]:
    if not form.is_valid():
        return {"form": form}
    rules = form.rules.as_rules()
    query = urlencode(as_query(rules), doseq=True)
    return {"form": form, "example": worked_example(rules, timezone.localdate()), "query": query}


def _first_free_list() -> int:
    latest = HouseRules.objects.aggregate(latest=Max("since"))["latest"] or 0
    return max(next_list(Position.read()) or month_of(timezone.localdate()), latest + 1)
