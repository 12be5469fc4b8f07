"""The rows of the longest tables, which Django's templates take ten times as long over. Escape every text here."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from elobook.addresses import address
from elobook.pages.templatetags.figures import change, figure, signed
from elobook.pages.templatetags.records import linked, titled
from elobook.queries.clubs import ClubSummary, Member
from elobook.queries.editions import RatingList
from elobook.queries.lists import Row

register = template.Library()


@register.simple_tag
def list_rows(rows: list[Row], shown: RatingList, edition: int | None) -> str:
    inactive, new = f" {_tag(_('inactive'))}", "" if shown.status == "archived" else _tag(_("new"))
    month, query = str(shown.month), f"?edition={edition:d}" if edition else ""

    def games(row: Row) -> object:
        if not row.games or shown.status in ("archived", "live"):
            return row.games or ""
        return _link(address("pages:calculation", shown.rate, month, row.id) + query, row.games)

    def moved(row: Row) -> str:
        if row.change is None:
            return new if row.games else ""
        return change(row.change) if row.games or row.change else ""

    return _joined(
        f"\n<tr><td>{figure(row.rank)}<td>{linked(row, shown.rate)}{inactive if row.inactive else ''}"
        f"{_about_revision('revised', row) if row.revised else ''}"
        f'<td class="wide">{_link(address("pages:club", row.club_id), row.club) if row.club else ""}'
        f'<td class="wide">{figure(row.birth_year)}<td><b>{row.rating}</b><td>{moved(row)}<td>{games(row)}'
        f'<td class="wide">{figure(row.k)}'
        for row in rows
    )


@register.simple_tag
def printed_rows(rows: list[Row]) -> str:
    return _joined(
        f"\n<tr><td>{figure(row.rank)}<td>{titled(row)}"
        + (f"<small>{_about_revision('first_published', row)}</small>" if row.revised else "")
        + f'<td class="wide">{escape(row.club or "")}<td class="wide">{figure(row.birth_year)}'
        f'<td><b>{row.rating}</b><td>{signed(row.change)}<td>{row.games or ""}<td class="wide">{figure(row.k)}'
        for row in rows
    )


@register.simple_tag
def player_rows(cards: Iterable[Any]) -> str:
    """A club's members, or players from anywhere with what tells namesakes apart."""
    inactive, second_club = (f" {_tag(text)}" for text in (_("inactive"), _("second club")))

    def about(one: Any) -> str:
        if isinstance(one, Member):
            return "" if one.is_main else second_club
        born = escape(_("born %(year)s") % {"year": one.birth_year})
        return (
            f'<small class="dotted"><span>ID {escape(one.id)}</span> '
            + (f'<span class="narrow">{born}</span> ' if one.birth_year else "")
            + (f"<span>{escape(one.club.name)}</span>" if one.club else "")
            + "</small>"
        )

    return _joined(
        f"\n<tr><td>{linked(one)}{inactive if one.ratings.standard.inactive else ''}{about(one)}</td>"
        f'<td class="number wide">{figure(one.birth_year)}</td>'
        f'<td class="number"><b>{figure(one.ratings.standard.official)}</b></td>'
        f'<td class="number">{figure(one.ratings.rapid.official)}</td>'
        f'<td class="number">{figure(one.ratings.blitz.official)}</td></tr>'
        for one in cards
    )


@register.simple_tag
def club_rows(clubs: Iterable[ClubSummary], view: str, *, has_row_headings: bool = False) -> str:
    start, end = ('<th scope="row">', "</th>") if has_row_headings else ("<td>", "</td>")
    return _joined(
        f"\n<tr>{start}{_link(address(view, club.id), club.name)}{end}<td>{escape(club.region or '')}</td>"
        f'<td class="number">{club.members}</td></tr>'
        for club in clubs
    )


@register.simple_tag
def options(choices: Iterable[tuple[object, object]], chosen: object) -> str:
    """Django's widget renders a template for each."""
    wanted = "" if chosen is None else str(chosen)
    texts = ((str(value), str(label)) for value, label in choices)
    return _joined(
        f'<option value="{escape(value)}"{" selected" if value == wanted else ""}>{escape(label)}</option>'
        for value, label in texts
    )


def _about_revision(name: str, row: Row) -> str:
    return render_to_string(f"pages/{name}.html", {"revised": row.revised})


def _link(page: str, text: object) -> str:
    return f'<a href="{escape(page)}">{escape(str(text))}</a>'


def _tag(text: str) -> str:
    return f'<span class="tag">{escape(text)}</span>'


def _joined(rows: Iterator[str]) -> str:
    return SafeString("".join(rows))
