"""Every error of the API, in one shape."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework.exceptions import APIException, ValidationError

from elobook.api.json import json_response
from elobook.queries.cursors import Overtaken
from elobook.queries.values import Missing, Unknown
from elobook.serving.context import federation
from ledger.writing import Refused


@dataclass
class Fault:
    parameter: str
    message: str


@dataclass
class Error:
    """`errors` names each parameter or field at fault, and is empty if the fault lies elsewhere."""

    detail: str
    errors: list[Fault]


def error_response(status: int, detail: str, headers: Mapping[str, str] | None = None) -> HttpResponse:
    return json_response(Error(detail, []), status, headers)


def explain(error: Exception, context: Any) -> HttpResponse | None:
    """Django REST framework's exception handler."""
    if isinstance(error, Unknown):
        return _refusal(409 if isinstance(error, Overtaken) else 400, [Fault(error.parameter, str(error))])
    if isinstance(error, Missing):
        return error_response(404, str(error))
    if isinstance(error, Refused):
        return error_response(400, " ".join(error.messages))
    if isinstance(error, ValidationError):
        return _refusal(400, list(_faults(error.detail)))
    if isinstance(error, APIException):
        extras = {"WWW-Authenticate": getattr(error, "auth_header", None), "Retry-After": getattr(error, "wait", None)}
        return error_response(error.status_code, str(error.detail), {name: str(v) for name, v in extras.items() if v})
    return None


def _refusal(status: int, faults: list[Fault]) -> HttpResponse:
    return json_response(Error(" ".join(f"{fault.parameter}: {fault.message}" for fault in faults), faults), status)


def _faults(detail: Any, *path: str) -> Iterator[Fault]:
    """The framework's nested messages, each under a path such as games.0.score."""
    if isinstance(detail, str):
        yield Fault(".".join(path) or "body", str(detail))
    elif isinstance(detail, dict):
        for name, part in detail.items():
            yield from _faults(part, *path) if name == "non_field_errors" else _faults(part, *path, str(name))
    else:
        for place, part in enumerate(detail):
            yield from _faults(part, *path) if isinstance(part, str) else _faults(part, *path, str(place))


# Django's own handlers, for errors that arise outside a view of the API.


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not request.path.startswith("/api/"):
        return defaults.bad_request(request, exception)
    return error_response(400, _("The request is malformed, or has too many parts."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not request.path.startswith("/api/"):
        return defaults.page_not_found(request, exception)
    return error_response(404, _("The API has no such address. They are all listed at /api/v1/docs/."))


def server_error(request: HttpRequest) -> HttpResponse:
    is_database_away = isinstance(sys.exception(), OperationalError | InterfaceError)
    status, headers = (503, {"Retry-After": "30"}) if is_database_away else (500, {})
    if request.path.startswith("/api/"):
        return error_response(status, _("The registry could not answer. Try again later."), headers)
    return HttpResponse(render_to_string(f"{status}.html", federation(request)), status=status, headers=headers)
