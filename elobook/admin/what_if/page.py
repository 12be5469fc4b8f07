"""The officer's what-if. It changes nothing, so it is asked by GET and an answer has an address."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from elobook.admin.house_rules.form import as_query
from elobook.admin.screens import show
from elobook.admin.what_if.form import YARDSTICK_NAMES, WhatIfForm, name_of
from elobook.pages.statistics.panel import grouped
from elobook.pages.statistics.ranges import NamedRange, range_chart
from elobook.pages.templatetags.figures import month_name
from elobook.queries.statistics.what_if import FEWEST_GAMES, Answer, Score, Trial, ask_what_if
from players.models import Player


class Shown(NamedTuple):
    name: str
    trial: Trial
    is_chosen: bool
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
            name_of(trial.setting),
            trial,
            trial is answer.chosen,
            [
                (players[key].public_name, rating, rating - actual if actual else None)
                for key, rating, actual in trial.top
            ],
        )
        for trial in answer.trials
    ]
    yardsticks = [(str(YARDSTICK_NAMES[name]), score) for name, score in answer.yardsticks.items()]
    scope = _("Games to choose on: %(earlier)s. Games to score on, from the list of %(month)s: %(later)s.") % {
        "earlier": grouped(answer.earlier_games),
        "later": grouped(answer.later_games),
        "month": month_name(answer.first_later_list),
    }
    chosen = answer.chosen
    return {
        "sentence": _conclusion(answer),
        "scope": scope,
        "shown": shown,
        "chart": _chart([(each.name, each.trial.later) for each in shown[1:]]),
        "yardsticks": yardsticks,
        "yardsticks_chart": _chart(yardsticks),
        "is_clearly_better": chosen.later.high < 0,
        "winner": name_of(chosen.setting),
        "winner_form": chosen.setting and reverse("admin:house_rules", query=as_query(chosen.rules)),
    }


def _chart(scores: list[tuple[str, Score]]) -> str:
    ranges = [NamedRange(name, score.low, score.difference, score.high, _verdict(score)) for name, score in scores]
    return (
        range_chart(ranges, label="; ".join(f"{one.name}: {one.text}" for one in ranges), zero=True) if ranges else ""
    )


def _verdict(score: Score) -> str:
    return _("better") if score.high < 0 else _("worse") if score.low > 0 else _("no clear difference")


def _conclusion(answer: Answer) -> str:
    actual, chosen = answer.trials[0], answer.chosen
    if len(answer.trials) == 1:
        sentence = _(
            "Your usual K is %(k)s (%(mean)s on average over all games), and no rule other than yours was tried."
        )
    elif chosen is actual:
        sentence = _(
            "Your usual K is %(k)s (%(mean)s on average over all games), "
            "and no house rule that was tried did better, so keep your rules."
        )
    elif chosen.later.high < 0:
        sentence = _(
            "Your usual K is %(k)s (%(mean)s on average over all games), "
            "and “%(name)s” foretold games clearly better, so consider adopting it."
        )
    else:
        sentence = _(
            "Your usual K is %(k)s (%(mean)s on average over all games), "
            "and “%(name)s” led on the earlier games but not clearly on the later ones, so keep your rules."
        )
    return sentence % {"k": actual.rules.usual_k, "mean": round(actual.mean_k), "name": name_of(chosen.setting)}
