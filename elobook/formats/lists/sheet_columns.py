"""A list's cells, read a column at a time, since a whole column may settle what one cell does not."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

from elobook.formats.lists.fields import FIELDS, field_for, tidy
from elobook.formats.lists.listed import DAYS
from elobook.formats.tables.cells import without_footnote
from elobook.formats.tables.dates import Birth, check_half_converted, read_births, read_dates
from elobook.formats.tables.federations import NOT_FEDERATIONS, federations_among
from tournaments.findings import Findings, gettext_noop

_NAME_PARTS = ("name", "last_name", "first_name", "middle_name")
_BIRTHS = ("birth_date", "birth_year")
# What a column of FIDE's titles may hold beside them: masters, and categories such as “II”, “1 разряд” or “2 юн.”
_NATIONAL_TITLE = re.compile(
    r"w?nm|ncm|[кз]?мс|мсмк|гр|б/?р|(i{2,3}|iv|[1-4])|(i{1,3}|[1-4])(-?й)?\W*(юн?|юношеский|сп|р|разр|разряд)\b.*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class SheetColumns:
    lines: list[int]
    # By field, a text for each line.
    texts: Mapping[str, list[str]]
    findings: Findings

    def read(self, own_federation: str) -> dict[str, list[Any]]:
        """By field, a value for each line."""
        values = {"name": self._names()}
        for field, texts in self._with_titles_apart().items():
            if field not in (*_NAME_PARTS, *_BIRTHS, *DAYS):
                values[field] = field_for(field).read_all(texts, self.lines, self.findings)
        if "federation" in values:
            values["federation"] = self._without_provinces(values["federation"], own_federation)
        return values | self._days() | self._births()

    def _names(self) -> list[str]:
        parts = (map(tidy, self.texts[part]) if part in self.texts else repeat("") for part in _NAME_PARTS)
        names = [without_footnote(name) for name in map(_joined_name, *parts)]
        for line in (line for line, name in zip(self.lines, names, strict=True) if not name):
            self.findings.error(line, gettext_noop("The player has no name. Give one, or delete the row."))
        return FIELDS["name"].read_all(names, self.lines, self.findings)

    def _with_titles_apart(self) -> Mapping[str, list[str]]:
        """Files keep national titles among FIDE's. Beside “II”, an “I” is a category and no international master."""
        titles = self.texts.get("title", [])
        national = {text for text in set(titles) if _NATIONAL_TITLE.fullmatch(text)}
        if not national:
            return self.texts
        national |= {"I"} if national & {"II", "III"} else set()
        stated = zip(self.texts.get("national_title", repeat("")), titles, strict=False)
        return {
            **self.texts,
            "title": ["" if title in national else title for title in titles],
            "national_title": [own or (title if title in national else "") for own, title in stated],
        }

    def _without_provinces(self, codes: list[str], own: str) -> list[str]:
        if others := set(codes) - {"", *federations_among(codes, own)}:
            line = next(line for line, code in zip(self.lines, codes, strict=True) if code in others)
            self.findings.warn(line, NOT_FEDERATIONS, codes=", ".join(sorted(others)[:30]))
        return ["" if code in others else code for code in codes]

    def _days(self) -> dict[str, list[Any]]:
        """One file writes all its days in one order, so that any column can settle it for the others."""
        columns = {field: self.texts[field] for field in DAYS if field in self.texts}
        first_lines = {text: line for texts in columns.values() for text, line in self._first_lines(texts).items()}
        check_half_converted(first_lines, self.findings)
        dates = read_dates(first_lines, self.findings)
        days = {field: list(map(dates.get, texts)) for field, texts in columns.items()}
        template = gettext_noop("The last day, %(last)s, is before the first day, %(first)s. Correct one.")
        for held in ("licence", "national_title"):
            spans = zip(self.lines, days.get(f"{held}_from", ()), days.get(f"{held}_until", ()), strict=False)
            for line, first, last in spans:
                if first and last and last < first:
                    self.findings.error(line, template, first=first, last=last)
        return days

    def _births(self) -> dict[str, list[Any]]:
        births, years = (self._births_in(self.texts.get(field, [""] * len(self.lines))) for field in _BIRTHS)
        for at, stated in enumerate(years):
            if births[at].year is None:
                births[at] = stated
            elif stated.year not in (None, births[at].year):
                template = gettext_noop("The birth year is not that of the birth date. Correct one.")
                self.findings.error(self.lines[at], template)
        return {"birth_year": [birth.year for birth in births], "birth_date": [birth.date for birth in births]}

    def _births_in(self, texts: Sequence[str]) -> list[Birth]:
        first_lines, faults = self._first_lines(texts), Findings()
        births = read_births(first_lines, faults)
        # Each was found on the first line that has its text, and holds for every such line.
        by_line = {fault.line: fault for fault in faults}
        for text, line in zip(texts, self.lines, strict=True):
            if fault := by_line.get(first_lines[text]):
                self.findings.append(replace(fault, line=line))
        return [births[text] for text in texts]

    def _first_lines(self, texts: Sequence[str]) -> dict[str, int]:
        first_lines: dict[str, int] = {}
        for text, line in zip(texts, self.lines, strict=True):
            first_lines.setdefault(text, line)
        return first_lines


def _joined_name(name: str, last: str, first: str, middle: str) -> str:
    """Beside a surname or a first name, “Name” is the other of the two, unless it holds both."""
    if name and not (last and first):
        if "," in name or (" " in name and f" {last or first} " in f" {name} "):
            return name
        last, first = (last, name) if last else (name, first)
    given = f"{first} {middle}" if first and middle else first or middle
    if not first and " " in last and middle:
        return f"{last} {middle}"
    return f"{last}, {given}" if last and given else last or given
