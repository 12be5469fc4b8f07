"""Finding records that may be one person's, as they are written, so that listing them compares nobody."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, groupby, islice
from typing import Any

from django.db.models import Q, QuerySet

from ledger.database import insert_rows
from players.models import FormerName, Ground, NameKey, Player, Resemblance
from players.names.index import look_up
from players.names.likeness import Likeness, likeness

# Among more namesakes than this, a shared name says nothing.
MOST_NAMESAKES = 6
# Past this many changed players, reading the whole name index costs less than looking each one up.
MOST_TO_FOLLOW = 2000
PAIRS_AT_ONCE = 5000

# A name key, and its player's key, birthday and birth year.
Indexed = tuple[str, int, datetime.date | None, int | None]
# The older and the newer player, the ground, and the mark that they share.
Pair = tuple[int, int, int, str]


def recheck(players: Collection[int]) -> None:
    """Call after a change to these players' names, births, sexes or FIDE ids."""
    if len(players) > MOST_TO_FOLLOW:
        Resemblance.objects.all().delete()
        _store(_pairs(_indexed().iterator()))
    elif players:
        marks = _marks_of(players)
        Resemblance.objects.filter(mark__among=marks).delete()
        _store(pair for pair in _pairs(_bearing(marks)) if pair[3] in marks)


def _indexed(**only: Any) -> QuerySet[NameKey, Indexed]:
    rows = NameKey.objects.filter(**only).order_by("key")
    return rows.values_list("key", "player_id", "player__birth_date", "player__birth_year")


def _marks_of(players: Collection[int]) -> set[str]:
    """Those that they have now, and those under which they were paired."""
    paired = Resemblance.objects.filter(Q(older__pk__among=players) | Q(newer__pk__among=players))
    marks = set(paired.values_list("mark", flat=True))
    for key, _player, day, _year in _indexed(player__pk__among=players):
        marks.update(filter(None, (day.isoformat() if day else "", _two_words(key))))
    return marks


def _two_words(key: str) -> str:
    """Each pair of words is indexed both ways round, and one way will do: the other gives none."""
    first, second, *_rest = key.split(" ", 2)
    return f"{first} {second} " if second <= first else ""


def _bearing(marks: set[str]) -> list[Indexed]:
    names = {mark for mark in marks if " " in mark}
    players = {
        player for _name, key, player in look_up(f"{name.rstrip()} " for name in names) if _two_words(key) in names
    }
    players.update(Player.objects.filter(birth_date__among=marks - names).values_list("pk", flat=True))
    return list(_indexed(player__pk__among=players))


def _pairs(rows: Iterable[Indexed]) -> Iterator[Pair]:
    """Players who share a word and a birthday, two words and a birth year, or just two words. Rows come by key."""
    for _word, sharing in groupby(rows, lambda row: row[0].partition(" ")[0]):
        if len(led := list(sharing)) == 1:
            continue
        days: dict[str, list[int]] = defaultdict(list)
        names: dict[str, list[Indexed]] = defaultdict(list)
        for row in led:
            if row[2]:
                days[row[2].isoformat()].append(row[1])
            names[_two_words(row[0])].append(row)
        for day, players in days.items():
            if len(players) > 1:
                yield from _within(players, Ground.BIRTH_DATE, day)
        for name, namesakes in names.items():
            if name and len(namesakes) > 1:
                yield from _of_namesakes(namesakes, name)


def _of_namesakes(namesakes: list[Indexed], name: str) -> Iterator[Pair]:
    years = defaultdict(list)
    for _key, player, _day, year in namesakes:
        years[year].append(player)
    if undated := years.pop(None, None):
        everyone = _within([row[1] for row in namesakes], Ground.NAME, name)
        yield from (pair for pair in everyone if pair[0] in undated or pair[1] in undated)
    for players in years.values():
        if len(players) > 1:
            yield from _within(players, Ground.BIRTH_YEAR, name)


def _within(players: list[int], ground: Ground, mark: str) -> list[Pair]:
    plausible = sorted(set(players)) if len(players) <= MOST_NAMESAKES else []
    return [(older, newer, ground.value, mark) for older, newer in combinations(plausible, 2)]


def _store(pairs: Iterator[Pair]) -> None:
    while some := set(islice(pairs, PAIRS_AT_ONCE)):
        insert_rows(Resemblance, ("older_id", "newer_id", "ground", "mark"), _alike(some))


def _alike(pairs: set[Pair]) -> list[Pair]:
    keys = {key for pair in pairs for key in pair[:2]}
    facts, names = {}, {}
    stored = Player.objects.filter(pk__among=keys).values_list("pk", "name", "birth_date", "fide_id", "sex")
    for key, name, *telling in stored:
        facts[key], names[key] = telling, [name]
    for key, name in FormerName.objects.filter(player__pk__among=keys).values_list("player_id", "name"):
        names[key].append(name)

    def may_be_one(older: int, newer: int, ground: int) -> bool:
        if any(a and b and a != b for a, b in zip(facts[older], facts[newer], strict=True)):
            return False
        least = Likeness.SIMILAR if ground == Ground.BIRTH_DATE else Likeness.SOUNDS_SAME
        return any(likeness(a, b) >= least for a in names[older] for b in names[newer])

    return [pair for pair in sorted(pairs) if may_be_one(*pair[:3])]
