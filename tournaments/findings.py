"""What a reader has to say about a file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

# A message quotes the file, and goes on to terminals and databases.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def gettext_noop(text: str) -> str:
    """Mark a message for translation, which the caller does in its user's language."""
    return text


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault's place, cause and remedy. Errors block the file; warnings do not."""

    line: int | None
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    is_error: bool = True
    # Named where several sheets of a workbook are read.
    sheet: str = ""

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
