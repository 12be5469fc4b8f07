"""Typing or uploading one player's games in a foreign event. An upload fills the rows, and is not stored."""

from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from elobook.admin.corrections import corrector, previewing
from elobook.admin.fields import DayField, RateField
from elobook.admin.guesses import has_new_choices, posted_choices, shown_guesses
from elobook.admin.imports.carrying import carry, receive
from elobook.admin.picker import PlayerField
from elobook.admin.screens import show
from elobook.formats.reports.scorecards import ALIASES, MOST_GAMES, Played, Scorecard, read_games, read_scorecard
from elobook.formats.tables.options import BY_UPLOAD, Choices
from elobook.operations.files import read_options, remember_columns
from elobook.operations.reports.abroad.enter import BadGames, Outcome, Trip, enter_games_abroad
from elobook.operations.reports.abroad.opponents import is_player
from ledger.previews import Trial, previewed
from ledger.writing import Refused
from ratings.changes.amend import NeedsConfirmation
from tournaments.findings import Findings, by_kind
from tournaments.limits import MAX_TOURNAMENT_NAME
from tournaments.results import Result

Cells = dict[str, Any]
FEWEST_ROWS, SPARE_ROWS = 9, 2
SCORES = {
    Result.WHITE_WINS: "1",
    Result.DRAW: "½",
    Result.BLACK_WINS: "0",
    Result.WHITE_WINS_BY_FORFEIT: "+",
    Result.BLACK_WINS_BY_FORFEIT: "-",
}


class TripForm(forms.Form):
    player = PlayerField(label=gettext_lazy("our player"))
    name = forms.CharField(label=gettext_lazy("event"), max_length=MAX_TOURNAMENT_NAME)
    place = forms.CharField(label=pgettext_lazy("tournament", "place"), max_length=MAX_TOURNAMENT_NAME, required=False)
    start = DayField(label=gettext_lazy("first day"))
    end = DayField(label=gettext_lazy("last day"))
    rate = RateField()
    late = forms.BooleanField(label=gettext_lazy("rate it even if it has missed its third list"), required=False)
    allow_duplicate = forms.BooleanField(
        label=gettext_lazy("These are other games than the stored ones: keep both"), required=False
    )


class SentFile(NamedTuple):
    """It travels with the page, so that it can be read again with other columns."""

    name: str
    carried: str
    card: Scorecard


@previewing
def games_abroad(request: HttpRequest) -> HttpResponse:
    form, rows, choices = TripForm(request.POST or None), _typed_rows(request.POST), posted_choices(request.POST)
    findings, of_file = Findings(), Findings()
    outcome, trial, file = None, None, None
    if "file" in request.FILES:
        choices = Choices()  # those on the page were made for another file
    if form.is_valid():
        trip, seen = Trip(**form.cleaned_data), request.POST.get("seen", "")
        file = _read(request, trip, choices, of_file)
        if file and ("file" in request.FILES or has_new_choices(request.POST)):
            seen = ""
            if not of_file.errors:
                rows = [_row_of(game) for game in file.card.games]
        elif any(map(_is_filled, rows)):  # the rows have taken the file's place
            of_file.clear()
        if not of_file.errors:
            outcome, trial = _enter(request, trip, rows, findings, seen, file) or (None, None)
        if outcome and trial and trial.is_stored:
            messages.success(request, _("The games of %(name)s are stored.") % {"name": trip.player})
            return redirect("admin:tournament", outcome.tournament.pk)
    file_name = file.name if file else ""
    context: dict[str, Any] = {
        "refusals": of_file.error_lines(file_name, _),
        "warnings": by_kind((file_name, warning) for warning in of_file.warnings if warning.line),
        "file": file,
        "guesses": file and shown_guesses(file.card.guesses, choices),
        "trial": trial,
        "general": _messages(findings, None),
        "rows": _shown(rows, findings),
    }
    return show(request, "admin/imports/abroad.html", _("Games abroad"), form=form, outcome=outcome, **context)


def _read(request: HttpRequest, trip: Trip, choices: Choices, findings: Findings) -> SentFile | None:
    try:
        if upload := request.FILES.get("file"):
            data, name = upload.read(), upload.name or ""
            carried = carry(data, name)
        elif carried := request.POST.get("carried", ""):
            data, name = receive(carried, bytes)
        else:
            return None
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return None
    is_ours = partial(is_player, player=trip.player)
    return SentFile(name, carried, read_scorecard(data, is_ours, findings, read_options(BY_UPLOAD, choices)))


def _enter(
    request: HttpRequest, trip: Trip, rows: list[Cells], findings: Findings, seen: str, file: SentFile | None
) -> tuple[Outcome, Trial] | None:
    games = read_games(((line, row) for line, row in enumerate(rows, 1) if _is_filled(row)), findings)
    if findings.errors:
        return None
    try:
        with previewed(corrector(request), seen) as trial:
            outcome = enter_games_abroad(trip, games, trial.by)
            remember_columns([file.card.guesses] if file else [])
            trial.includes(trip.player.pk, games, [(game.opponent_rating, game.change) for game in outcome.games])
    except BadGames as bad:
        findings += bad.findings
    except NeedsConfirmation:
        raise
    except Refused as refusal:
        findings.error(None, "%(text)s", text=refusal)
    else:
        findings += outcome.warnings
        return outcome, trial
    return None


def _typed_rows(posted: QueryDict) -> list[Cells]:
    columns = (posted.getlist(name)[:MOST_GAMES] for name in ALIASES)
    return [dict(zip(ALIASES, map(str.strip, cells), strict=True)) for cells in zip_longest(*columns, fillvalue="")]


def _is_filled(row: Cells) -> bool:
    return any(text for name, text in row.items() if name not in ("round", "colour"))


def _row_of(game: Played) -> Cells:
    cells = game._asdict() | {"colour": {True: "white", False: "black", None: ""}[game.is_white]}
    cells["result"] = SCORES.get(game.result) or ("-" if game.result == Result.DOUBLE_FORFEIT else game.result.spelling)
    return {name: str(cells[name] or "") for name in ALIASES}


def _shown(rows: list[Cells], findings: Findings) -> list[Cells]:
    last = max((line for line, row in enumerate(rows, 1) if _is_filled(row)), default=0)
    spare = [
        dict.fromkeys(ALIASES, "") | {"round": str(line + 1)}
        for line in range(len(rows), min(max(FEWEST_ROWS, last + SPARE_ROWS), MOST_GAMES))
    ]
    return [{"cells": row, "messages": _messages(findings, line)} for line, row in enumerate(rows + spare, 1)]


def _messages(findings: Findings, line: int | None) -> list[tuple[str, str]]:
    return [("error" if one.is_error else "warning", one.message(_)) for one in findings if (one.line or None) == line]
