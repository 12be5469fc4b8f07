"""How alike two names are."""

import re
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from players.names import Word, words_of

_PATRONYMIC = re.compile(r".*(?:[oe][vw]i(?:t?s?ch|c)|[oe][vw]ych|[oei][vw]na|ichna)|dr|prof")
_INTERCHANGEABLE = [
    (re.compile(pattern), letters)
    for pattern, letters in (
        ("[ijy]+(?=a?$)", "i"),
        ("^[ijy](?=ev|ur|ul|ak)", "y"),
        ("^ye", "e"),
        ("(?<=[aeiou])[ijy](?=e[vw])", ""),
        ("(?<=[ou])e(?=[^aeiou])", ""),
        ("x", "ks"),
        ("ksander", "ksandr"),
        ("w|ff$", "v"),
        ("kh", "h"),
        ("ts?ch", "ch"),
        ("sch", "sh"),
    )
]
# Short words that sound alike are often other names: Yi and Ji, Ying and Jing.
SHORT_WORD = 4


class Likeness(IntEnum):
    DIFFERENT = 0
    # A typing slip, a short form, or the surname alone.
    SIMILAR = 1
    # Meier and Meyer: perhaps one person's spellings.
    SOUNDS_SAME = 2
    # An initial for a name, a middle name left out, or words run together.
    SHORTENED = 3
    # But for order, accents, alphabet, the usual transliterations, or a patronymic left out.
    SAME = 4


@lru_cache(maxsize=1 << 14)
def likeness(one: str, other: str) -> Likeness:
    if one == other:
        return Likeness.SAME
    fewer, more = sorted((words_of(one), words_of(other)), key=len)
    if not fewer:
        return Likeness.DIFFERENT
    found = _word_for_word(fewer, more)
    if found < Likeness.SHORTENED and _run_together(fewer, more):
        return Likeness.SHORTENED
    return found


def are_similar(one: str, other: str) -> bool:
    """Whether two plain words differ by a slip, or one is short for the other."""
    shorter, longer = sorted((one, other), key=len)
    if not (one + other).isalpha():
        return False
    if len(shorter) >= 3 and longer.startswith(shorter):
        return True
    return len(longer) >= 4 and OSA.distance(one, other, score_cutoff=2) <= (2 if len(shorter) >= 9 else 1)


def _word_for_word(fewer: tuple[Word, ...], more: tuple[Word, ...]) -> Likeness:
    pairs = [(_of_words(one, other), i, j) for i, one in enumerate(fewer) for j, other in enumerate(more)]
    paired: dict[int, Likeness] = {}
    spare = dict(enumerate(more))
    for found, i, j in sorted(pairs, key=lambda pair: -pair[0]):
        if i not in paired and j in spare:
            paired[i] = found
            del spare[j]
    weakest = min(paired.values())
    in_full = sum(found in (Likeness.SAME, Likeness.SOUNDS_SAME) for found in paired.values())
    if len(fewer) > 1 and not in_full:
        return Likeness.DIFFERENT
    if spare and len(fewer) == 1:
        return min(weakest, Likeness.SIMILAR)
    liberties = [found for found in paired.values() if found < Likeness.SAME]
    if not all(word.is_initial or _PATRONYMIC.fullmatch(word.plain) for word in spare.values()):
        liberties.append(Likeness.SHORTENED)
    # Each alone may be one person's spelling. Two together fit too many others.
    return min(weakest, Likeness.SIMILAR) if len(liberties) > 1 else min(liberties, default=Likeness.SAME)


def _of_words(one: Word, other: Word) -> Likeness:
    if one.plain == other.plain or one.spelt_out == other.spelt_out:
        return Likeness.SAME
    across_alphabets = one.is_latin != other.is_latin
    if one.is_initial or other.is_initial:
        initial, word = (one, other) if one.is_initial else (other, one)
        sounds_so = across_alphabets and word.sound.startswith(initial.sound)
        return Likeness.SHORTENED if sounds_so or word.plain.startswith(initial.plain) else Likeness.DIFFERENT
    if one.sound == other.sound:
        length = min(len(one.plain), len(other.plain))
        if across_alphabets or (length >= SHORT_WORD and _levelled(one.plain) == _levelled(other.plain)):
            return Likeness.SAME
        return Likeness.SOUNDS_SAME if length > SHORT_WORD else Likeness.SIMILAR
    if are_similar(one.plain, other.plain) or are_similar(one.sound, other.sound):
        return Likeness.SIMILAR
    return Likeness.DIFFERENT


@lru_cache(maxsize=1 << 14)
def _levelled(plain: str) -> str:
    for pattern, letters in _INTERCHANGEABLE:
        plain = pattern.sub(letters, plain)
    return plain


def _run_together(fewer: tuple[Word, ...], more: tuple[Word, ...]) -> bool:
    whole, parts = "".join(word.plain for word in fewer), [word.plain for word in more]
    turns = ("".join(parts[turn:] + parts[:turn]) for turn in range(len(parts)))
    return len(fewer) < len(more) and whole.isalpha() and whole in turns
