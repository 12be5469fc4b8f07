"""Withholding a name, exporting all that is held on a person, and erasing one."""

from typing import Any

import orjson
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.accounts.roles import actor_of
from elobook.admin.corrections import LONGEST_REASON, carried_out
from elobook.admin.forms import refusal_as_message
from elobook.admin.players.ticks import Ticks
from elobook.admin.screens import show
from elobook.operations.privacy.erase import erase
from elobook.operations.privacy.export import personal_data
from elobook.operations.privacy.texts import named_after, sightings_of
from elobook.operations.privacy.traces import find_traces, identity_to_erase
from elobook.operations.privacy.withhold import show_name, withhold
from ledger.models import AuditEntry
from ledger.writing import Refused
from players.models import Player
from tournaments.withheld_names import identities

# A month is a subclass of int, and is written as its text.
_LEGIBLE = orjson.OPT_INDENT_2 | orjson.OPT_PASSTHROUGH_SUBCLASS | orjson.OPT_OMIT_MICROSECONDS


class ErasureForm(forms.Form):
    national_id = forms.CharField(label=gettext_lazy("Type the id to confirm"))
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=LONGEST_REASON)

    def __init__(self, data: Any, national_id: str) -> None:
        super().__init__(data)
        self.expected = national_id

    def clean_national_id(self) -> None:
        if self.cleaned_data["national_id"].casefold() != self.expected.casefold():
            raise forms.ValidationError(_("This player's id is %(id)s.") % {"id": self.expected})


def set_withheld(request: HttpRequest, key: int) -> HttpResponse:
    """Where no public text may speak of the player, one press is enough."""
    player = get_object_or_404(Player, pk=key, merged_into=None, is_erased=False)
    if "show" in request.POST:
        with refusal_as_message(request):
            show_name(player, actor_of(request))
            messages.success(request, _("The name is public again."))
        return redirect("admin:player", key)
    identity = identities([key])[key]
    sightings = sightings_of(identity)
    ticks = Ticks(request.POST, sightings, named=named_after(identity))
    if request.method == "POST" and ticks.were_all_seen:
        with refusal_as_message(request):
            withhold(player, actor_of(request), sightings)
            messages.success(request, _("The name is withheld."))
        return redirect("admin:player", key)
    title = _("Withhold the name of %(player)s") % {"player": player}
    return show(request, "admin/players/withhold.html", title, player=player, ticks=ticks)


def export(request: HttpRequest, key: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=key)
    saved_as = content_disposition_header(True, f"player-{slugify(player.national_id) or key}.json")
    content = orjson.dumps(personal_data(player), str, _LEGIBLE)
    return HttpResponse(content, "application/json", headers={"Content-Disposition": saved_as})


def erase_person(request: HttpRequest, key: int) -> HttpResponse:
    player = Player.objects.filter(pk=key).first()
    if player and player.merged_into_id:
        return redirect("admin:erase_player", player.merged_into_id)
    back = reverse("admin:player", args=[key]) if player else reverse("admin:history", args=["player", key])
    person = player or _deleted(key)
    try:
        traces = find_traces(identity_to_erase(key))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    form = ErasureForm(request.POST or None, person.national_id)
    ticks = Ticks(request.POST, traces.sightings, traces.reports, named_after(traces.identity))

    def erase_as_ticked() -> None:
        erase(key, actor_of(request).because(form.cleaned_data["reason"]), traces)

    if ticks.were_all_seen and carried_out(form, erase_as_ticked):
        messages.success(request, _("The person is erased. Backups made until now still hold the details."))
        return redirect(back)
    title = _("Erase %(player)s?") % {"player": person}
    return show(request, "admin/players/erase.html", title, form=form, player=player, back=back, ticks=ticks)


def _deleted(key: int) -> Player:
    last = get_object_or_404(AuditEntry, kind="player", record=key, action="delete").before or {}
    return Player(name=last["name"], national_id=last["national_id"])
