"""Text with a separator between its cells, as rows."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from operator import length_hint

from elobook.formats.tables.workbooks import Line
from tournaments.findings import Unreadable, gettext_noop

# A comma comes last so that it does not split the names in a table of one column.
SEPARATORS = "\t;|,"

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def read_separated(text: str, separator: str) -> Iterator[Line]:
    # An empty line is added, which is left unread only while no open quotation mark has swallowed it.
    ending = iter(["\n"])
    lines = chain((match[0] for match in _LINE.finditer(text)), ending)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            # A cell may hold a few lines, but not whole rows.
            if reader.line_num > line and (
                reader.line_num > line + 10
                or any("\n" in cell and cell.count(separator) >= max(2, len(row) - 1) for cell in row)
                or not length_hint(ending)
            ):
                raise csv.Error
            yield Line(line, row)
            line = reader.line_num + 1
    except csv.Error:
        template = gettext_noop("A cell that starts here does not end. Look for a missing quotation mark.")
        raise Unreadable(line, template) from None
