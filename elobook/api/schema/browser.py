"""The views that serve the OpenAPI schema, and the page for browsing it."""

from functools import cache
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe


@cache
def openapi() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator

    with translation.override("en"):
        return orjson.loads(orjson.dumps(SchemaGenerator().get_schema(public=True), str))


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(orjson.dumps(openapi()), "application/json")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
