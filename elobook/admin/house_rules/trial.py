"""The trial season: how near some rules come to the lists that the federation really published."""

import csv
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.admin.fields import RateField
from elobook.admin.house_rules.form import SettingsForm, as_query, filled_in
from elobook.admin.paging import page_of
from elobook.admin.screens import show
from elobook.formats.tables.formulas import guard
from elobook.operations.house_rules import rules_from
from elobook.queries import rules_in_words
from elobook.queries.statistics.trial_season import Comparison, names_of, stored_lists, try_season
from ratings.months import Month
from ratings.rules.months import month_of
from tournaments.models import RATE_NAMES


class SeasonForm(forms.Form):
    rate = RateField()
    first = forms.TypedChoiceField(label=gettext_lazy("Start from the list of"), coerce=int)
    last = forms.TypedChoiceField(label=gettext_lazy("Compare up to the list of"), coerce=int)

    def __init__(self, request: HttpRequest) -> None:
        self.lists = stored_lists()
        self.months = sorted({month for _rate, month in self.lists})
        ends = {"first": min(self.months, default=0), "last": max(self.months, default=0)}
        super().__init__(request.GET if "first" in request.GET else None, initial=ends)
        for name in ends:
            field: Any = self.fields[name]
            field.choices = [(month, Month(month).name) for month in self.months]

    def clean(self) -> None:
        if self.errors:
            return
        rate, first, last = (self.cleaned_data[name] for name in ("rate", "first", "last"))
        if last <= first:
            self.add_error("last", _("Choose a list after the first."))
        for name, month in (("first", first), ("last", last)):
            if (rate, month) not in self.lists:
                self.add_error(
                    name, _("That month has no list of this rate of play: %(rate)s.") % {"rate": RATE_NAMES[rate]}
                )


def trial_season(request: HttpRequest) -> HttpResponse:
    in_force = rules_from(month_of(timezone.localdate()))
    settings, season = SettingsForm(filled_in(in_force.as_rules(), request.GET), in_force), SeasonForm(request)
    context: dict[str, Any] = {"settings": settings, "form": season}
    if settings.is_valid():
        rules = settings.rules.as_rules()
        sentences = rules_in_words.everything(rules)
        context |= {"sentences": sentences, "ks": rules_in_words.ks(rules), "query": urlencode(as_query(rules), True)}
        if season.is_valid():
            lists = try_season(rules, **season.cleaned_data)
            if "csv" in request.GET:
                return _as_sheet(lists[-1])
            page = page_of(request, lists[-1].pairs)
            context |= {"lists": lists, "last": lists[-1], "page": page, "players": names_of(list(page))}
    return show(request, "admin/house_rules/trial.html", _("Trial season"), **context)


def _as_sheet(comparison: Comparison) -> HttpResponse:
    disposition = f'attachment; filename="trial-{comparison.month}.csv"'
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers={"Content-Disposition": disposition})
    sheet = csv.writer(response)
    sheet.writerow(["id", "name", "start", "games", "published", "replayed", "difference"])
    for player, pair in names_of(comparison.pairs):
        sheet.writerow([guard(player.national_id), guard(player.public_name), *pair[1:], pair.miss])
    return response
