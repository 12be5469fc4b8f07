import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from elobook.admin.fields import RateField
from ratings.rules.editions import HIGHEST_K
from ratings.statistics.what_if import Method, Question

MOST_KS, MOST_FLOORS, HIGHEST_FLOOR = 12, 4, 2000
METHOD_NAMES = {
    Method.LOGISTIC: _("Logistic curve"),
    Method.GAME_BY_GAME: _("Game by game"),
    Method.GLICKO: _("Glicko-2"),
}


class NumbersField(forms.Field):
    def __init__(self, *, most: int, highest: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.most, self.highest = most, highest

    def to_python(self, value: Any) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;]+", value or "")
        for word in words:
            if not re.fullmatch(r"[0-9]{1,4}", word) or not 1 <= int(word) <= self.highest:
                message = _("“%(word)s” is not a whole number from 1 to %(highest)s.")
                raise forms.ValidationError(message, params={"word": word[:20], "highest": self.highest})
        if len(numbers := sorted(set(map(int, words)))) > self.most:
            raise forms.ValidationError(_("Give at most %(most)s numbers."), params={"most": self.most})
        return tuple(numbers)


class WhatIfForm(forms.Form):
    rate = RateField()
    ks = NumbersField(
        label=_("Usual Ks"),
        help_text=_("The Ks of newcomers, juniors and top players keep their proportion to each."),
        initial="10 15 25 30 40 50",
        most=MOST_KS,
        highest=HIGHEST_K,
    )
    floors = NumbersField(label=_("Floors"), help_text=_("Such as 1000 1200."), most=MOST_FLOORS, highest=HIGHEST_FLOOR)
    one_k_for_everyone = forms.BooleanField(label=_("One K for everyone"), required=False)
    logistic = forms.BooleanField(label=METHOD_NAMES[Method.LOGISTIC], required=False, initial=True)
    game_by_game = forms.BooleanField(label=METHOD_NAMES[Method.GAME_BY_GAME], required=False, initial=True)
    glicko = forms.BooleanField(label=METHOD_NAMES[Method.GLICKO], required=False, initial=True)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data[name] for name in ("ks", "floors", *METHOD_NAMES)):
            raise forms.ValidationError(_("Give a K or a floor to try, or tick a method."))

    def question(self) -> Question:
        given = self.cleaned_data
        methods = tuple(method for method in METHOD_NAMES if given[method])
        return Question(given["rate"], given["ks"], given["one_k_for_everyone"], given["floors"], methods)
