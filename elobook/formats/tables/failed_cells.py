"""Cells whose formula gave no value. They must not pass for empty, or for a name."""

import re
from collections.abc import Collection, Iterator

from tournaments.findings import Findings, gettext_noop

# What a workbook's cell reads as when its formula has no saved value, or an error that is spelt like no other.
UNCALCULATED, OTHER_ERROR = "#UNCALCULATED!", "#ERROR!"

# CSV keeps an error as it was shown, in the spreadsheet's language. A column too narrow for its dates shows ####.
_SPELLINGS = r"#(?:[¡¿]?[^\W\d][\w/]{1,20}[!?]|N/[ABDV]|NV|Н/Д|##+)", r"Err:\d{3}", r"Ошибка:\d{3}"
_FAILED = re.compile("|".join(_SPELLINGS))
_NO_VALUE = gettext_noop(
    "The column “%(heading)s” has a formula here that was saved without its value. "
    "Open the file in a spreadsheet, recalculate it and save it again."
)
_ERROR = gettext_noop(
    "The column “%(heading)s” has the spreadsheet error %(text)s here. Type the value, or empty the cell."
)


def is_failed(cell: str) -> bool:
    return bool(_FAILED.fullmatch(cell.strip()))


def may_have_failed(text: str) -> bool:
    """A quick look at a whole file. Searched for apart, each spelling is found by its first letter."""
    return any(re.search(spelling, text) for spelling in _SPELLINGS)


def refusing_failed(
    rows: Iterator[tuple[int, list[str]]], header: list[str], read: Collection[int], findings: Findings
) -> Iterator[tuple[int, list[str]]]:
    """Each such cell in a column that is read becomes an error, and goes on as empty."""
    for line, row in rows:
        if "#" in (text := "".join(row)) or ":" in text:
            for at in read:
                if is_failed(row[at]):
                    template = _NO_VALUE if row[at] == UNCALCULATED else _ERROR
                    findings.error(line, template, heading=header[at].strip()[:60], text=row[at].strip()[:60])
                    row[at] = ""
        yield line, row
