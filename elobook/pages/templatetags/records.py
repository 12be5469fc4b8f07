"""How players, rates of play and reports of a mistake appear on any page."""

from html import escape
from typing import Any
from urllib.parse import quote, urlencode

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from elobook.addresses import address
from elobook.pages.templatetags.figures import change, points
from elobook.queries.crosstable_values import Cell
from elobook.queries.players import Figures
from tournaments.models import RATE_NAMES
from tournaments.rates import RATES_BY_SLUG

register = template.Library()


@register.filter
def rate_name(slug: str) -> str:
    return str(RATE_NAMES[RATES_BY_SLUG[slug]])


@register.filter("address")
def address_of(key: object, view: str) -> str:
    """In a loop, `key|address:"view"` takes a tenth of the time of the `url` tag."""
    return address(view, key)


@register.filter
def titled(person: Any) -> str:
    name = escape(person.name)
    return SafeString(f'<span class="title">{escape(person.title)}</span> {name}' if person.title else name)


@register.filter
def linked(person: Any, rate: str = "") -> str:
    page = address("pages:player", person.id) + (f"?rate={rate}" if rate else "")
    return SafeString(f'<a href="{escape(page)}">{titled(person)}</a>')


@register.filter
def colour_dot(colour: str | None) -> str:
    if not colour:
        return ""
    name = _("with White") if colour == "white" else _("with Black")
    return format_html('<span class="colour {}" role="img" title="{}"></span>', colour, name)


@register.filter
def live_change(figures: Figures) -> str:
    """Against the last published list."""
    published = figures.upcoming or figures.official
    return change(figures.live - published) if figures.live and published and figures.live != published else ""


@register.filter
def outcome(cell: Cell) -> str:
    if cell.result is None:
        return "*"
    if cell.result in ("+-", "-+", "--"):
        return "+" if cell.score else "−"
    return points(cell.score)


@register.inclusion_tag("pages/mistake.html", takes_context=True)
def report_a_mistake(context: template.Context, name: str, key: object) -> dict[str, str]:
    record = f"{name} ({key})"
    letter = {
        "subject": _("A mistake in %(record)s") % {"record": record},
        "body": context["request"].build_absolute_uri(),
    }
    officer = settings.OFFICER_EMAIL
    return {"record": record, "mail": officer and f"mailto:{officer}?{urlencode(letter, quote_via=quote)}"}
