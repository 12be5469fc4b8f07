"""The lists that were in force when events began, each kept until the last of its events is rated."""

import numpy as np

from ratings.rules.facts import Facts
from ratings.rules.layouts import STANDING, Columns, Records, as_records, plain
from ratings.rules.tables import Ints

LISTED = np.dtype([(name, STANDING[name]) for name in ("rating", "k", "k_reason")])


class StartLists:
    """A list takes over the shelf of one that is done with, so that only what has changed since is written."""

    def __init__(self, facts: Facts, slots: int) -> None:
        self.of_event, self._slots = facts.start_lists(), slots
        # Events are in order of list, so each start list is left with the last list that needs it.
        needed_until = dict(zip(self.of_event.tolist(), facts.events.month.tolist(), strict=True))
        months = sorted(needed_until)
        self.shelves: dict[int, int] = {}
        free_from: dict[int, int] = {}
        for month in months:
            shelf = next((shelf for shelf, free in free_from.items() if free <= month), len(free_from))
            self.shelves[month], free_from[shelf] = shelf, needed_until[month]
        first_places = np.array([shelf * slots for shelf in self.shelves.values()], np.intp)
        self._first_place = first_places.take(np.searchsorted(months, self.of_event))
        self._listed = np.zeros(len(free_from) * slots, LISTED)
        self._unwritten: list[list[tuple[Ints, Records]]] = [[] for _ in free_from]

    def read(self, event: Ints, slots: Ints) -> Records:
        """Each slot's figures on its event's start list."""
        return self._listed.take(self._first_place.take(event) + slots)

    def write(self, month: int, slots: Ints, columns: Columns) -> None:
        changes = slots, plain(as_records(columns, LISTED))
        for unwritten in self._unwritten:
            unwritten.append(changes)
        if (shelf := self.shelves.get(month)) is not None:
            listed = plain(self._listed[shelf * self._slots :])
            for changed, figures in self._unwritten[shelf]:
                listed[changed] = figures
            self._unwritten[shelf].clear()
