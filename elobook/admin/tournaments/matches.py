"""Typing in a match as its sheet has it: the home team's players on the left, and results from their side."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import actor_of
from elobook.admin.fields import DayField
from elobook.admin.picker import PlayerField
from elobook.admin.screens import show
from elobook.admin.tournaments.access import own_tournament
from elobook.admin.tournaments.overview import tournament_context
from elobook.admin.tournaments.team_field import TeamField
from elobook.keys import as_number
from elobook.operations.tournaments.matches import record_match, team_names
from elobook.pages.templatetags.figures import points
from ledger.writing import Refused
from tournaments.games import Pairing, Particulars
from tournaments.limits import MAX_ROUNDS
from tournaments.models import Tournament
from tournaments.results import Result, parse_result, turned
from tournaments.validation import Misentered

USUAL_BOARDS, MOST_BOARDS = 8, 100


class MatchForm(forms.Form):
    day = DayField(label=_("Played on"), required=False)

    def __init__(self, data: Any, teams: list[str]) -> None:
        super().__init__(data)
        sides = {"home": TeamField(teams, label=_("Home team")), "away": TeamField(teams, label=_("Away team"))}
        sides["home"].widget.attrs["autofocus"] = not self.is_bound
        self.fields = {**sides, **self.fields}

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["home"].casefold() == self.cleaned_data["away"].casefold():
            self.add_error("away", _("A team cannot play itself."))


class BoardForm(forms.Form):
    home = PlayerField(label=_("Home player"), required=False)
    away = PlayerField(label=_("Away player"), required=False)
    result = forms.CharField(label=_("Result"), required=False, max_length=20)
    colour = forms.ChoiceField(label=_("Home player's colour"), choices={"white": _("White"), "black": _("Black")})

    def __init__(self, data: Any, number: int) -> None:
        super().__init__(data, prefix=str(number), initial={"colour": "white" if number % 2 else "black"})
        self.number = number
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = f"{number}. {field.label}"

    def clean_result(self) -> Result | None:
        text = self.cleaned_data["result"]
        try:
            return Result.DRAW if text == "5" else parse_result(text)
        except ValueError:
            raise forms.ValidationError(_("“%(text)s” is no result. Type 1, 5 or 0.") % {"text": text}) from None

    def clean(self) -> None:
        if self.errors:
            return
        seated, result = [side for side in ("home", "away") if self.cleaned_data[side]], self.cleaned_data["result"]
        own_side = 1 if seated == ["away"] else 0
        if len(seated) == 1 and (result is None or result.half_points[own_side] != 2):
            self.add_error("result", _("Name both players. If a team left the board empty, give the other the point."))
        elif not seated and result is not None:
            self.add_error("home", _("Name the player."))

    @property
    def sides(self) -> list[str]:
        """Whose player has White and whose has Black. One who has no opponent comes first."""
        by_colour = ["home", "away"] if self.cleaned_data["colour"] == "white" else ["away", "home"]
        return sorted(by_colour, key=lambda side: not self.cleaned_data[side])

    def pairing(self, number: int, match: dict[str, Any]) -> Pairing:
        (white, black), result = (self.cleaned_data[side] for side in self.sides), self.cleaned_data["result"]
        if black is None:
            result = Result.FULL_BYE
        elif result is not None and self.sides[0] == "away":
            result = turned(result)
        particulars = Particulars(self.number, *(match[side] for side in self.sides))
        return Pairing(
            number, None if result is None else match["day"], white.pk, black and black.pk, result, particulars
        )


def match_page(request: HttpRequest, key: int, number: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    if not 1 <= number <= MAX_ROUNDS:
        raise Http404
    match = MatchForm(request.POST or None, team_names(tournament))
    size = as_number(request.POST.get("boards", "")) or _usual_size(tournament)
    rows = [BoardForm(request.POST or None, board) for board in range(1, min(size, MOST_BOARDS) + 1)]
    if "more" in request.POST:
        rows += [BoardForm(None, board) for board in range(len(rows) + 1, min(size + USUAL_BOARDS, MOST_BOARDS) + 1)]
    elif all(form.is_valid() for form in (match, *rows)) and _save(request, tournament, number, match, rows):
        return redirect("admin:match" if "another" in request.POST else "admin:round", key, number)
    context = tournament_context(tournament) | {"number": number, "form": match, "rows": rows}
    title = _("A match of round %(number)s") % {"number": number}
    return show(request, "admin/tournaments/match.html", title, **context)


def _usual_size(tournament: Tournament) -> int:
    return tournament.games.aggregate(last=Max("board"))["last"] or USUAL_BOARDS


def _save(request: HttpRequest, tournament: Tournament, number: int, match: MatchForm, rows: list[BoardForm]) -> bool:
    typed = [row for row in rows if row.cleaned_data["home"] or row.cleaned_data["away"]]
    try:
        if not typed:
            raise Refused(str(_("Type at least one board.")))
        record_match(tournament, [row.pairing(number, match.cleaned_data) for row in typed], actor_of(request))
    except Refused as refusal:
        _place_faults(refusal, match, typed)
        return False
    results = [row.cleaned_data["result"] for row in typed if row.cleaned_data["result"] is not None]
    score = " – ".join(points(sum(result.half_points[side] for result in results) / 2) for side in (0, 1))
    messages.success(request, _("Saved: %(home)s %(score)s %(away)s.") % (match.cleaned_data | {"score": score}))
    return True


def _place_faults(refusal: Refused, match: MatchForm, typed: list[BoardForm]) -> None:
    faults = refusal.faults if isinstance(refusal, Misentered) else dict(enumerate(refusal.messages))
    sides = [dict(zip(("white", "black"), row.sides, strict=True)) for row in typed]
    for place, message in faults.items():
        if not isinstance(place, tuple):
            match.add_error(None, message)
        elif place[1] != "date":
            typed[place[0]].add_error(sides[place[0]].get(place[1], "result"), message)
        elif "day" not in match.errors:
            match.add_error("day", message)
