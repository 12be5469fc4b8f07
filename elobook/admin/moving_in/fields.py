"""Form fields that these screens share."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from tournaments.formats.rates import RATES_BY_SLUG, Rate
from tournaments.models import RATE_NAMES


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
