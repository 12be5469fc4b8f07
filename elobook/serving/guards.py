"""Middleware that bounds what comes in and what a browser may do with what goes out."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from elobook.serving.clients import client_address
from elobook.serving.rate_limits import seconds_to_wait

Responder = Callable[[HttpRequest], HttpResponse]

# Where a visitor can ask without end for things that nobody has asked for before.
LIMITED = ("/api/", "/search/", "/calculator/", "/entry-list/")
POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"


def content_security_policy(respond: Responder) -> Responder:
    """Nothing inline and nothing from another host. Only an `xframe_options_exempt` view may be framed."""

    def guard(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        may_be_framed = getattr(response, "xframe_options_exempt", False)
        response.setdefault("Content-Security-Policy", POLICY if may_be_framed else f"{POLICY}; frame-ancestors 'none'")
        return response

    return guard


def cookies_without_nul(respond: Responder) -> Responder:
    """A cookie can spell one as an escape, and PostgreSQL would fail on being asked for such a session."""

    def guard(request: HttpRequest) -> HttpResponse:
        if "\\000" in request.META.get("HTTP_COOKIE", ""):
            raise BadRequest
        return respond(request)

    return guard


def upload_limit(respond: Responder) -> Responder:
    """Django's own limit leaves files out. It reads no more than the stated length, so that is all to check."""

    def guard(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length and "Transfer-Encoding" in request.headers:
            return refusal(request, 411, _("Send the upload with a Content-Length, not in chunks."))
        if length.isdecimal() and int(length) > settings.MAX_UPLOAD_BYTES:
            message = _("The upload is larger than %(limit)s MB. Send a smaller file.")
            return refusal(request, 413, message % {"limit": settings.MAX_UPLOAD_BYTES // 2**20})
        return respond(request)

    return guard


def read_limit(respond: Responder) -> Responder:
    """Requests are counted before the cache or a token is looked at, so that wrong ones count too."""

    def guard(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(LIMITED) and (wait := seconds_to_wait("read", client_address(request))):
            return refusal(request, 429, _("Too many requests came from your address. Try again in a minute."), wait)
        return respond(request)

    return guard


def refusal(request: HttpRequest, status: int, message: str, retry_after: int = 0) -> HttpResponse:
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message, "errors": []}, status=status, headers=headers)
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status, headers=headers)
