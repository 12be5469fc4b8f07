"""How alike two names are."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from players.names.cyrillic import CYRILLIC, is_romanised
from players.names.words import Word, surname_length, words_of

_PATRONYMIC = re.compile(r".*(?:[oe][vw]i(?:t?s?ch|c)|[oe][vw]ych|[oei][vw]na|ichna)")
# Degrees, and age groups such as U14.
_NO_NAME = re.compile(r"dr|prof|u\d\d?")
# Marks that tell no two names apart: Romanian has both ş and ș, and Turkish capitals hide which i is meant.
_LIKE_MARKS = str.maketrans({"\u0326": "\u0327", "\u0307": None, "ı": None})
_INTERCHANGEABLE = [
    (re.compile(pattern), letters)
    for pattern, letters in (
        ("[ijy]+(?=a?$)", "i"),
        ("^[ijy](?=ev|ur|ul|ak)", "y"),
        ("^ye", "e"),
        ("(?<=[aeiou])[ijy](?=e[vw])", ""),
        ("(?<=[ou])(?<![aeiouq].)e(?=[^aeiou])", ""),
        ("x", "ks"),
        ("ksander", "ksandr"),
        ("(?<=.)w|^w(?=.{4})|ff$", "v"),
        ("(?<=.)kh|^kh(?=.{4})", "h"),
        ("ts?ch", "ch"),
        ("sch", "sh"),
    )
]
# Наталия and Наталья are two names, and come out alike in Latin letters.
_TWO_FORMS = re.compile(".*[иь]я")
# Short words that sound alike are often other names: Yi and Ji, Ying and Jing.
SHORT_WORD = 4


class Likeness(IntEnum):
    DIFFERENT = 0
    # A typing slip, a short form, or the surname alone.
    SIMILAR = 1
    # Meier and Meyer, Søren and Sören, García López and López García: perhaps one person's spellings.
    SOUNDS_SAME = 2
    # An initial for a name, a middle name left out, words run together, or surname and given name exchanged.
    SHORTENED = 3
    # Pavel and Paweł, or Hans and Hans J.: usually one person, and now and then a relative.
    VARIANT = 4
    # But for order, accents, alphabet, the surname's usual transliterations, or a patronymic left out.
    SAME = 5


@lru_cache(maxsize=1 << 14)
def likeness(one: str, other: str) -> Likeness:
    if one == other:
        return Likeness.SAME
    shorter, longer = sorted((one, other), key=lambda name: len(words_of(name)))
    if not words_of(shorter):
        return Likeness.DIFFERENT
    found = _word_for_word(shorter, longer)
    if found < Likeness.SHORTENED and _run_together(words_of(shorter), words_of(longer)):
        return Likeness.SHORTENED
    return found


def is_patronymic(name: str, place: int) -> bool:
    """Surnames end alike, so only a word that follows the surname or a given name can be one."""
    return place >= max(1, surname_length(name)) and bool(_PATRONYMIC.fullmatch(words_of(name)[place].plain))


def are_similar(one: str, other: str) -> bool:
    """Whether two plain words differ by a slip, or one is short for the other."""
    shorter, longer = sorted((one, other), key=len)
    if not (one + other).isalpha():
        return False
    if len(shorter) >= 3 and longer.startswith(shorter):
        return True
    return len(longer) >= 4 and OSA.distance(one, other, score_cutoff=2) <= (2 if len(shorter) >= 9 else 1)


def _word_for_word(shorter: str, longer: str) -> Likeness:
    fewer, more = words_of(shorter), words_of(longer)
    if not all(any(_of_words(one, other) for other in more) for one in fewer):
        return Likeness.DIFFERENT
    pairs = [(_of_words(one, other), i, j) for i, one in enumerate(fewer) for j, other in enumerate(more)]
    paired: dict[int, Likeness] = {}
    partners: dict[int, int] = {}
    spare = dict(enumerate(more))
    for found, i, j in sorted(pairs, key=lambda pair: -pair[0]):
        if i not in paired and j in spare:
            paired[i], partners[i] = found, j
            del spare[j]
    weakest = min(paired.values())
    in_full = sum(found in (Likeness.SAME, Likeness.SOUNDS_SAME) for found in paired.values())
    if len(fewer) > 1 and not in_full:
        return Likeness.DIFFERENT
    if spare and len(fewer) == 1:
        return min(weakest, Likeness.SIMILAR)
    liberties = [found for found in paired.values() if found < Likeness.SAME]
    # Beside two names a further initial says little. Beside one, as in Karthik, V. S., it is the rest of the name.
    has_two_names = sum(not word.is_initial for word in fewer) > 1
    if not all(
        _NO_NAME.fullmatch(word.plain) or (has_two_names and (word.is_initial or is_patronymic(longer, place)))
        for place, word in spare.items()
    ):
        liberties.append(Likeness.SHORTENED)
    if (order := _of_order(shorter, longer, [partners[i] for i in sorted(partners)])) < Likeness.SAME:
        liberties.append(order)
    if liberties:
        # Each alone may be one person's spelling. Two together fit too many others.
        return min(weakest, Likeness.SIMILAR) if len(liberties) > 1 else liberties[0]
    is_variant = any(word.is_initial for word in spare.values()) or any(
        _are_forms(fewer[i], more[j], is_given=i >= surname_length(shorter) and j >= surname_length(longer))
        or _lacks_its_accent(fewer[i], fewer, more[j])
        or _lacks_its_accent(more[j], more, fewer[i])
        for i, j in partners.items()
    )
    return Likeness.VARIANT if is_variant else Likeness.SAME


def _are_forms(one: Word, other: Word, *, is_given: bool) -> bool:
    """Whether two spellings of a given name may as well be two given names."""
    if not is_given:
        return False
    if one.is_latin != other.is_latin:
        return any(_TWO_FORMS.fullmatch(word.written) for word in (one, other))
    return one.plain != other.plain and one.spelt_out != other.spelt_out


def _lacks_its_accent(word: Word, name: tuple[Word, ...], partner: Word) -> bool:
    """Whoever could write Kováč could have written Ján, and so may have meant Jan."""
    is_bare = word.written.isascii() and partner.is_latin and not partner.written.isascii()
    return is_bare and word.plain == partner.plain and any(one.is_latin and not one.written.isascii() for one in name)


def _of_order(shorter: str, longer: str, partners: list[int]) -> Likeness:
    """The surname may stand first or last, which turns the words round like a wheel. Any other order is a liberty."""
    if len({word.plain for word in words_of(longer)}) < len(words_of(longer)):
        return Likeness.SAME  # a word that comes twice has no one partner
    if sum(one > following for one, following in zip(partners, partners[1:] + partners[:1], strict=True)) > 1:
        return Likeness.SOUNDS_SAME
    own, others = surname_length(shorter), surname_length(longer)
    return Likeness.SHORTENED if own and others and min(partners[:own]) >= others else Likeness.SAME


@lru_cache(maxsize=1 << 14)
def _of_words(one: Word, other: Word) -> Likeness:
    across_alphabets = one.is_latin != other.is_latin
    if one.plain == other.plain or one.spelt_out == other.spelt_out:
        agree = _is_transliterated if across_alphabets else _marks_agree
        return Likeness.SAME if agree(one, other) else Likeness.SOUNDS_SAME
    if one.is_initial or other.is_initial:
        initial, word = (one, other) if one.is_initial else (other, one)
        sounds_so = across_alphabets and word.sound.startswith(initial.sound)
        return Likeness.SHORTENED if sounds_so or word.plain.startswith(initial.plain) else Likeness.DIFFERENT
    if one.sound == other.sound:
        length = min(len(one.plain), len(other.plain))
        if across_alphabets:
            return Likeness.SAME if _is_transliterated(one, other) else Likeness.SOUNDS_SAME
        if length >= SHORT_WORD and levelled(one.plain) == levelled(other.plain):
            return Likeness.SAME
        return Likeness.SOUNDS_SAME if length > SHORT_WORD else Likeness.SIMILAR
    if are_similar(one.plain, other.plain) or are_similar(one.sound, other.sound):
        return Likeness.SIMILAR
    return Likeness.DIFFERENT


def _marks_agree(one: Word, other: Word) -> bool:
    """Accents are often left off, but seldom changed. So too for letters that only sound alike, such as 伟 and 玮."""
    if one.written == other.written:
        return True
    spelt = (unicodedata.normalize("NFD", word.written.casefold()).translate(_LIKE_MARKS) for word in (one, other))
    own, others = ({letter for letter in text if not letter.isascii()} for text in spelt)
    return own <= others or others <= own


def _is_transliterated(one: Word, other: Word) -> bool:
    """Sounds join Царев with Karev, and Махов with Makov."""
    latin, foreign = (one, other) if one.is_latin else (other, one)
    return not CYRILLIC.fullmatch(foreign.written) or is_romanised(foreign.written, latin.written)


@lru_cache(maxsize=1 << 14)
def levelled(plain: str) -> str:
    for pattern, letters in _INTERCHANGEABLE:
        plain = pattern.sub(letters, plain)
    return plain


def _run_together(fewer: tuple[Word, ...], more: tuple[Word, ...]) -> bool:
    whole, parts = "".join(word.plain for word in fewer), [word.plain for word in more]
    turns = ("".join(parts[turn:] + parts[:turn]) for turn in range(len(parts)))
    return len(fewer) < len(more) and whole.isalpha() and whole in turns
