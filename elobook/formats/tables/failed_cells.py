"""Cells whose formula gave no value. They must not pass for empty, or for a name."""

import re
from collections.abc import Collection

from tournaments.findings import Findings, gettext_noop

# What a workbook's cell reads as when its formula has no saved value, or an error that is spelt like no other.
UNCALCULATED, OTHER_ERROR = "#UNCALCULATED!", "#ERROR!"

# CSV keeps an error as it was shown, in the spreadsheet's language. A column too narrow for its dates shows ####.
_FAILED = re.compile(r"#(?:[¡¿]?[^\W\d][\w/]{1,20}[!?]|N/[ABDV]|NV|Н/Д|##+)|(?:Err|Ошибка):\d{3}")
_NO_VALUE = gettext_noop(
    "The column “%(heading)s” has a formula here that was saved without its value. "
    "Open the file in a spreadsheet, recalculate it and save it again."
)
_ERROR = gettext_noop(
    "The column “%(heading)s” has the spreadsheet error %(text)s here. Type the value, or empty the cell."
)


def is_failed(cell: str) -> bool:
    return bool(_FAILED.fullmatch(cell))


def refuse_failed(line: int, cells: list[str], header: list[str], read: Collection[int], findings: Findings) -> None:
    """Each such cell in a column that is read becomes an error, and goes on as empty."""
    for at in read:
        if _FAILED.fullmatch(cells[at]):
            template = _NO_VALUE if cells[at] == UNCALCULATED else _ERROR
            findings.error(line, template, heading=header[at][:60] or at + 1, text=cells[at][:60])
            cells[at] = ""
