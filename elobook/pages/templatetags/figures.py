"""How numbers, scores and dates are typeset."""

import datetime
from decimal import ROUND_HALF_UP, Decimal

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.formats import get_format
from django.utils.safestring import mark_safe

from ratings.months import Month
from ratings.rules.months import month_of, spell_month

register = template.Library()
Number = float | Decimal | None
MISSING = "–"


@register.filter
def figure(value: Number, places: int = 0) -> str:
    """With a true minus sign and the language's decimal mark. Halves round away from zero, as in the Handbook."""
    if value is None:
        return MISSING
    if type(value) is int and not places:
        return str(value).replace("-", "−")
    rounded = Decimal(str(value)).quantize(Decimal(10) ** -places, ROUND_HALF_UP) + 0
    return str(rounded).replace("-", "−").replace(".", get_format("DECIMAL_SEPARATOR"))


@register.filter
def signed(value: Number, places: int = 0) -> str:
    text = figure(value, places)
    return f"+{text}" if value and value > 0 and text.strip("0.,") else text


@register.filter
def change(value: Number, places: int = 0) -> str:
    """A signed figure, coloured as a gain or a loss."""
    text = signed(value, places)
    style = {"+": "up", "−": "down"}.get(text[0])
    return mark_safe(f'<span class="{style}">{text}</span>') if style else text


@register.filter
def points(score: Number) -> str:
    """4.5 as 4½."""
    if score is None:
        return MISSING
    whole, half = divmod(round(score * 2), 2)
    return f"{whole or ''}½" if half else str(whole)


@register.filter
def month_name(month: int | datetime.date) -> str:
    return Month(month if isinstance(month, int) else month_of(month)).name


register.filter("month_slug", spell_month)


@register.filter
def day(date: datetime.date) -> str:
    return format_date(timezone.localdate(date) if isinstance(date, datetime.datetime) else date, "j E Y")


@register.filter
def until(start: datetime.date, end: datetime.date) -> str:
    """Two dates, with what they share said once."""
    if start == end:
        return day(end)
    if (start.year, start.month) == (end.year, end.month):
        return f"{start.day}–{day(end)}"
    return f"{format_date(start, 'j E') if start.year == end.year else day(start)} – {day(end)}"


@register.filter
def minus(value: float, other: float) -> float:
    return value - other


@register.filter
def term(value: float) -> str:
    """A number as the next term of a sum: `+ 4` or `− 4`."""
    return f"{'−' if value < 0 else '+'} {figure(abs(value))}"
