"""Adopting, changing and dropping house rules, each after a look at what it does."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.accounts.roles import actor_of
from elobook.admin.fields import MonthField
from elobook.admin.screens import show
from elobook.operations.house_rules import NUMBERS, adopt_rules, drop_rules, faults_of, preview_rules, rules_from
from ledger.models import Position
from ledger.writing import Refused
from ratings.models import HouseRules
from ratings.publish import next_list
from ratings.rules.months import month_of


class RulesForm(forms.Form):
    since = MonthField(label=gettext_lazy("first list"), help_text=gettext_lazy("Any list that is not yet published."))

    def __init__(self, data: Any, rules: HouseRules) -> None:
        super().__init__(data, initial=vars(rules))
        self.rules = rules
        for field in NUMBERS:
            standard = _("FIDE: %(value)s") % {"value": field.default or _("none")}
            self.fields[field.name] = forms.IntegerField(label=field.verbose_name, help_text=standard)

    def clean(self) -> None:
        if not self.errors:
            vars(self.rules).update(self.cleaned_data)
            for name, fault in faults_of(self.rules).items():
                self.add_error(name, fault)


def house_rules(request: HttpRequest, key: int | None = None) -> HttpResponse:
    position, posted, effect = Position.read(), request.POST, None
    latest = HouseRules.objects.aggregate(latest=Max("since"))["latest"] or 0
    first_free = max(next_list(position) or month_of(timezone.localdate()), latest + 1)
    rules = get_object_or_404(HouseRules, pk=key) if key else rules_from(first_free)
    action, is_dropping = posted.get("action", ""), bool(key) and posted.get("action", "").endswith("drop")
    form = RulesForm(posted if action and not is_dropping else None, rules)
    refusals = []
    try:
        if (is_dropping or form.is_valid()) and action.startswith("confirm"):
            (drop_rules if is_dropping else adopt_rules)(rules, actor_of(request))
            messages.success(
                request, _("The house rules are dropped.") if is_dropping else _("The house rules are adopted.")
            )
            return redirect("admin:moving_in")
        if is_dropping or form.is_valid():
            effect = preview_rules(rules, actor_of(request), dropping=is_dropping)
    except Refused as refusal:
        refusals = refusal.messages
    context: dict[str, Any] = {
        "form": form,
        "effect": effect,
        "is_dropping": is_dropping,
        "refusals": refusals,
        "key": key,
    }
    return show(request, "admin/imports/house_rules.html", _("House rules"), rules=rules, **context)
