"""What is asked with an upload, and in a review."""

import re
from typing import Any, Self

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from elobook.admin.fields import DayField, RateField
from elobook.admin.picker import PlayerField
from elobook.operations.reports.plan import Plan
from elobook.operations.reports.values import Options, Section
from ratings.changes.assign_lists import Filing
from tournaments.submissions import SubmittedFile

# Of a sheet with more tournaments, only the first are shown in full.
MOST_SECTIONS = 40
_RATES = {f"rate-{number}": number for number in range(MOST_SECTIONS)}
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
        help_text=_("TRF, PGN, a crosstable or a games sheet. Choose all the sections of a festival together."),
    )
    rate = RateField(blank=_("As the report says"))
    left_out = forms.BooleanField(
        label=_("It was left out of a published list"),
        help_text=_("A correction: it is rated on the list that it should have made."),
        required=False,
    )
    dropped = forms.TypedMultipleChoiceField(
        coerce=int,
        label=_("Leave out these earlier files"),
        help_text=_("Unless it is ticked, a file stays if no new one has its name or its section."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class LackingForm(forms.ModelForm):
    """Asks for what a file does not say, and again for whatever has been given by hand."""

    class Meta:
        model = SubmittedFile
        fields = ("name", "start", "end")
        field_classes = {"start": DayField, "end": DayField}

    def __init__(self, data: QueryDict | None, file: SubmittedFile, lacking: set[str], above: Self | None) -> None:
        super().__init__(data, instance=file, prefix=f"file{file.pk}")
        self.fields = {name: field for name, field in self.fields.items() if name in lacking or getattr(file, name)}
        self.above = above
        for name, field in self.fields.items():
            field.required = not (above and name in above.fields)
            field.help_text = "" if field.required else _("Leave it empty if it is as above.")

    def clean(self) -> None:
        if self.above and self.above.is_valid():
            empty = (name for name, value in self.cleaned_data.items() if not value)
            self.cleaned_data |= {name: self.above.cleaned_data[name] for name in empty}


class ReviewForm(forms.Form):
    """It takes any choice, so that saving needs no plan. `offer` leaves those that the report calls for."""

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
    same_tournament = forms.BooleanField(
        label=_("This is the stored tournament: add what is new to it"),
        help_text=_("It takes the report's name and rate of play."),
        required=False,
    )
    replace = forms.BooleanField(
        label=_("Replace the stored tournament with this report"), help_text=_("A correction."), required=False
    )
    allow_duplicate = forms.BooleanField(
        label=_("These are other games than the stored ones: keep both"), required=False
    )

    def __init__(self, data: QueryDict | None, options: Options) -> None:
        super().__init__(data, initial={name: getattr(options, name) for name in self.base_fields})
        self._options = options
        for name in _RATES:
            self.fields[name] = RateField(required=False, show_hidden_initial=True)

    def offer(self, plan: Plan) -> None:
        options, filing = self._options, Filing(plan.position)
        due = {filing.calendar.first_list_for(one.tournament.end) for one in plan.sections}
        has_missed_a_list = any(map(filing.is_published, due))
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
            "same_tournament": options.same_tournament or any(one.may_continue for one in sections),
            "replace": options.tournament is None and (options.replace or any(one.counterpart for one in sections)),
            "create_players": bool(newcomers),
        }
        self.fields["create_players"].label = gettext("Register the new players: %(count)s") % {"count": newcomers}
        rates = {name: _rate_field(one, len(sections)) for name, one in zip(_RATES, sections, strict=False)}
        # One that is not offered goes back as it came.
        for name in (name for name in wanted if not wanted[name]):
            self.fields[name].widget = forms.HiddenInput()
        self.fields = rates | {name: self.fields[name] for name in self.base_fields}

    def changed_choices(self, earlier: dict[str, Any]) -> dict[str, Any]:
        """As a submission keeps them."""
        given, changed = self.cleaned_data, self.changed_data
        rates = {str(number): given[name] for name, number in _RATES.items() if name in changed}
        players = earlier.get("players", {}) | given["players"]
        mappings = {
            "rates": earlier.get("rates", {}) | {number: rate for number, rate in rates.items() if rate is not None},
            "players": {seat: choice for seat, choice in players.items() if choice},
        }
        switches = {name: given[name] for name in self.base_fields if name in changed}
        return switches | {name: mapping for name, mapping in mappings.items() if mapping != earlier.get(name, {})}

    def clean(self) -> None:
        """The answers about players are too many to be fields."""
        players: dict[str, int | str | None] = {}
        for name, answer in self.data.items():
            if (found := _ANSWER.fullmatch(name)) and re.fullmatch("[0-9]{1,9}|member|guest|open", answer):
                if answer.isdigit():
                    players[found[1]] = int(answer)
                else:
                    players[found[1]] = None if answer == "open" else answer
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
        show_hidden_initial=True,
        required=False,
    )
