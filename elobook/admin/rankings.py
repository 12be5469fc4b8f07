"""Saved rankings, and which of them stand on the home page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import actor_of
from elobook.admin.corrections import carried_out
from elobook.admin.fields import field_of
from elobook.admin.forms import RecordForm
from elobook.admin.removal import confirm_removal
from elobook.admin.screens import show
from elobook.operations.rankings import delete_ranking, save_ranking
from elobook.pages.list_filter import ListFilter
from elobook.pages.request import RATE_TABS
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.rankings import in_order
from players.federation import own_code
from players.models import Ranking


class RankingForm(RecordForm):
    name = field_of(Ranking, "name")
    rate = forms.ChoiceField(label=_("Rate of play"), choices=RATE_TABS)
    home_position = field_of(
        Ranking, "home_position", help_text=_("1 for the first. Leave it empty to keep the ranking off the home page.")
    )


def rankings(request: HttpRequest) -> HttpResponse:
    rows = [(one, Filters.among(one.filters).in_words()) for one in in_order()]
    return show(request, "admin/rankings/rankings.html", _("Rankings"), rows=rows)


def ranking(request: HttpRequest, key: int | None = None) -> HttpResponse:
    """A new one starts from the filters in the address, as a list's page sends them."""
    stored = None if key is None else get_object_or_404(Ranking, pk=key)
    asked: Any = {name: value for name, value in request.GET.items() if "\0" not in value} or {"federation": own_code()}
    form = RankingForm(request.POST or None, stored, rate=asked.get("rate"))
    filters = ListFilter(request.POST or None, initial=stored.filters if stored else asked)

    def store() -> None:
        record = Ranking(
            key, slug=stored.slug if stored else "", filters=filters.filters().chosen(), **form.cleaned_data
        )
        save_ranking(record, actor_of(request))
        messages.success(request, _("%(name)s is saved.") % {"name": record.name})

    if filters.is_valid() and carried_out(form, store):
        return redirect("admin:rankings")
    title = stored.name if stored else _("Add a ranking")
    return show(request, "admin/rankings/ranking.html", title, form=form, filters=filters, ranking=stored)


def remove(request: HttpRequest, key: int) -> HttpResponse:
    stored = get_object_or_404(Ranking, pk=key)
    return confirm_removal(
        request,
        _("Delete the ranking %(name)s?") % {"name": stored.name},
        _("Links to its address will stop working."),
        lambda by: delete_ranking(stored, by),
        button=_("Delete"),
        done=_("The ranking is deleted."),
        back=reverse("admin:ranking", args=[key]),
        then=reverse("admin:rankings"),
    )
