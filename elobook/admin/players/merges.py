"""Likely duplicates, merging two records, and undoing that."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.accounts.roles import actor_of
from elobook.admin.corrections import carried_out, corrector, preview_page
from elobook.admin.forms import refusal_as_message
from elobook.admin.paging import page_of
from elobook.admin.picker import PlayerField
from elobook.admin.screens import show
from elobook.keys import as_number
from elobook.operations.players.duplicates import dismiss, known_to_be_two, merges_to_suggest, undo_dismissal
from elobook.operations.players.merge import merge, unmerge
from elobook.pages.templatetags.figures import day, month_name
from elobook.queries.careers.games import games_of
from elobook.queries.moment import reading
from elobook.queries.players import cards
from players.models import Namesakes, Player
from ratings.changes.amend import NeedsConfirmation
from ratings.models import Merge

RECENT_MERGES = DISMISSALS_SHOWN = 20


class PairForm(forms.Form):
    keep = PlayerField(label=gettext_lazy("Record to keep"))
    drop = PlayerField(label=gettext_lazy("Record to merge into it"))

    def clean(self) -> None:
        if (keep := self.cleaned_data.get("keep")) and keep == self.cleaned_data.get("drop"):
            self.add_error("drop", _("A player cannot be merged with the same record. Choose two."))


def duplicates(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _dismiss_or_undo(request)
        return redirect("admin:duplicates")
    # Not joined: given an empty table, SQLite would start from the players.
    merges = Merge.objects.prefetch_related("keep", "drop").order_by("-pk")[:RECENT_MERGES]
    dismissed = Namesakes.objects.prefetch_related("older", "newer").order_by("-pk")
    return show(
        request,
        "admin/players/duplicates.html",
        _("Duplicates and merges"),
        pairs=merges_to_suggest(),
        merges=merges,
        dismissed=page_of(request, dismissed, DISMISSALS_SHOWN),
    )


def _dismiss_or_undo(request: HttpRequest) -> None:
    if "undo" in request.POST:
        undo_dismissal(as_number(request.POST["undo"]) or 0, actor_of(request))
        messages.success(request, _("The two are no longer marked as two people."))
    else:
        one, _space, other = request.POST.get("dismiss", "").partition(" ")
        dismiss(as_number(one) or 0, as_number(other) or 0, actor_of(request))
        messages.success(request, _("The two are marked as two people, and will not be suggested again."))


def merge_two(request: HttpRequest) -> HttpResponse:
    """A GET compares the two. The preview takes a POST, since it is the merge itself, rolled back."""
    form = PairForm(request.POST or (request.GET if "drop" in request.GET else None), initial=request.GET.dict())
    pair = form.cleaned_data | _compared(**form.cleaned_data) if form.is_valid() else {}
    try:
        if request.POST and carried_out(form, lambda: merge(pair["keep"], pair["drop"], corrector(request))):
            messages.success(request, _("%(drop)s is merged into %(keep)s.") % pair)
            return redirect("admin:player", pair["keep"].pk)
    except NeedsConfirmation as needed:
        title = _("Confirm the merge")
        return preview_page(request, needed, "admin/players/merge_preview.html", title, **pair)
    return show(request, "admin/players/merge.html", _("Merge two records"), form=form, **pair)


def undo_merge(request: HttpRequest, key: int) -> HttpResponse:
    drop = get_object_or_404(Player, pk=key)
    if not (keep := drop.merged_into):
        return redirect("admin:player", key)
    form = forms.Form(request.POST if request.method == "POST" else None)
    lead = _(
        "%(drop)s gets back the games, ids and memberships that the merge moved."
        " Games entered since then stay with %(keep)s."
    ) % {"keep": keep, "drop": drop}
    try:
        if carried_out(form, lambda: unmerge(drop, corrector(request))):
            messages.success(request, _("The merge is undone."))
            return redirect("admin:player", key)
    except NeedsConfirmation as needed:
        return preview_page(request, needed, title=_("Confirm undoing the merge"), lead=lead)
    back, button = reverse("admin:player", args=[keep.pk]), _("Preview")
    return show(request, "admin/players/ask.html", _("Undo the merge?"), form=form, lead=lead, button=button, back=back)


def _compared(keep: Player, drop: Player) -> dict[str, Any]:
    with reading() as moment:
        own, other = (_facts(*each) for each in zip((keep, drop), cards(moment, [keep, drop]), strict=True))
    # Where both records give one of these and they differ, the two are probably two people.
    telling = (_("Birth date"), _("Birth year"), _("Sex"), _("FIDE id"))
    rows = [(label, own[label], other[label]) for label in own if own[label] or other[label]]
    return {
        "comparison": [(label, a, b, label in telling and a and b and a != b) for label, a, b in rows],
        "is_dismissed": frozenset((keep.pk, drop.pk)) in known_to_be_two(),
    }


def _facts(player: Player, card: Any) -> dict[str, Any]:
    games = games_of(player).aggregate(count=Count("pk"), last=Max("tournament__end"))
    openings = player.opening_ratings.order_by("rate", "month")
    return {
        _("Birth date"): player.birth_date and day(player.birth_date),
        _("Birth year"): player.birth_year,
        _("Sex"): player.get_sex_display(),
        _("FIDE id"): player.fide_id,
        _("Federation"): player.federation,
        _("Title"): player.title,
        _("Main club"): card.club and card.club.name,
        _("Leaving date"): player.left_on and day(player.left_on),
        _("Guest"): _("yes") if player.is_guest else None,
        _("Name withheld"): _("yes") if player.is_withheld else None,
        _("Standard"): card.ratings.standard.official,
        _("Rapid"): card.ratings.rapid.official,
        _("Blitz"): card.ratings.blitz.official,
        _("Opening ratings"): "; ".join(
            f"{one.rating} ({one.get_rate_display()}, {month_name(one.month)})" for one in openings
        ),
        _("Games"): games["count"],
        _("Last tournament"): games["last"] and day(games["last"]),
    }
