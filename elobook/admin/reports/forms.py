"""What is asked with an upload, and in a review."""

import re
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elobook.admin.fields import DayField, RateField
from elobook.admin.picker import PlayerField
from elobook.operations.reports.plan import Plan
from elobook.operations.reports.values import Options, Section
from tournaments.submissions import SubmittedFile

# Of a sheet with more tournaments, only the first are shown in full.
MOST_SECTIONS = 40
_ANSWER = re.compile(r"who-([0-9]{1,6}-[0-9]{1,7})")


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or [None]]


class UploadForm(forms.Form):
    files = FilesField(  # type: ignore[assignment]
        label=_("Report"),
        help_text=_("TRF, PGN or a games sheet. Choose all the sections of a festival together."),
    )
    rate = RateField(blank=_("As the report says"))
    left_out = forms.BooleanField(
        label=_("It was left out of a published list"),
        help_text=_("A correction: it is rated on the list that it should have made."),
        required=False,
    )


class LackingForm(forms.ModelForm):
    """Asks for what a file does not say, and again for whatever has been given by hand."""

    class Meta:
        model = SubmittedFile
        fields = ("name", "start", "end")
        field_classes = {"start": DayField, "end": DayField}

    def __init__(self, data: QueryDict | None, file: SubmittedFile, lacking: set[str]) -> None:
        super().__init__(data, instance=file, prefix=f"file{file.pk}")
        self.fields = {name: field for name, field in self.fields.items() if name in lacking or getattr(file, name)}
        for field in self.fields.values():
            field.required = True


class ReviewForm(forms.Form):
    """It has only the fields that this report calls for."""

    ids = forms.ChoiceField(
        label=_("The FIDE column holds"),
        choices=[("", _("whatever fits the registry")), ("fide", _("FIDE ids")), ("national", _("national ids"))],
        required=False,
    )
    create_players = forms.BooleanField(required=False)
    adopt_guests_ratings = forms.BooleanField(label=_("Guests play on the report's ratings"), required=False)
    adopt_ratings = forms.BooleanField(
        label=_("Adopt the report's rating of everyone who has none"),
        help_text=_("A member's own rating then starts from it."),
        required=False,
    )
    late = forms.BooleanField(label=_("Rate it on the next list, although it is late"), required=False)
    left_out = forms.BooleanField(
        label=_("Rate it on the list that it should have made"),
        help_text=_("A correction of that list and all later ones."),
        required=False,
    )
    allow_duplicate = forms.BooleanField(
        label=_("These are other games than the stored ones: keep both"), required=False
    )
    replace = forms.BooleanField(
        label=_("Replace the stored tournament with this report"), help_text=_("A correction."), required=False
    )

    def __init__(self, data: QueryDict | None, plan: Plan, options: Options, *, has_missed_a_list: bool) -> None:
        super().__init__(data, initial={name: getattr(options, name) for name in self.base_fields})
        sections, newcomers = plan.sections, len(plan.identities.newcomers.rows)
        players = [player for section in sections for player in section.reported.players]
        has_ratings = any(player.rating or player.national_rating for player in players)
        wanted = {
            "ids": any(player.fide_id for player in players),
            "adopt_guests_ratings": has_ratings,
            "adopt_ratings": has_ratings,
            "late": any(section.is_late for section in sections),
            "left_out": options.left_out or (has_missed_a_list and not options.replace),
            "allow_duplicate": options.allow_duplicate or any(section.is_stopped for section in sections),
            "replace": options.tournament is None and (options.replace or any(one.stored for one in sections)),
            "create_players": bool(newcomers),
        }
        self.fields["create_players"].label = gettext("Register the new players: %(count)s") % {"count": newcomers}
        self._switches = [name for name in self.fields if wanted[name]]
        self._rates = {section.number: _rate_field(section, len(sections)) for section in sections[:MOST_SECTIONS]}
        self.fields = {f"rate-{number}": field for number, field in self._rates.items()} | {
            name: self.fields[name] for name in self._switches
        }

    def choices(self, earlier: dict[str, Any]) -> dict[str, Any]:
        """As a submission keeps them."""
        rates = {str(number): self.cleaned_data[f"rate-{number}"] for number in self._rates}
        players = earlier.get("players", {}) | self.cleaned_data["players"]
        return {name: self.cleaned_data[name] for name in self._switches} | {
            "rates": earlier.get("rates", {}) | {number: rate for number, rate in rates.items() if rate is not None},
            "players": {seat: choice for seat, choice in players.items() if choice},
        }

    def clean(self) -> None:
        """The answers about players are too many to be fields."""
        players: dict[str, int | str | None] = {}
        for name, answer in self.data.items():
            if (found := _ANSWER.fullmatch(name)) and re.fullmatch("[0-9]{1,9}|member|guest|open", answer):
                players[found[1]] = int(answer) if answer.isdigit() else None if answer == "open" else answer
        for name, text in self.data.items():
            if text and (found := _ANSWER.fullmatch(name.replace("other-", "who-"))) and name != found[0]:
                try:
                    if player := PlayerField().clean(text):
                        players[found[1]] = player.pk
                except forms.ValidationError as error:
                    self.add_error(None, error)
        self.cleaned_data["players"] = players


def _rate_field(section: Section, sections: int) -> forms.Field:
    reported, label = section.reported, gettext("Rate of play")
    if reported.rate is None:
        source = gettext("The report does not say. Please check it.")
    elif reported.time_control:
        source = gettext("The report's time control is %(control)s.") % {"control": reported.time_control}
    else:
        source = ""
    return RateField(
        label=f"{label}: {reported.name} ({section.file})" if sections > 1 else label,
        help_text=source,
        initial=section.tournament.rate,
        required=False,
    )
