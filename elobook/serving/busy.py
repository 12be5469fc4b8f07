"""Turning writers away while a long change holds the lock, so that readers keep the server's threads."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from elobook.serving.guards import Responder, refusal
from ledger.lock import is_busy, waiting_at_most

RETRY_AFTER = 10


class BusyMiddleware:
    def __init__(self, respond: Responder) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" and not request.path.startswith("/admin/"):
            return self.respond(request)
        with waiting_at_most(settings.SECONDS_FOR_LOCK):
            return self.respond(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not is_busy(exception):
            return None
        if request.path.startswith("/api/"):
            detail = _("The registry is busy with a long change. Nothing is stored: send this again in a moment.")
            return refusal(request, 503, detail, RETRY_AFTER)
        # A page can hold neither a file nor, safely, a password. The browser has them, and sends them on a reload.
        needs_reload = request.method != "POST" or request.FILES or any("password" in name for name in request.POST)
        fields = [] if needs_reload else [(name, value) for name, values in request.POST.lists() for value in values]
        context = {"title": _("The registry is busy"), "fields": fields}
        response = render(request, "busy.html", context, status=503)
        response["Retry-After"], response["Cache-Control"] = RETRY_AFTER, "no-store"
        return response
