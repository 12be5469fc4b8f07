"""Finding players as someone types."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice, takewhile
from operator import or_
from string import ascii_lowercase
from typing import NamedTuple

from django.db.models import Q

from players.ids import fide_number, id_within
from players.lookup import holder_of_id, holders_of_fide_ids
from players.models import TITLES, NameKey, Player
from players.names.index import look_up
from players.names.near import near_names
from players.names.words import LONGEST_NAME, Word, sound_of, words_of

# Index rows read for each player shown: a player has several, and the closest are put first.
SPARE = 4
FORGIVEN_LENGTHS = range(4, 25)
_LABEL = re.compile(rf"^(?:(?:{'|'.join(TITLES)})\s+(?=\S)|(?i:fide\s+id|fide|id):?\s+(?=\S*\d))")


class Meant(NamedTuple):
    """The player, if the text can mean nobody else, and all whom it may mean."""

    player: Player | None
    candidates: list[Player]


def who_is_meant(text: str, *, include_withheld: bool = False, limit: int = 20) -> Meant:
    """By an id, a picked suggestion or part of a name. A slip or an unfinished id is for a person to confirm."""
    text, bare = text.strip(), _without_label(text.strip())
    found = search_players(text, include_withheld=include_withheld, limit=limit)
    if holder := holder_of_id(text) or holder_of_id(id_within(bare)):
        return Meant(holder.kept, found or [holder.kept])
    is_sure = len(found) == 1 and (begins_name(bare, found[0].name) or bare == str(found[0].fide_id))
    return Meant(found[0] if is_sure else None, found)


def begins_name(text: str, name: str) -> bool:
    """Whether each typed word begins a word of the name, and no two the same one."""
    typed, words = words_of(text), list(words_of(name))
    for part in sorted(typed, key=lambda part: -len(part.plain)):
        begun = [one for one in words if one.plain.startswith(part.plain) or one.spelt_out.startswith(part.plain)]
        if not begun:
            return False
        words.remove(begun[0])
    return bool(typed) and not text.isdigit()


def search_players(text: str, *, include_withheld: bool = False, limit: int = 20) -> list[Player]:
    """The closest first. A withheld player is found by the registry's id alone."""
    text = " ".join(text[: 2 * LONGEST_NAME].split())
    if not text or limit < 1:
        return []
    bare = _without_label(text)
    if text != id_within(bare) and (holder := holder_of_id(text) or holder_of_id(id_within(bare))):
        return [] if holder.kept.is_erased else [holder.kept]
    found = _by_id(bare, include_withheld, limit) if text.isprintable() else []
    if words := words_of(bare):
        named = _players(_by_name(words, include_withheld, limit), include_withheld)
        if not (found or named):
            named = _players(_forgiving_a_slip(words, limit), include_withheld)[:limit]
        found += sorted(named, key=lambda player: _distance(words, player))
        found = found or _players((near.player for near in near_names(words) if near.is_slip), include_withheld)
    return list(dict.fromkeys(player for player in found if not player.is_erased))[:limit]


def nearest_players(text: str, limit: int) -> list[Player]:
    """To offer the public when a search finds nobody."""
    keys = (near.player for near in near_names(words_of(_without_label(text.strip()))))
    return _players(islice(keys, limit * SPARE), include_withheld=False)[:limit]


def _without_label(text: str) -> str:
    """The site prints a title before a name, and `ID` or `FIDE` before a number."""
    return _LABEL.sub("", text)


def _players(keys: Iterable[int], include_withheld: bool) -> list[Player]:
    """In the order given."""
    wanted = list(dict.fromkeys(keys))
    players = Player.objects.filter(pk__among=wanted, **({} if include_withheld else {"is_withheld": False}))
    return sorted(players, key=lambda player: wanted.index(player.pk))


def _by_id(text: str, include_withheld: bool, limit: int) -> list[Player]:
    found = [holder] if (holder := holder_of_id(text)) else []
    if number := fide_number(text):
        found += holders_of_fide_ids([number], include_withheld=include_withheld).values()
    if any(map(str.isdigit, text)):
        following = Player.objects.select_related("merged_into").filter(national_id__gt=text.upper())
        found += [one for one in following.order_by("national_id")[:limit] if one.national_id.startswith(text.upper())]
    return [record.kept for record in found]


def _by_name(words: Sequence[Word], include_withheld: bool, limit: int) -> list[int]:
    sounds = [{word.sound} for word in words[:-1]] + [_beginnings(words[-1])]
    leading, *others = sorted(sounds, key=lambda beginnings: -len(_stem(beginnings)))
    stem = _stem(leading)
    rows = NameKey.objects.filter(
        reduce(or_, (Q(key__startswith=sound) for sound in leading)),
        *(reduce(or_, (Q(key__contains=f" {sound}") for sound in beginnings)) for beginnings in others),
        key__gte=stem,
        key__lt=f"{stem}~",
        **({} if include_withheld else {"player__is_withheld": False}),
    )
    return list(rows.order_by("key").values_list("player_id", flat=True)[: limit * SPARE])


def _beginnings(word: Word) -> set[str]:
    """How an unfinished word may sound, since the next letter can change it: `Sc` begins Scott and Schmidt."""
    if len(word.plain) < 2:
        return {word.sound}
    longer = {sound_of(word.plain + ending) for ending in (*"aeouhrs", "ch", "er")}
    return {word.sound} | {sound for sound in longer if sound[0] == word.sound[0] and not sound.startswith(word.sound)}


def _stem(sounds: set[str]) -> str:
    return "".join(same[0] for same in takewhile(lambda letters: len(set(letters)) == 1, zip(*sounds, strict=False)))


def _forgiving_a_slip(words: Sequence[Word], limit: int) -> list[int]:
    first, *others = words
    if others:
        prefixes = {f"{slip} {others[0].sound}" for slip in _slips(first)}
        prefixes |= {f"{first.sound} {slip}" for slip in _slips(others[0])}
    else:
        prefixes = set(_slips(first))
    rows = look_up(prefixes, each=limit) if prefixes else []
    rows.sort(key=lambda row: (not row[1].startswith(f"{row[0]} "), -len(row[0])))
    keys = (player for _prefix, key, player in rows if all(f" {word.sound}" in key for word in others[1:]))
    return list(dict.fromkeys(keys))[: limit * SPARE]


def _slips(word: Word) -> Iterator[str]:
    """Each sound that is one letter away."""
    if len(word.plain) not in FORGIVEN_LENGTHS or not word.plain.isalpha():
        return
    plain, sound = word.plain, word.sound
    for place in range(len(plain)):
        yield sound_of(plain[:place] + plain[place + 1 :])
        yield sound_of(plain[:place] + plain[place : place + 2][::-1] + plain[place + 2 :])
    for place in range(len(sound)):
        for letter in ascii_lowercase:
            yield sound[:place] + letter + sound[place:]
            yield sound[:place] + letter + sound[place + 1 :]


def _distance(typed: Sequence[Word], player: Player) -> tuple[int, bool, str, int]:
    words = words_of(player.name)

    def gap(one: Word, other: Word) -> int:
        closest_first = (one.plain == other.plain, other.plain.startswith(one.plain), one.sound == other.sound)
        return (*closest_first, other.sound.startswith(one.sound), True).index(True)

    gaps = sum(min((gap(one, other) for other in words), default=0) for one in typed)
    is_surname = any(word.sound.startswith(one.sound) for word in words[:1] for one in typed)
    return gaps, not is_surname, " ".join(word.plain for word in words), player.pk
