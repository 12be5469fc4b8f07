"""What the engine carries from one list to the next. A slot is one player at one rate of play."""

import numpy as np

from ratings.rules.arithmetic import LISTS_IN_POOL
from ratings.rules.facts import Facts
from ratings.rules.records import CARRIED_FIELDS, STANDING, Records, pick
from ratings.rules.tables import Ints

POOL_FIELDS = ("pool_games", "pool_points", "pool_sum")
Columns = dict[str, Ints]


class State:
    def __init__(self, facts: Facts) -> None:
        self.keys = facts.players.key
        rates = (facts.events.rate, facts.openings["rate"], facts.before["rate"])
        self.rates = 1 + max(int(rate.max(initial=0)) for rate in rates)
        self.size = self.rates * len(self.keys)
        self.carried: Columns = {name: np.zeros(self.size, STANDING[name]) for name in CARRIED_FIELDS}
        self.pool = [np.zeros(self.size, np.int32) for _ in POOL_FIELDS]
        self._additions: dict[int, tuple[Ints, list[Ints]]] = {}
        self._scratch = np.zeros(self.size, np.intp)

        # Only start lists are kept, in a ring as deep as the longest wait from one to the list that rates it.
        start_lists = facts.start_lists()
        self._start_lists = set(start_lists.tolist())
        self._depth = int((facts.events.month - start_lists).max(initial=1))
        self.listed = {name: np.zeros(self._depth * self.size, STANDING[name]) for name in ("rating", "k", "k_reason")}
        self._resume(facts.before, facts.months.start)

    def slots_of(self, records: Records) -> Ints:
        return records["rate"].astype(np.intp) * len(self.keys) + np.searchsorted(self.keys, records["player"])

    def at_every_rate(self, players: Ints) -> Ints:
        return (players + len(self.keys) * np.arange(self.rates)[:, None]).ravel()

    def place_of(self, start_list: Ints | int) -> Ints | int:
        """Where a start list's slots begin in `listed`."""
        return start_list % self._depth * self.size

    def distinct(self, slots: Ints) -> tuple[Ints, Ints]:
        """Each slot once, and every given slot's position among those. Like `np.unique`, without its sort."""
        positions = np.arange(len(slots))
        self._scratch[slots] = positions
        once = slots.compress(self._scratch.take(slots) == positions)
        self._scratch[once] = positions[: len(once)]
        return once, self._scratch.take(slots)

    def read(self, slots: Ints) -> Columns:
        return {name: column.take(slots) for name, column in self.carried.items()}

    def write(self, month: int, slots: Ints, columns: Columns) -> None:
        for name, column in self.carried.items():
            column[slots] = columns[name]
        self._keep_start_list(month)

    def add_to_pools(self, month: int, slots: Ints, additions: list[Ints]) -> None:
        for column, added in zip(self.pool, additions, strict=True):
            np.add.at(column, slots, added)
        self._additions[month] = slots, additions

    def empty_pools(self, slots: Ints) -> None:
        for column in self.pool:
            column[slots] = 0

    def expire_pools(self, month: int) -> None:
        """A pool holds the games of the last 26 lists, this one included."""
        oldest = month - LISTS_IN_POOL
        if oldest in self._additions:
            slots, additions = self._additions.pop(oldest)
            held = self._still_pooled(slots, oldest)
            for column, added in zip(self.pool, additions, strict=True):
                np.subtract.at(column, slots, added * held)

    def _still_pooled(self, slots: Ints, month: int) -> np.ndarray:
        since = self.carried["pool_since"][slots]
        return (since > 0) & (since <= month)

    def _keep_start_list(self, month: int) -> None:
        if month in self._start_lists:
            place = self.place_of(month)
            for name, ring in self.listed.items():
                ring[place : place + self.size] = self.carried[name]

    def _resume(self, standings: Records, first_month: int) -> None:
        standings = pick(standings, np.argsort(standings["month"], kind="stable"))
        slots, done = self.slots_of(standings), 0
        for month in sorted({first_month - 1, *(month for month in self._start_lists if month < first_month)}):
            # Where a slot repeats, numpy keeps the last value, which is the latest standing's.
            due = slice(done, done := int(np.searchsorted(standings["month"], month, side="right")))
            self.write(month, slots[due], {name: standings[name][due] for name in CARRIED_FIELDS})
        pooled = (standings["pool_games"] > 0) & (standings["month"] >= first_month - LISTS_IN_POOL)
        standings, slots = pick(standings, pooled), slots[pooled]
        for month in np.unique(standings["month"]).tolist():
            held = (standings["month"] == month) & self._still_pooled(slots, month)
            self.add_to_pools(month, slots[held], [standings[name][held] for name in POOL_FIELDS])
