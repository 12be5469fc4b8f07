"""The stored statistics as plain values. Scores are shares of a point, and `low` to `high` is a 95% interval."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ledger.models import Position
from players.models import Club
from ratings.months import Month
from ratings.statistics.book import BLOCK
from ratings.statistics.figures import (
    Account,
    AgeGroup,
    ClubGroup,
    DifferenceBand,
    Edge,
    Forecasts,
    ListFigures,
    QuarterError,
    RatingBand,
    Scores,
    Statistics,
)
from ratings.statistics.forecasts import SURE, Figures
from ratings.statistics.glicko import GLICKO, deviation_after
from ratings.statistics.models import BookBlock, ListStatistics
from tournaments.rates import RATE_SLUGS, Rate, RateName


@dataclass(frozen=True)
class Range:
    """An unofficial Glicko-2 rating after the list `month`. The strength is 95% likely to lie from `low` to `high`."""

    rate: RateName
    month: Month
    rating: int
    deviation: int
    volatility: float
    low: int
    high: int


def unofficial_ranges(player_key: int) -> dict[Rate, Range]:
    """For each rate of play at which the player has a game on a published list."""
    number, place = divmod(player_key, BLOCK)
    ranges = {}
    newest = BookBlock.objects.filter(month=Position.objects.values("published")[:1], number=number)
    for rate, month, packed in newest.order_by("rate").values_list("rate", "month", "glicko"):
        player = np.frombuffer(packed, GLICKO)[place : place + 1]
        if player["deviation"][0]:
            rating, deviation = float(player["rating"][0]), float(deviation_after(player, month)[0])
            ranges[Rate(rate)] = Range(
                rate=RATE_SLUGS[rate],
                month=Month(month),
                rating=round(rating),
                deviation=round(deviation),
                volatility=round(float(player["volatility"][0]), 5),
                low=max(round(rating - SURE * deviation), 0),
                high=round(rating + SURE * deviation),
            )
    return ranges


def read_statistics(rate: Rate, current: int | None) -> Statistics:
    """As they stood when the list in force was published or last corrected."""
    stored = ListStatistics.objects.filter(rate=rate).values_list("summary", flat=True)
    if current is None or not (summary := stored.filter(month=current).first()):
        return Statistics(RATE_SLUGS[rate])
    newest = summary["months"][-1]
    names = dict(Club.objects.values_list("pk", "name"))
    clubs = [ClubGroup(name=names[club["id"]], **club) for club in summary["clubs"] if club["id"] in names]
    return Statistics(
        rate=RATE_SLUGS[rate],
        month=Month(current),
        rated_players=newest["rated_players"],
        active_players=newest["active_players"],
        median_rating=summary["median_rating"],
        distribution=[RatingBand(**band) for band in summary["distribution"]],
        by_age=[AgeGroup(**group) for group in summary["by_age"]],
        clubs=sorted(clubs, key=lambda club: (-club.median, club.name)),
        months=_dated(ListFigures, summary["months"]),
        account=_dated(Account, summary["account"]),
        forecast_games=summary["forecast_games"],
        forecasts=summary["forecasts"] and _forecasts(summary["forecasts"]),
    )


def _dated(kind: type, rows: list[Figures]) -> list[Any]:
    return [kind(**row | {"month": Month(row["month"])}) for row in rows]


def _forecasts(stored: Figures) -> Forecasts:
    nested = {
        "favourites": Scores(**stored["favourites"]),
        "by_difference": [DifferenceBand(**band) for band in stored["by_difference"]],
        "by_quarter": _dated(QuarterError, stored["by_quarter"]),
        "white": Edge(**stored["white"]),
        "juniors": stored["juniors"] and Edge(**stored["juniors"]),
    }
    return Forecasts(**stored | nested)
