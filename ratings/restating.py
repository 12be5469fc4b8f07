"""Following a change down through the published lists, at the cost of what it touches."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ratings.rules.engine import make_lists
from ratings.rules.facts import Facts
from ratings.rules.records import CARRIED_FIELDS, STANDING, Records, join, pick
from ratings.rules.state import POOL_FIELDS
from ratings.rules.tables import Ints
from ratings.storage.loading import SIDES, FactLoader
from ratings.storage.standings import (
    OWN_SERIES,
    Explained,
    of_players,
    read_calculations,
    read_standings,
    slot_keys,
    timeline_keys,
)
from ratings.watching import Touched


class Restated(NamedTuple):
    """One list's stored standings that are now wrong, and the standings that are missing."""

    dropped: Records
    added: Explained


def restate(opening: int, published: int, touched: Touched) -> Iterator[Restated]:
    months = [month for month in touched.by_month if opening < month <= published]
    if touched.on_every_list or months:
        span = range(opening if touched.on_every_list else min(months), published + 1)
        ripple = _Ripple(FactLoader(span, opening), touched)
        yield from filter(None, map(ripple.follow, span))


class _Ripple:
    """A slot is *off* while what it carries to the next list differs from what is stored."""

    def __init__(self, loader: FactLoader, touched: Touched) -> None:
        self.loader, self.touched = loader, touched
        self.off = np.empty(0, np.int64)
        self.last_off: dict[int, int] = {}
        # The whole timelines, as corrected so far, of the players who have been off.
        self.timelines = np.empty(0, STANDING)
        self.overlaid = np.empty(0, np.int32)

    def follow(self, month: int) -> Restated | None:
        months = range(month, month + 1)
        oldest_start = int(self.loader.start_lists[self.loader.events_of(months)].min(initial=month - 1))
        suspects = np.array([player for player, last in self.last_off.items() if last >= oldest_start], np.int32)
        named = np.fromiter(self.touched.on_every_list | self.touched.by_month.get(month, set()), np.int32)
        targets = np.unique(np.concatenate([suspects, named, self.loader.games(months, suspects)[SIDES].ravel()]))
        if not len(targets):
            return None
        new = Explained.of(next(make_lists(self._corrected_facts(months, targets))))
        new = new.take(np.flatnonzero(np.isin(new.standings["player"], targets)))
        only, keys = of_players(targets)
        stored = read_standings(f"{OWN_SERIES} AND month_from = %s AND month_to > %s{only}", [month, month, *keys])
        old = Explained(stored.standings, read_calculations(stored.keys))

        slots, in_old, in_new = np.intersect1d(slot_keys(old.standings), slot_keys(new.standings), return_indices=True)
        was, now = old.take(in_old), new.take(in_new)
        same = (was.standings == now.standings) & np.array(
            list(map(bytes.__eq__, was.calculations, now.calculations)), bool
        )
        restated = Restated(
            pick(old.standings, ~np.isin(slot_keys(old.standings), slots[same])),
            new.take(np.flatnonzero(~np.isin(slot_keys(new.standings), slots[same]))),
        )
        carries_same = np.logical_and.reduce(
            [was.standings[name] == now.standings[name] for name in (*CARRIED_FIELDS, *POOL_FIELDS)]
        )
        # An open pool may still hold an earlier difference.
        carries_same &= (now.standings["pool_since"] == 0) | ~np.isin(slots, self.off)
        written = np.concatenate([self.off, slot_keys(restated.dropped), slot_keys(restated.added.standings)])
        self.off = np.setdiff1d(written, slots[carries_same])
        self._overlay(month, restated)
        return restated if len(restated.dropped) or len(restated.added.standings) else None

    def _corrected_facts(self, months: range, targets: Ints) -> Facts:
        facts = self.loader.facts(months, targets)
        stored = pick(facts.before, ~np.isin(facts.before["player"], self.overlaid))
        is_needed = (self.timelines["month"] < months.start) & np.isin(self.timelines["player"], facts.players.key)
        facts.before = join([stored, pick(self.timelines, is_needed)], STANDING)
        return facts

    def _overlay(self, month: int, restated: Restated) -> None:
        players = np.unique(self.off & 0xFFFFFFFF).astype(np.int32)
        self.last_off |= dict.fromkeys(players.tolist(), month)
        parts = [self.timelines]
        if len(unknown := np.setdiff1d(players, self.overlaid)):
            only, keys = of_players(unknown)
            parts.append(read_standings(OWN_SERIES + only, keys).standings)
            self.overlaid = np.union1d(self.overlaid, unknown)
        timelines, added = join(parts, STANDING), restated.added.standings
        this_list = np.flatnonzero(timelines["month"] == month)
        kept = np.ones(len(timelines), bool)
        kept[this_list] = ~np.isin(timeline_keys(pick(timelines, this_list)), timeline_keys(restated.dropped))
        self.timelines = join([pick(timelines, kept), pick(added, np.isin(added["player"], self.overlaid))], STANDING)
