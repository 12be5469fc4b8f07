"""What the engine reads. Ratings are a pure function of these."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ratings.rules.editions import Rulebook
from ratings.rules.layouts import STANDING, Records
from ratings.rules.tables import Ints


class Players(NamedTuple):
    """In order of key. An unknown birth year is 0; `leaves` is the first list after the leaving date, or NEVER."""

    key: Ints
    birth_year: Ints
    leaves: Ints
    is_guest: Ints


class Events(NamedTuple):
    """In order of list, then of `order`: the place among all events by first day, then as stored.

    `last_day` is the date's ordinal, and `weight` is in percent.
    """

    tournament: Ints
    rate: Ints
    month: Ints
    first_day_month: Ints
    is_match: Ints
    rating_cap: Ints
    order: Ints
    last_day: Ints
    weight: Ints


class Games(NamedTuple):
    """Games played over the board, in order of event and round. `event` and `players` are positions, not keys.

    `players` and `adopted` have two rows, White's and Black's. `score` is White's, in half points.
    A player's adopted rating is the same in every game of an event.
    A game without a round has round 0, and a `day` that puts it in order: its date as YYYYMMDD, or 0.
    """

    key: Ints
    round: Ints
    event: Ints
    players: Ints
    score: Ints
    adopted: Ints
    after_decision: Ints
    day: Ints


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
    # The keys of games in which nobody noted who had White. No rating rests on that, so only statistics load them.
    colourless: Ints = field(default_factory=lambda: np.empty(0, int))

    @property
    def lists(self) -> list[int]:
        """Those of the months that have a list."""
        return self.rulebook.calendar.lists(self.months)

    def start_lists(self) -> Ints:
        return start_lists(self.events, self.rulebook, self.opening_month)


def start_lists(events: Events, rulebook: Rulebook, opening_month: int) -> Ints:
    """For each event, the list in force on its first day; the opening list for one that was running then."""
    months, of_event = np.unique(events.first_day_month, return_inverse=True)
    in_force = [max(rulebook.calendar.list_in_force(month), opening_month) for month in months.tolist()]
    return np.array(in_force, np.int32)[of_event]
