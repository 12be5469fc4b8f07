"""JSON in and out."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import orjson
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, ParseError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser

JSON = "application/json"
LONGEST_BODY = 2**20
# A `Month` is a subclass of int, and goes to `str` like any lazily translated text.
_OPTIONS = orjson.OPT_PASSTHROUGH_SUBCLASS | orjson.OPT_UTC_Z | orjson.OPT_OMIT_MICROSECONDS


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, str, _OPTIONS)


def json_response(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> HttpResponse:
    return HttpResponse(to_json(value), JSON, status, headers=headers)


class TooLarge(APIException):
    status_code = 413


class JsonParser(BaseParser):
    media_type = JSON

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        if len(body := stream.read(LONGEST_BODY + 1)) > LONGEST_BODY:
            raise TooLarge(_("The request is larger than 1 MB."))
        try:
            return orjson.loads(body)
        except orjson.JSONDecodeError as error:
            raise ParseError(_("The request is not JSON: %(cause)s.") % {"cause": error}) from None


class FirstChoice(BaseContentNegotiation):
    """Each endpoint takes one kind of body, and the URL alone says what it gives."""

    def select_parser(self, request: Any, parsers: Iterable[Any]) -> Any:
        return next(iter(parsers))

    def select_renderer(self, request: Any, renderers: Iterable[Any], format_suffix: Any = None) -> tuple[Any, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
