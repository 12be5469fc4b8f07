"""Checking an entry list."""

from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from elobook.api.json import json_response
from elobook.api.queries import Choice, Query, RateField
from elobook.api.schema.describe import answers, errors
from elobook.api.views import Endpoint
from elobook.formats.exports.registry import PAIRING_FORMATS
from elobook.queries.lists.entry_lists import (
    LONGEST_ENTRY,
    MOST_ENTRIES,
    EntryList,
    Section,
    check_entries,
    export_entries,
)
from elobook.queries.lists.filters import Filters
from elobook.queries.moment import reading
from tournaments.rates import Rate


def _limit(name: str, about: str) -> serializers.IntegerField:
    highest = Filters.LIMITS[name]
    return serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=highest, help_text=about)


class EntryListQuestion(Query):
    entries = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_ENTRY, allow_blank=True),
        max_length=MOST_ENTRIES,
        help_text="Each is an id, a FIDE id, a name, or a name with an id in brackets.",
    )
    date = serializers.DateField(required=False, help_text="The event's first day; by default today.")
    rate = RateField(default=Rate.STANDARD)
    max_rating = _limit("max_rating", "The highest rating that the section admits.")
    max_age = _limit("max_age", "The highest age that the section admits: 14 for U14.")
    min_age = _limit("min_age", "The lowest age that the section admits.")
    format = Choice(
        ["json", *PAIRING_FORMATS], default="json", help_text="All but `json` give a pairing program's file."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"date": timezone.localdate()} | attrs


class EntryLists(Endpoint):
    @extend_schema(
        operation_id="check_entry_list",
        summary="Check an entry list",
        description="One result for each entry, in order. Nothing is stored.",
        request=EntryListQuestion,
        responses={200: answers(EntryList, "Who each entry is"), **errors(400, 413, 429)},
        examples=[OpenApiExample("Two entries", {"entries": ["1042", "Anker, Rolf"]}, request_only=True)],
    )
    def post(self, request: Request) -> HttpResponse:
        asked = EntryListQuestion().run_validation(request.data)
        entries, export = asked.pop("entries"), PAIRING_FORMATS.get(asked.pop("format"))
        section = Section(**asked)
        with reading() as moment:
            checked = check_entries(moment, section, entries)
            if not export:
                return json_response(checked)
            name, content = export_entries(moment, section, checked, export)
        disposition = content_disposition_header(True, name)
        return HttpResponse(content, export.content_type, headers={"Content-Disposition": disposition})
