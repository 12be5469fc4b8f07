"""Charts as inline SVG, styled by class.

Widths are percentages and heights are pixels, so a chart fills any screen while its text keeps its size.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from elobook.pages.templatetags.figures import month_name

Format = Callable[[float], str]
Ticks = Sequence[tuple[float, str]]
HEIGHT = 220
MOST_TICKS = 6
MOST_DOTS = 40


class Line(NamedTuple):
    """A y of None breaks the line. `style` is `series-1` to `series-5`, `muted` or `dashed`, or several of them."""

    name: str
    points: Sequence[tuple[float, float | None]]
    style: str = ""


class Bars(NamedTuple):
    name: str
    values: Sequence[float | None]
    style: str = ""


class Intervals(NamedTuple):
    """Points as (x, y, low, high)."""

    name: str
    points: Sequence[tuple[float, float, float, float]]
    style: str = ""


class Band(NamedTuple):
    """A shaded range through points (x, low, high)."""

    name: str
    points: Sequence[tuple[float, float, float]]
    style: str = "band"


def plain(value: float) -> str:
    return number_format(f"{value:.10g}").replace("-", "−")


def percent(share: float) -> str:
    return f"{plain(round(100 * share, 1))}%"


def short_month(month: int) -> str:
    return f"{month % 12 + 1:02}.{month // 12}"


def long_month(x: float) -> str:
    """For an axis of month numbers. A point between two lists belongs to the later."""
    return month_name(math.ceil(x))


def month_ticks(first: int, last: int) -> Ticks:
    """Marks for an axis of month numbers: years, or months where there are too few."""
    step = next((step for step in (1, 2, 3, 6, 12, 24, 60, 120) if (last - first) / step < MOST_TICKS - 1), 600)
    months = range(math.ceil(first / step) * step, last + 1, step)
    return [(month, str(month // 12) if step >= 12 else short_month(month)) for month in months]


def line_chart(
    series: Sequence[Line | Intervals | Band],
    *,
    label: str,
    x_ticks: Ticks | None = None,
    x_format: Format = plain,
    y_format: Format = plain,
    y_includes: Iterable[float] = (),
    least_span: float = 0,
    has_legend: bool = False,
) -> SafeString:
    """Lines, bands, and points with intervals. `label` is what a screen reader says in the chart's place.

    Several series always have a legend.
    """
    points = [point for one in series for point in one.points if point[1] is not None]
    if not points:
        return SafeString()
    xs = [point[0] for point in points]
    ys = [y for point in points for y in point[1:] if y is not None]
    frame = _Frame(min(xs), max(xs), _round_steps([*ys, *y_includes], least_span))
    if x_ticks is None:
        x_ticks = [(x, x_format(x)) for x in _round_steps(xs)]
    draw: dict[type, Callable[..., Iterator[str]]] = {Line: _line, Intervals: _intervals, Band: _band}
    shapes = [draw[type(one)](one, frame, x_format, y_format) for one in series]
    return _figure(series, shapes, frame, label, x_ticks, y_format, has_legend)


def bar_chart(categories: Sequence[str], series: Sequence[Bars], *, label: str, y_format: Format = plain) -> SafeString:
    """One bar for each category. Several series are stacked: positive values upwards, negative ones downwards."""
    if not categories:
        return SafeString()
    ends = {(place, is_up): 0.0 for place in range(len(categories)) for is_up in (False, True)}
    stacked: list[list[tuple[int, float, float]]] = [[] for _one in series]
    for bars, one in zip(stacked, series, strict=True):
        for place, value in enumerate(one.values):
            if value:
                bars.append((place, ends[place, value > 0], value))
                ends[place, value > 0] += value
    frame = _Frame(-0.5, len(categories) - 0.5, _round_steps(list(ends.values()), low_is_firm=True))

    def rectangles(name: str, bars: list[tuple[int, float, float]]) -> Iterator[str]:
        for place, start, value in bars:
            top, bottom = sorted((frame.y(start), frame.y(start + value)))
            hint = escape(f"{categories[place]}{f', {name}' if len(series) > 1 else ''}: {y_format(value)}")
            yield (
                f'<rect x="{frame.x(place - 0.4):g}%" y="{top:g}" width="{80 / len(categories):.2f}%" '
                f'height="{bottom - top:.1f}"><title>{hint}</title></rect>'
            )

    # About forty characters fit across a phone.
    room = max(1, 40 // (max(map(len, categories)) + 2))
    ticks = list(enumerate(categories))[:: math.ceil(len(categories) / room)]
    shapes = [rectangles(one.name, bars) for one, bars in zip(series, stacked, strict=True)]
    return _figure(series, shapes, frame, label, ticks, y_format)


@dataclass(frozen=True)
class _Frame:
    left: float
    right: float
    levels: list[float]

    def x(self, value: float) -> float:
        return round(100 * (value - self.left) / (self.right - self.left), 2) if self.right > self.left else 50

    def y(self, value: float) -> float:
        return round(HEIGHT * (self.levels[-1] - value) / (self.levels[-1] - self.levels[0]), 1)


def _round_steps(values: Sequence[float], least_span: float = 0, low_is_firm: bool = False) -> list[float]:
    """A few round numbers that enclose the values."""
    low, high = min(values), max(values)
    spare = max(least_span - (high - low), 0 if high > low else 2)
    low, high = (low, high + spare) if low_is_firm else (low - spare / 2, high + spare / 2)
    rough = (high - low) / (MOST_TICKS - 1)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * (1 - 1e-9))
    if all(value == int(value) for value in values):
        step = max(step, 1)
    return [round(n * step, 10) for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def _dot(x: float, y: float, frame: _Frame, hint: str, is_marked: bool = True) -> str:
    style = "" if is_marked else ' class="unmarked"'
    return f'<circle{style} cx="{frame.x(x):g}%" cy="{frame.y(y):g}" r="3"><title>{escape(hint)}</title></circle>'


def _path(runs: Iterable[Iterable[tuple[float, float]]], frame: _Frame) -> str:
    path = "".join("M" + " ".join(f"{frame.x(x):g},{frame.y(y):g}" for x, y in run) for run in runs)
    return f'<svg viewBox="0 0 100 {HEIGHT}" height="{HEIGHT}" preserveAspectRatio="none"><path d="{path}"/></svg>'


def _band(band: Band, frame: _Frame, x_format: Format, y_format: Format) -> Iterator[str]:
    last, low, high = band.points[-1]
    yield f"<title>{escape(f'{x_format(last)}: {y_format(low)} – {y_format(high)}')}</title>"
    lows, highs = ([(point[0], point[end]) for point in band.points] for end in (1, 2))
    yield _path([lows + highs[::-1]], frame)


def _line(line: Line, frame: _Frame, x_format: Format, y_format: Format) -> Iterator[str]:
    runs = [
        [(x, y) for x, y in run if y is not None]
        for is_gap, run in groupby(line.points, lambda point: point[1] is None)
        if not is_gap
    ]
    yield _path(runs, frame)
    has_dots = len(line.points) <= MOST_DOTS and "dashed" not in line.style
    for run in runs:
        # Unmarked points can still be read, and on a long line those that repeat the one before are left out.
        shown = run if has_dots else [next(same) for _y, same in groupby(run, lambda point: point[1])]
        yield from (_dot(x, y, frame, f"{x_format(x)}: {y_format(y)}", has_dots or len(run) == 1) for x, y in shown)


def _intervals(intervals: Intervals, frame: _Frame, x_format: Format, y_format: Format) -> Iterator[str]:
    for x, y, low, high in intervals.points:
        yield f'<line x1="{frame.x(x):g}%" x2="{frame.x(x):g}%" y1="{frame.y(low):g}" y2="{frame.y(high):g}"/>'
        yield _dot(x, y, frame, f"{x_format(x)}: {y_format(y)} ({y_format(low)} – {y_format(high)})")


def _figure(
    series: Sequence[Line | Intervals | Band | Bars],
    shapes: Sequence[Iterable[str]],
    frame: _Frame,
    label: str,
    x_ticks: Ticks,
    y_format: Format,
    has_legend: bool = False,
) -> SafeString:
    styles = [escape(one.style or f"series-{number % 5 + 1}") for number, one in enumerate(series)]
    parts = [f'<div class="chart"><svg role="img" aria-label="{escape(label)}" width="100%" height="{HEIGHT + 26}">']
    for level in frame.levels:
        y = f"{frame.y(level):g}"
        parts.append(f'<line class="{"grid" if level else "zero"}" x2="100%" y1="{y}" y2="{y}"/>')
        parts.append(f'<text class="y" x="-8" y="{y}">{escape(y_format(level))}</text>')
    for x, text in x_ticks:
        if frame.left <= x <= frame.right:
            parts.append(f'<text class="x" x="{frame.x(x):g}%" y="{HEIGHT + 20}">{escape(text)}</text>')
    for style, one, shape in zip(styles, series, shapes, strict=True):
        name = escape(one.name) if len(series) > 1 and not isinstance(one, Bars) else ""
        parts.append(f'<g class="{style}" data-name="{name}">{"".join(shape)}</g>')
    parts.append("</svg>")
    if has_legend or len(series) > 1:
        keys = (f'<li class="{style}">{escape(one.name)}</li>' for style, one in zip(styles, series, strict=True))
        parts.append(f'<ul class="legend">{"".join(keys)}</ul>')
    return mark_safe("".join(parts) + "</div>")
