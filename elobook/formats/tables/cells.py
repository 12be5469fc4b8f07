"""The spellings of a player's particulars. Each function gives ValueError for text that it does not know."""

import re
import string

from players.names.cyrillic import CYRILLIC_LOOKALIKES, LATIN_LOOKALIKES
from tournaments.findings import gettext_noop
from tournaments.limits import HIGHEST_RATING

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "na", "none", "null", "nan", "нет"}
_SEXES = {
    **dict.fromkeys(["m", "male", "man", "men", "boy", "м", "муж", "мужской", "мужчина"], "M"),
    **dict.fromkeys(["f", "w", "k", "ž", "female", "woman", "women", "girl", "ж", "жен", "женский", "женщина"], "F"),
    **dict.fromkeys([*_NOTHING, "x"], ""),
}
_TITLES = {
    **{title.lower(): title for title in ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")},
    "g": "GM",
    "m": "IM",
    "i": "IM",
    "f": "FM",
    "c": "CM",
    "wg": "WGM",
    "wm": "WIM",
    "wi": "WIM",
    "wf": "WFM",
    "wc": "WCM",
    "мг": "GM",
    "мм": "IM",
    "мф": "FM",
    **dict.fromkeys(_NOTHING, ""),
}
# A spreadsheet may add a thousands separator or decimals: 1,850 or 1 850 or 1850.0.
_WHOLE_NUMBER = re.compile(r"([0-9]{1,18}|[1-9][0-9]{0,2}(?:[,.'’\s][0-9]{3}){1,4})(?:[.,]00?)?")
# A mark may say that it is provisional, or whose it is: 1450* or 1450 N. An O or I is rather a mistyped digit.
_MARKED_RATING = re.compile(r"([1-9][0-9]{2,3}) ?[*?A-HJ-NP-Z]")
# Programs quote an id to keep its zeros, or write it as a decimal.
_DIGITS = re.compile(r"'?([0-9]+)(?:'|\.0)?")
# A date, or a long number that a spreadsheet has rounded.
_NO_ID = re.compile(r"\d\d?([./])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d([./-])[01]\d\2[0-3]\d|\d[.,]\d+[Ee]\+\d+")
# Letters that no slip of the keyboard would put in a word of the other alphabet, since they look like none of its own.
_LATIN = f"[{''.join(letter for letter in string.ascii_letters if letter not in LATIN_LOOKALIKES)}]"
_CYRILLIC = f"(?:(?![{CYRILLIC_LOOKALIKES.lower()}{CYRILLIC_LOOKALIKES.upper()}])[А-я])"
_GARBLED = re.compile(
    r"[¡-ÿ](?<![^\W\d_].)[¡-ÿ]{2,}(?![^\W\d_])"  # Èâàíîâ for Иванов: no language spells in accented letters alone
    "|Ã[¡-¿]|Ð[°-¿]"  # MÃ¼ller
    "|[a-z]{2}[ά-ώ]|[ά-ώ][a-z]{2}"  # Niccolς
    f"|{_LATIN}[A-Za-z]{{0,3}}{_CYRILLIC}(?![А-я]{{2}})|(?<![А-я]{{2}}){_CYRILLIC}[A-Za-z]{{0,3}}{_LATIN}"  # Mьller
)

GARBLED = gettext_noop("“%(text)s” has garbled letters. Choose another encoding, or correct it in the file.")


def is_garbled(text: str) -> bool:
    return not text.isascii() and bool(_GARBLED.search(text))


def is_nothing(text: str) -> bool:
    """Whether a cell is empty, or one of the marks that people put for no value."""
    return text.strip().lower() in _NOTHING


def without_footnote(name: str) -> str:
    """chess-results marks a player who has a fixed board."""
    return name.removesuffix("*)").rstrip()


def parse_sex(text: str) -> str:
    """F, M or empty."""
    return _look_up(_SEXES, text)


def parse_title(text: str) -> str:
    """One of FIDE's eight playing titles, or empty."""
    return _look_up(_TITLES, text)


def parse_whole_number(text: str) -> int | None:
    if is_nothing(text):
        return None
    if match := _WHOLE_NUMBER.fullmatch(text.strip()):
        return int("".join(filter(str.isdecimal, match[1])))
    raise ValueError(text)


def parse_rating(text: str) -> int | None:
    """None for an unrated player, whom files also write as 0."""
    if text.strip().lower() in ("unrated", "unr", "unr.", "nr", "б/р"):
        return None
    marked = _MARKED_RATING.fullmatch(text.strip())
    rating = int(marked[1]) if marked else parse_whole_number(text)
    if rating and rating > HIGHEST_RATING:
        raise ValueError(text)
    return rating or None


def parse_id(text: str) -> str:
    """Empty for the zeros and dashes that programs put for none."""
    text = text.strip()
    if digits := _DIGITS.fullmatch(text):
        text = digits[1]
    if _NO_ID.fullmatch(text):
        raise ValueError(text)
    return text if text.strip("0-") and not is_nothing(text) else ""


def _look_up(spellings: dict[str, str], text: str) -> str:
    try:
        return spellings[text.strip().lower().rstrip(".")]
    except KeyError:
        raise ValueError(text) from None
