"""What a reader has to say about a file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

# A message quotes the file, and goes on to terminals and databases.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
# Of one kind. The rest are only counted.
MOST_KEPT, MOST_WARNINGS_PRINTED = 1_000, 5


def gettext_noop(text: str) -> str:
    """Mark a message for translation, which the caller does in its user's language."""
    return text


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault's place, cause and remedy. Errors block the file; warnings do not."""

    line: int | None
    template: str
    values: Mapping[str, Any] = field(default_factory=dict)
    is_error: bool = True
    # Named where several sheets of a workbook are read.
    sheet: str = ""
    # Above one if it also stands for those of its kind that were not kept.
    times: int = 1

    def message(self, translate: Callable[[str], str] = str) -> str:
        text = _CONTROL.sub("?", translate(self.template) % self.values)
        if self.sheet:
            return translate(gettext_noop("Sheet “%(sheet)s”: %(text)s")) % {"sheet": self.sheet, "text": text}
        return text

    def describe(self, file_name: str, translate: Callable[[str], str] = str) -> str:
        """The message after its place: "open.trf, line 31: ..."."""
        if self.line is None:
            return f"{file_name}: {self.message(translate)}"
        place = translate(gettext_noop("%(file)s, line %(line)s")) % {"file": file_name, "line": self.line}
        return f"{place}: {self.message(translate)}"


class Unreadable(Exception):
    """A fault past which a file cannot be read. The reader adds it to its findings."""

    def __init__(self, line: int | None, template: str, /, **values: object) -> None:
        self.finding = Finding(line, template, values)
        super().__init__(self.finding.message())


class Findings(list[Finding]):
    def error(self, line: int | None, template: str, /, **values: object) -> None:
        self.append(Finding(line, template, values))

    def warn(self, line: int | None, template: str, /, **values: object) -> None:
        self.append(Finding(line, template, values, is_error=False))

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self if finding.is_error]

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self if not finding.is_error]

    def in_file(self, file_name: str) -> list[tuple[str, Finding]]:
        return [(file_name, finding) for finding in self]

    def error_lines(self, file_name: str, translate: Callable[[str], str]) -> list[str]:
        return in_lines(((file_name, error) for error in self.errors), translate)

    def warning_lines(self, file_name: str, translate: Callable[[str], str]) -> list[str]:
        return in_lines(((file_name, warning) for warning in self.warnings), translate)

    def warning_kinds(self, file_name: str) -> list["Kind"]:
        return by_kind((file_name, warning) for warning in self.warnings)

    def trim(self) -> None:
        """Put them in order of sheet and line. A flood of one kind is cut short, and so hides no other."""
        kept = (finding for kind in by_kind(self.in_file("")) for _file, finding in kind.kept)
        self[:] = sorted(kept, key=_place)


class Kind(NamedTuple):
    """Findings that say the same of different places, each with its file's name."""

    is_error: bool
    total: int
    kept: list[tuple[str, Finding]]


def by_kind(findings: Iterable[tuple[str, Finding]]) -> list[Kind]:
    """Errors first, and otherwise as they come: by file, then by sheet and line."""
    found, files = list(findings), dict[str, int]()
    for file, _finding in found:
        files.setdefault(file, len(files))
    groups = defaultdict(list)
    for file, finding in sorted(found, key=lambda one: (not one[1].is_error, files[one[0]], _place(one[1]))):
        groups[finding.is_error, finding.template].append((file, finding))
    kinds = []
    for (is_error, _template), group in groups.items():
        *kept, (file, last) = group[:MOST_KEPT]
        last = replace(last, times=sum(finding.times for _file, finding in group[len(kept) :]))
        kinds.append(Kind(is_error, sum(finding.times for _file, finding in group), [*kept, (file, last)]))
    return kinds


def in_lines(findings: Iterable[tuple[str, Finding]], translate: Callable[[str], str] = str) -> list[str]:
    """Kind by kind: every error, since each must be put right, and the first few warnings."""
    lines = []
    for kind in by_kind(findings):
        shown = kind.kept if kind.is_error else kind.kept[:MOST_WARNINGS_PRINTED]
        lines += [finding.describe(file, translate) for file, finding in shown]
        if kind.total > MOST_WARNINGS_PRINTED:
            template = gettext_noop("Findings of that kind: %(count)s; shown: %(shown)s.")
            lines.append(translate(template) % {"count": kind.total, "shown": len(shown)})
    return lines


def _place(finding: Finding) -> tuple[str, int]:
    return finding.sheet, finding.line or 0
