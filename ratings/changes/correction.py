"""A correction: what it changes on which lists, and the new editions that it issues."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ledger.audit import Actor
from ledger.models import Position
from ratings.changes.diff import Touched
from ratings.changes.recompute import restate
from ratings.models import Edition, Revision
from ratings.rules.layouts import STANDING, Records, join, pick
from ratings.rules.tables import Ints, Mask
from ratings.storage.editions import new_edition, seal
from ratings.storage.histograms import count_players, unpack_histogram
from ratings.storage.rulebook import read_calendar
from ratings.storage.standings import (
    Explained,
    Stored,
    read_timelines,
    rewrite_standings,
    slot_keys,
    split_slots,
    timeline_keys,
)
from tournaments.rates import Rate
from tournaments.withheld_names import public_reason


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


class Correction:
    """What a change does to the published lists. Nothing is written until it is issued."""

    def __init__(self, position: Position, touched: Touched) -> None:
        self._position, self._touched = position, touched
        has_lists = position.opening is not None and position.published is not None
        restated = list(restate(position.opening or 0, position.published or 0, touched)) if has_lists else []
        self.differs = bool(restated)
        self._dropped = join([one.dropped for one in restated], STANDING)
        self._added = Explained.joined([one.added for one in restated])

    def preview(self) -> Preview:
        return Preview(self._grid.differences(), self._changed_lists) if self.differs else Preview([], [])

    def figures(self) -> list[bytes]:
        """The standings that go and come, without their players: a new record's key differs from run to run."""
        sides = [self._dropped.copy(), self._added.standings.copy()]
        for standings in sides:
            standings["player"] = 0
        return [np.sort(standings.view(f"V{standings.itemsize}")).tobytes() for standings in sides]

    def issue(self, by: Actor) -> None:
        if self.differs:
            revision = self._position.revision + 1
            editions = self._new_editions()
            rewrite_standings(revision, self._old, self._is_dropped, self._added)
            rerated = self._written["player"].tolist()
            reason = public_reason(by.reason, changed=self._touched.on_every_list, rerated=rerated)
            seal(revision, Revision.Kind.CORRECTION, editions, by, reason)

    @cached_property
    def _written(self) -> Records:
        return join([self._dropped, self._added.standings], STANDING)

    @cached_property
    def _old(self) -> Stored:
        """The whole stored timelines of the players concerned."""
        return read_timelines(np.unique(self._written["player"]))

    @cached_property
    def _is_dropped(self) -> np.ndarray:
        return np.isin(timeline_keys(self._old.standings), timeline_keys(self._dropped))

    @cached_property
    def _grid(self) -> "_Grid":
        slots = np.unique(slot_keys(self._written))
        span = range(int(self._written["month"].min()), (self._position.published or 0) + 1)
        months = np.array(read_calendar().lists(span))
        new = join([pick(self._old.standings, ~self._is_dropped), self._added.standings], STANDING)
        before, after = _in_force(self._old.standings, slots, months), _in_force(new, slots, months)
        return _Grid(*split_slots(slots), months, before, after, differs=(before != after).any(axis=0))

    @cached_property
    def _changed_lists(self) -> list[ChangedList]:
        grid = self._grid
        rewritten = set(zip(self._written["rate"].tolist(), self._written["month"].tolist(), strict=True))
        lists = []
        for rate in Rate:
            counts = grid.differs[grid.rates == rate].sum(axis=0)
            for month, players in zip(grid.months.tolist(), counts.tolist(), strict=True):
                if players or (rate, month) in rewritten:
                    lists.append(ChangedList(rate.value, month, players))
        return lists

    def _new_editions(self) -> list[Edition]:
        stored = Edition.objects.filter(series__in=list(map(int, Rate)), month__gte=int(self._grid.months[0]))
        rows = stored.order_by("number").values_list("series", "month", "pk")
        newest = {(series, month): key for series, month, key in rows}
        superseded = Edition.objects.filter(pk__among=[newest[one.rate, one.month] for one in self._changed_lists])
        return [self._grid.edition_after(former) for former in superseded.order_by("month", "series")]


class _Grid(NamedTuple):
    """A row for each player and rate of play concerned, and a column for each list from the first that changes."""

    rates: Ints
    players: Ints
    months: Ints
    # Three such tables each: rating, K and inactivity.
    before: Ints
    after: Ints
    differs: Mask

    def differences(self) -> list[Difference]:
        """One for each run of lists in which a row differs and its figures, before and after, stay the same."""
        both = np.concatenate([self.before, self.after])
        moves = (both[:, :, 1:] != both[:, :, :-1]).any(axis=0)
        edge = np.ones((len(self.players), 1), bool)
        rows, firsts = np.nonzero(self.differs & np.hstack([edge, moves]))
        lasts = np.nonzero(self.differs & np.hstack([moves, edge]))[1]
        runs = np.column_stack([self.players[rows], self.rates[rows], self.months[firsts], self.months[lasts]])
        return [
            Difference(player, rate, first, last, _figures(*values[:3]), _figures(*values[3:]))
            for (player, rate, first, last), values in zip(runs.tolist(), both[:, rows, firsts].T.tolist(), strict=True)
        ]

    def edition_after(self, former: Edition) -> Edition:
        """Its counts are the former edition's, less these rows as they were, plus these rows as they are."""
        cells = self.rates == former.series, np.searchsorted(self.months, former.month)
        (rated_before, histogram_before), (rated_after, histogram_after) = (
            count_players(0, rating[cells], 1 - inactive[cells]) for rating, _k, inactive in (self.before, self.after)
        )
        rated = former.rated_players - rated_before + rated_after
        histogram = unpack_histogram(former.histogram) - histogram_before + histogram_after
        return new_edition(former.series, former.month, former.number + 1, rated, histogram)


def _in_force(standings: Records, slots: Ints, months: Ints) -> Ints:
    """Each slot's rating, K and inactivity on each list. The blank record in front stands for having none."""
    standings = join([np.zeros(1, STANDING), pick(standings, np.argsort(timeline_keys(standings)))], STANDING)
    latest = np.searchsorted(timeline_keys(standings), (slots[:, None] << 16) + months, side="right") - 1
    latest *= slot_keys(standings)[latest] == slots[:, None]
    rating = standings["rating"][latest]
    return np.array([rating, standings["k"][latest], (standings["inactive_from"][latest] <= months) & (rating > 0)])


def _figures(rating: int, k: int, inactive: int) -> Figures:
    return Figures(rating, k, bool(inactive)) if rating else Figures(None, None, None)
