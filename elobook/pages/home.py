"""The home page and the search."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from elobook.pages.request import RATE_TABS, asked_rate, public_page
from elobook.queries import players
from elobook.queries.home import home as read_home
from elobook.queries.moment import Moment
from players.search import nearest_players
from ratings.storage.archive import archived_lists
from tournaments.rates import Rate

MOST_FOUND = 50
MOST_SUGGESTED = 8


@public_page
def home(request: HttpRequest, moment: Moment) -> HttpResponse:
    rate = asked_rate(request) or Rate.STANDARD
    context = {"home": read_home(moment, rate), "has_archive": not moment.published and bool(archived_lists())}
    return render(request, "pages/home.html", context | {"rate": rate.slug, "rates": RATE_TABS})


@public_page
def search(request: HttpRequest, moment: Moment) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    found = players.search(moment, typed, limit=MOST_FOUND)
    nearest = [] if found else players.cards(moment, nearest_players(typed, MOST_SUGGESTED))
    context = {"typed": typed, "found": found, "is_cut": len(found) == MOST_FOUND, "nearest": nearest}
    return render(request, "pages/search.html", context)


@public_page
def suggestions(request: HttpRequest, moment: Moment) -> HttpResponse:
    found = players.search(moment, request.GET.get("q", ""), limit=MOST_SUGGESTED)
    return JsonResponse({"players": [_suggestion(card) for card in found]})


def _suggestion(card: players.Card) -> dict[str, str]:
    born = card.birth_year and _("born %(year)s") % {"year": card.birth_year}
    details = (card.title, card.ratings.standard.official, card.club and card.club.name, born, f"ID {card.id}")
    return {
        "id": card.id,
        "name": card.name,
        "details": " · ".join(str(detail) for detail in details if detail),
        "url": reverse("pages:player", args=[card.id]),
    }
