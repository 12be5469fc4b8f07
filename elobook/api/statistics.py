"""The figures behind the statistics page, and players' likely strength."""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request

from elobook.api import players
from elobook.api.errors import Error
from elobook.api.json import json_response
from elobook.api.queries import MOST_ROWS, OneRate, Query, RateField, refuse_too_many_games
from elobook.api.schema.describe import answers, documented, errors, page_of
from elobook.api.views import Endpoint, Reader
from elobook.queries.moment import Moment, reading
from elobook.queries.statistics import figures
from elobook.queries.statistics.stored import read_statistics
from elobook.queries.statistics.strength import Forecast, Range, current_strengths
from elobook.queries.values import Missing
from elobook.serving.catching_up import wait_for_statistics
from players.lookup import holders_of_ids
from players.models import Player
from ratings.months import Month
from tournaments.rates import Rate

Value = TypeVar("Value")
NOT_READY = {503: answers(Error, "The lists have just changed. Ask again after the seconds that `Retry-After` gives.")}


class NotReady(APIException):
    status_code, wait = 503, 10
    default_detail = gettext_lazy(
        "The lists have just changed, and the statistics are being worked out. Come back in a minute."
    )


def _ready(value: Value | None) -> Value:
    if value is None:
        raise NotReady
    return value


class WaitsForStatistics(Endpoint):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        wait_for_statistics()


@documented("statistics", "How healthy the ratings are", figures.Statistics, responses=NOT_READY)
class Statistics(WaitsForStatistics, Reader):
    query = OneRate

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return _ready(read_statistics(moment, query["rate"]))


@players.documented("player_range", "A player's likely strength", page_of(Range), responses=NOT_READY)
class PlayerRange(WaitsForStatistics, players.PlayerReader):
    """One for each rate of play at which the player has a game on a published list. It is never an official rating."""

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        ranges = _ready(current_strengths(moment)).ranges(player.pk) if moment.published else {}
        return {"next": None, "results": list(ranges.values())}


class ForecastGame(Query):
    white = serializers.CharField(max_length=100, help_text="A player's id.")
    black = serializers.CharField(max_length=100, help_text="A player's id.")


class ForecastQuestion(Query):
    rate = RateField(default=Rate.STANDARD)
    games = serializers.ListField(child=ForecastGame(), max_length=MOST_ROWS)

    def run_validation(self, data: Any = None) -> Any:
        refuse_too_many_games(data, MOST_ROWS)
        return super().run_validation(data)


@dataclass(frozen=True)
class ForecastAnswer:
    """One for each game, in order, from the games on the lists up to `month`."""

    month: Month
    results: list[Forecast]


class Forecasts(WaitsForStatistics):
    @extend_schema(
        operation_id="forecasts",
        summary="Foretell games",
        description="White's expected score in each game, by rating and by likely strength. Nothing is stored.",
        request=ForecastQuestion,
        responses={200: answers(ForecastAnswer, "The expected scores"), **errors(400, 404, 413, 429), **NOT_READY},
    )
    def post(self, request: Request) -> HttpResponse:
        asked = ForecastQuestion().run_validation(request.data)
        with reading() as moment:
            games = _keys(asked["games"])
            if not moment.published:
                raise Missing(_("No list has been published yet."))
            forecasts = _ready(current_strengths(moment)).forecasts(asked["rate"], games)
        return json_response(ForecastAnswer(moment.published, forecasts))


def _keys(games: list[dict[str, str]]) -> list[tuple[int, int]]:
    holders = holders_of_ids([written for game in games for written in game.values()])
    unknown = {
        f"games.{number}.{colour}": [_("No player has the id %(id)s.") % {"id": written}]
        for number, game in enumerate(games)
        for colour, written in game.items()
        if written not in holders
    }
    if unknown:
        raise ValidationError(unknown)
    return [(holders[game["white"]].kept.pk, holders[game["black"]].kept.pk) for game in games]
