"""The calculator."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponseBase
from django.utils import timezone
from django.utils.cache import set_response_etag
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from elobook.api.json import json_response
from elobook.api.queries import Choice, Query, RateField, refuse_too_many_games
from elobook.api.schema.describe import answers, errors
from elobook.api.views import Endpoint
from elobook.queries import wording
from elobook.queries.calculator.answer import Answer, work_out
from elobook.queries.careers.pools import in_words
from elobook.queries.moment import reading
from players.lookup import holders_of_ids
from players.models import Player
from ratings.calculator import question as limits
from ratings.calculator.question import BadQuestion, Game, Method, Question
from ratings.rules.editions import HIGHEST_K
from ratings.rules.months import month_of
from tournaments.limits import HIGHEST_RATING, LOWEST_RATING
from tournaments.rates import Rate


def _number(about: str, lowest: int = LOWEST_RATING, highest: int = HIGHEST_RATING) -> Any:
    return serializers.IntegerField(
        required=False, allow_null=True, min_value=lowest, max_value=highest, help_text=about
    )


class CalculatorGame(Query):
    opponent_rating = _number("Null for an unrated opponent.")
    opponent = serializers.CharField(required=False, help_text="In place of a rating: the id of a player to look up.")
    opponent_k = _number("For the opponent's change.", 1, HIGHEST_K)
    score = serializers.FloatField(
        required=False, allow_null=True, min_value=0, max_value=1, help_text="1, 0.5 or 0; null if not yet known."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return _one_of(attrs, "opponent_rating", "opponent")


class CalculatorQuestion(Query):
    rating = _number("Null asks for a first rating.")
    player = serializers.CharField(required=False, help_text="In place of a rating: the id of a player to look up.")
    games = serializers.ListField(child=CalculatorGame(), max_length=limits.MOST_GAMES)
    rate = RateField(default=Rate.STANDARD)
    date = serializers.DateField(required=False, help_text="The event's first day; by default today.")
    method = Choice([method.value for method in Method], default=Method.FIDE.value)
    k = _number("By default the rules choose, for an adult with 30 games unless told otherwise.", 1, HIGHEST_K)
    birth_year = _number("Chooses K.", limits.FIRST_YEAR, limits.LAST_YEAR)
    career_games = _number("Rated games so far. Chooses K.", 0, limits.MOST_CAREER_GAMES)
    highest_rating = _number("The highest published rating. Chooses K.")
    target = _number("A rating to find the score for.")

    def run_validation(self, data: Any = None) -> Any:
        refuse_too_many_games(data, limits.MOST_GAMES)
        return super().run_validation(data)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return _one_of(attrs, "rating", "player")


def _one_of(given: dict[str, Any], rating: str, player: str) -> dict[str, Any]:
    if (rating in given) == (player in given):
        message = _("Give either %(rating)s, which may be null, or %(player)s.") % {"rating": rating, "player": player}
        raise ValidationError({rating: [message]})
    return given


class Calculator(Endpoint):
    @extend_schema(
        operation_id="calculate",
        summary="Work out a rating change, step by step",
        description="On the registry's own engine. `change` is unrounded. For a `player`, each new rating is what the "
        "list would give, with the other games that the registry holds. Nothing is stored.",
        request=CalculatorQuestion,
        responses={200: answers(Answer, "The steps and the result"), **errors(400, 413, 429)},
        examples=[
            OpenApiExample(
                "A draw", {"rating": 1800, "games": [{"opponent_rating": 1900, "score": 0.5}]}, request_only=True
            )
        ],
    )
    def post(self, request: Request) -> HttpResponseBase:
        asked = {"date": timezone.localdate()} | CalculatorQuestion().run_validation(request.data)
        named = [asked.pop("player", None), *(game.pop("opponent", None) for game in asked["games"])]
        games = [Game(**{"opponent_rating": None} | game) for game in asked["games"]]
        question = Question(**{"rating": None} | asked | {"games": games, "method": Method(asked["method"])})
        with reading() as moment:
            player, *opponents = _look_up(named)
            try:
                answer = work_out(moment, moment.rulebook, question, player, opponents)
            except BadQuestion as bad:
                raise ValidationError({name: [fault.message(_)] for name, fault in bad.faults.items()}) from None
        return set_response_etag(json_response(_in_words(answer, month_of(question.date))))


def _look_up(named: list[str | None]) -> list[Player | None]:
    """The player, and then each game's opponent."""
    found = holders_of_ids(list(filter(None, named)))
    for place, national_id in enumerate(named):
        if national_id and national_id not in found:
            message = _("No player has the id %(id)s.") % {"id": national_id}
            raise ValidationError({"opponent" if place else "player": [message]})
    return [found[national_id].kept if national_id else None for national_id in named]


def _in_words(answer: Any, month: int) -> Any:
    return replace(
        answer,
        rules=wording.edition_of_rules(answer.rules, month),
        k_reason=wording.k_reason(answer.k_reason or 0, answer._k_rules),
        games=[replace(game, verdict=wording.verdict(game.verdict)) for game in answer.games],
        first_rating=answer.first_rating and in_words(answer.first_rating),
    )
