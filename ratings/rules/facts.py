"""What the engine reads. Ratings are a pure function of these."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ratings.rules.editions import Rulebook
from ratings.rules.layouts import STANDING, Records
from ratings.rules.tables import Ints, expected_score


class Players(NamedTuple):
    """In order of key. An unknown birth year is 0; `leaves` is the first list after the leaving date, or NEVER."""

    key: Ints
    birth_year: Ints
    leaves: Ints
    is_guest: Ints


class Events(NamedTuple):
    """In order of list, then first day, then as stored."""

    tournament: Ints
    rate: Ints
    month: Ints
    first_day_month: Ints
    is_match: Ints
    rating_cap: Ints


class Games(NamedTuple):
    """Games played over the board, in order of event. `event` and `players` are positions, not keys.

    `players` and `adopted` have two rows, White's and Black's. `score` is White's, in half points.
    A player's adopted rating is the same in every game of an event.
    """

    key: Ints
    round: Ints
    event: Ints
    players: Ints
    score: Ints
    adopted: Ints
    after_decision: Ints


# A K of 0 and a career of -1 are ones that the file did not give.
OPENING = np.dtype(
    [
        ("player", "i4"),
        ("rate", "i4"),
        ("month", "i4"),
        ("rating", "i4"),
        ("k", "i4"),
        ("career", "i4"),
        ("inactive", "i4"),
    ]
)


@dataclass(slots=True)
class Facts:
    """All that the lists of `months` rest on."""

    months: range
    opening_month: int
    players: Players
    events: Events
    games: Games
    openings: Records = field(default_factory=lambda: np.empty(0, OPENING))
    # Earlier standings, back to the oldest start list and the oldest addition to a pool that is still open.
    before: Records = field(default_factory=lambda: np.empty(0, STANDING))
    rulebook: Rulebook = field(default_factory=Rulebook)
    # Expected score in hundredths by rating difference. Only a what-if varies it.
    curve: Callable[[Ints], Ints] = expected_score

    def start_lists(self) -> Ints:
        """For each event, the list in force on its first day; the opening list for one that was running then."""
        return np.maximum(self.events.first_day_month, self.opening_month)
