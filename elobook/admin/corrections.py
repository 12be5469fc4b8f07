"""The page that stands between any change to a published fact and its being stored."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of
from elobook.admin.audit.lines import lines_of
from elobook.admin.forms import faults_beside_fields
from elobook.admin.screens import show
from elobook.queries.correction_outline import outline
from ledger.audit import Actor
from ratings.changes.amend import MOST_ENTRIES_KEPT, NeedsConfirmation

REASON, TOKEN, BACK = "correction_reason", "correction_token", "correction_back"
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


def carried_out(form: BaseForm, operation: Callable[[], object]) -> bool:
    """Run the operation if the form is valid. A refusal goes into the form, and a correction on to its preview."""
    if form.is_valid():
        with faults_beside_fields(form):
            operation()
    return form.is_valid()


def preview_page(
    request: HttpRequest,
    needed: NeedsConfirmation,
    template: str = "admin/corrections/preview.html",
    title: str = "",
    **context: Any,
) -> HttpResponse:
    """Another template extends the usual one, and may say in its block `subject` what is being confirmed."""
    by, own_fields = corrector(request), (REASON, TOKEN, BACK, "csrfmiddlewaretoken")
    back = request.POST.get(BACK) or request.headers.get("Referer")
    return show(
        request,
        template,
        title or _("Confirm the correction"),
        outline=outline(needed.preview, MOST_PLAYERS_SHOWN),
        lines=lines_of(needed.entries, _("a new record")),
        has_more_lines=len(needed.entries) == MOST_ENTRIES_KEPT,
        token=needed.token,
        reason=by.reason,
        longest_reason=LONGEST_REASON,
        is_stale=by.confirmed not in ("", needed.token),
        lacks_reason=bool(by.confirmed) and not by.reason,
        fields=[(name, value) for name, values in request.POST.lists() if name not in own_fields for value in values],
        back=back if url_has_allowed_host_and_scheme(back, request.get_host()) else reverse("admin:index"),
        **context,
    )
