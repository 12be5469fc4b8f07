"""The calculator's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from elobook.pages.calculator_form import METHODS, MOST_GAMES, CalculatorForm
from elobook.pages.request import public_page
from elobook.queries import wording
from elobook.queries.calculator.answer import Answer, work_out
from elobook.queries.careers.pools import in_words
from elobook.queries.moment import Moment
from elobook.queries.players import persons
from players.models import Player
from ratings.calculator.question import BadQuestion, Method
from ratings.rules.editions import Unit
from ratings.rules.layouts import Verdict
from ratings.rules.months import month_of


@public_page
def calculator(request: HttpRequest, moment: Moment) -> HttpResponse:
    form, rulebook = CalculatorForm(request.GET, moment), moment.rulebook
    question = form.question()
    months = [month_of(question.date if question else moment.today)]
    context: dict[str, object] = {"form": form, "has_room": len(form.rows) < MOST_GAMES}
    if question:
        named = [form.own.player, *(row.side.player for row in form.games)]
        try:
            answer = work_out(moment, rulebook, question, named[0], named[1:])
            context |= _worked_out(answer, named)
            months.append(answer.month)  # games follow the rules of their first day, and a list its own
        except BadQuestion as refusal:
            form.refuse(refusal)
    context["editions"] = dict.fromkeys(wording.edition_of_rules(rulebook.at(month), month).text for month in months)
    return render(request, "pages/calculator.html", context)


def _worked_out(answer: Answer, named: list[Player | None]) -> dict[str, object]:
    people = persons(one.pk for one in named if one)
    player, *opponents = (people[one.pk] if one else None for one in named)
    games = [
        (game, opponent, None if game.verdict in (Verdict.COUNTED, Verdict.POOLED) else wording.verdict(game.verdict))
        for game, opponent in zip(answer.games, opponents, strict=True)
    ]
    is_official, pool, on_list = answer.method == Method.FIDE, answer.first_rating, answer.on_list
    has_open_games = any(game.score is None and not why_not for game, _opponent, why_not in games)
    rating_scores = [prospect.score for prospect in answer.prospects if prospect.new_rating]
    return {
        "answer": answer,
        "player": player,
        "method": dict(METHODS)[answer.method],
        "still_needed": in_words(pool).text if pool and not pool.is_enough else "",
        "awaits_results": pool and not pool.is_enough and has_open_games,
        "rating_scores": rating_scores,
        "is_alone": not on_list or (not on_list.other_games and on_list.base in (None, answer.rating)),
        "limited_games": max(answer.counted_games, on_list.games if on_list and not answer.unit.is_running else 0),
        "games": games,
        "counted": [game for game in answer.games if game.verdict == Verdict.COUNTED],
        "k_reason": wording.k_reason(answer.k_reason or 0, answer._k_rules),
        "is_official": is_official,
        "is_logistic": answer.rules.is_logistic,
        "is_by_game": is_official and answer.unit == Unit.GAME,
        # The Handbook's table is in whole hundredths; the formula is not.
        "places": 2 if is_official else 3,
        "change_places": 2 if is_official else 1,
    }
