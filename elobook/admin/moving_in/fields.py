"""Form fields that these screens share."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from ratings.rules.months import parse_month, spell_month
from tournaments.formats.rates import RATES_BY_SLUG, Rate
from tournaments.models import RATE_NAMES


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


def rate_field(**options: Any) -> forms.TypedChoiceField:
    """Cleans to a `Rate`, or to None where the file is left to say."""
    return forms.TypedChoiceField(
        label=_("rate of play"),
        choices=[("", _("As the file says")), *((rate.slug, RATE_NAMES[rate]) for rate in Rate)],
        coerce=RATES_BY_SLUG.__getitem__,
        empty_value=None,
        required=False,
        **options,
    )


class UploadForm(forms.Form):
    """The file comes with the first request. Later ones bring what was read from it, in `carried`."""

    file = forms.FileField(label=_("file"))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "carried" in self.data:
            del self.fields["file"]

    @property
    def upload(self) -> UploadedFile | None:
        return self.cleaned_data.get("file")

    def start_again(self, messages: list[str]) -> None:
        self.fields["file"] = self.base_fields["file"]
        for message in messages:
            self.add_error(None, message)
