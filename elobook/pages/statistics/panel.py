"""A panel is a question's answer: one sentence, a chart and its numbers."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from django.utils.formats import number_format

from elobook.queries.statistics.figures import Account, ListFigures

Dated = TypeVar("Dated", Account, ListFigures)


class Panel(NamedTuple):
    """Without a chart, the sentence says why there is none."""

    title: str
    sentence: str
    chart: str = ""
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    note: str = ""
    is_wide: bool = False


def of_last_year(lists: Sequence[Dated], *, with_its_start: bool = False) -> list[Dated]:
    """The lists of the last twelve months, and if asked the one of twelve months before."""
    months = 13 if with_its_start else 12
    return [each for each in lists if each.month > lists[-1].month - months]


def grouped(number: float) -> str:
    """A count or a sum of points, with its thousands set apart."""
    return number_format(round(number), force_grouping=True).replace("-", "−")


def band(lowest: int, highest: int | None) -> str:
    if highest is None:
        return f"{lowest}+"
    is_youngest = not lowest and highest <= 20  # a band of rating differences starts at 0 too, but is wider
    return f"≤{highest}" if is_youngest else f"{lowest}–{highest}"
