"""Finding, registering, changing and deleting players."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from elobook.admin.corrections import carried_out, corrector, previewing
from elobook.admin.forms import faults_beside_fields, now_seen
from elobook.admin.paging import PAGE_SIZE, page_of
from elobook.admin.players.forms import PlayerForm, club_names
from elobook.admin.removal import confirm_removal
from elobook.admin.screens import show
from elobook.operations.players.edit import change_player, delete_player, has_history, player_stamp, register_member
from elobook.queries.moment import reading
from elobook.queries.players import cards
from players.licences import keeps_licences, licensed_among
from players.models import Player
from players.search import search_players


def players(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    with reading() as moment:
        newest = Player.objects.filter(merged_into=None, is_erased=False).order_by("-pk")
        page = page_of(request, search_players(text, include_withheld=True, limit=PAGE_SIZE) if text else newest)
        rows = list(zip(page.rows, cards(moment, page.rows), strict=True))
    return show(request, "admin/players/players.html", _("Players"), rows=rows, text=text, page=page)


def new_player(request: HttpRequest) -> HttpResponse:
    form = PlayerForm(request.POST or None)
    if form.is_valid():
        with faults_beside_fields(form):
            key = register_member(form.details(), form.cleaned_data["club"], corrector(request))
            messages.success(request, _("%(player)s is registered.") % {"player": Player.objects.get(pk=key)})
            return redirect("admin:new_player") if "another" in request.POST else redirect("admin:player", key)
    return show(request, "admin/players/new_player.html", _("Register a player"), form=form, clubs=club_names())


@previewing
def player(request: HttpRequest, key: int) -> HttpResponse:
    record = get_object_or_404(Player.objects.select_related("merged_into"), pk=key)
    form = PlayerForm(request.POST or None, record)
    if carried_out(
        form, lambda: change_player(record, form.details(), corrector(request), seen=form.cleaned_data["seen"])
    ):
        messages.success(request, _("The player's details are saved."))
        return redirect("admin:player", key)
    now_seen(form, player_stamp(record))
    with reading() as moment:
        [card] = cards(moment, [record])
    return show(
        request,
        "admin/players/player.html",
        str(record),
        player=record,
        form=form,
        is_closed=record.is_erased or record.merged_into_id,
        rates=[
            (_("Standard"), card.ratings.standard),
            (_("Rapid"), card.ratings.rapid),
            (_("Blitz"), card.ratings.blitz),
        ],
        memberships=record.memberships.select_related("club").order_by("-is_main", "-pk"),
        licences=record.licences.order_by("first_day"),
        awards=record.awards.order_by("first_day"),
        keeps_licences=keeps_licences(),
        is_licensed=bool(licensed_among([key], moment.today)),
        openings=record.opening_ratings.order_by("rate", "month"),
        entries=record.entries.select_related("tournament").order_by("-tournament__start")[:5],
        former_names=record.former_names.all(),
        # By key, since SQLite reads the whole table for a column that is nearly always empty.
        merged_records=Player.objects.filter(pk__in=record.merged_records.values("pk")),
        can_be_deleted=not has_history(record),
    )


def delete(request: HttpRequest, key: int) -> HttpResponse:
    record = get_object_or_404(Player, pk=key)
    return confirm_removal(
        request,
        _("Delete %(player)s?") % {"player": record},
        _("The record and its memberships go. The audit log keeps the details, until you erase the person there."),
        lambda by: delete_player(record, by),
        button=_("Delete the player"),
        done=_("The player is deleted."),
        back=reverse("admin:player", args=[key]),
        then=reverse("admin:history", args=["player", key]),
    )
