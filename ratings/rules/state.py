"""What the engine carries from one list to the next. A slot is one player at one rate of play."""

import numpy as np

from ratings.rules.arithmetic import LISTS_IN_POOL
from ratings.rules.facts import Facts
from ratings.rules.grouping import positions_of
from ratings.rules.layouts import CARRIED_FIELDS, STANDING, Columns, Records, as_records, pick, plain
from ratings.rules.months import NEVER
from ratings.rules.start_lists import StartLists
from ratings.rules.tables import Ints

POOL_FIELDS = ("pool_games", "pool_points", "pool_sum")
# A slot's figures lie side by side, so that one fetch from memory brings them all.
_CARRIED = np.dtype([(name, STANDING[name]) for name in CARRIED_FIELDS], align=True)
_PERSON = np.dtype([("key", "i4"), ("birth_year", "i2"), ("leaves", "i2")])


class State:
    def __init__(self, facts: Facts) -> None:
        self.keys = facts.players.key
        rates = (facts.events.rate, facts.openings["rate"], facts.before["rate"])
        self.rates = 1 + max(int(rate.max(initial=0)) for rate in rates)
        self.size = self.rates * len(self.keys)
        leaves = np.minimum(facts.players.leaves, NEVER)
        self.people = as_records({"key": self.keys, "birth_year": facts.players.birth_year, "leaves": leaves}, _PERSON)
        self.carried = np.zeros(self.size, _CARRIED)
        self.start_lists = StartLists(facts, self.size)
        self._pools = np.zeros((self.size, len(POOL_FIELDS)), np.int32)
        self._additions: dict[int, tuple[Ints, Ints]] = {}
        self._position = positions_of(self.keys)
        self._resume(facts.before, facts.months.start)

    def slots_of(self, records: Records) -> Ints:
        return records["rate"].astype(np.intp) * len(self.keys) + self._position.take(records["player"])

    def at_every_rate(self, players: Ints) -> Ints:
        return (players + len(self.keys) * np.arange(self.rates)[:, None]).ravel()

    def read(self, slots: Ints) -> Records:
        return self.carried.take(slots)

    def write(self, month: int, slots: Ints, columns: Columns) -> None:
        plain(self.carried)[slots] = plain(as_records(columns, _CARRIED))
        self.start_lists.write(month, slots, columns)

    def add_to_pools(self, month: int, slots: Ints, additions: Ints) -> Ints:
        """Each slot comes once, with a row of POOL_FIELDS. Returns the pools as they now are."""
        self._additions[month] = slots, additions
        return self._change_pools(slots, additions)

    def empty_pools(self, slots: Ints) -> None:
        self._pools[slots] = 0

    def expire_pools(self, month: int) -> None:
        """A pool holds the games of the last 26 lists, this one included."""
        oldest = month - LISTS_IN_POOL
        if oldest in self._additions:
            slots, additions = self._additions.pop(oldest)
            held = self._still_pooled(slots, oldest)
            self._change_pools(slots.compress(held), -additions.compress(held, axis=0))

    def _change_pools(self, slots: Ints, changes: Ints) -> Ints:
        self._pools[slots] = pools = self._pools.take(slots, axis=0) + changes
        return pools

    def _still_pooled(self, slots: Ints, month: int) -> np.ndarray:
        since = self.read(slots)["pool_since"]
        return (since > 0) & (since <= month)

    def _resume(self, standings: Records, first_month: int) -> None:
        standings = pick(standings, np.argsort(standings["month"], kind="stable"))
        slots, done = self.slots_of(standings), 0
        for month in sorted({first_month - 1, *(month for month in self.start_lists.shelves if month < first_month)}):
            # Where a slot repeats, numpy keeps the last value, which is the latest standing's.
            due = slice(done, done := int(np.searchsorted(standings["month"], month, side="right")))
            self.write(month, slots[due], {name: standings[name][due] for name in CARRIED_FIELDS})
        pooled = (standings["pool_games"] > 0) & (standings["month"] >= first_month - LISTS_IN_POOL)
        standings, slots = pick(standings, pooled), slots[pooled]
        for month in np.unique(standings["month"]).tolist():
            held = (standings["month"] == month) & self._still_pooled(slots, month)
            self.add_to_pools(month, slots[held], np.array([standings[name][held] for name in POOL_FIELDS]).T)
