"""A correction: what it changes on which lists, and the new editions that it issues."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ledger.audit import Actor
from ledger.models import Position
from ratings.models import Edition, Revision
from ratings.records.public_texts import public_reason
from ratings.restating import restate
from ratings.rules.records import STANDING, Records, join, pick
from ratings.rules.tables import Ints
from ratings.statistics.recording import rebuild_statistics
from ratings.storage.editions import new_edition, seal
from ratings.storage.histograms import count_players, unpack_histogram
from ratings.storage.standings import (
    OWN_SERIES,
    Explained,
    Stored,
    of_players,
    read_standings,
    rewrite_standings,
    slot_keys,
    timeline_keys,
)
from ratings.watching import Touched
from tournaments.formats.rates import Rate


class Figures(NamedTuple):
    """A player's row on a list. All are None for one who is not on it."""

    rating: int | None
    k: int | None
    inactive: bool | None


class Difference(NamedTuple):
    """One player's figures, before and after, on the lists from `first` to `last`."""

    player: int
    rate: int
    first: int
    last: int
    before: Figures
    after: Figures


class ChangedList(NamedTuple):
    """A list that gets a new edition. With no players changed, only its game counts or calculations differ."""

    rate: int
    month: int
    players: int


@dataclass(frozen=True, slots=True)
class Preview:
    differences: list[Difference]
    lists: list[ChangedList]
    # Holds only while the registry stays as it is, and only for a change with this very outcome.
    token: str


class Correction:
    def __init__(self, position: Position, touched: Touched) -> None:
        self._position, self._changed = position, touched.on_every_list
        has_lists = position.opening is not None and position.published is not None
        restated = list(restate(position.opening or 0, position.published or 0, touched)) if has_lists else []
        self.differs = bool(restated)
        self._dropped = join([one.dropped for one in restated], STANDING)
        self._added = Explained.joined([one.added for one in restated])

    def preview(self) -> Preview:
        # New records' keys are left out: PostgreSQL does not give the same ones again after a rollback.
        outcome = self._added.standings.copy()
        outcome["player"] = 0
        seen = (
            b"%d %d " % (self._position.counter, len(self._dropped))
            + np.sort(outcome.view(f"V{outcome.itemsize}")).tobytes()
        )
        return Preview(*self._changes, token=hashlib.sha256(seen).hexdigest())

    def issue(self, by: Actor) -> None:
        if self.differs:
            revision = self._position.revision + 1
            editions = self._new_editions()
            rewrite_standings(revision, self._old, self._is_dropped, self._added)
            reason = public_reason(by.reason, changed=self._changed, rerated=self._written["player"].tolist())
            seal(revision, Revision.Kind.CORRECTION, editions, by, reason)
            rebuild_statistics(range(self._position.opening or 0, (self._position.published or 0) + 1))

    @cached_property
    def _written(self) -> Records:
        return join([self._dropped, self._added.standings], STANDING)

    @cached_property
    def _old(self) -> Stored:
        only, keys = of_players(np.unique(self._written["player"]))
        return read_standings(OWN_SERIES + only, keys)

    @cached_property
    def _is_dropped(self) -> np.ndarray:
        return np.isin(timeline_keys(self._old.standings), timeline_keys(self._dropped))

    @cached_property
    def _grid(self) -> tuple[Ints, Ints, Ints, Ints]:
        """The slots and months concerned, and each slot's rating, K and inactivity on each list, before and after."""
        slots = np.unique(slot_keys(self._written))
        months = np.arange(int(self._written["month"].min()), (self._position.published or 0) + 1)
        new = join([pick(self._old.standings, ~self._is_dropped), self._added.standings], STANDING)
        return slots, months, _in_force(self._old.standings, slots, months), _in_force(new, slots, months)

    @cached_property
    def _changes(self) -> tuple[list[Difference], list[ChangedList]]:
        if not self.differs:
            return [], []
        slots, months, before, after = self._grid
        differs, both = (before != after).any(axis=0), np.concatenate([before, after])
        moves = (both[:, :, 1:] != both[:, :, :-1]).any(axis=0)
        edge = np.ones((len(slots), 1), bool)
        rows, firsts = np.nonzero(differs & np.hstack([edge, moves]))
        lasts = np.nonzero(differs & np.hstack([moves, edge]))[1]
        spans = zip(
            slots[rows].tolist(),
            months[firsts].tolist(),
            months[lasts].tolist(),
            both[:, rows, firsts].T.tolist(),
            strict=True,
        )
        differences = [
            Difference(slot & 0xFFFFFFFF, slot >> 32, first, last, _figures(*values[:3]), _figures(*values[3:]))
            for slot, first, last, values in spans
        ]
        rewritten = set(zip(self._written["rate"].tolist(), self._written["month"].tolist(), strict=True))
        lists = [
            ChangedList(rate.value, month, players)
            for rate in Rate
            for month, players in zip(months.tolist(), differs[slots >> 32 == rate].sum(axis=0).tolist(), strict=True)
            if players or (rate, month) in rewritten
        ]
        return differences, lists

    def _new_editions(self) -> list[Edition]:
        slots, months, before, after = self._grid
        stored = Edition.objects.filter(series__in=list(map(int, Rate)), month__gte=int(months[0]))
        newest = {
            (series, month): key
            for series, month, key in stored.order_by("number").values_list("series", "month", "pk")
        }
        editions = []
        for former in Edition.objects.filter(
            pk__among=[newest[one.rate, one.month] for one in self._changes[1]]
        ).order_by("month", "series"):
            cells = (slots >> 32 == former.series, former.month - months[0])
            (lost, left), (gained, joined) = (
                count_players(0, rating[cells], 1 - inactive[cells]) for rating, _k, inactive in (before, after)
            )
            histogram = unpack_histogram(former.histogram) - left + joined
            editions.append(
                new_edition(
                    former.series, former.month, former.number + 1, former.rated_players - lost + gained, histogram
                )
            )
        return editions


def _in_force(standings: Records, slots: Ints, months: Ints) -> Ints:
    standings = join([np.zeros(1, STANDING), pick(standings, np.argsort(timeline_keys(standings)))], STANDING)
    latest = np.searchsorted(timeline_keys(standings), (slots[:, None] << 16) + months, side="right") - 1
    latest *= slot_keys(standings)[latest] == slots[:, None]
    rating = standings["rating"][latest]
    return np.array([rating, standings["k"][latest], (standings["inactive_from"][latest] <= months) & (rating > 0)])


def _figures(rating: int, k: int, inactive: int) -> Figures:
    return Figures(rating, k, bool(inactive)) if rating else Figures(None, None, None)
