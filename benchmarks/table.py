"""The tables that `make bench` prints."""

import sys
import time
from typing import NamedTuple

from benchmarks.installations import Cost

BEGAN = time.perf_counter()
DATABASES = {"postgresql": "PostgreSQL", "sqlite": "SQLite"}


class Row(NamedTuple):
    work: str
    beside: str
    own: Cost
    other: float

    def cell(self) -> str:
        ratio = self.own.seconds / self.other
        verdict = f"{1 / ratio:.1f}x as fast" if ratio < 0.95 else f"{ratio:.1f}x as long"
        memory = f", {self.own.megabytes:.0f} MB" if self.own.megabytes else ""
        return f"{verdict} ({spell(self.own.seconds)}{memory})"


def spell(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"


def markdown(headings: list[str], columns: dict[str, dict[tuple[str, ...], str]]) -> str:
    """Each column has its cells under the words that begin their rows."""
    lines = [[*headings, *columns], ["---"] * (len(headings) + len(columns))]
    for words in dict.fromkeys(words for cells in columns.values() for words in cells):
        lines.append([*words, *(cells.get(words, "") for cells in columns.values())])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n"


def note(text: str) -> None:
    """Progress, on standard error."""
    print(f"{time.perf_counter() - BEGAN:5.0f} s  {text}", file=sys.stderr)
