"""What all endpoints share: a checked query and, for reading, one snapshot."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from elobook.api.json import json_response
from elobook.api.queries import Query, parse_query
from elobook.queries.cursors import slice_of
from elobook.queries.moment import Moment, reading
from elobook.queries.values import Page


class Endpoint(APIView):
    metadata_class = None


class Reader(Endpoint):
    query: type[Query] = Query

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        """A dataclass or dict to send as JSON, or a response."""
        raise NotImplementedError

    def get(self, request: Request, **path: Any) -> HttpResponseBase:
        query = parse_query(self.query, request.query_params)
        with reading() as moment:
            answer = self.read(request, moment, query, **path)
        return answer if isinstance(answer, HttpResponseBase) else json_response(answer)


def collection(request: Request, page: Page[Any], parameter: str = "cursor") -> dict[str, Any]:
    following = page.next and replace_query_param(request.build_absolute_uri(), parameter, page.next)
    return {"next": following, "results": page.rows}


def sliced(request: Request, query: dict[str, Any], rows: Sequence[Any]) -> dict[str, Any]:
    return collection(request, slice_of(rows, query.get("cursor"), query.get("page_size")))
