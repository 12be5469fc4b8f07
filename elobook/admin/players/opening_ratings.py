"""One player's opening ratings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from elobook.admin.corrections import carried_out, corrector, previewing
from elobook.admin.players.forms import OpeningForm
from elobook.admin.removal import confirm_removal
from elobook.admin.screens import show
from elobook.operations.players.edit import delete_opening, save_opening
from elobook.pages.templatetags.figures import month_name
from elobook.queries.moment import Moment
from players.models import Player
from ratings.models import OpeningRating
from ratings.rules.months import spell_month


@previewing
def opening(request: HttpRequest, key: int, part: int | None = None) -> HttpResponse:
    player, back = get_object_or_404(Player, pk=key), reverse("admin:player", args=[key])
    stored = None if part is None else get_object_or_404(player.opening_ratings, pk=part)
    month = spell_month(stored.month if stored else Moment.now().next_list)
    form = OpeningForm(request.POST or None, initial=(vars(stored) if stored else {"rate": 0}) | {"month": month})
    form.fields["rate"].disabled = form.fields["month"].disabled = stored is not None
    if carried_out(
        form, lambda: save_opening(OpeningRating(pk=part, player=player, **form.cleaned_data), corrector(request))
    ):
        messages.success(request, _("The opening rating is saved."))
        return redirect(back)
    return show(
        request,
        "admin/players/form.html",
        _("Opening rating"),
        form=form,
        back=back,
        above=player,
        lead=_("A rating brought from elsewhere, with which the player enters a list."),
        delete=stored and reverse("admin:delete_opening", args=[key, part]),
        history=stored and reverse("admin:history", args=["openingrating", part]),
    )


@previewing
def remove_opening(request: HttpRequest, key: int, part: int) -> HttpResponse:
    stored = get_object_or_404(OpeningRating, player=key, pk=part)
    return confirm_removal(
        request,
        _("Delete this opening rating?"),
        f"{stored.player}, {stored.get_rate_display()}, {month_name(stored.month)}: {stored.rating}",
        lambda by: delete_opening(stored, by),
        button=_("Delete the opening rating"),
        done=_("The opening rating is deleted."),
        back=reverse("admin:player", args=[key]),
    )
