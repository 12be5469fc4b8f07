"""A chart of named rows, each a point within a range, on one scale."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class NamedRange(NamedTuple):
    name: str
    low: float
    value: float
    high: float
    text: str


def range_chart(rows: Sequence[NamedRange], *, label: str, zero: bool = False) -> SafeString:
    """`zero` keeps 0 on the scale and marks it."""
    ends = [end for row in rows for end in (row.low, row.high)] + ([0.0] if zero else [])
    left, width = min(ends), max(ends) - min(ends)

    def x(value: float) -> str:
        return f"{4 + 92 * (value - left) / width:.1f}%" if width else "50%"

    mark = format_html('<line class="zero" x1="{0}" x2="{0}" y2="100%"/>', x(0)) if zero else ""
    drawn = format_html_join(
        "",
        '<span>{}</span><svg aria-hidden="true">{}<line x1="{}" x2="{}" y1="50%" y2="50%"/>'
        '<circle cx="{}" cy="50%" r="4"/></svg><b>{}</b>',
        ((row.name, mark, x(row.low), x(row.high), x(row.value), row.text) for row in rows),
    )
    return format_html('<div class="ranges" role="img" aria-label="{}">{}</div>', label, drawn)
