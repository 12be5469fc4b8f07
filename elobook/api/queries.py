"""What a request may ask. Anything else is refused by name, so that a slip never gives an unfiltered answer."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from elobook.formats.exports.registry import EXPORT_FORMATS
from tournaments.rates import RATES_BY_SLUG, Rate

MOST_ROWS = 1000
# Browsers' libraries add this to get past caches.
CACHE_BUSTER = "_"


class Query(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [name for name in data if name not in self.fields]):
            known = _("Unknown. Use one of: %(names)s.") % {"names": ", ".join(self.fields)}
            raise ValidationError({name[:50]: [known if self.fields else _("Unknown.")] for name in unknown[:20]})
        return super().to_internal_value(data)


def parse_query(query: type[Query], given: QueryDict) -> dict[str, Any]:
    if repeated := [name for name, values in given.lists() if len(values) > 1]:
        raise ValidationError({name: [_("Give it once.")] for name in repeated})
    # As a plain dict, since the framework takes an empty value in a form for none at all.
    return query().run_validation({name: value for name, value in given.items() if name != CACHE_BUSTER})


class Choice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str) or data not in self.choices:
            raise ValidationError(_("Use one of: %(names)s.") % {"names": ", ".join(self.choices)})
        return data


class RateField(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(list(RATES_BY_SLUG), **{"help_text": "The rate of play."} | options)

    def to_internal_value(self, data: Any) -> Any:
        return RATES_BY_SLUG[super().to_internal_value(data)]

    def to_representation(self, value: Any) -> str:
        return value.slug if isinstance(value, Rate) else value


def page_size_field(default: int | None) -> serializers.IntegerField:
    about = "Rows in one answer." if default else "Rows in one answer; by default, all."
    options: dict[str, Any] = {"default": default} if default else {"required": False}
    return serializers.IntegerField(min_value=1, max_value=MOST_ROWS, help_text=about, **options)


class Paged(Query):
    cursor = serializers.CharField(required=False, max_length=100, help_text="Comes with the URL in `next`.")
    page_size = page_size_field(100)


class Whole(Paged):
    """For a collection that is small enough to come in one answer."""

    page_size = page_size_field(None)


class ByRate(Query):
    rate = RateField(required=False)


class OneRate(Query):
    rate = RateField(default=Rate.STANDARD)


class PagedByRate(Paged):
    rate = RateField(required=False)


class WholeByRate(Whole, ByRate):
    pass


class WholeAtOneRate(Whole, OneRate):
    pass


class OneEdition(Query):
    edition = serializers.IntegerField(required=False, min_value=1, help_text="From 1; by default the newest.")


FORMAT = Choice(["json", *EXPORT_FORMATS], default="json", help_text="All but `json` give every row in one file.")


def refuse_too_many_games(data: Any, most: int) -> None:
    """Call it before validation: the framework would check every game before it counts them."""
    if isinstance(data, dict) and isinstance(games := data.get("games"), list) and len(games) > most:
        raise ValidationError({"games": [_("Give at most %(most)s games.") % {"most": most}]})
