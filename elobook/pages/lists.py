"""A rating list, with its filters, editions and downloads."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from elobook.formats.exports.registry import EXPORT_FORMATS
from elobook.keys import as_number
from elobook.pages.player import EditionNumber
from elobook.pages.request import RATE_TABS, asked_rate, checked, public_page, rate_named
from elobook.queries.clubs import regions
from elobook.queries.editions import find_list, list_months
from elobook.queries.lists import Filters, list_page
from elobook.queries.moment import Moment
from players.models import Club
from tournaments.rates import Rate

ROWS, PRINTED_ROWS = 100, 300
JUNIOR_AGES, SENIOR_AGES = (8, 10, 12, 14, 16, 18, 20), (50, 65)
# More would outweigh the list itself. A region, or the club's own page, then leads to a club's list.
MOST_CLUBS_OFFERED = 300


class ListFilter(EditionNumber):
    sex = forms.ChoiceField(
        label=_("Sex"), required=False, choices=[("", _("Everyone")), ("F", _("Women")), ("M", _("Men"))]
    )
    age = forms.ChoiceField(label=_("Age group"), required=False)
    region = forms.ChoiceField(label=_("Region"), required=False)
    club = forms.TypedChoiceField(label=_("Club"), required=False, coerce=int, empty_value=None)
    inactive = forms.ChoiceField(
        label=_("Activity"),
        required=False,
        choices=[("", _("Active")), ("include", _("Active and inactive")), ("only", _("Inactive"))],
    )

    def __init__(self, query: Any) -> None:
        super().__init__(query, label_suffix="")
        ages = [(f"u{age}", gettext("Under %(age)s") % {"age": age}) for age in JUNIOR_AGES]
        ages += [(f"s{age}", f"{age}+") for age in SENIOR_AGES]
        offers = {"age": ages, "region": [(region, region) for region in regions()], "club": self._clubs()}
        for name, choices in offers.items():
            self.fields[name].choices = [("", pgettext_lazy("filter", "All")), *choices]  # type: ignore[attr-defined]

    def _clubs(self) -> list[tuple[Any, str]]:
        clubs = Club.objects.order_by().values_list("pk", "name")
        chosen, region = self.data.get("club", ""), self.data.get("region")
        offered = list((clubs.filter(region=region) if region else clubs)[: MOST_CLUBS_OFFERED + 1])
        if len(offered) > MOST_CLUBS_OFFERED:
            offered = []
        if key := as_number(chosen):
            offered += clubs.filter(pk=key)
        return sorted(set(offered), key=lambda club: club[1].casefold())

    def filters(self) -> Filters:
        asked = checked(self)
        group, age = asked["age"][:1], int(asked["age"][1:] or 0)
        return Filters(
            sex=asked["sex"],
            min_age=age if group == "s" else None,
            max_age=age if group == "u" else None,
            club=asked["club"],
            region=asked["region"],
            inactive=asked["inactive"] or "exclude",
        )

    def selects(self) -> list[forms.BoundField]:
        return [field for field in self if len(getattr(field.field, "choices", ())) > 1]

    def in_words(self) -> list[str]:
        """The chosen filters, for a printout's heading."""
        chosen: Iterable[Any] = (field for field in self.selects() if field.data)
        return [label for field in chosen for value, label in field.field.choices if str(value) == field.data]


@public_page
def choose_list(request: HttpRequest, moment: Moment) -> HttpResponse:
    """Where the menu and the filter's form lead. It sends on to the list's own address."""
    rate = asked_rate(request) or Rate.STANDARD
    if moment.published is None:
        return render(request, "pages/no_list.html")
    query = {name: value for name in ListFilter.base_fields if (value := request.GET.get(name))}
    month = request.GET.get("month") or ("current" if moment.current else "upcoming")
    find_list(moment, rate, month)
    return HttpResponseRedirect(reverse("pages:list", args=[rate.slug, month], query=query))


@public_page
def rating_list(request: HttpRequest, moment: Moment, rate: str, month: str) -> HttpResponse:
    form = ListFilter(request.GET)
    filters, edition = form.filters(), form.cleaned_data["edition"]
    shown = find_list(moment, rate_named(rate), month, edition)
    is_printout = "print" in request.GET
    page = list_page(moment, shown, filters, request.GET.get("after"), PRINTED_ROWS if is_printout else ROWS)
    query = {name: value for name, value in (asdict(filters) | {"edition": edition}).items() if value}
    months = list_months(moment, rate_named(rate))
    context = {
        "list": shown,
        "page": page,
        "rate": rate,
        "rates": RATE_TABS,
        "month": month,
        "months": [("live", gettext("Live, unofficial")), *((one, one.name) for one in months)],
        "chosen_month": "live" if shown.is_live else shown.month,
        "form": form,
        "chosen": form.in_words(),
        "is_printout": is_printout,
        "edition": edition,
        "downloads": [
            (export.label, reverse("api:list", args=[rate, month], query=query | {"format": name}))
            for name, export in EXPORT_FORMATS.items()
        ],
        "api": reverse("api:list", args=[rate, month], query=query),
    }
    return render(request, "pages/list.html", context)
