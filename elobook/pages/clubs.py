"""The clubs, and one club's roster and results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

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
    return render(request, "pages/club.html", context)
