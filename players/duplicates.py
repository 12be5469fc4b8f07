"""Suggesting records that may be one person's."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from ledger.database import read_chunks, snapshot
from players.likeness import Likeness, likeness
from players.merging import absorb, anonymise, release
from players.models import FormerName, NameKey, Player

__all__ = ["Duplicate", "absorb", "anonymise", "likely_duplicates", "release"]

# Among more namesakes than this, a shared name says nothing.
MOST_NAMESAKES = 6


class Ground(TextChoices):
    BIRTH_DATE = "birth_date", _("Alike in name, and born on the same day")
    BIRTH_YEAR = "birth_year", _("Alike in name, and born in the same year")
    NAME = "name", _("Alike in name, and a birth year is missing")


class Duplicate(NamedTuple):
    older: Player
    newer: Player
    ground: Ground


class _Record(NamedTuple):
    birth_year: int | None
    birth_date: str | None
    fide_id: int | None
    sex: str
    name: str


def likely_duplicates(limit: int = 50) -> list[Duplicate]:
    """The likeliest first, and among equals the newest. Two who have met are not left out."""
    with snapshot():
        columns = "id, birth_year, CAST(birth_date AS text), fide_id, sex, name"
        records = {row[0]: _Record._make(row[1:]) for row in _rows(f"SELECT {columns} FROM {Player._meta.db_table}")}
        found = list(islice(_pairs(records), max(limit, 0)))
        players = Player.objects.in_bulk({key for pair in found for key in pair[:2]})
    return [Duplicate(players[older], players[newer], ground) for older, newer, ground in found]


def _rows(sql: str) -> Iterator[tuple]:
    return (row for rows in read_chunks(sql) for row in rows)


def _pairs(records: dict[int, _Record]) -> Iterator[tuple[int, int, Ground]]:
    former = defaultdict(list)
    for key, name in FormerName.objects.values_list("player_id", "name"):
        former[key].append(name)
    seen = set()
    for ground, groups in _groups(records).items():
        least = Likeness.SIMILAR if ground == Ground.BIRTH_DATE else Likeness.SOUNDS_SAME
        plausible = (sorted(set(group)) for group in groups if 1 < len(group) <= MOST_NAMESAKES)
        for older, newer in sorted({pair for keys in plausible for pair in combinations(keys, 2)}, key=_newest_first):
            one, other = records[older], records[newer]
            if (older, newer) in seen or any(a and b and a != b for a, b in zip(one[:4], other[:4], strict=True)):
                continue
            if any(likeness(a, b) >= least for a in (one.name, *former[older]) for b in (other.name, *former[newer])):
                seen.add((older, newer))
                yield older, newer, ground


def _newest_first(pair: tuple[int, int]) -> tuple[int, int]:
    return -pair[1], -pair[0]


def _groups(records: dict[int, _Record]) -> dict[Ground, list[list[int]]]:
    """Players who share a word and a birthday, two words and a birth year, or just two words."""
    by_day, by_name = defaultdict(list), defaultdict(list)
    for key, player in _rows(f"SELECT key, player_id FROM {NameKey._meta.db_table}"):
        first, second, *_rest = key.split(" ", 2)
        if day := records[player].birth_date:
            by_day[first + day].append(player)
        if first <= second or not second:
            by_name[f"{first} {second}"].append(player)
    namesakes = [group for group in by_name.values() if len(group) > 1]
    by_year = defaultdict(list)
    for place, group in enumerate(namesakes):
        for player in group:
            if year := records[player].birth_year:
                by_year[place, year].append(player)
    return {Ground.BIRTH_DATE: [*by_day.values()], Ground.BIRTH_YEAR: [*by_year.values()], Ground.NAME: namesakes}
