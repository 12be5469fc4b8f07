"""What a what-if is to try, and what each trial is called."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from elobook.admin.fields import RateField
from elobook.operations.house_rules import faults_of
from elobook.queries.statistics.what_if import Question, Setting, Yardstick, rules_to_vary
from ratings.models import HouseRules
from ratings.rules.editions import HIGHEST_K, Curve, Unit

MOST_KS, MOST_OTHERS = 12, 4
# For each field of numbers: the setting that they are tried in, and what such a trial is called.
NUMBERS = {
    "ks": ("usual_k", "K %(value)s"),
    "floors": ("floor", _("Floor %(value)s")),
    "gap_limits": ("gap_limit", _("Difference limited to %(value)s")),
    "starting_ratings": ("starting_rating", _("Starting rating %(value)s")),
}
OTHER_RULES = {
    "start-list": (_("On the start list"), Setting("unit", Unit.START_LIST)),
    "previous-list": (_("On the previous list"), Setting("unit", Unit.PREVIOUS_LIST)),
    "event": (_("Event by event"), Setting("unit", Unit.EVENT)),
    "game": (_("Game by game"), Setting("unit", Unit.GAME)),
    "table": (_("FIDE's table of expected scores"), Setting("curve", Curve.TABLE)),
    "logistic": (_("Logistic curve"), Setting("curve", Curve.LOGISTIC)),
    "floor-holds": (_("A floor that holds"), Setting("floor_holds", True)),
    "no-k-limit": (_("No limit of K times games"), Setting("k_limit", 0)),
    "by-event": (_("The system after Russia's"), Setting("system", "by-event")),
    "plain-elo": (_("Plain Elo, game by game"), Setting("system", "plain-elo")),
}
YARDSTICK_NAMES = {
    Yardstick.MODEL: _("Likely strength"),
    Yardstick.GLICKO: "Glicko-2",
    Yardstick.TRUESKILL: "TrueSkill",
    Yardstick.HARKNESS: _("Harkness's system"),
    Yardstick.FIFA: _("Elo as FIFA uses it"),
}


class NumbersField(forms.Field):
    def __init__(self, *, most: int, lowest: int = 1, highest: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.most, self.lowest, self.highest = most, lowest, highest

    def to_python(self, value: Any) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;]+", value or "")
        for word in words:
            if not re.fullmatch(r"[0-9]{1,4}", word) or not self.lowest <= int(word) <= self.highest:
                message = _("“%(word)s” is not a whole number from %(lowest)s to %(highest)s.")
                raise forms.ValidationError(
                    message, params={"word": word[:20], "lowest": self.lowest, "highest": self.highest}
                )
        if len(numbers := sorted(set(map(int, words)))) > self.most:
            raise forms.ValidationError(_("Give at most %(most)s numbers."), params={"most": self.most})
        return tuple(numbers)


class WhatIfForm(forms.Form):
    rate = RateField()
    ks = NumbersField(
        label=_("Usual Ks"),
        help_text=_("The Ks of newcomers, juniors and top players keep their proportion to each."),
        initial="10 15 20 25 30 40 50",
        most=MOST_KS,
        highest=HIGHEST_K,
    )
    one_k_for_everyone = forms.BooleanField(label=_("One K for everyone"), required=False)
    floors = NumbersField(label=_("Floors"), help_text=_("Such as 1000 1200."), most=MOST_OTHERS, highest=2000)
    gap_limits = NumbersField(label=_("Limits of the rating difference"), most=MOST_OTHERS, lowest=100, highest=2000)
    starting_ratings = NumbersField(label=_("Starting ratings"), most=MOST_OTHERS, highest=2400)
    others = forms.MultipleChoiceField(
        label=_("Other house rules"),
        choices=[(key, name) for key, (name, _setting) in OTHER_RULES.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    yardsticks = forms.TypedMultipleChoiceField(
        label=_("Yardsticks"),
        help_text=_("Other methods, for comparison only. They cannot be adopted."),
        choices=YARDSTICK_NAMES.items(),
        coerce=Yardstick,
        initial=[Yardstick.MODEL, Yardstick.GLICKO],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data[name] for name in (*NUMBERS, "others", "yardsticks")):
            raise forms.ValidationError(_("Give a K or a floor to try, or tick a method."))
        self._refuse_what_cannot_be_adopted()

    def _refuse_what_cannot_be_adopted(self) -> None:
        actual = HouseRules.settings_of(rules_to_vary())
        for field in ("floors", "starting_ratings"):
            name = NUMBERS[field][0]
            for value in self.cleaned_data.get(field, ()):
                for fault in faults_of(HouseRules(**actual | {name: value})).values():
                    self.add_error(field, f"{name_of(Setting(name, value))}: {fault}")

    def question(self) -> Question:
        given = self.cleaned_data
        numbers = [Setting(name, value) for field, (name, _label) in NUMBERS.items() for value in given[field]]
        others = [setting for key, (_name, setting) in OTHER_RULES.items() if key in given["others"]]
        yardsticks = tuple(name for name in Yardstick if name in given["yardsticks"])
        return Question(given["rate"], (*numbers, *others), given["one_k_for_everyone"], yardsticks)


def name_of(setting: Setting | None) -> str:
    if setting is None:
        return str(_("Actual rules"))
    labels = dict(NUMBERS.values())
    if setting.name in labels:
        return str(labels[setting.name]) % {"value": setting.value}
    return next(str(name) for name, other in OTHER_RULES.values() if other == setting)
