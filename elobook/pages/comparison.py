"""Several players' ratings on one chart."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from elobook.pages.charts import Line, line_chart, long_month, month_ticks
from elobook.pages.picking import picked
from elobook.pages.request import RATE_TABS, asked_rate, public_page
from elobook.queries.careers.history import history
from elobook.queries.moment import Moment
from elobook.queries.players import cards
from elobook.queries.values import Unknown
from players.models import Player
from tournaments.rates import Rate

# As many as a chart has colours.
MOST_PLAYERS = 5


@public_page
def comparison(request: HttpRequest, moment: Moment) -> HttpResponse:
    asked = [typed.strip() for typed in request.GET.getlist("player") if typed.strip()]
    if len(asked) > MOST_PLAYERS:
        raise Unknown("player", _("Compare at most %(most)s players.") % {"most": MOST_PLAYERS})
    rate, meant = asked_rate(request) or Rate.STANDARD, {typed: picked(typed) for typed in asked}
    players = list(dict.fromkeys(one.player for one in meant.values() if one.player))
    unsure = next((typed for typed, one in meant.items() if not one.player), "")

    def query(shown: Sequence[Player]) -> str:
        return urlencode({"rate": rate.slug, "player": [player.national_id for player in shown]}, doseq=True)

    context = {
        "rate": rate.slug,
        "rates": RATE_TABS,
        "rows": [
            (card, getattr(card.ratings, rate.slug), query([other for other in players if other != player]))
            for player, card in zip(players, cards(moment, players), strict=True)
        ],
        "chart": ratings_chart(moment, players, rate),
        "has_room": len(players) < MOST_PLAYERS,
        "query": query(players),
        "unsure": unsure,
        "candidates": cards(moment, meant[unsure].candidates) if unsure else [],
    }
    return render(request, "pages/comparison.html", context)


def ratings_chart(moment: Moment, players: Sequence[Player], rate: Rate) -> str:
    names = [player.public_name for player in players]
    lines = [
        Line(
            name if names.count(name) == 1 else f"{name} #{player.national_id}",
            [(point.month, point.rating) for point in history(moment, player, rate)],
        )
        for player, name in zip(players, names, strict=True)
    ]
    months = [int(month) for line in lines for month, rating in line.points if rating]
    return line_chart(
        lines,
        label=_("The ratings of %(players)s, list by list.") % {"players": "; ".join(names)},
        x_ticks=month_ticks(min(months, default=0), max(months, default=0)),
        x_format=long_month,
        least_span=60,
    )
