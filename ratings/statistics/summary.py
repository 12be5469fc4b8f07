"""From the lists' tallies to the figures on the page. What rests on too few games is left out."""

from itertools import groupby
from typing import Any

import numpy as np

from ratings.statistics.forecasts import GAP_BANDS, GAP_STEP, Figures, compare_scores, measure_edge, measure_error

FORECAST_LISTS = 36
FEWEST_GAMES = 100
FEWEST_IN_A_POINT = 30
QUARTER = 3


def summarise(tallies: dict[int, Figures]) -> Figures:
    """`tallies` are by month, from the opening list to the one in question."""
    recent = list(tallies.values())[-FORECAST_LISTS:]
    return {
        "months": [_month(month, tally) for month, tally in tallies.items()],
        "account": [_account(month, tally) for month, tally in tallies.items()],
        "forecast_games": _total(recent, "all")[0],
        "forecasts": _forecasts(recent, tallies),
    }


def _total(tallies: list[Figures], name: str) -> Any:
    return np.sum([tally[name] for tally in tallies], axis=0).tolist()


def _month(month: int, tally: Figures) -> Figures:
    active = tally["active_players"]
    counts = {name: tally[name] for name in ("rated_players", "active_players", "games", "newcomers")}
    return {"month": month, "mean_rating": round(tally["active_sum"] / active, 1) if active else None, **counts}


def _account(month: int, tally: Figures) -> Figures:
    parts = tally["account"]
    whole = {"month": month, "rating_sum": tally["rating_sum"], "change": sum(parts.values()) // 100}
    return whole | {name: hundredths / 100 for name, hundredths in parts.items()}


def _forecasts(recent: list[Figures], tallies: dict[int, Figures]) -> Figures | None:
    whole, white, juniors = (_total(recent, name) for name in ("all", "white", "juniors"))
    if whole[0] < FEWEST_GAMES:
        return None
    return {
        "lists": len(recent),
        **measure_error(whole, *_total(recent, "decisive")),
        "by_difference": [
            {
                "lowest": band * GAP_STEP,
                "highest": (band + 1) * GAP_STEP - 1 if band + 1 < GAP_BANDS else None,
                **compare_scores(sums),
            }
            for band, sums in enumerate(_total(recent, "by_gap"))
            if sums[0] >= FEWEST_IN_A_POINT
        ],
        "favourites": compare_scores(np.sum(_total(recent, "by_gap"), axis=0).tolist()),
        "by_quarter": _errors_by_quarter(tallies),
        "white": measure_edge(white) if white[0] >= FEWEST_GAMES else None,
        "juniors": measure_edge(juniors) if juniors[0] >= FEWEST_GAMES else None,
    }


def _errors_by_quarter(tallies: dict[int, Figures]) -> list[Figures]:
    errors = []
    for quarter, months in groupby(tallies, lambda month: month // QUARTER):
        own = [tallies[month] for month in months]
        if (sums := _total(own, "all"))[0] >= FEWEST_IN_A_POINT:
            errors.append({"month": quarter * QUARTER, **measure_error(sums, *_total(own, "decisive"))})
    return errors
