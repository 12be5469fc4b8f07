"""The audit log: of one record, and as a whole."""

import datetime
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.admin.audit.lines import lines_of, model_of
from elobook.admin.audit.words import ACTIONS, KINDS
from elobook.admin.fields import DayField
from elobook.admin.paging import PAGE_SIZE
from elobook.admin.screens import show
from elobook.keys import number_in
from elobook.queries.cursors import page_by
from ledger.audit_search import history_of, search_log
from ledger.models import AuditEntry
from ledger.prefixes import containing
from players.models import Club, Player
from players.search import search_players
from tournaments.models import Tournament

RECORDS_OFFERED = 5
# The kinds of record that have a page of their own.
PAGES = {"player": "admin:player", "club": "admin:club", "tournament": "admin:tournament"}


class SearchForm(forms.Form):
    q = forms.CharField(
        label=gettext_lazy("Search"),
        required=False,
        max_length=100,
        help_text=gettext_lazy("A player, tournament or account, or words of a reason"),
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("Kind of record"), required=False, choices=[("", gettext_lazy("Any")), *KINDS.items()]
    )
    until = DayField(label=gettext_lazy("Up to this day"), required=False)

    def clean_until(self) -> datetime.datetime | None:
        day = self.cleaned_data["until"]
        return day and timezone.make_aware(datetime.datetime.combine(day, datetime.time.max))


def whole_log(request: HttpRequest) -> HttpResponse:
    form, entries, records = SearchForm(request.GET), AuditEntry.objects.none(), []
    if form.is_valid():
        text, kind, until = (form.cleaned_data[name] for name in ("q", "kind", "until"))
        actions = [action for action, word in ACTIONS.items() if text.casefold() in str(word)]
        limits = {name: limit for name, limit in {"kind": kind, "at__lte": until}.items() if limit}
        entries, records = search_log(text, actions).filter(**limits), _records_called(text) if text else []
    return show(request, "admin/audit/log.html", _("Audit log"), form=form, records=records, **_page(request, entries))


def _page(request: HttpRequest, entries: QuerySet[AuditEntry]) -> dict[str, Any]:
    page = page_by(entries, ["-pk"], str(number_in(request, "after") or ""), PAGE_SIZE)
    return {"lines": lines_of(page.rows), "next": page.next}


def _records_called(text: str) -> list[tuple[str, object]]:
    """An entry holds a record's key, not its name, so a name leads to the record's own history."""
    found: list = search_players(text, include_withheld=True, limit=RECORDS_OFFERED)
    for model in (Tournament, Club):
        found += model.objects.filter(containing("name", text)).order_by("-pk")[:RECORDS_OFFERED]
    return [(record._meta.model_name, record) for record in found]


def history(request: HttpRequest, kind: str, key: int) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    merged = Player.objects.filter(merged_into=key).values_list("pk", flat=True) if kind == "player" else ()
    page = _page(request, history_of(kind, [key, *merged]))
    record = model_of(kind).objects.filter(pk=key).first()
    return show(
        request,
        "admin/audit/history.html",
        _("History: %(record)s") % {"record": record or f"{KINDS[kind]} {key}"},
        **page,
        record=record,
        page=record and kind in PAGES and reverse(PAGES[kind], args=[key]),
        erase=kind == "player" and not record and page["lines"] and reverse("admin:erase_player", args=[key]),
    )


def stock_history(request: HttpRequest, app: str, kind: str, key: int) -> HttpResponse:
    """Where Django's own pages link. Its log knows only what was done through them."""
    return redirect("admin:history", kind, key)
