"""Choosing a player by typing part of a name or id."""

from typing import Any

from django import forms
from django.http import HttpRequest, JsonResponse
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.clubs import main_clubs
from players.ids import id_within
from players.models import Player
from players.names.words import words_of
from players.search import search_players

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
    records = Player.objects.select_related("merged_into")
    if record := records.filter(national_id=id_within(text)).first():
        return record.merged_into or record
    found = search_players(text, include_withheld=True, limit=SUGGESTIONS)
    if not found:
        raise forms.ValidationError(_("Nobody is registered as “%(text)s”.") % {"text": text}, code="unknown")
    # The search forgives slips and unfinished ids, which a person has to confirm.
    if len(found) == 1 and (begins_name(text, found[0].name) or text == str(found[0].fide_id)):
        return found[0]
    raise forms.ValidationError(
        _("Which player is “%(text)s”? Type the id: %(players)s.")
        % {"text": text, "players": "; ".join(map(str, found))}
    )


def begins_name(text: str, name: str) -> bool:
    """Whether each typed word begins a word of the name."""
    typed, words = words_of(text), words_of(name)
    return (
        bool(typed)
        and not any(map(str.isdigit, text))
        and all(any(word.plain.startswith(part.plain) for word in words) for part in typed)
    )


def find_players(request: HttpRequest) -> JsonResponse:
    players = search_players(request.GET.get("q", ""), include_withheld=True, limit=SUGGESTIONS)
    clubs = main_clubs([player.pk for player in players], timezone.localdate())
    suggestions = [
        {
            "text": str(player),
            "details": " · ".join(
                str(fact) for fact in (player.title, player.birth_year, player.federation, clubs.get(player.pk)) if fact
            ),
        }
        for player in players
    ]
    return JsonResponse({"players": suggestions})
