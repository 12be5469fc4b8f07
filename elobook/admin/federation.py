"""The federation's name, code and time zone."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import actor_of
from elobook.admin.corrections import carried_out
from elobook.admin.fields import CapitalsField, field_of
from elobook.admin.forms import RecordForm
from elobook.admin.screens import show
from players.federation import own_federation, save_federation, set_by_variables, stored_federation
from players.models import Federation

VARIABLES = {"name": "ELOBOOK_FEDERATION_NAME", "code": "ELOBOOK_FEDERATION_CODE", "time_zone": "ELOBOOK_TIME_ZONE"}


def _zones() -> list[tuple[str, str]]:
    return [(zone, zone) for zone in sorted(available_timezones() - {"localtime", "Factory"})]


class FederationForm(RecordForm):
    name = field_of(Federation, "name", help_text=_("It heads every page."))
    code = field_of(
        Federation,
        "code",
        form_class=CapitalsField,
        help_text=_(
            "FIDE's three letters, such as NOR. New players of other federations become guests, "
            "and national rankings leave foreigners out."
        ),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_zones, help_text=_("It decides when a day begins, and so when a list closes.")
    )

    def __init__(self, data: Any, stored: Federation) -> None:
        super().__init__(data, stored)
        self.initial["time_zone"] = own_federation(stored).time_zone
        for name, value in set_by_variables().items():
            self.initial[name], self.fields[name].disabled = value, True
            self.fields[name].help_text = _("The server's variable %(name)s sets this.") % {"name": VARIABLES[name]}


def federation(request: HttpRequest) -> HttpResponse:
    stored, back = stored_federation(), reverse("admin:moving_in")
    form = FederationForm(request.POST or None, stored)

    def store() -> None:
        for name in form.cleaned_data.keys() - set_by_variables():
            setattr(stored, name, form.cleaned_data[name])
        save_federation(stored, actor_of(request))

    if carried_out(form, store):
        messages.success(request, _("The federation's details are saved."))
        return redirect(back)
    context: dict[str, Any] = {"form": form, "back": back, "above": _("Imports and house rules")}
    return show(request, "admin/players/form.html", _("Your federation"), **context)
