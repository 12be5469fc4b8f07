"""What the engine carries from one list to the next. A slot is one player at one rate of play."""

import numpy as np

from ratings.rules.arithmetic import MONTHS_IN_POOL
from ratings.rules.facts import Facts
from ratings.rules.layouts import CARRIED_FIELDS, STANDING, Columns, Records, pick
from ratings.rules.tables import Ints, Mask

POOL_FIELDS = ("pool_games", "pool_points", "pool_sum")
LISTED_FIELDS = ("rating", "k", "k_reason")


class State:
    def __init__(self, facts: Facts) -> None:
        self.keys = facts.players.key
        rates = (facts.events.rate, facts.openings["rate"], facts.before["rate"])
        self.rates = 1 + max(int(rate.max(initial=0)) for rate in rates)
        size = self.rates * len(self.keys)
        self.carried: Columns = {name: np.zeros(size, STANDING[name]) for name in CARRIED_FIELDS}
        # Events are in order of list, so each start list is left with the last list that needs it.
        self._needed_until = dict(zip(facts.start_lists().tolist(), facts.events.month.tolist(), strict=True))
        self._start_lists: dict[int, list[Ints]] = {}
        self._pools = np.zeros((size, len(POOL_FIELDS)), np.int32)
        self._additions: dict[int, tuple[Ints, Ints]] = {}
        self._resume(facts.before, facts.months.start)

    def slots_of(self, standings: Records) -> Ints:
        return standings["rate"].astype(np.intp) * len(self.keys) + np.searchsorted(self.keys, standings["player"])

    def at_every_rate(self, players: Ints) -> Ints:
        return (players + len(self.keys) * np.arange(self.rates)[:, None]).ravel()

    def on_start_lists(self, months: Ints, slots: Ints) -> Ints:
        """A row for each of LISTED_FIELDS, with each slot's figure on the start list of its month."""
        figures = np.zeros((len(LISTED_FIELDS), len(slots)), np.int32)
        for month, columns in self._start_lists.items():
            wanted = np.flatnonzero(months == month)
            for row, column in zip(figures, columns, strict=True):
                row[wanted] = column[slots[wanted]]
        return figures

    def write(self, month: int, slots: Ints, columns: Columns) -> None:
        for name, carried in self.carried.items():
            carried[slots] = columns[name]
        self._start_lists = {key: kept for key, kept in self._start_lists.items() if self._needed_until[key] > month}
        if month in self._needed_until:
            self._start_lists[month] = [self.carried[name].copy() for name in LISTED_FIELDS]

    def add_to_pools(self, month: int, slots: Ints, additions: Ints) -> Ints:
        """Each slot comes once, with a row of POOL_FIELDS. Returns the pools as they now are."""
        self._additions[month] = slots, additions
        self._pools[slots] += additions
        return self._pools[slots]

    def empty_pools(self, slots: Ints) -> None:
        self._pools[slots] = 0

    def expire_pools(self, month: int) -> None:
        """A pool holds the games of the last 26 months, this one included."""
        for old in [old for old in self._additions if old <= month - MONTHS_IN_POOL]:
            slots, additions = self._additions.pop(old)
            held = self._still_pooled(slots, old)
            self._pools[slots[held]] -= additions[held]

    def _still_pooled(self, slots: Ints, month: int) -> Mask:
        since = self.carried["pool_since"][slots]
        return (since > 0) & (since <= month)

    def _resume(self, standings: Records, first_month: int) -> None:
        standings = pick(standings, np.argsort(standings["month"], kind="stable"))
        slots, done = self.slots_of(standings), 0
        for month in sorted({first_month - 1, *(month for month in self._needed_until if month < first_month)}):
            # Where a slot repeats, numpy keeps the last value, which is the latest standing's.
            due = slice(done, done := int(np.searchsorted(standings["month"], month, side="right")))
            self.write(month, slots[due], {name: standings[name][due] for name in CARRIED_FIELDS})
        pooled = (standings["pool_games"] > 0) & (standings["month"] >= first_month - MONTHS_IN_POOL)
        standings, slots = pick(standings, pooled), slots[pooled]
        for month in np.unique(standings["month"]).tolist():
            held = (standings["month"] == month) & self._still_pooled(slots, month)
            self.add_to_pools(month, slots[held], np.array([standings[name][held] for name in POOL_FIELDS]).T)
