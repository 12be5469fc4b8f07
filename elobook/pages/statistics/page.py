"""The statistics page: its figures at a glance, and its panels in chapters."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from elobook.pages.charts import percent
from elobook.pages.request import RATE_TABS, asked_rate, public_page
from elobook.pages.statistics.forecasts import forecast_panels
from elobook.pages.statistics.panel import grouped
from elobook.pages.statistics.points import drift, points_panels
from elobook.pages.statistics.pool import pool_panels
from elobook.pages.templatetags.figures import month_name, signed
from elobook.queries.moment import Moment
from elobook.queries.statistics.figures import Statistics
from elobook.queries.statistics.stored import read_statistics
from tournaments.models import RATE_NAMES
from tournaments.rates import Rate


@public_page
def statistics(request: HttpRequest, moment: Moment) -> HttpResponse:
    rate = asked_rate(request) or Rate.STANDARD
    figures = read_statistics(moment, rate)
    context: dict[str, object] = {
        "figures": figures,
        "rate": rate.slug,
        "rate_name": RATE_NAMES[rate],
        "rates": RATE_TABS,
    }
    if figures and figures.month:
        scope = ""
        if figures.forecasts:
            scope = _("From games between rated players, on the lists since %(month)s: %(games)s in all.") % {
                "month": month_name(figures.months[-figures.forecasts.lists].month),
                "games": grouped(figures.forecasts.games),
            }
        context["glance"] = list(_glance(figures))
        context["chapters"] = [
            (_("Do the ratings predict?"), scope, forecast_panels(figures)),
            (_("Where points come from and go"), "", points_panels(figures)),
            (_("The pool"), "", pool_panels(figures)),
        ]
    return render(request, "pages/statistics.html", context)


def _glance(figures: Statistics) -> Iterator[tuple[str, str, str]]:
    rated = _("of %(players)s rated") % {"players": grouped(figures.rated_players)}
    yield _("Active players"), grouped(figures.active_players), rated
    if moved := drift(figures):
        yield _("Mean rating"), signed(moved[0]), _("since %(month)s") % {"month": month_name(moved[1])}
    if forecasts := figures.forecasts:
        expected = _("%(score)s is expected") % {"score": percent(forecasts.favourites.expected)}
        yield _("Favourites score"), percent(forecasts.favourites.actual), expected
        if forecasts.juniors:
            yield _("Juniors' edge"), signed(forecasts.juniors.points), _("rating points")
        if forecasts.white:
            yield _("White's edge"), signed(forecasts.white.points), _("rating points")
