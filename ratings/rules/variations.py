"""The same facts under other rules, for the engine to replay."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ratings.rules.editions import HIGHEST_K, Rulebook, Rules
from ratings.rules.facts import Events, Facts, Games
from ratings.rules.layouts import Records, pick
from ratings.rules.months import EVERY_MONTH, Calendar

_KS = ("k_elite", "k_junior", "k_new", "k_normal", "flat_fast_k")


def _vary(facts: Facts, change: Callable[[Rules], Rules]) -> Facts:
    return replace(facts, rulebook=Rulebook(map(change, facts.rulebook.versions)))


def with_k(facts: Facts, usual: int, for_everyone: bool = False) -> Facts:
    """Another usual K. The Ks of newcomers, juniors and top players keep their proportion to it, or equal it."""

    def scaled(k: int, rules: Rules) -> int:
        if not k:
            return 0
        return usual if for_everyone else min(max(round(k * usual / rules.usual_k), 1), HIGHEST_K)

    def with_scaled_ks(rules: Rules) -> Rules:
        ks: dict[str, Any] = {name: scaled(getattr(rules, name), rules) for name in _KS}
        return replace(rules, k_table=tuple(row._replace(k=scaled(row.k, rules)) for row in rules.k_table), **ks)

    varied = _vary(facts, with_scaled_ks)
    # An opening K tells the engine what a player has been, so it must be put in the new terms too.
    varied.openings = facts.openings.copy()
    months, ks = facts.openings["month"], facts.openings["k"]
    for month in np.unique(months).tolist():
        table = np.array([scaled(k, facts.rulebook.at(month)) for k in range(int(ks.max()) + 1)])
        varied.openings["k"][months == month] = table[ks[months == month]]
    return varied


def with_settings(facts: Facts, **settings: Any) -> Facts:
    """The same settings in every version of the rules. Those that move events to other lists need `under_rules`."""
    return _vary(facts, lambda rules: replace(rules, **settings))


def with_system(facts: Facts, system: Rules) -> Facts:
    """All of a system's settings, on the lists that there were and with the lift that there was."""
    kept = ("since", "dated", "lifts_ratings", "list_months", "closing_days")
    return _vary(facts, lambda rules: replace(system, **{name: getattr(rules, name) for name in kept}))


def under_rules(facts: Facts, rules: Rules) -> Facts:
    """A whole history as if these house rules had held from its opening list, which keeps its month.

    Events go on the lists that these rules give them, so games may come in another order, and the last list later.
    """
    opening, own = facts.opening_month, replace(rules, is_house=True)
    first = replace(own, since=0, dated=opening, list_months=EVERY_MONTH)
    rulebook = Rulebook([first, replace(own, since=opening + 1, dated=opening + 1)])
    calendar, former = rulebook.calendar, facts.rulebook.calendar

    def list_for(month: int, last_day: datetime.date) -> int:
        """An event that came too late for its list is as late as it was."""
        earliest = month if month > former.first_list_for(last_day) else opening + 1
        return max(calendar.first_list_for(last_day), calendar.list_from(earliest))

    last_days = map(datetime.date.fromordinal, facts.events.last_day.tolist())
    month = np.array(list(map(list_for, facts.events.month.tolist(), last_days)), np.int32)
    order = np.lexsort((facts.events.order, month))
    event = np.argsort(order)[facts.games.event]
    in_order = np.argsort(event, kind="stable")
    last = calendar.list_from(max(facts.months[-1], int(month.max(initial=0))))
    return replace(
        facts,
        months=range(facts.months.start, last + 1),
        events=Events(*(column[order] for column in facts.events._replace(month=month))),
        games=Games(*(column[..., in_order] for column in facts.games._replace(event=event))),
        openings=_on_lists(facts.openings, calendar),
        rulebook=rulebook,
    )


def _on_lists(openings: Records, calendar: Calendar) -> Records:
    """Each goes on the first list from its month, where the earliest of a player's stands."""
    moved = pick(openings, np.argsort(openings["month"], kind="stable"))
    months, of_opening = np.unique(moved["month"], return_inverse=True)
    moved["month"] = np.array([calendar.list_from(month) for month in months.tolist()], np.int32)[of_opening]
    keys = (moved["player"].astype(np.int64) << 20) + (moved["month"] << 2) + moved["rate"]
    return pick(moved, np.unique(keys, return_index=True)[1])
