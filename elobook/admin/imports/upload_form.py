"""The form with which a list is uploaded."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _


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
