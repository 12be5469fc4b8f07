"""What the engine writes: standings, and a line for each game behind them. The numbers are stored."""

from enum import IntEnum
from typing import Any, NewType

import numpy as np
from numpy.typing import NDArray

from ratings.rules.tables import Ints

Records = NDArray[np.void]
Columns = dict[str, Ints]


class KReason(IntEnum):
    NONE = 0
    ELITE = 1
    JUNIOR = 2
    NEW = 3
    NORMAL = 4
    FLAT = 5
    SEED = 6
    # The first row of a table of Ks. Each later row has the next number.
    TABLE = 7


# A KReason, or the number of a row of a table of Ks.
KCode = NewType("KCode", int)


class Outcome(IntEnum):
    """How a standing came about."""

    # No game counted: K, activity or the lift changed, or every game has a reason not to count.
    CARRIED = 0
    OPENING = 1
    RATED = 2
    SEEDED = 3
    POOLED = 4
    FIRST_RATING = 5
    UNDER_FLOOR = 6
    ARCHIVED = 7


class Source(IntEnum):
    """Where a rating used in a game came from."""

    NONE = 0
    START_LIST = 1
    STANDARD_LIST = 2
    ADOPTED = 3
    STARTING_RATING = 4
    # For one who was unrated when the event began, and whom opponents still meet as unrated.
    PREVIOUS_LIST = 5
    # Under house rules whose unit does not go by the start list: that list's figure, or as earlier units moved it.
    LIST_BEFORE = 6
    EARLIER_UNITS = 7


class Verdict(IntEnum):
    """What a game did for one of its players."""

    COUNTED = 0
    POOLED = 1
    OPPONENT_UNRATED = 2
    GAP_TOO_WIDE = 3
    MATCH_WITH_UNRATED = 4
    MATCH_DECIDED = 5
    TIME_CONTROL = 6
    NOT_ON_SEED = 7
    FIRST_EVENT_ZERO = 8
    GUEST = 9
    OPENING_STANDS = 10


# One player at one rate of play, from `month` until the next standing. A rating of 0 is none.
STANDING = np.dtype(
    [
        ("player", "<i4"),
        ("rate", "i1"),
        ("month", "<i2"),
        # These carry on from list to list.
        ("rating", "<i2"),
        ("k", "i1"),
        ("k_reason", "i1"),
        ("inactive_from", "<i2"),
        ("career", "<i4"),
        # The highest published rating, or the mark that an opening K implies.
        ("highest", "<i2"),
        # The list of the first event towards a first rating; 0 before it.
        ("pool_since", "<i2"),
        # These belong to `month` alone.
        ("outcome", "i1"),
        ("games", "<i4"),
        ("previous", "<i2"),
        # `total`, in hundredths, is rounded unit by unit and added to `base`: the previous rating, or a seed.
        ("base", "<i2"),
        ("total", "<i4"),
        ("lift", "<i2"),
        # What this list added to the pool: games, half points and opponents' ratings.
        ("pool_games", "<i4"),
        ("pool_points", "<i4"),
        ("pool_sum", "<i4"),
    ]
)
CARRIED_FIELDS = ("rating", "k", "k_reason", "inactive_from", "career", "highest", "pool_since")

# One game as one of its players saw it. Scores are half points; `expected` and `change` are hundredths.
LINE = np.dtype(
    [
        ("game", "<i4"),
        ("tournament", "<i4"),
        ("opponent", "<i4"),
        ("round", "<i2"),
        # The month of the event's first day, which chooses the version of the rules.
        ("event_month", "<i2"),
        ("start_list", "<i2"),
        ("rating", "<i2"),
        ("opponent_rating", "<i2"),
        # As limited.
        ("difference", "<i2"),
        ("change", "<i2"),
        ("is_white", "i1"),
        ("score", "i1"),
        ("source", "i1"),
        ("opponent_source", "i1"),
        ("expected", "i1"),
        ("k", "i1"),
        ("k_reason", "i1"),
        ("limited_k", "i1"),
        ("verdict", "i1"),
        # Which of the player's units on this list holds the game, from 1; and the event's weight in percent.
        ("unit", "<i2"),
        ("weight", "<i2"),
    ]
)


def pick(records: Records, index: Any) -> Records:
    """`records[index]`, copied as plain bytes. Field by field, making and writing a list takes a third longer."""
    return _as_bytes(records)[index].view(records.dtype)


def join(parts: list[Records], dtype: np.dtype[np.void]) -> Records:
    return np.concatenate([_as_bytes(part) for part in (np.empty(0, dtype), *parts)]).view(dtype)


def _as_bytes(records: Records) -> Records:
    return records.view(f"V{records.itemsize}")
