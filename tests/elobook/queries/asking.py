"""Asking the calculator about events that the published lists have rated."""

from collections import defaultdict

from elobook.queries.calculator.answer import work_out
from elobook.queries.moment import Moment
from ratings.calculator.question import Game, Question
from ratings.models import CURRENT, Standing
from ratings.rules.layouts import Outcome
from ratings.storage.rulebook import read_rulebook
from tournaments.models import Event
from tournaments.rates import Rate


def answers_and_lists(most_rated=None):
    """The two ratings by event and player: for all who were on their way to a first rating, and some of the others."""
    moment, answers, lists = Moment.now(), {}, {}
    rulebook = read_rulebook(moment.opening)
    for event in Event.objects.filter(month__gt=moment.opening, month__lte=moment.published):
        rate, played = Rate(event.tournament.rate), defaultdict(list)
        for game in event.games.filter(result__lte=2).select_related("white", "black").order_by("round"):
            played[game.white].append((game.black, game.result / 2))
            played[game.black].append((game.white, 1 - game.result / 2))
        standings = Standing.objects.filter(series=rate, month_from=event.month, revision_to=CURRENT, player__in=played)
        own = standings.filter(player__is_guest=False).select_related("player").order_by("player")
        new = [one for one in own if one.outcome in (Outcome.POOLED, Outcome.FIRST_RATING)]
        for standing in new + [one for one in own if one not in new][:most_rated]:
            opponents, scores = zip(*played[standing.player], strict=True)
            question = Question(None, [Game(None, score) for score in scores], event.first_day, rate)
            answer = work_out(moment, rulebook, question, standing.player, opponents)
            if answer.first_rating or answer.counted_games:
                key = event.tournament.name, standing.player.national_id
                answers[key], lists[key] = 0 if answer.is_under_floor else answer.new_rating or 0, standing.rating
    return answers, lists
