"""Changing one game. On a published list that is a correction."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from elobook.admin.corrections import corrector, previewing
from elobook.admin.fields import DayField
from elobook.admin.forms import faults_beside_fields, now_seen
from elobook.admin.picker import PlayerField
from elobook.admin.screens import show
from elobook.admin.tournaments.access import own_record
from elobook.admin.tournaments.lost_pairings import asking_first
from elobook.admin.tournaments.team_field import TeamField
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.matches import team_names
from elobook.operations.tournaments.results import change_game, remove_game
from elobook.pages.templatetags.figures import month_name, until
from ledger.models import Position
from ratings.changes.assign_lists import Filing
from tournaments.games import Pairing, Particulars
from tournaments.limits import MAX_ROUNDS
from tournaments.models import Event, Game
from tournaments.results import Result

RESULT_NAMES = {
    Result.WHITE_WINS: "1-0",
    Result.DRAW: "½-½",
    Result.BLACK_WINS: "0-1",
    Result.WHITE_WINS_BY_FORFEIT: _("White wins by forfeit"),
    Result.BLACK_WINS_BY_FORFEIT: _("Black wins by forfeit"),
    Result.DOUBLE_FORFEIT: _("Both forfeit"),
    Result.WHITE_WINS_UNRATED: _("White wins, not rated"),
    Result.DRAW_UNRATED: _("Draw, not rated"),
    Result.BLACK_WINS_UNRATED: _("Black wins, not rated"),
    Result.BLACK_PENALISED: "½-0",
    Result.WHITE_PENALISED: "0-½",
    Result.BOTH_PENALISED: "L-L",
    Result.PAIRING_BYE: _("Bye given by the pairing"),
    Result.FULL_BYE: _("Full-point bye"),
    Result.HALF_BYE: _("Half-point bye"),
    Result.ZERO_BYE: _("Zero-point bye"),
}


class GameForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    white = PlayerField(label=_("White"))
    black = PlayerField(label=_("Black"), required=False, help_text=_("Empty for a bye."))
    result = forms.TypedChoiceField(
        label=_("Result"),
        choices=[("", _("Not played yet")), *((result.value, name) for result, name in RESULT_NAMES.items())],
        coerce=lambda value: Result(int(value)),
        empty_value=None,
        required=False,
        widget=forms.Select({"autofocus": True}),
    )
    round = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUNDS, required=False)
    date = DayField(label=_("Played on"), required=False)

    def __init__(self, data: Any, game: Game) -> None:
        initial = {"seen": Pairing.of(game).text, "white": str(game.white), "black": str(game.black or "")}
        stored = {name: getattr(game, name) for name in ("result", "round", "date", *Particulars._fields)}
        super().__init__(data, initial=initial | stored)
        self.game = game
        # Each says what the page showed, so that one left alone does not undo someone else's change.
        shared: dict[str, Any] = {"required": False, "show_hidden_initial": True}
        if not game.colours_known:
            label = _("These are the true colours (the report gave none)")
            self.fields["colours_known"] = forms.BooleanField(label=label, **shared)
        if teams := team_names(game.tournament):
            self.fields["white_team"] = TeamField(teams, label=_("White's team"), **shared)
            self.fields["black_team"] = TeamField(teams, label=_("Black's team"), **shared)
            self.fields["board"] = forms.IntegerField(label=_("Board"), min_value=1, max_value=9999, **shared)

    def clean_seen(self) -> Pairing:
        try:
            return Pairing.read(self.cleaned_data["seen"])
        except ValueError:
            raise forms.ValidationError(_("Open the page again.")) from None

    def as_board(self) -> Board:
        given = self.cleaned_data
        white, black = given["white"].pk, given["black"] and given["black"].pk
        wanted = Pairing(given["round"], given["date"], white, black, given["result"], self._particulars(white, black))
        return Board(wanted, self.game.pk, given["seen"])

    def _particulars(self, white: int, black: int | None) -> Particulars:
        """Players who exchange colours take their teams with them."""
        kept = {name: getattr(self.game, name) for name in Particulars._fields}
        if white == self.game.black_id or black == self.game.white_id:
            kept |= {"white_team": self.game.black_team, "black_team": self.game.white_team}
        return Particulars(**kept | {name: self.cleaned_data[name] for name in kept if name in self.changed_data})


@previewing
def game_page(request: HttpRequest, key: int) -> HttpResponse:
    game = own_record(request, Game, key)
    form = GameForm(request.POST or None, game)
    if form.is_valid():
        with faults_beside_fields(form):
            return _save(request, game, form.as_board())
    now_seen(form, Pairing.of(game).text)
    is_published = game.event and Filing(Position.read()).is_published(game.event.month)
    context: dict[str, Any] = {"tournament": game.tournament, "form": form, "back": _round_of(game, game.round)}
    context |= {"published_on": game.event.month} if is_published else {"removal": _("Remove the game")}
    return show(request, "admin/tournaments/record.html", str(game), kind="game", key=key, **context)


def _save(request: HttpRequest, game: Game, board: Board) -> HttpResponse:
    if "remove" in request.POST and board.seen:
        remove, games = partial(remove_game, game, board.seen), Game.objects.filter(pk=game.pk)
        if page := asking_first(request, game.tournament, _("Remove the game"), games, remove):
            return page
        messages.success(request, _("The game is removed."))
        return redirect(_round_of(game, game.round))
    change_game(game.tournament, board, corrector(request))
    messages.success(request, _("The game is saved."))
    event = Event.objects.filter(games=game.pk).first()
    if event and game.event and event.month != game.event.month:
        message = _("The results of %(days)s are now for the list of %(month)s.")
        messages.warning(
            request, message % {"days": until(event.first_day, event.last_day), "month": month_name(event.month)}
        )
    return redirect(_round_of(game, board.wanted.round))


def _round_of(game: Game, number: int | None) -> str:
    return reverse("admin:round", args=[game.tournament_id, number or 0])
