"""The Handbook's two tables and the logistic curve, in whole hundredths (B.02 8.1)."""

import csv
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def _read(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(files("ratings.rules").joinpath(name).read_text().splitlines()))


_BANDS = _read("pd-table.csv")
_BAND_STARTS = np.array([int(band["d_min"]) for band in _BANDS])
_HIGHER = np.array([int(band["pd_higher"].replace(".", "")) for band in _BANDS], np.int32)
# From this difference on, the table and the logistic curve both expect every point.
_WIDEST = 1000
_GAPS = np.arange(_WIDEST + 1)
_BY_TABLE = _HIGHER[np.searchsorted(_BAND_STARTS, _GAPS, side="right") - 1]
_BY_LOGISTIC = np.rint(100 / (1 + 10 ** (-_GAPS / 400))).astype(np.int32)
# The table by difference, and after it the logistic curve. The lower-rated player expects the rest.
_EXPECTED = np.array([[*(100 - higher[:0:-1]), *higher] for higher in (_BY_TABLE, _BY_LOGISTIC)], np.int32)
_DP = np.array([int(row["dp"]) for row in _read("dp-table.csv")], np.int32)


def expected_score(difference: Ints, is_logistic: Ints | int = 0) -> Ints:
    """PD in hundredths, for own rating minus the opponent's (8.1.2)."""
    return _EXPECTED[np.asarray(is_logistic, int), difference.clip(-_WIDEST, _WIDEST) + _WIDEST]


def rating_difference(percent: Ints) -> Ints:
    """dp for a score in whole percent (8.1.1)."""
    return _DP[percent]
