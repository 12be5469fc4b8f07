"""Who plays in a tournament."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import is_officer
from elobook.admin.corrections import corrector, previewing
from elobook.admin.fields import field_of
from elobook.admin.forms import faults_beside_fields, now_seen, refusal_as_message
from elobook.admin.picker import PlayerField
from elobook.admin.players.forms import PlayerForm
from elobook.admin.screens import show
from elobook.admin.tournaments.access import own_record, own_tournament
from elobook.admin.tournaments.lost_pairings import asking_first
from elobook.admin.tournaments.overview import tournament_context
from elobook.admin.tournaments.team_field import TeamField
from elobook.operations.tournaments.matches import team_names
from elobook.operations.tournaments.results import pair_round_robin
from elobook.operations.tournaments.setup import enter_player, entry_stamp, remove_entry, save_entry
from players.federation import own_code
from players.models import Player
from players.register import Details
from tournaments.limits import MAX_PLAYERS
from tournaments.models import Entry, Tournament


class AddForm(forms.Form):
    player = PlayerField(label=_("Add a player"))
    team = forms.CharField(help_text=_("Only for team events."))


class NewPlayerForm(PlayerForm):
    # These are the officer's to give, on the player's own page.
    national_id = title = club = is_withheld = None  # type: ignore[assignment]
    team = AddForm.base_fields["team"]
    adopted_rating = field_of(Entry, "adopted_rating")


class EntryForm(forms.ModelForm):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    player = PlayerField(label=_("Player"), help_text=_("Another player here takes over all the games of this entry."))
    number = forms.IntegerField(
        label=_("Start number"),
        min_value=1,
        max_value=MAX_PLAYERS,
        help_text=_("If another player has this number, the two exchange numbers."),
    )

    class Meta:
        model = Entry
        fields = ("player", "number", "team", "adopted_rating", "fide_id", "fide_rating")
        help_texts = {
            "team": _("For the games that you enter next. Those that are stored keep their team."),
            "fide_id": _("Only for the file that goes to FIDE. If it is empty, the player's own is used."),
            "fide_rating": _("On the first day. Only for the file that goes to FIDE."),
        }


def _fitted(form: Any, request: HttpRequest, teams: list[str]) -> Any:
    """To the tournament's teams, and to the role of whoever asks."""
    form.fields["team"] = TeamField(teams, label=_("Team"), required=False, help_text=form.fields["team"].help_text)
    if not is_officer(request.user):
        form.fields.pop("adopted_rating", None)
    return form


@previewing
def players(request: HttpRequest, key: int) -> HttpResponse:
    tournament, is_new = own_tournament(request, key), "new-name" in request.POST
    entries = list(tournament.entries.select_related("player").order_by("number", "pk"))
    initial = {"team": entries[-1].team if entries else "", "federation": own_code()}
    teams = team_names(tournament)
    add = _fitted(AddForm(None if is_new else request.POST or None, initial=initial), request, teams)
    add.fields["player"].widget.attrs.update({"autofocus": not is_new, "data-submits": True})
    register = _fitted(NewPlayerForm(request.POST if is_new else None, prefix="new", initial=initial), request, teams)
    register.fields["name"].widget.attrs["autofocus"] = is_new
    if (form := register if is_new else add).is_valid():
        with faults_beside_fields(form):
            return _enter(request, tournament, register.details() if is_new else add.cleaned_data["player"], form)
    context = tournament_context(tournament) | {"add": add, "register": register, "entries": entries}
    context["has_results"] = any(each["results"] for each in context["rounds"])
    return show(request, "admin/tournaments/players.html", _("Players"), **context)


def _enter(
    request: HttpRequest, tournament: Tournament, player: Player | Details, form: forms.BaseForm
) -> HttpResponse:
    team, adopted = form.cleaned_data["team"], form.cleaned_data.get("adopted_rating")
    entry = enter_player(tournament, player, corrector(request), team=team, adopted_rating=adopted)
    messages.success(request, _("%(player)s is entered as no. %(no)s.") % {"player": entry.player, "no": entry.number})
    return redirect("admin:tournament_player", tournament.pk)


@previewing
def change_entry(request: HttpRequest, key: int) -> HttpResponse:
    entry = own_record(request, Entry, key)
    title, seen, back = str(entry), entry_stamp(entry), reverse("admin:tournament_player", args=[entry.tournament_id])
    if "remove" in request.POST:
        with refusal_as_message(request):
            games = entry.tournament.games.filter(Q(white=entry.player_id) | Q(black=entry.player_id))
            question = _("Remove %(player)s") % {"player": entry.player.name}
            if page := asking_first(request, entry.tournament, question, games, partial(remove_entry, entry)):
                return page
            messages.success(request, _("%(player)s is no longer entered.") % {"player": entry.player})
            return redirect(back)
        return redirect("admin:entry", key)
    initial = {"seen": seen, "player": str(entry.player)}
    form = _fitted(
        EntryForm(request.POST or None, instance=entry, initial=initial), request, team_names(entry.tournament)
    )
    if form.is_valid():
        with faults_beside_fields(form):
            save_entry(entry, corrector(request), seen=form.cleaned_data["seen"])
            messages.success(request, _("The entry is saved."))
            return redirect(back)
    now_seen(form, seen)
    context = {"tournament": entry.tournament, "form": form, "back": back, "removal": _("Remove from the tournament")}
    return show(request, "admin/tournaments/record.html", title, kind="entry", key=key, **context)


def round_robin(request: HttpRequest, key: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    if request.method == "POST":
        with refusal_as_message(request):
            pair = partial(pair_round_robin, tournament, cycles=2 if request.POST.get("cycles") == "2" else 1)
            page = asking_first(request, tournament, _("Replace the pairings"), tournament.games.all(), pair)
            return page or redirect("admin:round", key, 1)
    return redirect("admin:tournament_player", key)
