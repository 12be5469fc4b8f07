"""Everyone's rating as the lists go by. The engine itself gives only what each list changes."""

import numpy as np

from ratings.rules.engine import MadeList
from ratings.rules.facts import Facts
from ratings.rules.tables import Ints, Mask
from tournaments.rates import Rate


class Listed:
    """The list last followed, by rate of play and position among the facts' players. A rating of 0 is none."""

    def __init__(self, facts: Facts) -> None:
        self.month, self._keys = facts.months.start - 1, facts.players.key
        self.rating, self._inactive_from = np.zeros((2, len(Rate), len(self._keys)), np.int32)

    @property
    def active(self) -> Mask:
        return (self.rating > 0) & (self._inactive_from > self.month)

    def follow(self, made: MadeList) -> None:
        self.month, changed = made.month, (made.columns["rate"], np.searchsorted(self._keys, made.columns["player"]))
        self.rating[changed], self._inactive_from[changed] = made.columns["rating"], made.columns["inactive_from"]


def first_game(facts: Facts, month: int) -> int:
    """The position among the facts' games at which a list's begin."""
    first_event = np.searchsorted(facts.events.month, month)
    return int(np.searchsorted(facts.games.event, first_event.astype(facts.games.event.dtype)))


def positions_at_rate(facts: Facts, made: MadeList, rate: int) -> tuple[Ints, Ints]:
    """The positions of one rate's standings and games in a list."""
    game_rates = facts.events.rate.take(made.sides.event[: made.sides.count])
    return np.flatnonzero(made.columns["rate"] == rate), np.flatnonzero(game_rates == rate)
