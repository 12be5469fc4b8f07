"""Fetching, in a fixed number of queries, everyone whom some rows' ids and names could mean."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import combinations, permutations

from players.ids import fide_number
from players.lookup import holders_of_fide_ids, holders_of_ids
from players.models import FormerName, Player, RememberedChoice
from players.names.index import look_up
from players.names.likeness import SHORT_WORD, Likeness, are_similar, likeness
from players.names.words import in_any_turn, starts_of, words_of

# Index rows read for each guess at a misspelt name.
NEAR_ROWS = 16
# Thousands may be called Nguyen Van something, and anyone can ask about a thousand such names at once.
MOST_COMPARED_IN_PUBLIC = 30


class Candidates:
    """The part of the registry that has been read so far. Every key that it gives is past any merge.

    In public, a withheld player is found by the registry's id alone.
    """

    def __init__(self, *, is_public: bool = False) -> None:
        self.players: dict[int, Player] = {}
        self.by_national_id: dict[str, Player] = {}
        self.by_fide_id: dict[int, Player] = {}
        self._is_public = is_public
        self._former_names: dict[int, list[str]] = defaultdict(list)
        self._spellings: set[tuple[int, tuple[str, ...]]] = set()
        self._by_name: dict[str, dict[int, Likeness]] = {}

    def with_national_id(self, written: str) -> int | None:
        return holder.kept.pk if (holder := self.by_national_id.get(written)) else None

    def with_fide_id(self, written: str) -> int | None:
        return holder.kept.pk if (holder := self.by_fide_id.get(fide_number(written) or 0)) else None

    def named(self, name: str) -> dict[int, Likeness]:
        return self._by_name.get(name, {})

    def likeness(self, name: str, key: int) -> Likeness:
        found = likeness(name, self.players[key].name)
        for former in self._former_names.get(key, ()):
            found = max(found, likeness(name, former))
        return found

    def likeness_by_id(self, name: str, key: int) -> Likeness:
        """Beside the player's id, a spelling that an officer has once accepted is as good as the name."""
        if self._is_public and self.players[key].is_withheld:
            return Likeness.SAME  # or the answer would tell a right guess from a wrong one
        if name != self.players[key].name and (key, in_any_turn(name)) in self._spellings:
            return Likeness.SAME
        return self.likeness(name, key)

    def read_ids(self, ids: Collection[str], fide_ids: Collection[str]) -> None:
        self.by_national_id = holders_of_ids(ids)
        numbers = set(filter(None, map(fide_number, fide_ids)))
        self.by_fide_id = holders_of_fide_ids(numbers, include_withheld=not self._is_public)
        self._add([holder.kept for holder in (*self.by_national_id.values(), *self.by_fide_id.values())])
        if self.players and not self._is_public:
            seen = RememberedChoice.objects.filter(player__pk__among=self.players.keys()).exclude(name="")
            self._spellings = {(key, in_any_turn(name)) for key, name in seen.values_list("player_id", "name")}

    def read_players(self, keys: set[int]) -> None:
        if unread := keys - self.players.keys():
            self._add(list(Player.objects.filter(pk__among=unread)))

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
        self.read_players(set().union(*keys_by_name.values()))
        for name, keys in keys_by_name.items():
            compared = self._nearest_in_public(name, keys) if self._is_public else keys
            alike = {key: found for key in compared if (found := self.likeness(name, key))}
            self._by_name[name] = self.named(name) | alike

    def _nearest_in_public(self, name: str, keys: set[int]) -> list[int]:
        """Those whose names differ in the fewest words."""
        shown, sounds = [key for key in sorted(keys) if not self.players[key].is_withheld], _sounds(name)
        return nsmallest(MOST_COMPARED_IN_PUBLIC, shown, lambda key: len(sounds ^ _sounds(self.players[key].name)))

    def _add(self, players: list[Player]) -> None:
        self.players |= {player.pk: player for player in players}
        former = FormerName.objects.filter(player__pk__among=[player.pk for player in players])
        for key, name in former.values_list("player_id", "name") if players else ():
            self._former_names[key].append(name)


@lru_cache(maxsize=1 << 14)
def _sounds(name: str) -> frozenset[str]:
    return frozenset(word.sound for word in words_of(name))


def _prefixes(name: str) -> Iterator[str]:
    """Any two words that a name shares with a stored one lead an index key, if one is the surname."""
    words = sorted(words_of(name), key=lambda word: word.is_initial)
    if len(words) > 1 and len(last := words_of(name)[-1].sound) >= SHORT_WORD:
        yield f"{words_of(name)[0].sound} {last}"  # the last word may have been cut short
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
