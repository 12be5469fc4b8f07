"""A player's licences and national titles, by hand."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import actor_of
from elobook.admin.corrections import carried_out
from elobook.admin.fields import field_of
from elobook.admin.forms import RecordForm
from elobook.admin.removal import confirm_removal
from elobook.admin.screens import show
from players.licences import delete_dated, save_dated
from players.models import Award, Licence, Player


class LicenceForm(RecordForm):
    first_day = field_of(Licence, "first_day", help_text=_("Leave it empty for “always”."))
    last_day = field_of(
        Licence, "last_day", help_text=_("The last day on which it is valid. Leave it empty for no end.")
    )


class AwardForm(LicenceForm):
    name = field_of(Award, "name", help_text=_("A title or category of your own federation, such as NM."))
    field_order = ["name"]


class Kind(NamedTuple):
    model: Any
    form: type[RecordForm]
    title: Any
    saved: Any
    question: Any
    deleted: Any


KINDS = {
    "licence": Kind(
        Licence,
        LicenceForm,
        _("Licence"),
        _("The licence is saved."),
        _("Delete this licence?"),
        _("The licence is deleted."),
    ),
    "award": Kind(
        Award,
        AwardForm,
        _("National title"),
        _("The title is saved."),
        _("Delete this title?"),
        _("The title is deleted."),
    ),
}


def change(request: HttpRequest, kind: str, key: int, part: int | None = None) -> HttpResponse:
    words, player, back = KINDS[kind], get_object_or_404(Player, pk=key), reverse("admin:player", args=[key])
    stored = None if part is None else get_object_or_404(words.model, player=player, pk=part)
    form = words.form(request.POST or None, stored)
    if carried_out(
        form, lambda: save_dated(words.model(pk=part, player=player, **form.cleaned_data), actor_of(request))
    ):
        messages.success(request, words.saved)
        return redirect(back)
    return show(
        request,
        "admin/players/form.html",
        words.title,
        form=form,
        back=back,
        above=player,
        delete=stored and reverse(f"admin:delete_{kind}", args=[key, part]),
        history=stored and reverse("admin:history", args=[kind, part]),
    )


def remove(request: HttpRequest, kind: str, key: int, part: int) -> HttpResponse:
    stored = get_object_or_404(KINDS[kind].model, player=key, pk=part)
    return confirm_removal(
        request,
        KINDS[kind].question,
        _("%(player)s will never have held it. For one that has ended, give its last day instead.")
        % {"player": stored.player},
        lambda by: delete_dated(stored, by),
        button=_("Delete"),
        done=KINDS[kind].deleted,
        back=reverse("admin:player", args=[key]),
    )
