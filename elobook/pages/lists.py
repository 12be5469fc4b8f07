"""A rating list, with its filters, editions and downloads."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext

from elobook.formats.exports.registry import EXPORT_FORMATS, ExportFormat
from elobook.pages.list_filter import ListFilter
from elobook.pages.request import RATE_TABS, asked_edition, asked_rate, checked, public_page
from elobook.queries.editions import find_list, list_months, rate_named
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.rankings import SavedRanking, find_ranking, saved_rankings
from elobook.queries.lists.rows import list_page
from elobook.queries.moment import Moment
from ratings.rules.months import spell_month
from ratings.storage.archive import archived_lists
from tournaments.rates import Rate

ROWS, PRINTED_ROWS = 100, 300


@public_page
def choose_list(request: HttpRequest, moment: Moment) -> HttpResponse:
    """Where the menu and the filter's form lead. It sends on to the list's own address."""
    rate = asked_rate(request) or Rate.STANDARD
    newest = "current" if moment.current else "upcoming"
    if moment.published is None and not request.GET.get("month"):
        archived = sorted(archived_lists(), key=lambda one: (one.rate == rate, one.month))
        if not archived:
            return render(request, "pages/no_list.html")
        rate, newest = archived[-1].rate, spell_month(archived[-1].month)
    query = {name: value for name in (*ListFilter.base_fields, "edition") if (value := request.GET.get(name))}
    query = {name: value for name, value in query.items() if value != getattr(Filters(), name, None)}
    month = request.GET.get("month") or newest
    find_list(moment, rate, month)  # refuses a month that could not stand in an address
    return HttpResponseRedirect(reverse("pages:list", args=[rate.slug, month], query=query))


@public_page
def rating_list(request: HttpRequest, moment: Moment, rate: str, month: str) -> HttpResponse:
    form = ListFilter(request.GET)
    checked(form)
    return _show(request, moment, rate, month, form, form.filters())


@public_page
def ranking(request: HttpRequest, moment: Moment, slug: str) -> HttpResponse:
    saved = find_ranking(slug)
    month = "current" if moment.current or not moment.upcoming else "upcoming"
    form = ListFilter(None, initial=saved.filters)
    return _show(request, moment, saved.rate, month, form, Filters.among(saved.filters), saved)


def _show(
    request: HttpRequest,
    moment: Moment,
    rate: str,
    month: str,
    form: ListFilter,
    filters: Filters,
    saved: SavedRanking | None = None,
) -> HttpResponse:
    edition = asked_edition(request)
    shown = find_list(moment, rate_named(rate), month, edition)
    is_printout = "print" in request.GET
    page = list_page(moment, shown, filters, request.GET.get("after"), PRINTED_ROWS if is_printout else ROWS)
    query = filters.chosen() | ({"edition": edition} if edition else {})
    months = list_months(rate_named(rate))
    context = {
        "list": shown,
        "ranking": saved,
        "rankings": saved_rankings(),
        "query": urlencode(filters.chosen()),
        "page": page,
        "rate": rate,
        "rates": RATE_TABS,
        "month": month,
        "months": [("live", gettext("Live, unofficial")), *((one, one.name) for one in months)],
        "chosen_month": "live" if shown.is_live else shown.month,
        "form": form,
        "chosen": filters.in_words(),
        "is_by_year": filters.sort == "gain" or filters.min_games,
        "links_calculations": not is_printout and shown.status not in ("archived", "live"),
        "is_printout": is_printout,
        "edition": edition,
        "downloads": [
            (export.label, reverse("api:list", args=[rate, month], query=_file_query(export, query)))
            for export in EXPORT_FORMATS.values()
        ],
        "api": reverse("api:list", args=[rate, month], query=query),
    }
    return render(request, "pages/list.html", context)


def _file_query(export: ExportFormat, query: dict[str, Any]) -> dict[str, Any]:
    """An inactive member may turn up at any tournament."""
    return ({"inactive": "include"} if export.is_for_pairing else {}) | query | {"format": export.name}
