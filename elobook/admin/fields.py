"""Form fields that the admin's screens share. The one for players is in `picker`."""

from typing import Any

from django import forms
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from ratings.rules.months import parse_month, spell_month
from tournaments.models import RATE_NAMES
from tournaments.rates import Rate


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__({"max": "2199-12-31"}, format="%Y-%m-%d")


class DayField(forms.DateField):
    """Only as a browser's date field sends it: in other spellings day and month can be either way round."""

    widget = DayInput
    input_formats = ["%Y-%m-%d"]


class MonthField(forms.CharField):
    """Cleans to a month number. Some browsers have no month picker, and show the placeholder."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"type": "month", "placeholder": "2026-03"}), **options)

    def prepare_value(self, value: Any) -> Any:
        return spell_month(value) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        try:
            return parse_month(text) if text else None
        except ValueError:
            raise forms.ValidationError(_("Write the month as 2026-03.")) from None


class RateField(forms.TypedChoiceField):
    """Cleans to a `Rate`. With `blank`, the text of an empty choice, it may clean to None."""

    def __init__(self, *, blank: Any = None, **options: Any) -> None:
        choices = [*([("", blank)] if blank else []), *RATE_NAMES.items()]
        options.setdefault("label", _("Rate of play"))
        options.setdefault("required", not blank)
        super().__init__(choices=choices, coerce=lambda text: Rate(int(text)), empty_value=None, **options)


class CapitalsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").upper()


def field_of(model: type[Model], name: str, **options: Any) -> Any:
    """A model's field with its limits. A `ModelForm` would also alter the record, and test it outside the lock."""
    stored: Any = model._meta.get_field(name)
    if stored.get_internal_type() == "DateField":
        options["form_class"] = DayField
    field = stored.formfield(**options)
    if not stored.choices:
        field.validators += [limit for limit in stored.validators if limit not in field.validators]
    return field
