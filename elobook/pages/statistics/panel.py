"""A panel is a question's answer: one sentence, a chart and its numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class Panel(NamedTuple):
    """Without a chart, the sentence says why there is none."""

    title: str
    sentence: str
    chart: str = ""
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    note: str = ""
    is_wide: bool = False

    def table(self) -> SafeString:
        """Built here, since a template's loops are slow over years of lists."""
        head = format_html_join("", '<th scope="col">{}</th>', zip(self.columns))
        cells = "<td>{}</td>" * (len(self.columns) - 1)
        body = format_html_join("", f'<tr><th scope="row">{{}}</th>{cells}</tr>', self.rows)
        return format_html("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>", head, body)


def grouped(number: float) -> str:
    """A count or a sum of points, with its thousands set apart."""
    return number_format(round(number), force_grouping=True).replace("-", "−")


def band(lowest: int, highest: int | None) -> str:
    return f"{lowest}+" if highest is None else f"{lowest}–{highest}" if lowest or highest > 20 else f"≤{highest}"
