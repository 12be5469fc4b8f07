"""One list's sums at one rate of play."""

import numpy as np

from ratings.rules.engine import MadeList
from ratings.rules.facts import Facts
from ratings.rules.layouts import Outcome
from ratings.statistics.account import account_for
from ratings.statistics.forecasts import Figures, tally_forecasts
from ratings.statistics.listed import Listed, positions_at_rate


def tally_list(facts: Facts, made: MadeList, rate: int, listed: Listed) -> Figures:
    """Count what happened on the list that `listed` has just followed."""
    rows, games = positions_at_rate(facts, made, rate)
    outcomes = np.bincount(made.columns["outcome"].take(rows), minlength=len(Outcome))
    ratings, active = listed.rating[rate], listed.active[rate]
    return {
        "rated_players": int(np.count_nonzero(ratings)),
        "active_players": int(np.count_nonzero(active)),
        "rating_sum": int(ratings.sum(dtype=np.int64)),
        "active_sum": int((ratings * active).sum(dtype=np.int64)),
        "games": len(games),
        "newcomers": int(outcomes[Outcome.FIRST_RATING] + outcomes[Outcome.SEEDED]),
        "account": account_for(made, rows, games),
        **tally_forecasts(facts, made, games),
    }
