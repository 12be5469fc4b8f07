"""Which of a list's rows are wanted, and in what order. Pages, the API and `export_list` spell these alike."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal

from django.utils.text import slugify
from django.utils.translation import gettext as _

from elobook.queries.values import LARGEST_KEY, Unknown
from players.federation import own_code
from players.licences import keeps_licences
from players.models import Club, Player
from tournaments.limits import HIGHEST_RATING

JUNIOR_AGES, SENIOR_AGES = (8, 10, 12, 14, 16, 18, 20), (50, 65)
LONGEST_IN_FILE_NAME = 30


@dataclass(frozen=True, slots=True)
class Filters:
    """Age is the list's year minus the birth year. Club, region and licence are those of the list's date.

    The federation's own code takes in players who have none stated. `min_games` is of the year's games.
    """

    federation: str = ""
    sex: str = ""
    min_age: int | None = None
    max_age: int | None = None
    club: int | None = None
    region: str = ""
    licensed: Literal["", "true", "false"] = ""
    min_games: int | None = None
    min_rating: int | None = None
    max_rating: int | None = None
    inactive: Literal["exclude", "include", "only"] = "exclude"
    sort: Literal["rating", "gain"] = "rating"
    # The highest value of each number. The lowest is 0.
    LIMITS: ClassVar = {
        "min_age": 150,
        "max_age": 150,
        "min_games": 100_000,
        "min_rating": HIGHEST_RATING,
        "max_rating": HIGHEST_RATING,
    }

    @classmethod
    def among(cls, options: Mapping[str, Any]) -> "Filters":
        given: dict[str, Any] = {field.name: options.get(field.name) for field in fields(cls)}
        given["federation"] = (given["federation"] or "").upper()
        return cls(**{name: value for name, value in given.items() if value not in (None, "")})

    def chosen(self) -> dict[str, Any]:
        """Those that are not at their default."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    def check(self) -> None:
        """A value that names nothing is refused, since an empty list would mislead."""
        if self.club is not None and not (0 < self.club <= LARGEST_KEY and Club.objects.filter(pk=self.club).exists()):
            raise Unknown("club", _("No club has the id %(id)s.") % {"id": self.club})
        if self.region:
            require_region(self.region)
        if self.federation and self.federation != own_code() and not _has_players(self.federation):
            raise Unknown("federation", _("No player is of the federation %(code)s.") % {"code": self.federation})
        if self.licensed and not keeps_licences():
            raise Unknown("licensed", _("This registry holds no licences."))

    def in_words(self) -> list[str]:
        words: dict[str, Any] = {
            "federation": "%(value)s",
            "sex": {"F": _("Women"), "M": _("Men")},
            "min_age": _("Aged %(value)s or over"),
            "max_age": _("Under %(value)s"),
            "club": self.club and {self.club: Club.objects.filter(pk=self.club).first() or self.club},
            "region": "%(value)s",
            "licensed": {"true": _("Licensed"), "false": _("Not licensed")},
            "min_games": _("Games in the year: %(value)s or more"),
            "min_rating": _("Rated %(value)s or more"),
            "max_rating": _("Rated %(value)s or less"),
            "inactive": {"include": _("Active and inactive"), "only": _("Inactive")},
            "sort": {"gain": _("Most improved")},
        }
        return [
            str(words[name][value]) if isinstance(words[name], dict) else words[name] % {"value": value}
            for name, value in self.chosen().items()
        ]

    def in_file_name(self) -> list[str]:
        """A club goes by its name."""
        named = self.chosen() | ({"club": Club.objects.filter(pk=self.club).first()} if self.club else {})
        parts = (f"{name.replace('_', '-')}-{str(value)[:LONGEST_IN_FILE_NAME]}" for name, value in named.items())
        return [slugify(part, allow_unicode=True) for part in parts]


def age_group(age: int) -> tuple[int | None, int | None]:
    """The lowest and highest age of the narrowest group that admits this age. A group has only one of the two."""
    lowest = max((limit for limit in SENIOR_AGES if age >= limit), default=None)
    highest = min((limit for limit in JUNIOR_AGES if age <= limit), default=None)
    return lowest, highest


def _has_players(federation: str) -> bool:
    return "\0" not in federation and Player.objects.filter(federation=federation).exists()


def require_region(region: str) -> None:
    if "\0" in region or not Club.objects.filter(region=region).exists():
        raise Unknown("region", _("No club is in the region %(region)s.") % {"region": region})
