"""The preview of the next list, and publishing it."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of
from elobook.admin.forms import refusal_as_message
from elobook.admin.screens import show
from elobook.operations.mail import mail_publication
from elobook.pages.templatetags.figures import month_name
from elobook.queries.lists.next_list import Forecast, forecast_next_list
from ledger.database import snapshot
from ledger.models import Position
from ledger.writing import Refused, writing
from players.models import Player
from ratings.publish import due_lists, publish
from ratings.rules.layouts import Records
from ratings.rules.months import spell_month
from tournaments.models import RATE_NAMES, Game
from tournaments.submissions import Submission

MOST_PLAYERS_SHOWN = 100


def publish_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _publish(request)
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
    due, _held = due_lists(Position.read())
    return {
        "forecast": forecast,
        "last_due": due[-1] if len(due) > 1 else None,
        "reports": list(uploaded.order_by("pk").only("title")),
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


def _publish(request: HttpRequest) -> None:
    """Publish the list that was shown and, if the other button was pressed, the due ones after it."""
    with writing():
        forecast, posted = forecast_next_list(), request.POST
        if forecast is None or posted.get("month") != spell_month(forecast.month):
            raise Refused(_("That list is published already. This is the preview of the next one."))
        due = {spell_month(month): month for month in due_lists(Position.read())[0]}
        through = due.get(posted["through"]) if "through" in posted else forecast.month
        if through is None or posted.get("seen") != forecast.token:
            raise Refused(_("The list has changed since you saw the preview. Nothing is published: check it again."))
        mail_publication(publish(through, actor_of(request)))
    is_one = through == forecast.month
    done = _("The list of %(month)s is published.") if is_one else _("All lists up to %(month)s are published.")
    messages.success(request, done % {"month": month_name(through)})
