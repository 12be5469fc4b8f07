"""Choosing a player by typing part of a name or id."""

from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.clubs import main_clubs
from players.models import Player
from players.search import who_is_meant

SUGGESTIONS = 8


class PlayerField(forms.CharField):
    """Cleans to a `Player`. Without scripts, an id or a name that fits one player alone does as well."""

    def __init__(self, **options: Any) -> None:
        attributes = {
            "data-players": reverse_lazy("admin:find_players"),
            "data-none": _("Nobody has such a name or id."),
            "placeholder": _("Part of a name, or an id"),
            "autocomplete": "off",
            "spellcheck": "false",
        }
        super().__init__(widget=forms.TextInput(attributes), **options)

    def clean(self, value: Any) -> Player | None:
        text = super().clean(value)
        return player_named(text) if text else None


def player_named(text: str) -> Player:
    player, found = who_is_meant(text, include_withheld=True, limit=SUGGESTIONS)
    if player:
        return player
    if not found:
        raise forms.ValidationError(_("Nobody is registered as “%(text)s”.") % {"text": text}, code="unknown")
    raise forms.ValidationError(
        _("Which player is “%(text)s”? Type the id: %(players)s.")
        % {"text": text, "players": "; ".join(map(str, found))}
    )


def find_players(request: HttpRequest) -> JsonResponse:
    meant, players = who_is_meant(request.GET.get("q", ""), include_withheld=True, limit=SUGGESTIONS)
    clubs = main_clubs([player.pk for player in players], timezone.localdate())
    suggestions = [
        {
            "text": str(player),
            "is_meant": player == meant,
            "details": " · ".join(
                str(fact) for fact in (player.title, player.birth_year, player.federation, clubs.get(player.pk)) if fact
            ),
        }
        for player in players
    ]
    return JsonResponse({"players": suggestions})
