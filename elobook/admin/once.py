"""A form sent twice, by a double click or a reload, acts once."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ledger.models import Receipt
from ledger.previews import digest
from ledger.receipts import Repeated, acting_once

# The first attempt says where it leads just after it has stored its change.
LOOKS_FOR_ANSWER, SECONDS_BETWEEN_LOOKS = 20, 0.1


def once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (key := _form_key(request)):
            return view(request, *args, **kwargs)
        try:
            with acting_once(key):
                response = view(request, *args, **kwargs)
        except Repeated:
            return _as_first_time(request, key)
        if (receipt := Receipt.objects.filter(key=key)).exists():
            with suppress(OperationalError):  # the change is stored, and its answer must not be a busy page
                receipt.update(leads_to=response.get("Location", request.get_full_path()))
        return response

    return answer


def _form_key(request: HttpRequest) -> str | None:
    """Django masks the CSRF token anew for every page, so with it these values are one filling-in of one form.

    A script sends many saves from one page, and may well mean the same one again.
    """
    if "csrfmiddlewaretoken" not in request.POST or "X-Requested-With" in request.headers:
        return None
    files = [(name, file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    return digest(request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files)


def _as_first_time(request: HttpRequest, key: str) -> HttpResponse:
    for _look in range(LOOKS_FOR_ANSWER):
        if address := Receipt.objects.get(key=key).leads_to:
            break
        time.sleep(SECONDS_BETWEEN_LOOKS)
    list(messages.get_messages(request))  # this attempt may have complained of what the first one stored
    messages.info(request, _("That form came twice, and was carried out once."))
    if address == request.get_full_path():
        messages.info(request, _("A new token or password is shown only the first time. If you missed it, ask anew."))
    return redirect(address or "admin:index")
