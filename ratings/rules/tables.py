"""The Handbook's two tables, in whole hundredths (B.02 8.1)."""

import csv
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]


def _read(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(files("ratings.rules").joinpath(name).read_text().splitlines()))


_BANDS = _read("pd-table.csv")
_BAND_STARTS = np.array([int(band["d_min"]) for band in _BANDS])
_HIGHER = np.array([int(band["pd_higher"].replace(".", "")) for band in _BANDS], np.int32)
_OPEN_BAND = int(_BAND_STARTS[-1])
_BY_GAP = _HIGHER[np.searchsorted(_BAND_STARTS, np.arange(_OPEN_BAND + 1), side="right") - 1]
_BY_DIFFERENCE = np.concatenate([100 - _BY_GAP[:0:-1], _BY_GAP])
_DP = np.array([int(row["dp"]) for row in _read("dp-table.csv")], np.int32)


def expected_score(difference: Ints) -> Ints:
    """PD in hundredths, for own rating minus the opponent's (8.1.2)."""
    return _BY_DIFFERENCE.take(difference + _OPEN_BAND, mode="clip")


def rating_difference(percent: Ints) -> Ints:
    """dp for a score in whole percent (8.1.1)."""
    return _DP[percent]
