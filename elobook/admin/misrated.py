"""The most underrated and overrated active players."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from elobook.admin.screens import show
from elobook.pages.request import RATE_TABS
from elobook.queries.moment import reading
from elobook.queries.statistics.strength import current_strengths
from tournaments.rates import RATES_BY_SLUG, Rate


@require_safe
def misrated(request: HttpRequest) -> HttpResponse:
    rate = RATES_BY_SLUG.get(request.GET.get("rate", ""), Rate.STANDARD)
    with reading() as moment:
        strengths = current_strengths(moment)
        found = strengths.misrated(rate) if strengths else ()
    groups = list(zip((_("Underrated"), _("Overrated")), found, strict=False))
    context: dict[str, Any] = {"groups": groups, "month": moment.published, "rate": rate.slug, "rates": RATE_TABS}
    return show(request, "admin/misrated.html", _("Underrated and overrated"), **context)
