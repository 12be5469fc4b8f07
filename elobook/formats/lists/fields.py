"""What each cell of a list may hold, whatever the file's format."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from elobook.formats.tables import cells
from elobook.formats.tables.formulas import is_guarded
from ratings.rules.editions import HIGHEST_K
from tournaments.findings import MOST_KEPT, Findings, gettext_noop
from tournaments.limits import MAX_ID, MAX_NAME

LOWEST_LISTED_RATING = 100
MOST_GAMES, HIGHEST_FIDE_ID = 30_000, 9_999_999_999
SAME_ID = gettext_noop("The id %(value)s is also on line %(other)s. Correct or delete one of the two.")
SAME_FIDE_ID = gettext_noop("The FIDE id %(value)s is also on line %(other)s. Correct or delete one of the two.")

_YES = {"true", "yes", "y", "1", "x", "да", "истина"}
_NO = {"false", "no", "n", "0", "нет", "ложь"}
_INACTIVE = {"i", "wi", "inactive", "неактивен", "неактивна"}
_ACTIVE = {"w", "a", "active", "активен", "активна"}
_NO_TITLE = re.compile(r"б/?р|без разряда|нет|none|0", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\ufeff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")


class Field(NamedTuple):
    """`parse` gives ValueError for a text that `fault` is to be said of; `blank` then stands in."""

    parse: Callable[[str], Any]
    fault: str
    blank: Any = None
    longest: int | None = None
    is_error: bool = True

    def read(self, text: str, line: int, findings: Findings) -> Any:
        try:
            return self.parse(text)
        except ValueError:
            say = findings.error if self.is_error else findings.warn
            fault = cells.GARBLED if cells.is_garbled(text) else self.fault
            say(line, fault, text=_CONTROL.sub("\ufffd", text.strip()[:60]), longest=self.longest)
            return self.blank

    def read_all(self, texts: Sequence[str], lines: Sequence[int], findings: Findings) -> list[Any]:
        """A column has few distinct texts, and each is parsed once."""
        values = {}
        for text in set(texts):
            with suppress(ValueError):
                values[text] = self.parse(text)
        faulty = [(text, line) for text, line in zip(texts, lines, strict=True) if text not in values]
        for text, line in faulty[:MOST_KEPT]:
            self.read(text, line, findings)
        if len(faulty) > MOST_KEPT:
            findings[-1] = replace(findings[-1], times=len(faulty) - MOST_KEPT + 1)
        return [values.get(text, self.blank) for text in texts]


def field_for(name: str) -> Field:
    """A rate of play's figure, such as rapid_k, is read as the plain one."""
    return FIELDS.get(name) or FIELDS[name.partition("_")[2]]


def tidy(text: str) -> str:
    """Text without stray spaces or invisible marks, and without the apostrophe that kept it from being a formula."""
    if is_guarded(text):
        return text[1:].rstrip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def _text(longest: int, text: str) -> str:
    if len(text) > longest or _CONTROL.search(text) or cells.is_garbled(text):
        raise ValueError(text)
    return text


def _label(longest: int, text: str) -> str:
    return "" if cells.is_nothing(text) else _text(longest, tidy(text))


def _national_id(text: str) -> str:
    return _text(MAX_ID, cells.parse_id(tidy(text)))


def _national_title(text: str) -> str:
    return "" if _NO_TITLE.fullmatch(text.strip()) else _label(40, text)


def _federation(text: str) -> str:
    code = text.strip().upper()
    if code == "NON" or cells.is_nothing(text):
        return ""
    if not re.fullmatch("[A-Z]{3}", code):
        raise ValueError(text)
    return code


def _rating(text: str) -> int | None:
    rating = cells.parse_rating(text)
    if rating and rating < LOWEST_LISTED_RATING:
        raise ValueError(text)
    return rating


def _count(highest: int, text: str) -> int | None:
    number = cells.parse_whole_number(text)
    if number and number > highest:
        raise ValueError(text)
    return number


def _fide_id(text: str) -> int | None:
    return _count(HIGHEST_FIDE_ID, text) or None


def _is_inactive(yes_means: bool, text: str) -> bool:
    word = text.strip().lower()
    if word in _YES or word in _NO:
        return (word in _YES) == yes_means
    if word in _INACTIVE or word in _ACTIVE or cells.is_nothing(word):
        return word in _INACTIVE
    raise ValueError(text)


_BAD_TEXT = gettext_noop("“%(text)s” is longer than %(longest)s characters, or holds a control character. Correct it.")
_BAD_GAMES = gettext_noop("“%(text)s” is not a number of games. Give a whole number, or leave it empty.")
_BAD_MARK = gettext_noop("“%(text)s” does not say whether the player is inactive. Write true or false.")

# A name must have been through `tidy` before it is read.
FIELDS = {
    "id": Field(
        _national_id,
        gettext_noop("“%(text)s” cannot be an id. Give it in full, as text of at most %(longest)s characters."),
        "",
        MAX_ID,
    ),
    "name": Field(partial(_text, MAX_NAME), _BAD_TEXT, "", MAX_NAME),
    "sex": Field(cells.parse_sex, gettext_noop("“%(text)s” is not a sex. Write F or M, or leave it empty."), ""),
    "federation": Field(
        _federation,
        gettext_noop("“%(text)s” is not a federation. Give FIDE's three letters, such as NOR."),
        "",
    ),
    "club": Field(partial(_label, 120), _BAD_TEXT, "", 120),
    "club_code": Field(lambda text: _label(20, cells.parse_id(text)), _BAD_TEXT, "", 20),
    "national_title": Field(_national_title, _BAD_TEXT, "", 40),
    "region": Field(partial(_label, 80), _BAD_TEXT, "", 80),
    "title": Field(
        cells.parse_title,
        gettext_noop("“%(text)s” is not one of FIDE's playing titles, and is left out."),
        "",
        is_error=False,
    ),
    "fide_id": Field(_fide_id, gettext_noop("“%(text)s” is not a FIDE id. Give its digits, or leave it empty.")),
    "rating": Field(
        _rating,
        gettext_noop("“%(text)s” is not a rating. Give a whole number from 100 to 3999, or leave it empty."),
    ),
    "k": Field(
        lambda text: _count(HIGHEST_K, text) or None,
        gettext_noop("“%(text)s” is not a K. Give a whole number from 1 to 100, or leave it empty."),
    ),
    "games": Field(partial(_count, MOST_GAMES), _BAD_GAMES),
    "career_games": Field(partial(_count, MOST_GAMES), _BAD_GAMES),
    "inactive": Field(partial(_is_inactive, True), _BAD_MARK, False),
    "active": Field(partial(_is_inactive, False), _BAD_MARK, False),
}
