"""The calculator's form, whose whole state is in the address."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.urls import reverse_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elobook.pages.picking import picked
from elobook.pages.request import RATE_TABS
from elobook.queries.moment import Moment
from players.models import Player
from ratings.calculator.question import BadQuestion, Game, Method, Question
from tournaments.rates import RATES_BY_SLUG

# The API takes more. A page with more would be slow to load and to read.
MOST_GAMES = 40
FEWEST_ROWS, ADDED_ROWS = 2, 5
SCORES = {"": None, "1": 1, "0.5": 0.5, "0": 0}
NUMBERS = ("k", "birth_year", "career_games", "highest_rating", "target")
METHODS = [
    (Method.FIDE.value, _("Official rules")),
    (Method.ELO.value, _("Elo formula")),
    (Method.ELO_SEQUENTIAL.value, _("Elo formula, game by game")),
]
SUGGESTING = {
    "data-suggest": reverse_lazy("pages:suggestions"),
    "data-none": _("Nobody found"),
    "data-fill": True,
    "autocomplete": "off",
}


class Side(NamedTuple):
    """A rating as typed, or a player to look up."""

    rating: int | None = None
    player: Player | None = None


NOBODY = Side()


@dataclass
class Row:
    opponent: str = ""
    score: str = ""
    error: str = ""
    side: Side = NOBODY


class CalculatorForm(forms.Form):
    rating = forms.CharField(label=_("Your rating, or your name"), required=False, widget=forms.TextInput(SUGGESTING))
    target = forms.IntegerField(label=_("Target rating"), required=False)
    k = forms.IntegerField(label=_("K, if you know it"), required=False)
    birth_year = forms.IntegerField(label=_("Year of birth"), required=False)
    career_games = forms.IntegerField(label=_("Rated games so far"), required=False)
    highest_rating = forms.IntegerField(label=_("Highest rating ever"), required=False)
    rate = forms.ChoiceField(label=_("Rate of play"), required=False, choices=RATE_TABS)
    date = forms.DateField(label=_("First day of the event"), required=False, widget=forms.DateInput({"type": "date"}))
    method = forms.ChoiceField(label=_("Method"), required=False, choices=METHODS)

    def __init__(self, query: QueryDict, moment: Moment) -> None:
        # The form always sends a date. Without one, a shared address would be answered from a later list.
        dated = query.copy()
        dated["date"] = query.get("date") or moment.today.isoformat()
        super().__init__(dated, label_suffix="")
        self.moment, self.own = moment, NOBODY
        pairs = zip_longest(query.getlist("opponent"), query.getlist("score"), fillvalue="")
        typed = [Row(opponent.strip(), score) for opponent, score in pairs]
        self.games = [row for row in typed if row.opponent or row.score]
        wanted = max(len(typed) + ADDED_ROWS if "more" in query else len(self.games) + 1, FEWEST_ROWS)
        self.rows = [*self.games, *[Row()] * (wanted - len(self.games))][:MOST_GAMES]

    def options(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("rating", "target")]

    def has_options(self) -> bool:
        usual = (None, "", "standard", "fide", self.moment.today.isoformat())
        return any(field.errors or field.value() not in usual for field in self.options())

    def question(self) -> Question | None:
        """None if there is nothing to answer yet, or a fault, which then stands beside its field."""
        if len(self.games) > MOST_GAMES:
            self.add_error(None, gettext("Give at most %(most)s games.") % {"most": MOST_GAMES})
        if not self.is_valid():
            return None
        asked = self.cleaned_data
        self._read_sides()
        if self.errors or any(row.error for row in self.games) or not (asked["rating"] or self.games):
            return None
        rate, date = RATES_BY_SLUG[asked["rate"] or "standard"], asked["date"] or self.moment.today
        numbers: dict[str, Any] = {name: asked[name] for name in NUMBERS}
        games = [Game(row.side.rating, SCORES[row.score]) for row in self.games]
        return Question(self.own.rating, games, date, rate, Method(asked["method"] or Method.FIDE), **numbers)

    def faults(self) -> list[tuple[str, str, str]]:
        """Each with its field's id and label."""
        faults = [(field.auto_id, str(field.label), str(fault)) for field in self for fault in field.errors]
        for number, row in enumerate(self.games, 1):
            if row.error:
                faults.append((f"opponent-{number}", gettext("Opponent %(number)s") % {"number": number}, row.error))
        return faults

    def refuse(self, refusal: BadQuestion) -> None:
        for name, fault in refusal.faults.items():
            if name.startswith("games."):
                self.games[int(name.split(".")[1])].error = fault.message(gettext)
            else:
                self.add_error(name, fault.message(gettext))

    def _read_sides(self) -> None:
        try:
            self.own = _side(self.cleaned_data["rating"] or "0")
        except forms.ValidationError as fault:
            self.add_error("rating", fault)
        for row in self.games:
            try:
                row.side = _side(row.opponent)
            except forms.ValidationError as fault:
                row.error = fault.messages[0]
            if row.score not in SCORES:
                row.error = gettext("A score is 1, 0.5 or 0.")


def _side(typed: str) -> Side:
    if typed.isdecimal():
        return Side(forms.IntegerField().clean(typed) or None)
    meant, found = picked(typed) if any(letter.isalpha() or letter == "#" for letter in typed) else (None, [])
    if not found:
        raise forms.ValidationError(gettext("Give a whole rating, 0 for an unrated player, or a player’s name."))
    if not meant:
        offers = "; ".join(f"{player.public_name} #{player.national_id}" for player in found[:3])
        raise forms.ValidationError(
            gettext("Which player do you mean? Write one in full: %(offers)s") % {"offers": offers}
        )
    return Side(player=meant)
