"""Bringing equal values together, and adding up what belongs to each."""

import numpy as np

from ratings.rules.tables import Ints, Mask


def starts_run(values: Ints) -> Mask:
    """Which values differ from the one before."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def number_runs(starts: Mask, places: Ints) -> Ints:
    """For each place, the number of the run that it was sorted into."""
    runs = np.empty_like(places)
    runs[places] = starts.cumsum() - 1
    return runs


def split_by(group: Ints, groups: int) -> list[Ints]:
    """For each group, the positions of its members."""
    return np.split(group.argsort(kind="stable"), np.bincount(group, minlength=groups).cumsum()[:-1])


def sum_by(group: Ints, values: Ints, groups: int) -> Ints:
    sums = np.zeros(groups, np.int32)
    np.add.at(sums, group, values)
    return sums
