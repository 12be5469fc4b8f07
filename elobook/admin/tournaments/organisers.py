"""Each organiser's tournaments in a period, on a page and as a spreadsheet."""

from itertools import groupby
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from elobook.admin.fields import DayField
from elobook.admin.screens import show
from elobook.formats.exports.csv import write_csv
from elobook.queries.moment import reading
from elobook.queries.organisers import Organised, organised
from players.licences import keeps_licences
from tournaments.rates import RATE_SLUGS

COLUMNS = "organiser,tournament,first_day,last_day,rate,players,rated_games"


class PeriodForm(forms.Form):
    first = DayField(label=_("First day"))
    last = DayField(label=_("Last day"))

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["last"] < self.cleaned_data["first"]:
            self.add_error("last", _("The last day cannot be before the first day."))


def organisers(request: HttpRequest) -> HttpResponse:
    today = timezone.localdate()
    form = PeriodForm(request.GET or None, initial={"first": today.replace(month=1, day=1), "last": today})
    context: dict[str, Any] = {"form": form, "keeps_licences": keeps_licences()}
    if form.is_valid():
        first, last = form.cleaned_data["first"], form.cleaned_data["last"]
        with reading() as moment:
            found = organised(moment, first, last)
        if "download" in request.GET:
            return _download(found, f"organisers-{first}-to-{last}.csv", with_licences=context["keeps_licences"])
        by_organiser = groupby(found, lambda each: each.tournament.organiser.casefold())
        context["totals"] = [_total(list(own)) for _name, own in by_organiser]
    return show(request, "admin/tournaments/organisers.html", _("Organisers"), **context)


def _total(own: list[Organised]) -> dict[str, object]:
    return {
        "organiser": own[0].tournament.organiser,
        "tournaments": len(own),
        "players": sum(each.players for each in own),
        "rated_games": sum(each.rated_games for each in own),
        "unlicensed": sum(len(each.unlicensed) for each in own),
    }


def _download(found: list[Organised], name: str, *, with_licences: bool) -> HttpResponse:
    rows = []
    for one, players, rated_games, unlicensed in found:
        row = [one.organiser, one.name, one.start, one.end, RATE_SLUGS[one.rate], players, rated_games]
        rows.append([*row, len(unlicensed), "; ".join(map(str, unlicensed))] if with_licences else row)
    header = f"{COLUMNS},unlicensed_players,unlicensed_names" if with_licences else COLUMNS
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(write_csv(header, rows), content_type="text/csv; charset=utf-8", headers=headers)
