"""How players, rates of play and reports of a mistake appear on any page."""

from typing import Any
from urllib.parse import quote, urlencode

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from elobook.pages.templatetags.figures import change, points
from elobook.queries.crosstables.values import Cell
from elobook.queries.players import Figures
from tournaments.models import RATE_NAMES
from tournaments.rates import RATES_BY_SLUG

register = template.Library()


@register.filter
def rate_name(slug: str) -> str:
    return str(RATE_NAMES[RATES_BY_SLUG[slug]])


@register.filter
def titled(person: Any) -> str:
    return format_html('<span class="title">{}</span> {}', person.title, person.name) if person.title else person.name


@register.filter
def linked(person: Any, rate: str = "") -> str:
    page = reverse("pages:player", args=[person.id], query={"rate": rate} if rate else None)
    return format_html('<a href="{}">{}</a>', page, titled(person))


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
    if is_forfeit(cell.result):
        return "+" if cell.score else "−"
    return points(cell.score)


@register.filter
def is_forfeit(result: str) -> bool:
    return result in ("+-", "-+", "--")


@register.inclusion_tag("pages/mistake.html", takes_context=True)
def report_a_mistake(context: template.Context, name: str, key: object) -> dict[str, str]:
    record = f"{name} ({key})"
    letter = {
        "subject": _("A mistake in %(record)s") % {"record": record},
        "body": context["request"].build_absolute_uri(),
    }
    officer = settings.OFFICER_EMAIL
    return {"record": record, "mail": officer and f"mailto:{officer}?{urlencode(letter, quote_via=quote)}"}
