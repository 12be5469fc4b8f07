"""The page that stands between any change to a published fact and its being stored."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of
from ledger.audit import Actor
from ratings.amending import NeedsConfirmation
from ratings.previews import outline

REASON, TOKEN = "correction_reason", "correction_token"
LONGEST_REASON = 500
MOST_PLAYERS_SHOWN = 300


def corrector(request: HttpRequest) -> Actor:
    """The request's actor, with the reason and the confirmation that the preview page posts."""
    reason = request.POST.get(REASON, "").replace("\0", "")[:LONGEST_REASON]
    return actor_of(request).because(reason).confirming(request.POST.get(TOKEN, ""))


def previewing(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Answer a view's `NeedsConfirmation` with the preview, whose form posts the same fields again."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except NeedsConfirmation as needed:
            return preview_page(request, needed)

    return guarded


def preview_page(request: HttpRequest, needed: NeedsConfirmation) -> HttpResponse:
    by, own_fields = corrector(request), (REASON, TOKEN, "csrfmiddlewaretoken")
    context = {
        "title": _("Confirm the correction"),
        "outline": outline(needed.preview, MOST_PLAYERS_SHOWN),
        "token": needed.preview.token,
        "reason": by.reason,
        "longest_reason": LONGEST_REASON,
        "is_stale": by.confirmed not in ("", needed.preview.token),
        "lacks_reason": bool(by.confirmed) and not by.reason,
        "fields": [
            (name, value) for name, values in request.POST.lists() if name not in own_fields for value in values
        ],
    }
    return render(request, "admin/corrections/preview.html", admin.site.each_context(request) | context)
