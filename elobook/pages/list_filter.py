"""A list's filters as a form. It reads the API's spelling, and `age` for an age group."""

from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from elobook.keys import as_number
from elobook.queries.clubs import regions
from elobook.queries.lists.filters import JUNIOR_AGES, SENIOR_AGES, Filters
from players.licences import keeps_licences
from players.models import Club

# More would outweigh the list itself. A region, or the club's own page, then leads to a club's list.
MOST_CLUBS_OFFERED = 300
ALL = ("", pgettext_lazy("filter", "All"))


def limit_field(name: str, label: Any) -> forms.IntegerField:
    """For one of the numbers in `Filters.LIMITS`."""
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=Filters.LIMITS[name])


class ListFilter(forms.Form):
    federation = forms.CharField(label=_("Federation"), required=False, max_length=3)
    sex = forms.ChoiceField(
        label=_("Sex"), required=False, choices=[("", _("Everyone")), ("F", _("Women")), ("M", _("Men"))]
    )
    age = forms.ChoiceField(label=_("Age group"), required=False)
    min_age = limit_field("min_age", _("Lowest age"))
    max_age = limit_field("max_age", _("Highest age"))
    region = forms.ChoiceField(label=_("Region"), required=False)
    club = forms.TypedChoiceField(label=_("Club"), required=False, coerce=int, empty_value=None)
    licensed = forms.ChoiceField(
        label=_("Licence"), required=False, choices=[ALL, ("true", _("Licensed")), ("false", _("Not licensed"))]
    )
    min_games = limit_field("min_games", _("Year’s games, at least"))
    min_rating = limit_field("min_rating", _("Lowest rating"))
    max_rating = limit_field("max_rating", _("Highest rating"))
    inactive = forms.ChoiceField(
        label=_("Activity"),
        required=False,
        choices=[("exclude", _("Active")), ("include", _("Active and inactive")), ("only", _("Inactive"))],
    )
    sort = forms.ChoiceField(
        label=_("Order"), required=False, choices=[("rating", _("By rating")), ("gain", _("Most improved"))]
    )

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        ages = [(f"u{age}", gettext("Under %(age)s") % {"age": age}) for age in JUNIOR_AGES]
        ages += [(f"s{age}", f"{age}+") for age in SENIOR_AGES]
        known = {region: region for region in regions()}
        offers = {"age": ages, "region": list(known.items()), "club": self._clubs(known.get(self["region"].value()))}
        for name, choices in offers.items():
            self.fields[name].choices = [ALL, *choices]  # type: ignore[attr-defined]

    def _clubs(self, region: str | None) -> list[tuple[Any, str]]:
        clubs = Club.objects.order_by().values_list("pk", "name")
        offered = list((clubs.filter(region=region) if region else clubs)[: MOST_CLUBS_OFFERED + 1])
        if len(offered) > MOST_CLUBS_OFFERED:
            offered = []
        if key := as_number(str(self["club"].value())):
            offered += clubs.filter(pk=key)
        return sorted(set(offered), key=lambda club: club[1].casefold())

    def clean(self) -> None:
        for least, most in (("min_age", "max_age"), ("min_rating", "max_rating")):
            lowest, highest = self.cleaned_data.get(least), self.cleaned_data.get(most)
            if lowest and highest is not None and highest < lowest:
                self.add_error(most, gettext("This is under the lowest, so nobody would be left."))

    def filters(self) -> Filters:
        """Of a valid form. An age group outranks the bound that it sets."""
        asked = self.cleaned_data
        group = {"max_age" if asked["age"][0] == "u" else "min_age": int(asked["age"][1:])} if asked["age"] else {}
        return Filters.among(asked | group)

    def offered(self) -> list[forms.BoundField]:
        """The fields that can make a difference here. Age groups serve for ages, until an address gives another."""
        idle = {name for name in ("min_age", "max_age") if self[name].value() in (None, "")}
        idle |= {name for name in ("region", "club") if len(self.fields[name].choices) < 2}  # type: ignore[attr-defined]
        idle |= set() if keeps_licences() else {"licensed"}
        return [field for field in self if field.name not in idle]
