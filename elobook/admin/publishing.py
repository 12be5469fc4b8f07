"""The preview of the next list, and publishing it."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of
from elobook.admin.forms import refusal_as_message
from elobook.admin.screens import show
from elobook.operations.mail import mail_publication
from elobook.pages.templatetags.figures import month_name
from ledger.database import among, read_integers, snapshot
from ledger.models import Position
from ledger.writing import Refused, writing
from players.models import Player
from ratings.publish import Forecast, due_lists, forecast_next_list, next_list, publish
from ratings.rules.layouts import Records
from ratings.rules.months import spell_month
from tournaments.models import RATE_NAMES, Entry, Event, Game, Status, Tournament
from tournaments.submissions import Submission
from tournaments.validation import details_stamp, stamp

MOST_PLAYERS_SHOWN = 100


def publish_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            (_publish_all_due if "due" in request.POST else _publish)(request)
            return redirect("admin:index")
        return redirect("admin:publish")
    with snapshot():
        if (forecast := forecast_next_list()) is None:
            return show(request, "admin/tournaments/publish.html", _("Publish"))
        context = _preview(forecast)
    title = _("The list of %(month)s") % {"month": month_name(forecast.month)}
    return show(request, "admin/tournaments/publish.html", title, **context)


def _preview(forecast: Forecast) -> dict[str, Any]:
    groups = [
        (_("Largest gains"), forecast.gains),
        (_("Largest losses"), forecast.losses),
        (_("New ratings"), forecast.new_ratings),
        (_("Lost ratings"), forecast.lost_ratings),
    ]
    shown = [(heading, len(standings), standings[:MOST_PLAYERS_SHOWN]) for heading, standings in groups]
    keys = [key for _heading, _count, some in shown for key in some["player"].tolist()]
    players = {one.pk: one for one in Player.objects.filter(pk__among=keys).only("name", "national_id")}
    games = Game.objects.filter(event__pk__among=[event.pk for event in forecast.included + forecast.left_out])
    results = defaultdict(int, games.values_list("event").annotate(Count("pk")))
    uploaded = Submission.objects.filter(status=Submission.Status.WAITING, replaces=None, month__lte=forecast.month)
    position = Position.read()
    due, _held = due_lists(position)
    return {
        "forecast": forecast,
        "last_due": due[-1] if len(due) > 1 else None,
        "due_stamp": stamp(position.counter, due),
        "reports": list(uploaded.order_by("pk").only("title")),
        "seen": _contents(forecast.month),
        "is_closed": forecast.closing_date <= timezone.localdate(),
        "included": [(event, results[event.pk]) for event in forecast.included],
        "left_out": [(event, results[event.pk]) for event in forecast.left_out],
        "groups": [(heading, _rows(some, players), count - len(some)) for heading, count, some in shown if count],
    }


def _rows(standings: Records, players: dict[int, Player]) -> list[dict[str, Any]]:
    columns = (standings[name].tolist() for name in ("player", "rate", "previous", "rating"))
    return [
        {"player": players[key], "rate": RATE_NAMES[rate], "previous": previous, "rating": rating}
        for key, rate, previous, rating in zip(*columns, strict=True)
    ]


def _included(month: int) -> QuerySet[Event]:
    return Event.objects.filter(month=month, is_approved=True).exclude(tournament__status=Status.WITHDRAWN)


def _contents(month: int) -> str:
    """What the preview rests on, leaving out results that are being entered for later lists."""
    events = dict(_included(month).values_list("pk", "tournament"))
    test, keys = among(events)
    columns = ("id", "white_id", "COALESCE(black_id, 0)", "COALESCE(result, -1)")
    games = read_integers(columns, f"tournaments_game WHERE event_id {test}", [keys])
    tournaments = Tournament.objects.filter(pk__among=events.values()).order_by("pk")
    adopted = Entry.objects.filter(tournament__pk__among=events.values(), adopted_rating__isnull=False).order_by("pk")
    terms = [*map(details_stamp, tournaments), *adopted.values_list("pk", "adopted_rating")]
    return stamp(month, Position.read().revision, games[1:, games[0].argsort()].tobytes(), terms)


def _publish(request: HttpRequest) -> None:
    with writing():
        month = next_list(Position.read())
        if month is None or request.POST.get("month") != spell_month(month):
            raise Refused(_("That list is published already. This is the preview of the next one."))
        if request.POST.get("seen") != _contents(month):
            raise Refused(_("The list has changed since you saw the preview. Nothing is published: check it again."))
        mail_publication(publish(month, actor_of(request)))
    messages.success(request, _("The list of %(month)s is published.") % {"month": month_name(month)})


def _publish_all_due(request: HttpRequest) -> None:
    with writing():
        position = Position.read()
        months, _held = due_lists(position)
        # The counter has counted this change already.
        if not months or request.POST["due"] != stamp(position.counter - 1, months):
            raise Refused(_("The list has changed since you saw the preview. Nothing is published: check it again."))
        mail_publication(publish(months[-1], actor_of(request)))
    messages.success(request, _("All lists up to %(month)s are published.") % {"month": month_name(months[-1])})
