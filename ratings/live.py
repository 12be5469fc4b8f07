"""Live ratings: what the lists to come would say if all that is entered were approved."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from django.db.models import Max

from ledger.database import insert_rows
from ledger.models import Position
from ratings.models import Live, OpeningRating
from ratings.rules.engine import make_lists
from ratings.rules.facts import Facts
from ratings.rules.layouts import STANDING, pick
from ratings.rules.tables import Ints
from ratings.storage.former_live import retire_live
from ratings.storage.loading import EVENT, MANY_PLAYERS, SIDES, FactLoader
from ratings.storage.packing import pack_live
from ratings.storage.rulebook import opening_month
from ratings.storage.standings import Explained, slot_keys, timeline_keys
from tournaments.models import Event, Status

LIVE_COLUMNS = ("player_id", "rate", "rating", "k", "inactive_from", "previous", "games", "calculation")


def refresh_live(players: Iterable[int] | None = None, since: int = 0) -> None:
    """Bring live ratings up to date after a change to these players' facts from a list on, or to anyone's."""
    position = Position.read()
    loader, months = coming_lists(position)
    changed = None if players is None else np.unique(np.fromiter(players, np.int32))
    # Following many players' games costs more than reading them all.
    if changed is None or len(changed) > MANY_PLAYERS or _moves_others(position, months, loader):
        affected, facts = None, loader.facts_of_movers(months) if months else None
    else:
        affected = _with_later_opponents(loader, months, changed, since)
        facts = loader.facts(months, affected, _games_behind(loader, months, affected)) if months else None
    retire_live(affected)
    if facts:
        insert_rows(Live, LIVE_COLUMNS, live_rows(facts, affected))
    if (position.live_from, position.live_through) != (months.start, months.stop - 1):
        Position.objects.update(live_from=months.start, live_through=months.stop - 1)


def coming_lists(position: Position) -> tuple[FactLoader, range]:
    """From the first list not yet published to the last for which anything is entered."""
    opening = opening_month(position) or 0
    first = position.published + 1 if position.published else opening
    events = Event.objects.filter(month__gte=first).exclude(tournament__status=Status.WITHDRAWN)
    lasts = (rows.aggregate(last=Max("month"))["last"] or -1 for rows in (events, OpeningRating.objects))
    months = range(first, max(first - 1, *lasts) + 1)
    return FactLoader(months, opening, unapproved_too=True), months


def live_rows(facts: Facts, players: Ints | None = None) -> Iterator[tuple[Any, ...]]:
    """A row of LIVE_COLUMNS for each player and rate of play that the coming lists change."""
    coming = Explained.joined([Explained.of(made) for made in make_lists(facts)])
    order = np.argsort(timeline_keys(coming.standings))
    if players is not None:
        order = order[np.isin(coming.standings["player"][order], players)]
    standings, calculations = coming.take(order)
    starts = np.unique(slot_keys(standings), return_index=True)[1]
    bounds = np.concatenate((starts, [len(standings)]))
    latest, data, size = pick(standings, bounds[1:] - 1), standings.tobytes(), STANDING.itemsize
    return zip(
        *(latest[name].tolist() for name in ("player", "rate", "rating", "k", "inactive_from")),
        standings["previous"][starts].tolist(),
        np.add.reduceat(standings["games"], starts).tolist(),
        (
            pack_live(data[start * size : end * size], calculations[start:end])
            for start, end in pairwise(bounds.tolist())
        ),
        strict=True,
    )


def _moves_others(position: Position, months: range, loader: FactLoader) -> bool:
    """Whether the span has gained or lost a list on which figures change without a game."""
    if position.live_from != months.start or position.live_through is None:
        return True
    moved = range(*sorted((position.live_through + 1, months.stop)))
    return bool(moved) and ((idle := loader.idle_movers(moved)) is None or len(idle) > 0)


def _with_later_opponents(loader: FactLoader, months: range, players: Ints, since: int) -> Ints:
    """A change reaches whoever meets a changed player in an event that starts from a changed list, and so on."""
    since = max(since, months.start)
    for month in np.unique(loader.events.month[loader.newest_sources >= since]).tolist():
        games = loader.games(range(month, month + 1), players)
        opponents = games[SIDES][:, loader.newest_sources[games[EVENT]] >= since]
        players = loader.linked(month, np.union1d(players, opponents))
    return players


def _games_behind(loader: FactLoader, months: range, players: Ints) -> Ints:
    """These players' games, and their opponents' games behind any figure that is itself still to come."""
    found, known = [loader.games(months, players)], players
    while len(waiting := np.flatnonzero((starts := loader.newest_sources[found[-1][EVENT]]) >= months.start)):
        opponents = np.setdiff1d(found[-1][SIDES][:, waiting], known)
        known = np.union1d(known, opponents)
        found.append(loader.games(range(months.start, int(starts.max()) + 1), opponents))
    return np.concatenate(found, axis=1)
