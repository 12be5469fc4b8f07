"""Finding a person in free text, such as a reason or a note."""

import datetime
import re
from collections.abc import Iterable, Iterator

from django.conf import settings
from django.utils import translation
from django.utils.dateformat import format as format_date

from players.names import words_of

GAP = "[…]"
_WORD = re.compile(r"[^\W\d_]+")
_WITHIN_A_NAME = re.compile(r"[\s,._'’-]*")
_DATE_SPELLINGS = (
    *("Y-m-d", "Y/m/d", "Y.m.d", "Ymd", "d.m.Y", "j.n.Y", "d.m.y", "d-m-Y", "d/m/Y", "j/n/Y", "d/m/y", "m/d/Y"),
    *("n/j/Y", "j E Y", "j M Y", "F j, Y", "j E", "jS F", "F jS", "F j", "F Y", "E Y"),
)
# Russian declines names: Петрова, Петровой, Петровым.
_LONGEST_ENDING, _SHORTEST_STEM = 3, 3


class Mentions:
    def __init__(self, names: Iterable[str], birthdays: Iterable[datetime.date] = (), numbers: Iterable[int] = ()):
        self._names = [words for name in names if (words := _spellings(name))]
        facts = {*map(str, numbers), *(spelt for day in birthdays for spelt in _spelt(day))}
        choices = "|".join(map(re.escape, sorted(facts, key=len, reverse=True))) or "(?!)"
        self._facts = re.compile(rf"(?<!\d)(?:{choices})(?!\d)", re.IGNORECASE)
        self._known: dict[str, set[tuple[int, int]]] = {}

    def removed_from(self, text: str, *, is_about_them: bool = False) -> str:
        """Any text loses a surname that stands with a given name. One about them loses either, and dates and ids."""
        for start, end, places in reversed(list(self._runs(text))):
            if is_about_them or self._is_whole_name(places):
                text = text[:start] + GAP + text[end:]
        return self._facts.sub(GAP, text) if is_about_them else text

    def occur_in(self, text: str) -> bool:
        return any(self._is_whole_name(places) for _start, _end, places in self._runs(text))

    def _runs(self, text: str) -> list[tuple[int, int, set[tuple[int, int]]]]:
        """Each stretch of the person's words, and which words of which names they are."""
        runs: list[tuple[int, int, set[tuple[int, int]]]] = []
        for word in _WORD.finditer(text):
            if places := self._places(word[0]):
                start = word.start()
                if runs and _WITHIN_A_NAME.fullmatch(text, runs[-1][1], start):
                    start, _end, earlier = runs.pop()
                    places = places | earlier
                runs.append((start, word.end(), places))
        return runs

    def _places(self, written: str) -> set[tuple[int, int]]:
        if written not in self._known:
            forms = _forms(written)
            if not written.isascii() and not all(word.is_latin for word in words_of(written)):
                stems = (written[:-cut] for cut in range(1, _LONGEST_ENDING + 1))
                declined = (stem + end for stem in stems if len(stem) >= _SHORTEST_STEM for end in ("", "а", "я", "й"))
                forms = forms.union(*map(_forms, declined))
            self._known[written] = {
                (name, place)
                for name, words in enumerate(self._names)
                for place, spellings in enumerate(words)
                if forms & spellings
            }
        return self._known[written]

    def _is_whole_name(self, places: set[tuple[int, int]]) -> bool:
        found = [name for name, _place in places]
        return any(found.count(name) >= min(2, len(self._names[name])) for name in found)


def _forms(written: str) -> set[str]:
    return {form for word in words_of(written) if not word.is_initial for form in (word.plain, word.spelt_out)}


def _spellings(name: str) -> list[set[str]]:
    return [forms for word in _WORD.findall(name) if (forms := _forms(word))]


def _spelt(day: datetime.date) -> Iterator[str]:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            yield from [format_date(day, spelling) for spelling in _DATE_SPELLINGS]
