"""The officer's what-if. It changes nothing, so it is asked by GET and an answer has an address."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from elobook.admin.screens import show
from elobook.admin.what_if.form import METHOD_NAMES, WhatIfForm
from elobook.pages.statistics.panel import grouped
from elobook.pages.statistics.ranges import Row, range_chart
from elobook.pages.templatetags.figures import month_name
from elobook.queries.what_if import ask_what_if
from players.models import Player
from ratings.statistics.what_if import FEWEST_GAMES, Answer, Method, Trial


class Shown(NamedTuple):
    name: str
    trial: Trial
    is_chosen: bool
    verdict: str
    # Name, rating, and change from the actual list if the player is on it.
    top: list[tuple[str, int, int | None]]


@require_safe
def what_if(request: HttpRequest) -> HttpResponse:
    form = WhatIfForm(request.GET or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        answer = ask_what_if(form.question())
        too_few = _(
            "Too few games to tell: it takes %(fewest)s between rated players to choose on, and as many on later lists."
        )
        context |= _present(answer) if answer else {"sentence": too_few % {"fewest": FEWEST_GAMES}}
    return show(request, "admin/what_if.html", _("What if?"), **context)


def _present(answer: Answer) -> dict[str, Any]:
    players = Player.objects.in_bulk({place.player for trial in answer.trials for place in trial.top})
    shown = [
        Shown(
            _name(trial),
            trial,
            trial is answer.chosen,
            _verdict(trial),
            [
                (players[key].public_name, rating, rating - actual if actual else None)
                for key, rating, actual in trial.top
            ],
        )
        for trial in answer.trials
    ]
    sentence = _conclusion(answer.chosen)
    rows = [Row(each.name, each.trial.low, each.trial.difference, each.trial.high, each.verdict) for each in shown[1:]]
    scope = _("Games to choose on: %(earlier)s. Games to score on, from the list of %(month)s: %(later)s.") % {
        "earlier": grouped(answer.earlier_games),
        "later": grouped(answer.later_games),
        "month": month_name(answer.first_later_list),
    }
    return {"sentence": sentence, "scope": scope, "shown": shown, "chart": range_chart(rows, label=sentence, zero=True)}


def _name(trial: Trial) -> str:
    if trial.method == Method.K:
        return f"K {trial.value}"
    if trial.method == Method.FLOOR:
        return _("Floor %(floor)s") % {"floor": trial.value}
    return str(METHOD_NAMES.get(trial.method, _("Actual rules")))


def _verdict(trial: Trial) -> str:
    return _("better") if trial.high < 0 else _("worse") if trial.low > 0 else _("no clear difference")


def _conclusion(chosen: Trial) -> str:
    if chosen.method == Method.ACTUAL:
        return _("Nothing that was tried did better than the actual rules on the earlier games.")
    if chosen.high < 0:
        sentence = _("%(name)s did best on the earlier games, and beat the actual rules on the later ones too.")
    elif chosen.low > 0:
        sentence = _("%(name)s did best on the earlier games, but was worse than the actual rules on the later ones.")
    else:
        sentence = _("%(name)s did best on the earlier games, but the later ones cannot tell it from the actual rules.")
    return sentence % {"name": _name(chosen)}
