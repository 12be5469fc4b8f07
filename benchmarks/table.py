"""The table that `make bench` prints."""

import sys
import time
from typing import NamedTuple

from benchmarks.installations import Cost

BEGAN = time.perf_counter()


class Row(NamedTuple):
    """`target` is the most times the other's time that the work may take; under 1, it must be that much faster."""

    work: str
    beside: str
    target: float | None
    own: Cost
    other: float

    @property
    def ratio(self) -> float:
        return self.own.seconds / self.other

    @property
    def is_miss(self) -> bool:
        return self.target is not None and self.ratio > self.target

    def cell(self) -> str:
        is_race = self.target is not None and self.target < 1
        ratio = f"{1 / self.ratio:.1f}x faster" if is_race else f"{self.ratio:.1f}x"
        verdict = f"**{ratio}, a miss**" if self.is_miss else ratio
        memory = f", {self.own.megabytes:.0f} MB" if self.own.megabytes else ""
        return f"{verdict} ({spell(self.own.seconds)}{memory})"


def spell(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"


def markdown(columns: dict[str, list[Row]]) -> str:
    lines = [["Work", "Beside", "Target", *columns], ["---"] * (3 + len(columns))]
    cells = [{row[:3]: row.cell() for row in rows} for rows in columns.values()]
    for work, beside, target in dict.fromkeys(key for column in cells for key in column):
        aim = "" if not target else f"{1 / target:.0f}x faster" if target < 1 else f"within {target:g}x"
        lines.append([work, beside, aim, *(column.get((work, beside, target), "") for column in cells)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def note(text: str) -> None:
    """Progress, on standard error."""
    print(f"{time.perf_counter() - BEGAN:5.0f} s  {text}", file=sys.stderr)
