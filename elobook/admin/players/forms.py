"""The forms for players, clubs, memberships and opening ratings. Operations do the storing."""

import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from elobook.admin.fields import CapitalsField, DayField, MonthField, field_of
from elobook.admin.forms import RecordForm
from elobook.operations.players.edit import player_stamp
from players.clubs import clubs_by_name
from players.lookup import holder_of_id, holders_of_fide_ids
from players.matching.evidence import birth_differs
from players.matching.match import match_people
from players.matching.values import Person
from players.models import Club, Membership, Player
from players.register import Details
from ratings.models import OpeningRating

MOST_CAREER_GAMES = 100_000


class ClubField(forms.CharField):
    """Cleans to a `Club`. The page lists the clubs with `admin/players/club_names.html`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"list": "club-names", "autocomplete": "off"}), **options)

    def clean(self, value: Any) -> Club | None:
        if not (name := " ".join(super().clean(value).split())):
            return None
        if key := clubs_by_name().get(name.casefold()):
            return Club.objects.get(pk=key)
        raise forms.ValidationError(_("No club is called “%(name)s”. Add it under Clubs first.") % {"name": name})


def club_names() -> list[str]:
    return list(Club.objects.values_list("name", flat=True))


class PlayerForm(forms.Form):
    name = field_of(Player, "name")
    national_id = field_of(Player, "national_id")
    sex = field_of(Player, "sex")
    birth_date = field_of(Player, "birth_date")
    birth_year = field_of(Player, "birth_year", help_text=_("Enough where the date is not known."))
    federation = field_of(Player, "federation", form_class=CapitalsField)
    title = field_of(Player, "title")
    fide_id = field_of(Player, "fide_id")
    club = ClubField(label=_("Main club"), required=False)
    left_on = field_of(Player, "left_on")
    is_guest = field_of(Player, "is_guest")
    is_withheld = field_of(Player, "is_withheld")
    is_another = forms.BooleanField(label=_("This is another person"), required=False, widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, player: Player | None = None, **options: Any) -> None:
        """Without a player, it registers one."""
        self.player = player
        if player:
            options["initial"] = Details.of(player)._asdict() | {"seen": player_stamp(player)}
        super().__init__(data, **options)
        for name in ("national_id", "club", "is_withheld", "is_another") if player else ("left_on", "seen"):
            self.fields.pop(name, None)

    def clean_national_id(self) -> str:
        self._refuse_another(holder_of_id(written := self.cleaned_data["national_id"]))
        return str(written)

    def clean_fide_id(self) -> int | None:
        number = self.cleaned_data["fide_id"] or 0
        self._refuse_another(holders_of_fide_ids([number], include_withheld=True).get(number))
        return number or None

    def _refuse_another(self, holder: Player | None) -> None:
        if holder and holder != self.player:
            raise forms.ValidationError(_("%(player)s has this id already.") % {"player": holder})

    def clean(self) -> None:
        given, today = self.cleaned_data, timezone.localdate()
        born, year = given.get("birth_date"), given.get("birth_year")
        if born and (year is None or ("birth_date" in self.changed_data and "birth_year" not in self.changed_data)):
            year = given["birth_year"] = born.year
        if born and year != born.year:
            self.add_error("birth_year", _("The birth year is not that of the birth date."))
        elif year and (born or datetime.date(year, 1, 1)) > today:
            self.add_error("birth_date" if born else "birth_year", _("This lies in the future."))
        elif year and given.get("left_on") and given["left_on"].year < year:
            self.add_error("left_on", _("This is before the player was born."))
        elif not (self.player or self.errors or given["is_another"]):
            self._ask_about_namesakes(Person(given["name"], birth_year=year))

    def _ask_about_namesakes(self, person: Person) -> None:
        (match,) = match_people([person])
        alike = Player.objects.filter(pk__in=[match.player, *match.candidates]).order_by("pk")
        if named := [f"{one} {one.birth_year or ''}".strip() for one in alike if not birth_differs(person, one)]:
            self.add_error("name", _("Already registered: %(players)s.") % {"players": "; ".join(named)})
            self.fields["is_another"].widget = forms.CheckboxInput()

    def details(self) -> Details:
        given = {name: value for name, value in self.cleaned_data.items() if name in Details._fields}
        return (Details.of(self.player) if self.player else Details(""))._replace(**given)


class ClubForm(RecordForm):
    name = field_of(Club, "name")
    code = field_of(Club, "code")
    region = field_of(Club, "region")


class MembershipForm(RecordForm):
    club = ClubField(label=_("Club"))
    start = field_of(Membership, "start", help_text=_("Leave it empty for “always”."))
    end = field_of(Membership, "end", help_text=_("The first day on which the player is no longer a member."))
    is_main = field_of(Membership, "is_main")


class MoveForm(forms.Form):
    club = ClubField(label=_("New main club"), required=False, help_text=_("Leave it empty for none."))
    day = DayField(label=_("First day"), initial=timezone.localdate)


class OpeningForm(forms.Form):
    rate = field_of(OpeningRating, "rate")
    month = MonthField(label=_("List"), help_text=_("The month of the list, such as 2026-03."))
    rating = field_of(OpeningRating, "rating")
    k = field_of(OpeningRating, "k", help_text=_("Leave it empty to have it follow from the rules."))
    career_games = forms.IntegerField(
        label=_("rated games so far"), required=False, min_value=0, max_value=MOST_CAREER_GAMES
    )
    inactive = field_of(OpeningRating, "inactive")
