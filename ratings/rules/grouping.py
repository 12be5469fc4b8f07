"""Bringing equal values together, and adding up what belongs to each."""

import numpy as np

from ratings.rules.tables import Ints, Mask


def starts_run(values: Ints) -> Mask:
    """Which values differ from the one before."""
    starts = np.empty(len(values), bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def number_runs(starts: Mask, places: Ints) -> Ints:
    """For each place, the number of the run that it was sorted into."""
    numbers = starts.astype(np.intp)
    numbers[:1] = 0
    runs = np.empty_like(places)
    runs[places] = numbers.cumsum(out=numbers)
    return runs


def distinct(values: Ints) -> tuple[Ints, Ints]:
    """Each value once, in order, and every given value's position among those; quick if nearly sorted."""
    places = values.argsort(kind="stable")
    values = values.take(places)
    starts = starts_run(values)
    return values.compress(starts), number_runs(starts, places)


def sum_by(group: Ints, values: Ints, groups: int) -> Ints:
    sums = np.zeros(groups, np.int32)
    np.add.at(sums, group, values)
    return sums


def positions_of(keys: Ints) -> Ints:
    """A table that gives each of these keys' position. Any other key gives rubbish."""
    table = np.empty(int(keys.max(initial=0)) + 1, np.int32)
    table[keys] = np.arange(len(keys))
    return table
