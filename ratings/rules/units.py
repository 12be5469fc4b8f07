"""A list's units, and the order in which they are rated. FIDE's list is one unit; house rules may make many."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ratings.rules.editions import Unit
from ratings.rules.facts import Facts
from ratings.rules.grouping import number_runs, split_by, starts_run
from ratings.rules.tables import Ints

# Positions, or a slice for all. With positions alone, FIDE's lists take a quarter longer.
Some = Ints | slice


class Wave(NamedTuple):
    """Units that share no player, and so are rated together: the positions of their games and entries in the list."""

    games: Some
    entries: Some


def number_units(facts: Facts, games: slice, unit: Unit) -> Ints:
    """Each game's unit, numbered in the order of rating."""
    event, round_ = facts.games.event[games], facts.games.round[games]
    if not unit.is_running:
        return np.zeros_like(event)
    # Games come by first day, as stored and by round already, and the sort keeps that order among equals.
    order = np.lexsort((facts.games.day[games], round_ == 0, event, facts.events.last_day[event]))
    starts = starts_run(event[order])
    if unit == Unit.GAME:
        starts |= starts_run(round_[order]) | (round_[order] == 0)
    return number_runs(starts, order)


def waves(unit_of_game: Ints, unit_of_entry: Ints, slot_of_entry: Ints) -> list[Wave]:
    """Each unit goes in the first wave after all the earlier units of its players."""
    if not unit_of_game.any():
        return [Wave(slice(None), slice(None))]
    slots = slot_of_entry[unit_of_entry.argsort(kind="stable")].tolist()
    free_from, wave_of_unit = dict.fromkeys(slots, 0), []
    for start, end in pairwise([0, *np.bincount(unit_of_entry).cumsum().tolist()]):
        wave = max(free_from[slot] for slot in slots[start:end])
        free_from.update(dict.fromkeys(slots[start:end], wave + 1))
        wave_of_unit.append(wave)
    wave_of, count = np.array(wave_of_unit), max(wave_of_unit) + 1
    return list(map(Wave, split_by(wave_of[unit_of_game], count), split_by(wave_of[unit_of_entry], count)))
