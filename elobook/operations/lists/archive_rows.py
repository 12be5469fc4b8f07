"""An archived list as standings. Only what changed from the list before is stored."""

from collections.abc import Collection
from functools import cache, partial

import numpy as np

from ratings.models import Edition
from ratings.rules.layouts import STANDING, Outcome, Records, join, pick
from ratings.rules.months import NEVER
from ratings.rules.tables import Ints
from ratings.storage.archive import newest_archived
from ratings.storage.editions import new_edition
from ratings.storage.histograms import count_players, unpack_histogram
from ratings.storage.standings import Explained, append_standings, read_list, read_timelines, rewrite_standings

# A whole list is an array with these rows and a column for each player key. A rating of 0 is none.
RATING, K, INACTIVE, GAMES = range(4)
_READ = ("player", "month", "rating", "k", "inactive_from", "games")


def count_differences(series: int, month: int, players: Ints, figures: Ints) -> int:
    """The players whose row is not the stored list's. One who is not registered yet has a key under 0."""
    is_known = players > 0
    stored, listed = _whole(_stored(series, month), (players[is_known], figures[:, is_known]))
    return int((stored != listed).any(axis=0).sum() + (~is_known).sum())


def _stored(series: int, month: int | None) -> tuple[Ints, Ints]:
    rows = read_list(series, month, _READ) if month else np.empty(0, STANDING)
    figures = [rows["rating"], rows["k"], rows["inactive_from"] < NEVER, rows["games"] * (rows["month"] == month)]
    return rows["player"], np.array(figures, np.int32)


def _whole(*lists: tuple[Ints, Ints]) -> Ints:
    whole = np.zeros((len(lists), 4, 1 + max(int(players.max(initial=0)) for players, _figures in lists)), np.int32)
    for one, (players, figures) in zip(whole, lists, strict=True):
        one[:, players] = figures
    return whole


def store_list(series: int, month: int, players: Ints, figures: Ints, revision: int) -> list[Edition]:
    """A list is stored as its differences from the one before. Its column of changes passes over removed lists."""
    newest = {one.month: one for one in newest_archived() if one.series == series}
    held = [one.month for one in newest.values() if one.rated_players]
    (earlier, later), (last_held, next_held) = _around(month, newest), _around(month, held)
    read = cache(partial(_stored, series))
    wanted = (earlier, last_held, month if month in newest else None, next_held)
    before, last, former, after, new = _whole(*map(read, wanted), (players, figures))
    rated, histogram = count_players(month, new[RATING], np.where(new[INACTIVE], month, NEVER))
    editions = [new_edition(series, month, newest[month].edition + 1 if month in newest else 1, rated, histogram)]
    parts = [_standings(series, month, before, new, last[RATING])]
    if not later and month not in newest:
        append_standings(revision, _unexplained(parts[0]))
        return editions

    # What follows was stored against what this list displaces, so it is stored anew.
    followed, nobody = former if month in newest else before, np.zeros_like(new)
    was_previous, previous = (former if month in held else last)[RATING], (new if rated else last)[RATING]
    if later and later != next_held:
        parts.append(_standings(series, later, new, nobody, previous))
    if next_held:
        parts.append(_standings(series, next_held, new if next_held == later else nobody, after, previous))
    differs = (new[:GAMES] != followed[:GAMES]).any(axis=0) | (new[GAMES] != former[GAMES])
    touched = np.flatnonzero(differs | (previous != was_previous))
    added, old = join(parts, STANDING), read_timelines(touched, series)
    dropped = np.isin(old.standings["month"], [month, later or month, next_held or month])
    rewrite_standings(revision, old, dropped, _unexplained(pick(added, np.isin(added["player"], touched))))
    if next_held and ((previous != was_previous) & (after[RATING] > 0)).any():
        # Its column of changes is no longer what its newest edition prints.
        next_list = Edition.objects.get(series=series, month=next_held, number=newest[next_held].edition)
        histogram = unpack_histogram(next_list.histogram)
        editions.append(new_edition(series, next_held, next_list.number + 1, next_list.rated_players, histogram))
    return editions


def _around(month: int, months: Collection[int]) -> tuple[int | None, int | None]:
    """The nearest before it, and after it."""
    earlier, later = (one for one in months if one < month), (one for one in months if one > month)
    return max(earlier, default=None), min(later, default=None)


def _standings(series: int, month: int, before: Ints, listed: Ints, previous: Ints) -> Records:
    """One for each player who has games on a list, or other figures than on the list before it."""
    players = np.flatnonzero((before[:GAMES] != listed[:GAMES]).any(axis=0) | (listed[GAMES] > 0))
    rating, k, inactive, games = listed[:, players]
    standings = np.zeros(len(players), STANDING)
    columns = {"player": players, "rate": series, "month": month, "rating": rating, "k": k, "games": games}
    columns |= {"previous": previous[players], "inactive_from": np.where(inactive, 0, NEVER)}
    for name, column in (columns | {"outcome": Outcome.ARCHIVED.value}).items():
        standings[name] = column
    return standings


def _unexplained(standings: Records) -> Explained:
    return Explained(standings, [b""] * len(standings))
