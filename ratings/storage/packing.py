"""Calculations as stored bytes. The first byte is the format's version."""

from itertools import pairwise

import numpy as np

from ratings.rules.entries import FULL_WEIGHT
from ratings.rules.layouts import LINE, STANDING, Records
from ratings.rules.tables import Ints

# Version 1 leaves out each line's last two fields. It still serves wherever they say one unit at full weight.
VERSION, VERSION_WITH_UNITS = b"\x01", b"\x02"
_PLAIN_ENDING = np.array([1, FULL_WEIGHT], "<i2").view(np.uint8)
_PLAIN_SIZE = LINE.itemsize - len(_PLAIN_ENDING)
Packed = bytes | memoryview


def pack_lines(lines: Records, counts: Ints) -> list[bytes]:
    """One calculation for each count of consecutive lines."""
    whole = lines.view(np.uint8).reshape(-1, LINE.itemsize)
    full, plain, bounds = whole.tobytes(), whole[:, :_PLAIN_SIZE].tobytes(), np.pad(np.cumsum(counts), (1, 0))
    is_special = (lines["unit"] != 1) | (lines["weight"] != FULL_WEIGHT)
    has_units = np.diff(np.pad(is_special.cumsum(), (1, 0))[bounds]).tolist()
    return [
        VERSION_WITH_UNITS + full[start * LINE.itemsize : end * LINE.itemsize]
        if needs_all
        else VERSION + plain[start * _PLAIN_SIZE : end * _PLAIN_SIZE]
        for (start, end), needs_all in zip(pairwise(bounds.tolist()), has_units, strict=True)
    ]


def unpack_lines(calculation: Packed) -> Records:
    if calculation[0:1] == VERSION_WITH_UNITS:
        return np.frombuffer(calculation, LINE, offset=1)
    if calculation[0:1] != VERSION:
        raise ValueError("This calculation is in a format of a later release.")
    plain = np.frombuffer(calculation, np.uint8, offset=1).reshape(-1, _PLAIN_SIZE)
    whole = np.empty((len(plain), LINE.itemsize), np.uint8)
    whole[:, :_PLAIN_SIZE], whole[:, _PLAIN_SIZE:] = plain, _PLAIN_ENDING
    return whole.ravel().view(LINE)


def pack_live(standings: bytes, calculations: list[bytes]) -> bytes:
    """A player's coming standings and their calculations: the count, their lengths, the standings, the lines."""
    sizes = [len(calculations), *map(len, calculations)]
    numbers = b"".join(size.to_bytes(4, "little") for size in sizes)
    return b"".join([VERSION, numbers, standings, *calculations])


def unpack_live(calculation: Packed) -> tuple[Records, list[Records]]:
    """The standings, oldest first, and the lines of each."""
    data = bytes(calculation)
    count = int.from_bytes(data[1:5], "little")
    sizes = np.frombuffer(data, "<u4", count, offset=5).tolist()
    standings = np.frombuffer(data, STANDING, count, offset=5 + 4 * count)
    start, lines = 5 + 4 * count + standings.nbytes, []
    for size in sizes:
        lines.append(unpack_lines(data[start : start + size]))
        start += size
    return standings, lines
