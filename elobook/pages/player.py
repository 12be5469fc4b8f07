"""A player's page, and the pages that open from it."""

from functools import wraps
from itertools import pairwise
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from elobook.pages.comparison import ratings_chart
from elobook.pages.history_chart import Coming, history_chart
from elobook.pages.picking import picked
from elobook.pages.request import RATE_TABS, View, asked_edition, asked_page, asked_rate, checked, public_page
from elobook.queries.careers import calculations, results
from elobook.queries.careers.career import career_of
from elobook.queries.careers.games import GameLine, player_games
from elobook.queries.careers.history import history
from elobook.queries.careers.profiles import fide_history, profile
from elobook.queries.careers.steps import Step, latest_steps, steps_by_month
from elobook.queries.editions import rate_named
from elobook.queries.lists.rankings import ranks_of
from elobook.queries.moment import Moment
from elobook.queries.players import cards, find_player
from elobook.queries.statistics.strength import current_strengths
from elobook.queries.values import Missing
from players.models import Player
from ratings.rules.months import parse_month
from tournaments.rates import Rate

LATEST = 8
ROWS = 100
CALCULATED_GAMES = 40
CHART_YEARS = (1, 3, 10)


class _Game(NamedTuple):
    game: GameLine
    step: Step | None
    ends_step: bool


class ChartRange(forms.Form):
    years = forms.IntegerField(required=False, min_value=1, max_value=300)


def about_a_player(view: View) -> View:
    """Pass the view the player, or send a merged record's visitor on."""

    @public_page
    @wraps(view)
    def answer(request: HttpRequest, moment: Moment, national_id: str, **parts: Any) -> HttpResponse:
        found = find_player(national_id)
        return view(request, moment, found, **parts) if found.national_id == national_id else _send_on(request, found)

    return answer


def _send_on(request: HttpRequest, player: Player) -> HttpResponse:
    """A merge can be undone, so not for good."""
    assert request.resolver_match
    name, parts = request.resolver_match.view_name, request.resolver_match.kwargs
    return HttpResponseRedirect(reverse(name, kwargs=parts | {"national_id": player.national_id}, query=request.GET))


@about_a_player
def overview(request: HttpRequest, moment: Moment, player: Player) -> HttpResponse:
    card = profile(moment, player)
    ratings = {rate: getattr(card.ratings, rate.slug) for rate in Rate}
    rate = asked_rate(request)
    if rate is None:
        rate = next((rate for rate, figures in ratings.items() if figures.official or figures.live), Rate.STANDARD)
    points = history(moment, player, rate)
    live = [
        Coming(one["month"], one["games"], one["previous"] or None, one["rating"] or None)
        for one in career_of(moment, player).coming(rate)
    ]
    encounters = results.Encounters(moment, player)
    rivals, wins = encounters.notable(rate)
    years = checked(ChartRange(request.GET))["years"]
    months = [point for point in reversed(points) if point.has_calculation or point.change or point.revised]
    first, last = (points[0].month, points[-1].month) if points else (0, 0)
    strengths = current_strengths(moment)
    likely = strengths.ranges(player.pk).get(rate) if strengths else None
    ranges = strengths.history(player.pk, likely) if strengths and likely else []
    since = last - 12 * years if years else 0
    charted = [point for point in points if point.month >= since]
    fide = [one for one in fide_history(player, rate) if one[0] >= since] if card.fide else []
    steps = steps_by_month(moment, player, rate)
    context = {
        "player": card,
        "rate": rate.slug,
        "rates": RATE_TABS,
        "cards": [(tab, ratings[rate]) for tab, rate in zip(RATE_TABS, Rate, strict=True)],
        "figures": ratings[rate],
        "chart": history_chart(charted, live, ranges, fide, steps, moment.calendar),
        "steps": latest_steps(moment, player, steps, LATEST),
        "ranks": [(rank, urlencode(rank.filters)) for rank in ranks_of(moment, player, rate)],
        "years": years,
        "chart_years": [years for years in CHART_YEARS if 12 * years < last - first],
        "has_history": bool(points or live) and not player.is_guest,
        "live": live[::-1],
        "months": months[:LATEST],
        "appearances": results.player_tournaments(moment, player, rate)[:LATEST],
        "colours": encounters.by_colour(rate),
        "rivals": rivals,
        "wins": wins,
        "range": likely,
        "range_is_coming": moment.published and not strengths,
    }
    return render(request, "pages/player.html", context)


def _subpage(request: HttpRequest, moment: Moment, player: Player, name: str, **context: object) -> HttpResponse:
    frame = {"player": cards(moment, [player])[0], "rates": RATE_TABS, "rate": request.GET.get("rate", "")}
    return render(request, f"pages/{name}.html", frame | context)


@about_a_player
def every_list(request: HttpRequest, moment: Moment, player: Player) -> HttpResponse:
    rate = asked_rate(request) or Rate.STANDARD
    page = asked_page(request, history(moment, player, rate)[::-1], ROWS)
    return _subpage(request, moment, player, "history", page=page, rate=rate.slug)


@about_a_player
def every_tournament(request: HttpRequest, moment: Moment, player: Player) -> HttpResponse:
    page = asked_page(request, results.player_tournaments(moment, player, asked_rate(request)), ROWS)
    return _subpage(request, moment, player, "results", page=page)


@about_a_player
def every_game(request: HttpRequest, moment: Moment, player: Player) -> HttpResponse:
    page = player_games(moment, player, rate=asked_rate(request), after=request.GET.get("after"), size=ROWS)
    return _subpage(request, moment, player, "games", page=page)


@about_a_player
def head_to_head(request: HttpRequest, moment: Moment, player: Player) -> HttpResponse:
    typed = request.GET.get("opponent", "").strip()
    opponent, candidates = picked(typed)
    if opponent is None or opponent == player:
        found = cards(moment, [other for other in candidates if other != player])
        return _subpage(request, moment, player, "head_to_head", asked=typed, found=found, is_self=bool(opponent))
    meetings = results.head_to_head(moment, player, opponent)
    page = asked_page(request, meetings.games, ROWS)
    expected = _expected_scores(moment, player, opponent)
    chart = ratings_chart(moment, [player, opponent], Rate.STANDARD)
    context = {"meetings": meetings, "page": page, "expected": expected, "chart": chart}
    return _subpage(request, moment, player, "head_to_head", **context)


def _expected_scores(moment: Moment, player: Player, opponent: Player) -> list[tuple[str, str, str, str]] | None:
    """The player's score by rating, and by strength with each colour, at each rate of play. None if it is coming."""
    if not (strengths := current_strengths(moment)):
        return None if moment.published else []
    rows = []
    for rate in Rate:
        white, black = strengths.forecasts(rate, [(player.pk, opponent.pk), (opponent.pk, player.pk)])
        by_rating = "—" if white.by_rating is None else f"{white.by_rating:.0%}"
        rows.append((rate.slug, by_rating, f"{white.by_strength:.0%}", f"{1 - black.by_strength:.0%}"))
    return rows


@public_page
def calculation(request: HttpRequest, moment: Moment, national_id: str, rate: str, month: str) -> HttpResponse:
    try:
        number = parse_month(month)
    except ValueError:
        raise Missing(_("Write a month as year and month, such as 2026-03.")) from None
    edition = asked_edition(request)
    record = calculations.record_in_edition(moment, national_id, rate_named(rate), number, edition)
    if record.national_id != national_id:
        return _send_on(request, record)
    worked = calculations.calculation(moment, record, rate_named(rate), number, edition)
    page = asked_page(request, worked.games, CALCULATED_GAMES)
    rules = list(dict.fromkeys(game.rules.text for game in worked.games if game.rules))
    steps = {step.number: step for step in worked.steps}
    last_of_unit = {game.unit: game for game in worked.games if game.counted}
    falls = [(step, after) for step, after in pairwise(worked.steps) if not step.after]
    context = {
        "games": [_Game(game, steps.get(game.unit or 0), last_of_unit.get(game.unit) is game) for game in page],
        "held": sum(step.after - step.reached for step in worked.steps if step.after),
        "restarted": sum(after.before - step.reached for step, after in falls),
        "usual_sources": ("start_list", "list_before", "earlier_units"),
        "merged_id": record.merged_into_id and national_id,
    }
    return _subpage(
        request, moment, record.kept, "calculation", calculation=worked, page=page, rate=rate, rules=rules, **context
    )
