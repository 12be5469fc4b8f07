"""The steps of moving in, with how far each has come."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.accounts.roles import actor_of
from elobook.admin.screens import add_link, home_section, screen, show
from ledger.models import Position
from ledger.writing import Refused
from players.models import Player
from ratings.models import FideRating, HouseRules, OpeningRating
from ratings.moving_in.openings import remove_openings
from ratings.storage.archive import archived_lists
from tournaments.formats.rates import RATES_BY_SLUG, Rate
from tournaments.models import RATE_NAMES

add_link(gettext_lazy("Games abroad"), "admin:games_abroad", 110)
add_link(gettext_lazy("Imports and house rules"), "admin:moving_in", 115)


@screen("moving-in/", "moving_in")
def moving_in(request: HttpRequest) -> HttpResponse:
    progress = _progress(Position.read())
    title = _("Imports and house rules") if progress["published"] else _("Moving in")
    return show(request, "admin/moving_in/steps.html", title, **progress)


@home_section(5)
def first_steps(request: HttpRequest) -> str:
    if Position.read().published:
        return ""
    done = {"has_members": Player.objects.exists(), "has_openings": OpeningRating.objects.exists()}
    return render_to_string("admin/moving_in/home.html", done)


@screen("moving-in/opening-ratings/<int:month>/<slug:rate>/remove/", "remove_openings")
def take_back_openings(request: HttpRequest, month: int, rate: str) -> HttpResponse:
    if rate not in RATES_BY_SLUG or not (
        count := OpeningRating.objects.filter(month=month, rate=RATES_BY_SLUG[rate]).count()
    ):
        raise Http404
    if request.method != "POST":
        context: dict[str, Any] = {"month": month, "rate": RATE_NAMES[RATES_BY_SLUG[rate]], "count": count}
        return show(request, "admin/moving_in/remove_openings.html", _("Remove opening ratings"), **context)
    try:
        remove_openings(month, RATES_BY_SLUG[rate], actor_of(request))
        messages.success(request, _("The opening ratings are removed."))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("admin:moving_in")


def _progress(position: Position) -> dict[str, Any]:
    openings = OpeningRating.objects.values_list("month", "rate").annotate(count=Count("*")).order_by("month", "rate")
    archived = [one.month for one in archived_lists()]
    return {
        "published": position.published or 0,
        "members": Player.objects.filter(is_guest=False, merged_into=None).count(),
        "openings": [(month, Rate(rate).slug, RATE_NAMES[rate], count) for month, rate, count in openings],
        "house_rules": HouseRules.objects.order_by("since"),
        "archive": {"count": len(archived), "first": min(archived, default=None), "last": max(archived, default=None)},
        "fide": FideRating.objects.aggregate(count=Count("pk"), month=Max("month")),
    }
