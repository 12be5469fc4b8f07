"""Following a change down through the published lists, at the cost of what it touches."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ratings.changes.diff import Touched
from ratings.rules.engine import make_lists
from ratings.rules.layouts import CARRIED_FIELDS, STANDING, Records, join, pick
from ratings.rules.state import POOL_FIELDS
from ratings.rules.tables import Ints, Mask
from ratings.storage.loading import SIDES, FactLoader
from ratings.storage.standings import (
    Explained,
    read_calculations,
    read_timelines,
    read_written_on,
    slot_keys,
    split_slots,
    timeline_keys,
)


class Restated(NamedTuple):
    """One list's stored standings that are now wrong, and the standings that are missing."""

    dropped: Records
    added: Explained


def restate(opening: int, published: int, touched: Touched) -> Iterator[Restated]:
    months = [month for month in touched.by_month if opening < month <= published]
    if touched.on_every_list or months:
        span = range(opening if touched.on_every_list else min(months), published + 1)
        loader = FactLoader(span, opening)
        yield from filter(None, map(_Ripple(loader, touched).follow, loader.rulebook.calendar.lists(span)))


class _Ripple:
    """A slot is *off* while what it carries to the next list differs from what is stored."""

    def __init__(self, loader: FactLoader, touched: Touched) -> None:
        self.loader, self.touched = loader, touched
        self.off = np.empty(0, np.int64)
        # By player, the last list on which any of their slots was off.
        self.last_off: dict[int, int] = {}
        # The whole timelines, as corrected so far, of the players who have been off.
        self.timelines = np.empty(0, STANDING)
        self.overlaid = np.empty(0, np.int32)

    def follow(self, month: int) -> Restated | None:
        """Make one list again for those whom the change can have reached. Lists must come in order."""
        targets = self._targets(month)
        if not len(targets):
            return None
        old, new = _stored(month, targets), self._remade(month, targets)
        slots, in_old, in_new = np.intersect1d(slot_keys(old.standings), slot_keys(new.standings), return_indices=True)
        was, now = old.take(in_old), new.take(in_new)
        unchanged = slots[_are_same(was, now)]
        restated = Restated(
            dropped=pick(old.standings, ~np.isin(slot_keys(old.standings), unchanged)),
            added=new.take(np.flatnonzero(~np.isin(slot_keys(new.standings), unchanged))),
        )
        rewritten = np.concatenate([slot_keys(restated.dropped), slot_keys(restated.added.standings)])
        # An open pool may still hold an earlier difference.
        may_hide_one = (now.standings["pool_since"] > 0) & np.isin(slots, self.off)
        back_in_step = slots[_carry_the_same(was.standings, now.standings) & ~may_hide_one]
        self.off = np.setdiff1d(np.concatenate([self.off, rewritten]), back_in_step)
        self._overlay(month, restated)
        return restated if len(rewritten) else None

    def _targets(self, month: int) -> Ints:
        """Those named, those who were off on a start list of this month's events or since, and their opponents."""
        loader, months = self.loader, range(month, month + 1)
        previous = loader.rulebook.calendar.list_before(month)
        oldest_start = int(loader.start_lists[loader.events_of(months)].min(initial=previous))
        suspects = np.array([player for player, last in self.last_off.items() if last >= oldest_start], np.int32)
        named = np.fromiter(self.touched.on_every_list | self.touched.by_month.get(month, set()), np.int32)
        opponents = loader.games(months, suspects)[SIDES].ravel()
        return loader.linked(month, np.unique(np.concatenate([suspects, named, opponents])))

    def _remade(self, month: int, targets: Ints) -> Explained:
        """The targets' standings, from the earlier lists as corrected so far."""
        facts = self.loader.facts(range(month, month + 1), targets)
        stored = pick(facts.before, ~np.isin(facts.before["player"], self.overlaid))
        is_needed = (self.timelines["month"] < month) & np.isin(self.timelines["player"], facts.players.key)
        facts.before = join([stored, pick(self.timelines, is_needed)], STANDING)
        made = Explained.of(next(make_lists(facts)))
        return made.take(np.flatnonzero(np.isin(made.standings["player"], targets)))

    def _overlay(self, month: int, restated: Restated) -> None:
        """Fetch the timelines of those who are newly off, and write this list's corrections into all that are held."""
        players = np.unique(split_slots(self.off)[1]).astype(np.int32)
        self.last_off |= dict.fromkeys(players.tolist(), month)
        parts = [self.timelines]
        if len(unknown := np.setdiff1d(players, self.overlaid)):
            parts.append(read_timelines(unknown).standings)
            self.overlaid = np.union1d(self.overlaid, unknown)
        timelines, added = join(parts, STANDING), restated.added.standings
        this_list = np.flatnonzero(timelines["month"] == month)
        kept = np.ones(len(timelines), bool)
        kept[this_list] = ~np.isin(timeline_keys(pick(timelines, this_list)), timeline_keys(restated.dropped))
        self.timelines = join([pick(timelines, kept), pick(added, np.isin(added["player"], self.overlaid))], STANDING)


def _stored(month: int, players: Ints) -> Explained:
    stored = read_written_on(month, players)
    return Explained(stored.standings, read_calculations(stored.keys))


def _are_same(was: Explained, now: Explained) -> Mask:
    same_calculations = np.array(list(map(bytes.__eq__, was.calculations, now.calculations)), bool)
    return (was.standings == now.standings) & same_calculations


def _carry_the_same(was: Records, now: Records) -> Mask:
    return np.logical_and.reduce([was[name] == now[name] for name in (*CARRIED_FIELDS, *POOL_FIELDS)])
