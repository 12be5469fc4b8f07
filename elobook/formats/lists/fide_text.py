"""FIDE's fixed-width lists, single and combined. The header line gives the columns' places."""

import codecs
import datetime
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from elobook.formats.exports.fide import MONTHS, NATIONAL_ID_HEADING
from elobook.formats.lists.fide_records import CUT_OFF, Damage, Record, describe, split
from elobook.formats.lists.listed import PlayerList
from tournaments.findings import Unreadable, gettext_noop

HEADER = re.compile(rb"^(?:\xef\xbb\xbf)?(ID[ _]Number(?: nat\.)? +Name {8}[^\r\n]{0,400})", re.I | re.M)

_MONTH = re.compile(rf"({'|'.join(MONTHS)})(\d\d)", re.I)
# Older lists run some headings together, as in “TitlFed” and “GamesBorn”.
_HEADING = re.compile(r"ID[ _]Number(?: nat\.)?|Titl(?=Fed)|Games(?=Born)|[!-~]+", re.I)
_NAMES = {
    NATIONAL_ID_HEADING.lower(): "id",
    "id number": "fideid",
    "id_number": "fideid",
    "name": "name",
    "fed": "country",
    "sex": "sex",
    "tit": "title",
    "titl": "title",
    "wtit": "w_title",
    "otit": "other_titles",
    "gms": "games",
    "games": "games",
    "k": "k",
    "b-day": "birthday",
    "born": "birthday",
    "flag": "flag",
    "srtng": "rating",
    "sgm": "games",
    "sk": "k",
    "rrtng": "rapid_rating",
    "rgm": "rapid_games",
    "rk": "rapid_k",
    "brtng": "blitz_rating",
    "bgm": "blitz_games",
    "bk": "blitz_k",
}
# Values start at their column's edge, so a line that has gained or lost a character fails one of these.
_NUMBER = re.compile(r"[0-9]* +")
_SHAPES = {
    "fideid": re.compile(r" *[0-9]+ +"),
    "country": re.compile(r"(?:[A-Za-z]{3})? +"),
    "sex": re.compile(r"[A-Za-z]? +"),
    "birthday": re.compile(r"(?:[0-9]{4}|0)? +"),
    "flag": re.compile(r"w?i? *", re.I),
    **{prefix + figure: _NUMBER for prefix in ("", "rapid_", "blitz_") for figure in ("rating", "games", "k")},
}
_OTHER_TITLES = re.compile("[A-Z,]+")
# Before 2013 the count of games stood at its column's right.
_OLD_SHAPES = {"games": re.compile(r" *[0-9]* *"), "birthday": re.compile(r" ?(?:[0-9]{4}|0)? +")}
_DAMAGED = gettext_noop("The line does not fit the header's columns, so it is not read. Correct or delete it.")


class FideText:
    def __init__(self, head: bytes, header: re.Match[bytes], listed: PlayerList) -> None:
        self._header_line = head.count(b"\n", 0, header.start()) + 1
        self._header = header[1].rstrip()
        self._width = len(self._header)
        headings = list(_HEADING.finditer(self._header.decode("latin-1")))
        edges = pairwise([*(heading.start() for heading in headings), self._width + 1])
        self._places: dict[str, slice] = {}
        for heading, (start, end) in zip(headings, edges, strict=True):
            if month := _MONTH.fullmatch(heading[0]):
                year = int(month[2]) + (1900 if month[2] >= "70" else 2000)
                listed.month = datetime.date(year, MONTHS.index(month[1].upper()) + 1, 1)
            if name := "rating" if month else _NAMES.get(heading[0].lower()):
                self._places[name] = slice(start, end)
        if not self._places.keys() >= {"rating", "country"}:
            template = gettext_noop("The header lacks the federation's or the rating's column. Use FIDE's own file.")
            raise Unreadable(self._header_line, template)
        describe(listed, self._places)
        is_old = b"gamesborn" in self._header.lower()
        shapes = _SHAPES | _OLD_SHAPES if is_old else _SHAPES
        self._shapes = [(name, shape) for name, shape in shapes.items() if name in self._places]
        # Editors trim the spaces at a line's end, but a line that stops before its birth year has been cut.
        last = self._places.get("games" if is_old else "birthday")
        self._shortest = last.start + 1 if last else 0
        following = head[header.end() :].split(b"\n", 2)[1:2]
        self._is_padded = any(len(line.rstrip(b"\r")) >= self._width for line in following)

    def records(
        self, blocks: Iterable[bytes], wanted_ids: Collection[int] | None, federation: str
    ) -> Iterator[tuple[int, Record | Damage]]:
        """Each wanted line's record, or its fault.

        Others are passed over on a look at their length and one field: two million take seconds, not minutes.
        """
        id_place, country = self._places.get("fideid", slice(0)), self._places["country"]
        shortest, longest = self._shortest, self._width + 1
        number = 0
        for lines, is_last in split(blocks, b"\n"):
            first, number = number + 1, number + len(lines)
            for line, raw in enumerate(lines, first):
                if shortest <= len(raw) <= longest and not is_last:
                    if wanted_ids is not None:
                        digits = raw[id_place].rstrip()
                        if digits.isdigit() and int(digits) not in wanted_ids:
                            continue
                    elif federation and _is_another(raw[country], federation):
                        continue
                if line > self._header_line and (record := self._record(raw, is_last)):
                    yield line, record

    def _record(self, raw: bytes, is_last: bool) -> Record | Damage | None:
        raw = raw.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\x1a")
        if not raw.strip() or raw.rstrip() == self._header:
            return None
        if is_last and self._is_padded and len(raw) < self._width:
            return Damage(CUT_OFF)
        text = raw.decode(errors="replace")
        record = self._fields(text)
        if record is None and len(raw) > len(text):
            # Some programs pad an accented name by its bytes.
            name_end = self._places["name"].stop - (len(raw) - len(text))
            record = self._fields(text[:name_end].ljust(self._places["name"].stop) + text[name_end:])
        return record or self._past_long_titles(text) or Damage(_DAMAGED, raw)

    def _past_long_titles(self, text: str) -> Record | None:
        """An arbiter and trainer's many titles overflow their column, and push the rest of the line to the right."""
        if (place := self._places.get("other_titles")) and (titles := _OTHER_TITLES.match(text, place.start)):
            for end in range(min(titles.end() + 1, place.stop + 40), place.stop, -1):
                if record := self._fields(text[: place.stop] + text[end:]):
                    return record
        return None

    def _fields(self, text: str) -> Record | None:
        if len(text) < self._shortest or len(text.rstrip()) > self._width:
            return None
        text = text.ljust(self._width + 1)
        record = {name: text[place] for name, place in self._places.items()}
        return record if all(shape.fullmatch(record[name]) for name, shape in self._shapes) else None


def _is_another(field: bytes, federation: str) -> bool:
    code = field[:3]
    return code.isalpha() and code.isupper() and field[3:4] == b" " and code.decode() != federation
