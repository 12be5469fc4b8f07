"""How many active players hold each rating on a list."""

import zlib

import numpy as np

from ratings.rules.arithmetic import RATING_CEILING
from ratings.rules.tables import Ints
from ratings.storage.packing import Packed

WIDTH = RATING_CEILING + 1


def pack_histogram(players_by_rating: Ints) -> bytes:
    return zlib.compress(players_by_rating.astype("<i4").tobytes(), 1)


def unpack_histogram(packed: Packed) -> Ints:
    return np.frombuffer(zlib.decompress(packed), "<i4")


def ranks_by_rating(players_by_rating: Ints) -> Ints:
    """For each rating, one more than the number of active players rated higher."""
    return 1 + players_by_rating.sum() - np.cumsum(players_by_rating)


def count_players(month: int, rating: Ints, inactive_from: Ints) -> tuple[int, Ints]:
    """Of these standings on one list: how many are rated, and the histogram of the active."""
    is_rated = rating > 0
    return int(is_rated.sum()), np.bincount(rating[is_rated & (inactive_from > month)], minlength=WIDTH)
