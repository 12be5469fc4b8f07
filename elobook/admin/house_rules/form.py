"""The settings of house rules, as a form and as an address that fills it in."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.dates import MONTHS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.admin.fields import field_of
from elobook.operations.house_rules import SETTINGS, faults_of, spell
from ratings.models import HouseRules
from ratings.rules.editions import HOUSE_DEFAULTS, KRow, Rules

SPARE_ROWS = 2
SECTIONS = {
    gettext_lazy("When ratings move"): ("unit", "closing_days", "list_months"),
    gettext_lazy("The expected score"): ("curve", "gap_limit"),
    gettext_lazy("The floor and newcomers"): (
        *("floor", "floor_holds", "starting_rating", "first_rating_games", "imaginary_rating"),
    ),
    gettext_lazy("K, unless the table below has rows"): (
        *("k_normal", "k_new", "new_games", "k_junior", "junior_age", "junior_rating", "k_elite", "elite_rating"),
    ),
}


class KTableField(forms.Field):
    """Its cells come row after row, all under one name."""

    widget = hidden_widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[list[int | None]]:
        cells = [cell.strip() for cell in value or ()]
        if len(cells) % len(KRow._fields) or not all(cell.isdecimal() and len(cell) < 10 for cell in cells if cell):
            raise forms.ValidationError(_("Fill the table with whole numbers."))
        return [[int(cell) if cell else None for cell in row] for row in _rows(cells) if any(row)]


def _rows(cells: list[str]) -> list[tuple[str, ...]]:
    width = len(KRow._fields)
    return [tuple(cells[start : start + width]) for start in range(0, len(cells), width)]


def as_query(rules: Rules) -> dict[str, Any]:
    """The settings as the form sends them, which is also how its address takes them."""
    settings = HouseRules.settings_of(rules)
    cells = ["" if cell is None else str(cell) for row in rules.k_table for cell in row]
    return settings | {"k_table": cells or [""] * len(KRow._fields), "floor_holds": "on" if rules.floor_holds else ""}


def filled_in(rules: Rules, asked: QueryDict) -> QueryDict:
    """These rules, but for the settings that an address names."""
    data = asked.copy()
    for name, value in as_query(rules).items():
        data.setlistdefault(name, value if isinstance(value, list) else [value])
    return data


class SettingsForm(forms.Form):
    """Cleans into `rules`, which it does not save."""

    list_months = forms.TypedMultipleChoiceField(choices=MONTHS, coerce=int, widget=forms.CheckboxSelectMultiple)
    k_table = KTableField(required=False)

    def __init__(self, data: QueryDict, rules: HouseRules) -> None:
        super().__init__(data)
        self.rules = rules
        for setting in SETTINGS:
            field = self.fields.get(setting.name) or field_of(HouseRules, setting.name)
            field.label = setting.verbose_name
            field.help_text = _("FIDE: %(value)s") % {"value": spell(setting, HOUSE_DEFAULTS)}
            self.fields[setting.name] = field

    def clean_list_months(self) -> list[int]:
        return sorted(set(self.cleaned_data["list_months"]))

    def clean(self) -> None:
        if not self.errors:
            vars(self.rules).update(self.cleaned_data)
            for name, fault in faults_of(self.rules).items():
                self.add_error(name, fault)

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(str(title), [self[name] for name in names]) for title, names in SECTIONS.items()]

    def k_rows(self) -> list[tuple[str, ...]]:
        rows = [row for row in _rows(self["k_table"].value() or []) if any(row)]
        return rows + [("",) * len(KRow._fields)] * SPARE_ROWS
