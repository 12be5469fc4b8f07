"""Calculations as stored bytes. The first byte is the format's version."""

import numpy as np

from ratings.rules.layouts import LINE, STANDING, Records
from ratings.rules.tables import Ints

VERSION = b"\x01"
Packed = bytes | memoryview


def pack_lines(lines: Records, counts: Ints) -> list[bytes]:
    """One calculation for each count of consecutive lines."""
    data, ends = lines.tobytes(), (np.cumsum(counts) * LINE.itemsize).tolist()
    return [VERSION + data[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def unpack_lines(calculation: Packed) -> Records:
    if calculation[0:1] != VERSION:
        raise ValueError("This calculation is in a format of a later release.")
    return np.frombuffer(calculation, LINE, offset=1)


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
        lines.append(unpack_lines(data[start : (start := start + size)]))
    return standings, lines
