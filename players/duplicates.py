"""Suggesting records that may be one person's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from ledger.database import read_chunks, snapshot
from players.likeness import Likeness, likeness
from players.models import FormerName, NameKey, Player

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
    for ground, groups in _groups(records):
        least = Likeness.SIMILAR if ground == Ground.BIRTH_DATE else Likeness.SOUNDS_SAME
        plausible = (sorted(set(group)) for group in groups if len(group) <= MOST_NAMESAKES)
        for older, newer in sorted({pair for keys in plausible for pair in combinations(keys, 2)}, key=_newest_first):
            one, other = records[older], records[newer]
            if (older, newer) in seen or any(a and b and a != b for a, b in zip(one[:4], other[:4], strict=True)):
                continue
            if any(likeness(a, b) >= least for a in (one.name, *former[older]) for b in (other.name, *former[newer])):
                seen.add((older, newer))
                yield older, newer, ground


def _newest_first(pair: tuple[int, int]) -> tuple[int, int]:
    return -pair[1], -pair[0]


def _groups(records: dict[int, _Record]) -> Iterator[tuple[Ground, Iterable[list[int]]]]:
    """Players who share a word and a birthday, two words and a birth year, or just two words."""
    rows = list(_rows(f"SELECT key, player_id FROM {NameKey._meta.db_table}"))
    days = {player: record.birth_date for player, record in records.items() if record.birth_date}
    yield Ground.BIRTH_DATE, _sharing((days[one] + key.partition(" ")[0], one) for key, one in rows if one in days)
    # Each pair of words is indexed both ways round, and one way will do.
    pairs = ((key.split(" ", 2), one) for key, one in rows)
    namesakes = _sharing((f"{words[0]} {words[1]}", one) for words, one in pairs if words[1] <= words[0])
    years = ((place, records[one].birth_year, one) for place, group in enumerate(namesakes) for one in group)
    yield Ground.BIRTH_YEAR, _sharing((f"{place} {year}", one) for place, year, one in years if year)
    yield Ground.NAME, namesakes


def _sharing(marks: Iterable[tuple[str, int]]) -> list[list[int]]:
    """The groups of players with one mark. Most marks are one player's, and get no list."""
    first: dict[str, int] = {}
    groups: dict[str, list[int]] = {}
    for mark, player in marks:
        if first.setdefault(mark, player) != player:
            groups.setdefault(mark, [first[mark]]).append(player)
    return list(groups.values())
