"""The officer's search for games that are rated twice, each with its remedy."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of
from elobook.admin.forms import refusal_as_message
from elobook.admin.screens import show
from elobook.keys import as_number
from elobook.operations.tournaments.doubles import MOST_NAMED, Double, keep_apart, stored_doubles, years_to_search
from elobook.queries.values import LARGEST_KEY
from ledger.database import snapshot
from tournaments.games import Pairing, spell_game
from tournaments.models import Game

# The rest come as these are settled.
MOST_DOUBLES = 50


class ApartForm(forms.Form):
    one = forms.IntegerField(min_value=1, max_value=LARGEST_KEY)
    other = forms.IntegerField(min_value=1, max_value=LARGEST_KEY)
    games = forms.IntegerField(min_value=1, max_value=LARGEST_KEY)


def doubles(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if (form := ApartForm(request.POST)).is_valid():
            with refusal_as_message(request):
                keep_apart(**form.cleaned_data, by=actor_of(request))
                messages.success(request, _("Both are kept, and are no longer listed here."))
        return redirect(request.get_full_path())
    with snapshot():
        this_year = timezone.localdate().year
        years, has_earlier = years_to_search(min(as_number(request.GET.get("until", "")) or this_year, this_year))
        waiting, kept_apart = stored_doubles(years)
        found = kept_apart if "kept" in request.GET else waiting
        context: dict[str, Any] = {"total": len(found), "kept_apart": len(kept_apart), "is_kept": found is kept_apart}
        context |= {"doubles": _with_games(found[:MOST_DOUBLES]), "has_earlier": has_earlier}
    context |= {"first": years[0], "last": years[-1]}
    return show(request, "admin/reports/doubles.html", _("Games stored twice"), **context)


def _with_games(found: list[Double]) -> list[tuple[Double, list[tuple[Game, str]]]]:
    """Where single games are in question, both copies of each, so that either can be opened."""
    wanted = [{game.likeness for game in one.games[:MOST_NAMED] if not one.is_whole} for one in found]
    players = {key for likenesses in wanted for likeness in likenesses for key in likeness[:2]}
    stored = Game.objects.filter(
        tournament__pk__among={key for one in found for key in one.keys},
        white__pk__among=players,
        black__pk__among=players,
    )
    games = [(game, Pairing.of(game)) for game in stored.select_related("white", "black", "tournament")]
    games.sort(key=lambda one: (sorted(one[1].players), one[0].pk))
    names = {player.pk: player.name for game, _pairing in games for player in (game.white, game.black) if player}
    shown = []
    for double, likenesses in zip(found, wanted, strict=True):
        copies = [
            (game, spell_game(pairing, names))
            for game, pairing in games
            if game.tournament_id in double.keys and pairing.likeness in likenesses
        ]
        shown.append((double, copies))
    return shown
