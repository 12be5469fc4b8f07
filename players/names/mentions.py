"""Finding a person in free text, such as a reason or a note."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.dateformat import format as format_date

from players.names.likeness import SHORT_WORD, is_patronymic, levelled
from players.names.words import Word, surname_length, words_of

GAP = "[…]"
# O'Brien is one word, and Berg's is two.
_WORD = re.compile(r"(?:[^\W\d_]['’](?=[^\W\d_]{2}))?[^\W\d_]+")
_WITHIN_A_NAME = re.compile(r"[\s,._'’-]*")
_DATE_SPELLINGS = (
    *("Y-m-d", "Y/m/d", "Y.m.d", "Ymd", "d.m.Y", "j.n.Y", "d.m.y", "d-m-Y", "d/m/Y", "j/n/Y", "d/m/y", "m/d/Y"),
    *("n/j/Y", "d-M-Y", "d-M-y", "j E Y", "j M Y", "F j, Y", "j E", "jS F", "F jS", "F j", "F Y", "E Y"),
)
# Russian declines names: Петрова, Петровой, Петровым.
_LONGEST_ENDING, _SHORTEST_STEM = 3, 3
_PARTICLES = {"van", "von", "der", "den", "de", "la", "le", "di", "da", "del", "dos", "al", "el", "bin", "ter"}


class _Part(NamedTuple):
    """What a word of a text may be: a word of one of the names, in full or by its initial."""

    name: int
    place: int
    is_full: bool
    may_be_surname: bool
    may_be_given: bool


class _Run(NamedTuple):
    start: int
    end: int
    words: list[set[_Part]]


class Mentions:
    """A name that ends in a comma is a surname alone, and so is never a whole name."""

    def __init__(self, names: Iterable[str], birthdays: Iterable[datetime.date] = (), numbers: Iterable[int] = ()):
        self._parts: dict[str, set[_Part]] = defaultdict(set)
        self._one_word_names = set()
        for number, name in enumerate(names):
            for form, part in _parts_of(number, name):
                self._parts[form].add(part)
            if len(words_of(name)) == 1 and "," not in name:
                self._one_word_names.add(number)
        self._facts = facts_pattern(birthdays, map(str, numbers))

    @property
    def is_empty(self) -> bool:
        return not self._parts

    def removed_from(self, text: str, *, is_about_them: bool = False) -> str:
        """Any text loses a surname that stands with a given name. One about them loses either, and dates and ids."""
        text = self.replaced_in(text, GAP, lambda _words: is_about_them)
        return self._facts.sub(GAP, text) if is_about_them else text

    def replaced_in(self, text: str, gap: str, is_theirs: Callable[[str], bool]) -> str:
        """Each whole name goes, and each part of one that `is_theirs`."""
        pieces, kept_from = [], 0
        for start, end, words in self._runs(text):
            is_part = any(part.is_full for parts in words for part in parts)
            if self._is_whole_name(words) or (is_part and is_theirs(text[start:end])):
                pieces += [text[kept_from:start], gap]
                kept_from = end
        return "".join([*pieces, text[kept_from:]])

    def occur_in(self, text: str) -> bool:
        return any(self._is_whole_name(run.words) for run in self._runs(text))

    def _runs(self, text: str) -> list[_Run]:
        """Each stretch of the names' words."""
        runs: list[_Run] = []
        for word in _WORD.finditer(text) if self._parts else ():
            if parts := {part for form in _forms_at(word) for part in self._parts.get(form, ())}:
                start, end = word.span()
                end += len(word[0]) == 1 and text.startswith(".", end)
                if runs and _WITHIN_A_NAME.fullmatch(text, runs[-1].end, start):
                    runs[-1].words.append(parts)
                    runs[-1] = runs[-1]._replace(end=end)
                else:
                    runs.append(_Run(start, end, [parts]))
        return runs

    def _is_whole_name(self, words: list[set[_Part]]) -> bool:
        """A surname, and another word for a given name."""
        surnames: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for at, parts in enumerate(words):
            for part in parts:
                if part.may_be_surname and len(surnames[part.name]) < 8:  # a long run must not take quadratic time
                    surnames[part.name].append((at, part.place))
        return not self._one_word_names.isdisjoint(surnames) or any(
            other != at and place != part.place
            for at, parts in enumerate(words)
            for part in parts
            if part.may_be_given
            for other, place in surnames.get(part.name, ())
        )


def facts_pattern(
    birthdays: Iterable[datetime.date], numbers: Iterable[str], *, needs_year: bool = False
) -> re.Pattern[str]:
    spellings = [one for one in _DATE_SPELLINGS if "y" in one.lower() or not needs_year]
    facts = {*numbers, *(spelt for day in birthdays for spelt in _spelt(day, spellings))}
    choices = "|".join(map(re.escape, sorted(facts, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\d)(?:{choices})(?!\d)", re.IGNORECASE)


def _parts_of(number: int, name: str) -> Iterator[tuple[str, _Part]]:
    words, surname = words_of(name), surname_length(name)
    for place, word in enumerate(words):
        # Without a comma, the surname may be at either end.
        is_surname = place < surname if surname else place in (0, len(words) - 1) and not is_patronymic(name, place)
        is_particle = word.plain in _PARTICLES and len(words) > 2
        part = _Part(number, place, True, is_surname and not is_particle, place >= surname and not is_particle)
        if word.plain.isalpha() and not word.is_initial:
            yield from ((form, part) for form in _spellings(word))
        if word.plain.isalpha() and part.may_be_given:
            yield f"{word.plain[0]}.", part._replace(is_full=False, may_be_surname=False)


def _forms_at(found: re.Match[str]) -> Iterable[str]:
    """A capital is an initial before a full stop or after a comma. Otherwise it may name a section."""
    written, text = found[0], found.string
    if len(written) > 1 or not all(word.is_initial for word in words_of(written)):
        return _forms(written)
    is_marked = text.startswith(".", found.end()) or text[max(0, found.start() - 2) : found.start()].strip()[-1:] == ","
    return [f"{word.plain[0]}." for word in words_of(written) if is_marked and written.isupper()]


@lru_cache(maxsize=1 << 14)
def _forms(written: str) -> frozenset[str]:
    forms = [written]
    if not all(word.is_latin for word in words_of(written)):
        stems = (written[:-cut] for cut in range(1, _LONGEST_ENDING + 1))
        forms += [stem + end for stem in stems if len(stem) >= _SHORTEST_STEM for end in ("", "а", "я", "й")]
    return frozenset(spelt for form in forms for word in words_of(form) for spelt in _spellings(word))


def _spellings(word: Word) -> set[str]:
    return {word.plain, word.spelt_out, levelled(word.plain) if len(word.plain) >= SHORT_WORD else word.plain}


def _spelt(day: datetime.date, spellings: list[str]) -> Iterator[str]:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            yield from [format_date(day, spelling) for spelling in spellings]
