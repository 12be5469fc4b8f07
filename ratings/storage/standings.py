"""Reading and writing standings in bulk. `rate` in a record is the table's `series`."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ledger.database import CHUNK_ROWS, among, execute, insert_rows, read_chunks, read_integers
from ratings.models import CURRENT, FIGURES, Standing
from ratings.rules.arithmetic import MONTHS_IN_POOL
from ratings.rules.engine import MadeList
from ratings.rules.layouts import CARRIED_FIELDS, STANDING, Records, join, pick
from ratings.rules.months import NEVER
from ratings.rules.state import POOL_FIELDS
from ratings.rules.tables import Ints
from ratings.storage.packing import pack_lines

# Listing the series lets an index be used past that column.
OWN_SERIES = "series IN (0, 1, 2)"
_COLUMNS = {"player": "player_id", "rate": "series", "month": "month_from"} | {name: name for name in FIGURES}


class Explained(NamedTuple):
    """Standings, each with its packed calculation."""

    standings: Records
    calculations: list[bytes]

    @classmethod
    def of(cls, made: MadeList) -> "Explained":
        standings, lines, counts = made.written()
        return cls(standings, pack_lines(lines, counts))

    @classmethod
    def joined(cls, parts: Sequence["Explained"]) -> "Explained":
        calculations = [calculation for part in parts for calculation in part.calculations]
        return cls(join([part.standings for part in parts], STANDING), calculations)

    def take(self, positions: Ints) -> "Explained":
        return Explained(pick(self.standings, positions), [self.calculations[index] for index in positions.tolist()])


class Stored(NamedTuple):
    standings: Records
    keys: Ints
    month_to: Ints


def slot_keys(standings: Records) -> Ints:
    """One number for each player and series, which sorts by series, then player."""
    return (standings["rate"].astype(np.int64) << 32) + standings["player"]


def split_slots(slots: Ints) -> tuple[Ints, Ints]:
    """The series and the players of `slot_keys`."""
    return slots >> 32, slots & 0xFFFFFFFF


def timeline_keys(standings: Records) -> Ints:
    """One number for each standing, which sorts by slot, then month."""
    return (slot_keys(standings) << 16) + standings["month"]


def months_to(standings: Records) -> Ints:
    """Each standing lasts until the next one of its slot."""
    order = np.argsort(timeline_keys(standings))
    slots, ends = slot_keys(standings)[order], np.full(len(order), NEVER)
    followed = np.flatnonzero(slots[:-1] == slots[1:])
    ends[order[followed]] = standings["month"][order[followed + 1]]
    return ends


def of_players(players: Iterable[int] | None) -> tuple[str, list[str]]:
    """SQL to add to a WHERE clause, and its parameters. None stands for everyone."""
    if players is None:
        return "", []
    test, keys = among(players)
    return f" AND player_id {test}", [keys]


def read_standings(where: str, params: Sequence[Any] = (), fields: Sequence[str] = tuple(_COLUMNS)) -> Stored:
    """The current revision's standings that meet a condition. Fields that are not named stay 0."""
    source = f"ratings_standing WHERE revision_to = {CURRENT} AND {where}"
    keys, month_to, *columns = read_integers(["id", "month_to", *(_COLUMNS[name] for name in fields)], source, params)
    standings = np.zeros(len(keys), STANDING)
    for name, column in zip(fields, columns, strict=True):
        standings[name] = column
    return Stored(standings, keys, month_to)


def read_timelines(players: Ints, series: int | None = None) -> Stored:
    """In one series, or in all the registry's own."""
    only, keys = of_players(players)
    return read_standings((OWN_SERIES if series is None else f"series = {series:d}") + only, keys)


def read_list(series: int, month: int, fields: Sequence[str]) -> Records:
    """The standings of those who are on one list."""
    where = "series = %s AND month_to > %s AND month_from + 0 <= %s AND rating > 0"
    return read_standings(where, [series, month, month], fields).standings


def read_written_on(month: int, players: Ints | None = None) -> Stored:
    """The standings that one list has written."""
    only, keys = of_players(players)
    # This test adds nothing, but lets the index of players narrow the search.
    narrowed = f" AND month_to > {month:d}{only}" if only else ""
    return read_standings(f"{OWN_SERIES} AND month_from = %s{narrowed}", [month, *keys])


def read_calculations(keys: Ints) -> list[bytes]:
    test, listed = among(keys)
    found: dict[int, bytes] = {}
    for rows in read_chunks(f"SELECT id, calculation FROM ratings_standing WHERE id {test}", [listed]):
        found.update(rows)
    return [found[key] for key in keys.tolist()]


def read_before(first: int, oldest_start_list: int, players: Iterable[int] | None) -> Records:
    """What the engine needs to carry on from the list before `first`."""
    oldest, (only, keys) = min(oldest_start_list, first - 1), of_players(players)
    where = f"{OWN_SERIES} AND month_to > %s AND month_from + 0 < %s AND (month_to > %s OR pool_games > 0){only}"
    fields = ("player", "rate", "month", *CARRIED_FIELDS, *POOL_FIELDS)
    return read_standings(where, [min(oldest, first - MONTHS_IN_POOL), first, oldest, *keys], fields).standings


def insert_standings(revision: int, new: Explained, month_to: Ints) -> None:
    def rows() -> Iterable[tuple[Any, ...]]:
        for start in range(0, len(month_to), CHUNK_ROWS):
            chunk = slice(start, start + CHUNK_ROWS)
            ends = month_to[chunk].tolist()
            figures = (new.standings[name][chunk].tolist() for name in _COLUMNS)
            yield from zip(
                *figures, ends, [revision] * len(ends), [CURRENT] * len(ends), new.calculations[chunk], strict=True
            )

    insert_rows(Standing, (*_COLUMNS.values(), "month_to", "revision_from", "revision_to", "calculation"), rows())


def append_standings(revision: int, new: Explained) -> None:
    """Store the standings of lists not yet published, and end the ones that they follow."""
    order = np.argsort(timeline_keys(new.standings))
    _slots, earliest = np.unique(slot_keys(new.standings)[order], return_index=True)
    firsts = pick(new.standings, order[earliest])
    # One number for each month and series, which `divmod` takes apart again.
    lists = firsts["month"].astype(np.int32) * 8 + firsts["rate"]
    for code in np.unique(lists).tolist():
        only, keys = of_players(firsts["player"][lists == code])
        where = f"series = %s AND month_to = {NEVER} AND revision_to = {CURRENT}{only}"
        execute(f"UPDATE ratings_standing SET month_to = %s WHERE {where}", [*divmod(code, 8), *keys])
    insert_standings(revision, new, months_to(new.standings))


def rewrite_standings(revision: int, old: Stored, dropped: np.ndarray, added: Explained) -> None:
    """Drop some of these whole timelines' standings and add others. Earlier revisions keep what they had."""
    kept = np.flatnonzero(~dropped)
    ends = months_to(join([pick(old.standings, kept), added.standings], STANDING))
    is_moved = ends[: len(kept)] != old.month_to[kept]
    moved = kept[is_moved]
    again = Explained(pick(old.standings, moved), read_calculations(old.keys[moved]))
    test, keys = among(np.concatenate([old.keys[dropped], old.keys[moved]]))
    execute(f"UPDATE ratings_standing SET revision_to = %s WHERE id {test}", [revision, keys])
    insert_standings(
        revision, Explained.joined([again, added]), np.concatenate([ends[: len(kept)][is_moved], ends[len(kept) :]])
    )
