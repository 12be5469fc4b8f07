"""The stored statistics as plain values."""

from typing import Any

from django.db.models import Exists

from elobook.queries.moment import Moment
from elobook.queries.statistics.figures import (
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
from players.models import Club
from ratings.months import Month
from ratings.statistics.forecasts import Figures
from ratings.statistics_models import ListStatistics, StatisticsBasis
from tournaments.rates import RATE_SLUGS, Rate


def read_statistics(moment: Moment, rate: Rate) -> Statistics | None:
    """Of the list in force. None while they are being worked out after a change to the lists."""
    if (current := moment.current) is None:
        return Statistics(RATE_SLUGS[rate])
    is_current = Exists(StatisticsBasis.objects.filter(revision=moment.revision))
    if not (stored := ListStatistics.objects.filter(is_current, rate=rate, month=current).first()):
        return None
    summary = stored.summary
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
        "white": stored["white"] and Edge(**stored["white"]),
        "juniors": stored["juniors"] and Edge(**stored["juniors"]),
    }
    return Forecasts(**stored | nested)
