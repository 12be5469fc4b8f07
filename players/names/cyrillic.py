"""How Cyrillic words are written in Latin letters, on purpose and by accident."""

import re
from functools import lru_cache

from anyascii import anyascii

# Passports', English, German, French, Polish and scholarly spellings, with č, š, ž and ż spelt out.
_SPELLINGS = {
    "в": "v|w|ff?",
    "г": "g|h",
    "е": "[ijy]?e",
    "ё": "[ijy]?[oe]",
    "ж": "zh|j|sc?h",
    "з": "z|s",
    "и": "[iy]",
    "й": "[ijy]?",
    "к": "c?k|c|q",
    "с": "ss?",
    "т": "th?",
    "у": "o?u",
    "ф": "f|ph",
    "х": "[kc]?h",
    "ц": "t[sz]|c|z",
    "ч": "(?:ts?)?ch|cz?",
    "ш": "sc?h|ch|sz",
    "щ": "sc?h|(?:sc?h|ch)(?:ts?)?ch|sht|szcz",
    "ъ": "[aeuy]?|ie",
    "ы": "[iy]",
    "ь": "[ijy]?",
    "ю": "[ijy]?o?u",
    "я": "[ijy]?a",
    "і": "[iy]",
    "ї": "[ijy]?i",
    "є": "[ijy]?e",
    "ђ": "dj?",
    "ј": "[ijy]",
    "љ": "lj",
    "њ": "nj",
    "ћ": "ch?",
    "џ": "dzh?",
}
_HUSHED = str.maketrans({"č": "ch", "š": "sh", "ž": "zh", "ż": "zh"})
LATIN_LOOKALIKES, CYRILLIC_LOOKALIKES = "aceiopxyABCEHIKMOPTX", "асеіорхуАВСЕНІКМОРТХ"
_TO_CYRILLIC = str.maketrans(LATIN_LOOKALIKES, CYRILLIC_LOOKALIKES)
_TO_LATIN = str.maketrans(CYRILLIC_LOOKALIKES, LATIN_LOOKALIKES)
_LATIN_LETTER = re.compile("[A-Za-z]")
CYRILLIC = re.compile("[\u0400-\u04ff]+")
# Names are shorter, and the work of matching may double with each letter.
LONGEST_WORD = 20


def in_one_alphabet(word: str) -> str:
    """A change of keyboard leaves letters that only look right, such as a Latin C in Сергей."""
    if CYRILLIC.search(word) and _LATIN_LETTER.search(word):
        if CYRILLIC.fullmatch(cyrillic := word.translate(_TO_CYRILLIC)):
            return cyrillic
        if not CYRILLIC.search(latin := word.translate(_TO_LATIN)):
            return latin
    return word


def is_romanised(cyrillic: str, latin: str) -> bool:
    """Both in small letters."""
    plain = anyascii(latin.translate(_HUSHED)).replace("x", "ks").replace("ksander", "ksandr")
    return len(cyrillic) <= LONGEST_WORD and bool(_pattern(cyrillic).fullmatch(re.sub("[^a-z]", "", plain)))


@lru_cache(maxsize=1 << 12)
def _pattern(cyrillic: str) -> re.Pattern[str]:
    return re.compile("".join(f"(?:{_SPELLINGS.get(letter) or re.escape(anyascii(letter))})" for letter in cyrillic))
