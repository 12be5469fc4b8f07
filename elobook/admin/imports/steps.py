"""The steps of moving in, with how far each has come."""

from typing import Any

from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from elobook.admin.removal import confirm_removal
from elobook.admin.screens import show
from elobook.operations.lists.openings import remove_openings
from elobook.pages.templatetags.figures import month_name
from ledger.models import Position
from players.federation import own_code, own_federation
from players.models import Player
from ratings.models import FideRating, HouseRules, OpeningRating
from ratings.storage.archive import archived_lists
from tournaments.models import RATE_NAMES
from tournaments.rates import RATES_BY_SLUG, Rate


def moving_in(request: HttpRequest) -> HttpResponse:
    progress = _progress(Position.read())
    title = _("Imports and house rules") if progress["published"] else _("Moving in")
    return show(request, "admin/imports/steps.html", title, **progress)


def first_steps(request: HttpRequest) -> str:
    if Position.read().published:
        return "" if own_code() else render_to_string("admin/imports/no_code.html")
    done = {"has_members": Player.objects.exists(), "has_openings": OpeningRating.objects.exists()}
    done["has_code"] = bool(own_code())
    return render_to_string("admin/imports/home.html", done)


def take_back_openings(request: HttpRequest, month: int, rate: str) -> HttpResponse:
    if rate not in RATES_BY_SLUG:
        raise Http404
    count = OpeningRating.objects.filter(month=month, rate=RATES_BY_SLUG[rate]).count()
    if not count:
        raise Http404
    return confirm_removal(
        request,
        _("Remove opening ratings"),
        _("Opening ratings to be removed, %(rate)s, %(month)s: %(count)s. The players stay registered.")
        % {"rate": RATE_NAMES[RATES_BY_SLUG[rate]], "month": month_name(month), "count": count},
        lambda by: remove_openings(month, RATES_BY_SLUG[rate], by),
        button=_("Remove"),
        done=_("The opening ratings are removed."),
        back=reverse("admin:moving_in"),
    )


def _progress(position: Position) -> dict[str, Any]:
    openings = OpeningRating.objects.values_list("month", "rate").annotate(count=Count("*")).order_by("month", "rate")
    archived = [one.month for one in archived_lists()]
    return {
        "published": position.published or 0,
        "federation": own_federation(),
        "members": _members(),
        "openings": [(month, Rate(rate).slug, RATE_NAMES[rate], count) for month, rate, count in openings],
        "house_rules": HouseRules.objects.order_by("since"),
        "archive": {"count": len(archived), "first": min(archived, default=None), "last": max(archived, default=None)},
        "fide": FideRating.objects.aggregate(count=Count("pk"), month=Max("month")),
    }


def _members() -> int:
    """An index counts everyone, and those who are left out, without a row being read."""
    merged = Player.objects.filter(merged_into__gt=0, is_guest=False)
    return Player.objects.count() - Player.objects.filter(is_guest=True).count() - merged.count()
