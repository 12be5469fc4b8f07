"""A name as words, and each word reduced to what its spellings have in common."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from players.names.cyrillic import in_one_alphabet

LONGEST_NAME, MOST_WORDS = 120, 8

_APOSTROPHES = re.compile("['`´‘’ʻʼʹ′]")
_SEPARATORS = re.compile(r"[\s\x00-/:-@\[-`{-¿‐-―]+")
_NOT_PLAIN = re.compile("[^a-z0-9]")
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_LAST_LATIN_LETTER = "\u024f"

# In order. They join far more than one person's spellings, so they find candidates and decide nothing.
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("d[zs]c?h|dz", "d"),
        ("[yj]", "i"),
        ("(?<=d)i+(?=[aou])|(?<=l)i+(?=u)", ""),
        ("x", "ks"),
        ("sc(?=[aourl])", "sk"),
        ("ts?ch|t[sz](?!h)|cz", "k"),
        ("s[hcz]+", "s"),
        ("zh", "z"),
        ("th", "t"),
        ("^kh", "h"),
        ("^ph", "f"),
        ("w|(?<=.)(?:ph|f)", "v"),
        ("[cq]|(?<=.)h", "k"),
        ("ou", "u"),
        ("(?<=[^aeiou])i+oe?|i+e", "e"),
        ("(?<=[aou])e+", ""),
        (r"([a-z])\1+", r"\1"),
        ("ksand(?:er|re|ar)$", "ksandr"),
    )
]


# Every way in which a word's sound starts otherwise than its first letter's: Jens, Philipp, Tsvetan, Khalid, Oumar.
_OTHER_STARTS = {"i": "e", "p": "f", "t": "k", "k": "h", "o": "u"}


class Word(NamedTuple):
    # In small letters.
    written: str
    # Small ASCII letters and digits: `muller` for Müller.
    plain: str
    # With umlauts spelt out: `mueller`.
    spelt_out: str
    sound: str
    is_latin: bool
    is_initial: bool


@lru_cache(maxsize=1 << 16)
def sound_of(plain: str) -> str:
    for pattern, sound in _SOUNDS:
        plain = pattern.sub(sound, plain)
    return plain


def words_of(name: str) -> tuple[Word, ...]:
    return tuple(word for part in name[:LONGEST_NAME].split() for word in _words_in(part))[:MOST_WORDS]


def surname_length(name: str) -> int:
    """How many words stand before the comma. Without one, nothing says which are the surname."""
    return len(words_of(name.partition(",")[0])) if "," in name else 0


def in_any_turn(name: str) -> tuple[str, ...]:
    """The words as written, the same whether the surname stands first or last."""
    words = tuple(word.written for word in words_of(name))
    return min((words[turn:] + words[:turn] for turn in range(len(words))), default=())


def starts_of(initial: Word) -> set[str]:
    """How the sounds of the words that an initial may stand for begin."""
    return {initial.sound, _OTHER_STARTS.get(initial.sound, initial.sound)}


def index_keys(name: str) -> set[str]:
    """The name's sounds, led by the surname and each other word, both ways round. A space ends each sound."""
    sounds = [word.sound for word in words_of(name)]
    if len(sounds) < 3:
        return {" ".join([*order, ""]) for order in (sounds, sounds[::-1]) if order}
    # The longest word before the comma passes over particles such as `van der`.
    surname = max(sounds[: surname_length(name) or 1], key=len)
    sounds.remove(surname)
    return {
        " ".join([*pair, *sounds[:place], *sounds[place + 1 :], ""])
        for place, other in enumerate(sounds)
        for pair in ((surname, other), (other, surname))
    }


@lru_cache(maxsize=1 << 16)
def _words_in(part: str) -> tuple[Word, ...]:
    words = []
    for typed in _SEPARATORS.split(unicodedata.normalize("NFKC", _APOSTROPHES.sub("", part))):
        written = in_one_alphabet(typed).lower()
        if plain := _plain(written):
            spelt_out = _plain(written.translate(_SPELT_OUT))
            is_initial = len(written) == 1 and written.isalpha() and len(plain) < 5 and written < "\u0530"
            words.append(
                Word(written, plain, spelt_out, sound_of(plain), min(written) <= _LAST_LATIN_LETTER, is_initial)
            )
    return tuple(words)


def _plain(written: str) -> str:
    return _NOT_PLAIN.sub("", anyascii(written).lower())[:LONGEST_NAME]
