"""What follows from opening ratings, told before they are stored."""

from collections.abc import Sequence

import numpy as np
from django.utils.translation import gettext_noop

from ratings.months import Month
from ratings.rules.editions import Rulebook
from ratings.rules.engine import make_lists
from ratings.rules.facts import OPENING, Events, Facts, Games, Players
from ratings.rules.months import NEVER
from ratings.storage.rulebook import read_calendar
from tournaments.findings import Finding, Findings
from tournaments.models import Event, Status


def ks_on_opening(
    month: int, openings: Sequence[tuple[int, int, int | None, int | None, bool]], years: list[int], rulebook: Rulebook
) -> list[int]:
    """Have the engine make a list of these alone: each a rate of play, rating, K, career games and inactivity."""
    figures = [
        (place, rate, month, rating, k or 0, -1 if career is None else career, inactive)
        for place, (rate, rating, k, career, inactive) in enumerate(openings)
    ]
    records, count = np.array(figures, np.int32).view(OPENING).ravel(), len(figures)
    players = Players(np.arange(count), np.array(years), np.full(count, NEVER), np.zeros(count, np.int8))
    none, no_sides = np.empty(0, np.int32), np.empty((2, 0), np.int32)
    events, games = Events(*[none] * len(Events._fields)), Games(none, none, none, no_sides, none, no_sides, none, none)
    made = next(make_lists(Facts(range(month, month + 1), month, players, events, games, records, rulebook=rulebook)))
    return list(made.columns["k"][np.argsort(made.columns["player"])].tolist())


def warn_of_opening(month: int, rulebook: Rulebook, findings: Findings) -> None:
    """What the choice of the registry's first list does to earlier events, and to ratings of before March 2024."""
    earlier = Event.objects.filter(month__lte=month).exclude(tournament__status=Status.WITHDRAWN)
    if count := earlier.values("tournament").distinct().count():
        template = gettext_noop(
            "Tournaments with games from before this list, which are kept but not rated: %(count)s."
        )
        findings.warn(None, template, count=count)
    for rules in rulebook.versions:
        if rules.lifts_ratings and month < rules.since:
            template = gettext_noop(
                "FIDE's rules lift ratings under 2000 on the list of %(month)s. House rules do not."
            )
            findings.warn(None, template, month=Month(rules.since).name)


def fault_of_month(month: int) -> Finding | None:
    """Opening ratings stand on a list."""
    if (first := read_calendar().list_from(month)) == month:
        return None
    template = gettext_noop("%(month)s has no list under the house rules. The next that has is %(next)s.")
    return Finding(None, template, {"month": Month(month).name, "next": Month(first).name})
