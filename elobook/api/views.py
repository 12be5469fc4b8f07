"""What all endpoints share: the rate limit and, for reading, one snapshot and its ETag."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from elobook.api.json import json_response
from elobook.api.queries import Query, parse_query
from elobook.queries.cursors import slice_of
from elobook.queries.moment import Moment, reading
from elobook.queries.values import Page
from elobook.serving.clients import client_address
from elobook.serving.rate_limits import seconds_to_wait


class Endpoint(APIView):
    metadata_class = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Requests are counted before a token is looked at, so that wrong ones count too."""
        if wait := seconds_to_wait("read", client_address(request._request)):
            raise Throttled(wait)
        super().initial(request, *args, **kwargs)


class Reader(Endpoint):
    query: type[Query] = Query
    # A cache may keep an answer, but must ask each time: a withheld name has to go at once.
    cache_control = "no-cache"

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        """A dataclass or dict to send as JSON, or a response."""
        raise NotImplementedError

    def is_sealed(self, query: dict[str, Any], path: dict[str, Any]) -> bool:
        """Whether all figures come from one published edition."""
        return False

    def get(self, request: Request, **path: Any) -> HttpResponseBase:
        query = parse_query(self.query, request.query_params)
        with reading(sealed=self.is_sealed(query, path)) as moment:
            tag = entity_tag(f"{moment.tag} {request.get_full_path()}".encode())
            answer = get_conditional_response(request._request, tag) if "HTTP_IF_NONE_MATCH" in request.META else None
            if answer is None:
                answer = self.read(request, moment, query, **path)
        response = answer if isinstance(answer, HttpResponseBase) else json_response(answer)
        response["ETag"], response["Cache-Control"] = tag, self.cache_control
        return response


def entity_tag(data: bytes) -> str:
    return f'"{blake2b(data, digest_size=12).hexdigest()}"'


def collection(request: Request, page: Page[Any], parameter: str = "cursor") -> dict[str, Any]:
    following = page.next and replace_query_param(request.build_absolute_uri(), parameter, page.next)
    return {"next": following, "results": page.rows}


def sliced(request: Request, query: dict[str, Any], rows: Sequence[Any]) -> dict[str, Any]:
    return collection(request, slice_of(rows, query.get("cursor"), query.get("page_size")))
