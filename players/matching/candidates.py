"""Fetching, in a fixed number of queries, everyone whom a report's ids and names could mean."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from django.db.models import Q

from players.ids import fide_number
from players.models import FormerName, Player
from players.names.index import look_up
from players.names.likeness import Likeness, are_similar, likeness
from players.names.words import starts_of, words_of

# Index rows read for each guess at a misspelt name.
NEAR_ROWS = 16


class Known(NamedTuple):
    key: int
    national_id: str
    fide_id: int | None
    name: str
    sex: str
    birth_year: int | None
    birth_date: datetime.date | None
    federation: str
    left_on: datetime.date | None
    is_guest: bool
    is_erased: bool
    merged_into: int | None


class Candidates:
    """The part of the registry that has been read so far. Every key that it gives is past any merge."""

    def __init__(self) -> None:
        self.players: dict[int, Known] = {}
        self._former_names: dict[int, list[str]] = defaultdict(list)
        self._by_national_id: dict[str, int] = {}
        self._by_fide_id: dict[int | None, int] = {}
        self._by_name: dict[str, dict[int, Likeness]] = {}

    def with_national_id(self, written: str) -> int | None:
        for form in _forms(written):
            if form in self._by_national_id:
                return self._by_national_id[form]
        return None

    def with_fide_id(self, written: str) -> int | None:
        return self._by_fide_id.get(fide_number(written))

    def named(self, name: str) -> dict[int, Likeness]:
        return self._by_name.get(name, {})

    def likeness(self, name: str, key: int) -> Likeness:
        found = likeness(name, self.players[key].name)
        for former in self._former_names.get(key, ()):
            found = max(found, likeness(name, former))
        return found

    def read_ids(self, ids: Collection[str], keys: Collection[int]) -> None:
        national = Q(national_id__among={form for written in ids for form in _forms(written)})
        fide = Q(fide_id__isnull=False, fide_id__among=set(filter(None, map(fide_number, ids))))
        records = self._read(national | fide | Q(pk__among=keys))
        for record in records:
            self._by_national_id[record.national_id] = record.merged_into or record.key
            if record.fide_id:
                self._by_fide_id[record.fide_id] = record.merged_into or record.key
        self._read(Q(pk__among={record.merged_into for record in records if record.merged_into}))

    def read_names(self, names: Collection[str]) -> None:
        """Every namesake is read, however many. Near misses are sought only for names that have none."""
        prefixes = {name: set(_prefixes(name)) for name in names}
        rows = _grouped(look_up(set().union(*prefixes.values())))
        self._compare({name: {key for one in prefixes[name] for _, key in rows.get(one, ())} for name in names})

        unfound = [name for name in names if max(self.named(name).values(), default=0) < Likeness.SOUNDS_SAME]
        guesses = {name: dict(_guesses(name)) for name in unfound}
        rows = _grouped(look_up(set().union(*guesses.values()), each=NEAR_ROWS))
        self._compare(
            {
                name: {
                    key
                    for prefix, sound in guesses[name].items()
                    for second, key in rows.get(prefix, ())
                    if second.startswith(sound) or sound.startswith(second) or are_similar(sound, second)
                }
                for name in unfound
            }
        )

    def _compare(self, keys_by_name: dict[str, set[int]]) -> None:
        self._read(Q(pk__among=set().union(*keys_by_name.values()) - self.players.keys()))
        for name, keys in keys_by_name.items():
            alike = {key: found for key in keys if (found := self.likeness(name, key))}
            self._by_name[name] = self.named(name) | alike

    def _read(self, which: Q) -> list[Known]:
        records = [*map(Known._make, Player.objects.filter(which).values_list("pk", *Known._fields[1:]))]
        self.players |= {record.key: record for record in records}
        former = FormerName.objects.filter(player__pk__among=[record.key for record in records])
        for key, name in former.values_list("player_id", "name"):
            self._former_names[key].append(name)
        return records


def _forms(written: str) -> tuple[str, ...]:
    return (written, written.upper(), written.lstrip("0")) if written else ()


def _prefixes(name: str) -> Iterator[str]:
    """Any two words that a name shares with a stored one lead an index key, if one is the surname."""
    words = sorted(words_of(name), key=lambda word: word.is_initial)
    for one, other in combinations(words, 2):
        if not one.is_initial:
            yield from (f"{one.sound} {end}" for end in (starts_of(other) if other.is_initial else [f"{other.sound} "]))


def _guesses(name: str) -> Iterator[tuple[str, str]]:
    """Prefixes that take one word as right, each with the sound that the next should resemble."""
    sounds = [word.sound for word in words_of(name) if not word.is_initial]
    if len(words_of(name)) == 1:
        yield f"{words_of(name)[0].sound} ", ""
    for right, doubted in permutations(sounds[:4], 2):
        for length in (1, 3):
            yield f"{right} {doubted[:length]}", doubted


def _grouped(rows: Iterable[tuple[str, str, int]]) -> dict[str, list[tuple[str, int]]]:
    """For each prefix, the players found, with the second sound of their key."""
    grouped = defaultdict(list)
    for prefix, key, player in rows:
        grouped[prefix].append((key.split(" ", 2)[1], player))
    return grouped
