"""Clubs, and players' memberships of them."""

import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of
from elobook.admin.corrections import carried_out
from elobook.admin.paging import page_of
from elobook.admin.players.forms import ClubForm, MembershipForm, MoveForm, club_names
from elobook.admin.removal import confirm_removal
from elobook.admin.screens import show
from elobook.pages.templatetags.figures import day
from elobook.queries.clubs import all_clubs
from elobook.queries.moment import reading
from players.clubs import change_club, delete_club, delete_membership, member_on, save_club, save_membership
from players.models import Club, Membership, Player

PAGE_SIZE = 100


def clubs(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    with reading() as moment:
        page = page_of(request, all_clubs(moment, text), PAGE_SIZE)
    return show(request, "admin/players/clubs.html", _("Clubs"), page=page, text=text)


def club(request: HttpRequest, key: int | None = None) -> HttpResponse:
    record = None if key is None else get_object_or_404(Club, pk=key)
    form = ClubForm(request.POST or None, record)
    if carried_out(form, lambda: save_club(Club(pk=key, **form.cleaned_data), actor_of(request))):
        messages.success(request, _("%(club)s is saved.") % {"club": form.cleaned_data["name"]})
        return redirect("admin:clubs")
    if not record:
        back, title = reverse("admin:clubs"), _("Add a club")
        return show(request, "admin/players/form.html", title, form=form, back=back, above=_("Clubs"))
    held = record.memberships.filter(member_on(timezone.localdate())).select_related("player")
    page = page_of(request, held.order_by("player__name", "pk"), PAGE_SIZE)
    return show(
        request,
        "admin/players/club.html",
        record.name,
        club=record,
        form=form,
        members=page.rows,
        next=page.next,
        can_be_deleted=not record.memberships.exists(),
    )


def remove_club(request: HttpRequest, key: int) -> HttpResponse:
    record = get_object_or_404(Club, pk=key)
    return confirm_removal(
        request,
        _("Delete %(club)s?") % {"club": record},
        _("Only a club that has never had a member can be deleted."),
        lambda by: delete_club(record, by),
        button=_("Delete the club"),
        done=_("The club is deleted."),
        back=reverse("admin:club", args=[key]),
        then=reverse("admin:clubs"),
    )


def move(request: HttpRequest, key: int) -> HttpResponse:
    player, form = get_object_or_404(Player, pk=key), MoveForm(request.POST or None)
    back = reverse("admin:player", args=[key])

    def store() -> None:
        held = change_club(player, form.cleaned_data["club"], form.cleaned_data["day"], actor_of(request))
        messages.success(request, _as_stored(held, form.cleaned_data["day"]))

    if carried_out(form, store):
        return redirect(back)
    lead = _(
        "The present main club ends on that day. Earlier lists go on showing the club of their date. "
        "To correct the day of a move, name the same club again."
    )
    context: dict[str, Any] = {"form": form, "back": back, "above": player, "lead": lead, "clubs": club_names()}
    return show(request, "admin/players/form.html", _("Change club"), **context)


def _as_stored(held: Membership | None, left: datetime.date) -> str:
    if not held:
        return _("The player has no main club from %(start)s.") % {"start": day(left)}
    named = {"club": held.club, "start": day(held.start or left), "end": held.end and day(held.end)}
    if held.end:
        return _("%(club)s is the main club from %(start)s to %(end)s.") % named
    return _("%(club)s is the main club from %(start)s.") % named


def membership(request: HttpRequest, key: int, part: int | None = None) -> HttpResponse:
    player, back = get_object_or_404(Player, pk=key), reverse("admin:player", args=[key])
    stored = None if part is None else get_object_or_404(player.memberships, pk=part)
    form = MembershipForm(request.POST or None, stored, is_main=not player.memberships.exists())
    if carried_out(
        form, lambda: save_membership(Membership(pk=part, player=player, **form.cleaned_data), actor_of(request))
    ):
        messages.success(request, _("The membership is saved."))
        return redirect(back)
    return show(
        request,
        "admin/players/form.html",
        _("Membership"),
        form=form,
        back=back,
        above=player,
        clubs=club_names(),
        delete=stored and reverse("admin:delete_membership", args=[key, part]),
        history=stored and reverse("admin:history", args=["membership", part]),
    )


def remove_membership(request: HttpRequest, key: int, part: int) -> HttpResponse:
    stored = get_object_or_404(Membership, player=key, pk=part)
    return confirm_removal(
        request,
        _("Delete this membership?"),
        _("%(player)s will never have been in %(club)s. For one who has left the club, give the day instead.")
        % {"player": stored.player, "club": stored.club},
        lambda by: delete_membership(stored, by),
        button=_("Delete the membership"),
        done=_("The membership is deleted."),
        back=reverse("admin:player", args=[key]),
    )
