"""The clubs, and one club's roster and results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _

from elobook.formats.exports.registry import EXPORT_FORMATS
from elobook.pages.request import asked_page, public_page
from elobook.queries import clubs
from elobook.queries.moment import Moment

ROWS = 150


@public_page
def directory(request: HttpRequest, moment: Moment) -> HttpResponse:
    return render(request, "pages/clubs.html", {"page": asked_page(request, clubs.all_clubs(moment), ROWS)})


@public_page
def club(request: HttpRequest, moment: Moment, key: int) -> HttpResponse:
    roll = clubs.Roll(moment, key)
    context = {"club": roll.outline(), "page": asked_page(request, roll.members(), ROWS), "has_list": moment.current}
    return render(request, "pages/club.html", context | _for_webmasters(request, key))


def _for_webmasters(request: HttpRequest, key: int) -> dict[str, object]:
    embed, roster = (request.build_absolute_uri(reverse(name, args=[key])) for name in ("api:embed", "api:roster"))
    frame = '<iframe src="{}" title="{}" width="100%" height="480"></iframe>'
    return {
        # The page shows this markup as text, so it must not pass for safe.
        "frame": frame.format(escape(embed), escape(_("Ratings"))),
        "embed": embed,
        "roster": roster,
        "formats": EXPORT_FORMATS.values(),
    }
