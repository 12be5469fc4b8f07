"""Finding a person in free text, such as a reason or a note."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.dateformat import format as format_date

from players.names.likeness import SHORT_WORD, are_similar, is_patronymic, levelled
from players.names.words import Word, surname_length, words_of

GAP = "[…]"
# O'Brien is one word, and Berg's is two.
_WORD = re.compile(r"(?:[^\W\d_]['’](?=[^\W\d_]{2}))?(?:[^\W\d_][\u0300-\u036f]*)+")
_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ſЀ-ЯҐ]"
_PATRONYMIC = rf"{_CAPITAL}\w+(?i:[ое]вич|[оеії]вн|ичн|[oe]vich|[oei]vn|ichn)\w{{0,2}}\b"
# A text may give more of a name than the registry has.
_WITHIN_A_NAME = re.compile(rf"(?:[\s,._'’-]|{_CAPITAL}\b|{_PATRONYMIC})*")
_MIDDLE_NAME = re.compile(rf" [\"“«'(]?{_CAPITAL}[\w-]+[\"”»')]? ")
_BEFORE_A_NAME = re.compile(rf"(?<!\w)(?:{_CAPITAL}\. ?){{1,2}}\Z")
_AFTER_A_NAME = re.compile(rf"(?: ?{_CAPITAL}\.| {_PATRONYMIC}){{0,2}}")
# A shorter number may be a year, a rating or a round.
_LONG_NUMBER = re.compile(r"\d{5,}")
_DATE_SPELLINGS = (
    *("Y-m-d", "Y/m/d", "Y.m.d", "Ymd", "d.m.Y", "j.n.Y", "d.m.y", "d-m-Y", "d/m/Y", "j/n/Y", "d/m/y", "m/d/Y"),
    *("n/j/Y", "d-M-Y", "d-M-y", "j E Y", "j M Y", "F j, Y", "j E", "jS F", "F jS", "F j", "F Y", "E Y"),
)
# Russian declines names: Петрова, Петровой, Петровым.
_LONGEST_ENDING, _SHORTEST_STEM = 3, 3
_TWO_INITIALS = len("M. I. ")
_PARTICLES = {"van", "von", "der", "den", "de", "la", "le", "di", "da", "del", "dos", "al", "el", "bin", "ter"}


class _Part(NamedTuple):
    """What a word of a text may be: a word of one of the names, in full or by its initial."""

    name: int
    place: int
    is_full: bool
    may_be_surname: bool
    may_be_given: bool


_MISSPELT_SURNAME = _Part(-1, 0, is_full=True, may_be_surname=True, may_be_given=False)


class _Run(NamedTuple):
    start: int
    end: int
    words: list[set[_Part]]


class Mentions:
    """A name that ends in a comma is a surname alone, and so is never a whole name."""

    def __init__(
        self,
        names: Iterable[str],
        birthdays: Iterable[datetime.date] = (),
        fide_ids: Iterable[int | str] = (),
        national_ids: Iterable[str] = (),
    ) -> None:
        self._parts: dict[str, set[_Part]] = defaultdict(set)
        self._one_word_names = set()
        for number, name in enumerate(names):
            for form, part in _parts_of(number, name):
                self._parts[form].add(part)
            if len(words_of(name)) == 1 and "," not in name:
                self._one_word_names.add(number)
        self._surnames = {form for form, parts in self._parts.items() if any(part.may_be_surname for part in parts)}
        self._fide_ids = set(map(str, fide_ids))
        telling = (one for one in national_ids if not one.isdigit() or _LONG_NUMBER.fullmatch(one))
        self._national_ids = _any_of(telling, r"\w")
        self._birthdays = _any_of((spelt for day in birthdays for spelt in _spelt(day)), r"\d")
        self._resembles_surname = cache(self._resembles)

    def occur_in(self, text: str) -> bool:
        """A surname that stands with a given name or its initial, or a FIDE id."""
        is_named = any(self._is_whole_name(run.words) for run in self._runs(text))
        return is_named or not self._fide_ids.isdisjoint(_LONG_NUMBER.findall(text))

    def may_occur_in(self, text: str) -> bool:
        """A surname, a word like one, or any id."""
        has_id = self._national_ids.search(text) or not self._fide_ids.isdisjoint(_LONG_NUMBER.findall(text))
        return bool(has_id) or any(map(self._resembles_surname, _WORD.findall(text)))

    def partly_occur_in(self, text: str) -> bool:
        """Any word of a name, a birthday or a FIDE id."""
        has_word = any(part.is_full for run in self._runs(text) for parts in run.words for part in parts)
        return has_word or bool(self._birthdays.search(text)) or self.occur_in(text)

    def removed_from(self, text: str, *, is_about_them: bool = False) -> str:
        """Any text loses what `occur_in` finds. One about them loses each word of a name, birthdays and ids."""
        if is_about_them:
            text = self._birthdays.sub(GAP, self._national_ids.sub(GAP, text))
        pieces, kept_from = [], 0
        is_misspelt = is_about_them and not any(map(self._is_surname, _WORD.findall(text)))
        for start, end, words in self._runs(text, is_misspelt=is_misspelt):
            if self._is_whole_name(words) or (is_about_them and any(part.is_full for one in words for part in one)):
                before = _BEFORE_A_NAME.search(text, max(kept_from, start - _TWO_INITIALS), start)
                pieces += [text[kept_from : before.start() if before else start], GAP]
                kept_from = _AFTER_A_NAME.match(text, end).end()  # type: ignore[union-attr]
        text = "".join([*pieces, text[kept_from:]])
        return _LONG_NUMBER.sub(lambda number: GAP if number[0] in self._fide_ids else number[0], text)

    def _is_surname(self, written: str) -> bool:
        return not self._surnames.isdisjoint(_forms(written))

    def _resembles(self, written: str) -> bool:
        """By a slip, or as the start of a longer word: Fjel and Fjellcupen, for Fjell."""
        return self._is_surname(written) or any(
            len(surname) >= SHORT_WORD and len(word.plain) + 1 >= len(surname) and are_similar(word.plain, surname)
            for word in words_of(written)
            for surname in self._surnames
        )

    def _runs(self, text: str, *, is_misspelt: bool = False) -> list[_Run]:
        """Each stretch of the names' words."""
        runs: list[_Run] = []
        for word in _WORD.finditer(text) if self._parts else ():
            parts = {part for form in _forms_at(word) for part in self._parts.get(form, ())}
            if is_misspelt and self._resembles_surname(word[0]):
                parts.add(_MISSPELT_SURNAME)
            if parts:
                start, end = word.span()
                if len(word[0]) == 1 and text.startswith(".", end):  # an initial takes its full stop along
                    end += 1
                if runs and _are_joined(runs[-1].words[-1], text[runs[-1].end : start], parts):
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


def _are_joined(first: set[_Part], between: str, second: set[_Part]) -> bool:
    leads_to_surname = any(part.may_be_given for part in first) and any(part.may_be_surname for part in second)
    return bool(_WITHIN_A_NAME.fullmatch(between) or (leads_to_surname and _MIDDLE_NAME.fullmatch(between)))


def _any_of(texts: Iterable[str], not_beside: str) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!{not_beside})(?:{choices})(?!{not_beside})", re.IGNORECASE)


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
    # Frida Fjells Minneturnering.
    forms = [written, written.removesuffix("s")] if len(written) > SHORT_WORD else [written]
    if not all(word.is_latin for word in words_of(written)):
        stems = (written[:-cut] for cut in range(1, _LONGEST_ENDING + 1))
        forms += [stem + end for stem in stems if len(stem) >= _SHORTEST_STEM for end in ("", "а", "я", "й")]
    return frozenset(spelt for form in forms for word in words_of(form) for spelt in _spellings(word))


def _spellings(word: Word) -> set[str]:
    return {word.plain, word.spelt_out, levelled(word.plain) if len(word.plain) >= SHORT_WORD else word.plain}


def _spelt(day: datetime.date) -> Iterator[str]:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            yield from [format_date(day, spelling) for spelling in _DATE_SPELLINGS]
