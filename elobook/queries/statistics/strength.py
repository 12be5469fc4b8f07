"""Players' likely strength, as the model last estimated it. It is never official."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from elobook.queries.moment import Moment
from players.models import Player
from ratings.months import Month
from ratings.rules.layouts import Records
from ratings.rules.tables import Ints
from ratings.statistics.forecasts import Z_95, expect_by_rules
from ratings.statistics.strength.estimates import ESTIMATE, PAST_ESTIMATE
from ratings.statistics.strength.smoother import SLOPE, expect
from ratings.statistics_models import BLOCK, StatisticsBasis, StrengthBlock
from tournaments.rates import RATE_SLUGS, RATES_BY_SLUG, Rate, RateName

MISRATED = 25


@dataclass(frozen=True)
class Range:
    """An unofficial estimate of strength after the list `month`, 95% likely to lie from `low` to `high`.

    `volatility` is the standard deviation of a month's change, in units of 173.7 points.
    """

    rate: RateName
    month: Month
    rating: int
    deviation: int
    volatility: float
    low: int
    high: int


@dataclass(frozen=True)
class Forecast:
    """White's expected score, by the newest published list and by likely strength. An unrated player has no rating."""

    by_rating: float | None
    by_strength: float


class Misrated(NamedTuple):
    player: Player
    rating: int
    range: Range

    @property
    def gap(self) -> int:
        return self.range.rating - self.rating


class Strengths:
    """The stored estimates. Get them from `current_strengths`."""

    def __init__(self, moment: Moment, month: Month, white_edges: list[float]) -> None:
        self._moment, self.month, self._white_edges = moment, month, white_edges

    def ranges(self, key: int) -> dict[Rate, Range]:
        """For each rate of play at which the player has a game on a published list."""
        [estimates] = _estimates([key])
        return {rate: self._range(rate, estimates[rate]) for rate in Rate if estimates[rate]["has_played"]}

    def history(self, key: int, now: Range) -> list[tuple[int, int, int]]:
        """The month, low and high on each list with a game of the player's, as they look with hindsight, and now."""
        past = np.frombuffer(StrengthBlock.objects.values_list("past", flat=True).get(pk=key // BLOCK), PAST_ESTIMATE)
        own = past[(past["player"] == key) & (past["rate"] == RATES_BY_SLUG[now.rate]) & (past["month"] < now.month)]
        earlier = [(month, *_ends(*figures)) for month, *figures in own[["month", "strength", "deviation"]].tolist()]
        return [*earlier, (now.month, now.low, now.high)]

    def forecasts(self, rate: Rate, games: list[tuple[int, int]]) -> list[Forecast]:
        """For pairs of keys, White's first."""
        white, black = _estimates([key for game in games for key in game])[:, rate].reshape(-1, 2).T
        lead = white["strength"] - black["strength"] + self._white_edges[rate]
        by_strength, _flattening = expect(lead, white["deviation"] ** 2 + black["deviation"] ** 2)
        rules = self._moment.rulebook.at(self.month)
        by_rating = expect_by_rules(rules, white["rating"], black["rating"])
        return [
            Forecast(None if np.isnan(official) else official, round(likely, 4))
            for official, likely in zip(by_rating.tolist(), by_strength.tolist(), strict=True)
        ]

    def misrated(self, rate: Rate) -> tuple[list[Misrated], list[Misrated]]:
        """The most underrated and overrated active players: those whose rating lies furthest outside their range."""
        packed = StrengthBlock.objects.order_by("number").values_list("present", flat=True)
        everyone = _unpack(b"".join(packed))[:, rate]
        keys = np.flatnonzero(everyone["is_active"] & everyone["has_played"])
        gap, margin = everyone["strength"][keys] - everyone["rating"][keys], Z_95 * everyone["deviation"][keys]

        def furthest(gap: Ints) -> list[Misrated]:
            order = np.argsort(margin - gap, kind="stable")
            chosen = keys[order[gap[order] >= 1][:MISRATED]].tolist()
            players = Player.objects.in_bulk(chosen)
            return [
                Misrated(players[key], int(everyone["rating"][key]), self._range(rate, everyone[key])) for key in chosen
            ]

        return furthest(gap), furthest(-gap)

    def _range(self, rate: Rate, estimate: np.void) -> Range:
        strength, deviation, drift = (float(estimate[name]) for name in ("strength", "deviation", "drift"))
        figures = max(round(strength), 0), round(deviation), round(drift * SLOPE, 5), *_ends(strength, deviation)
        return Range(RATE_SLUGS[rate], self.month, *figures)


def current_strengths(moment: Moment) -> Strengths | None:
    """None before the first list, and while they are being worked out after a change to the lists."""
    basis = StatisticsBasis.objects.filter(revision=moment.revision).first()
    return Strengths(moment, moment.published, basis.white_edges) if basis and moment.published else None


def _ends(strength: float, deviation: float) -> tuple[int, int]:
    return max(round(strength - Z_95 * deviation), 0), max(round(strength + Z_95 * deviation), 0)


def _unpack(packed: bytes | memoryview) -> Records:
    return np.frombuffer(packed, ESTIMATE).reshape(-1, len(Rate))


def _estimates(keys: list[int]) -> Records:
    """By player and rate of play. One who was registered since has a newcomer's, which is kept under the key 0."""
    blocks = StrengthBlock.objects.filter(number__among={0, *(key // BLOCK for key in keys)})
    stored = {number: _unpack(packed) for number, packed in blocks.values_list("number", "present")}

    def of(key: int) -> Records:
        number, place = divmod(key, BLOCK)
        return stored[number][place] if place < len(stored.get(number, ())) else stored[0][0]

    return np.array([of(key) for key in keys], ESTIMATE).reshape(-1, len(Rate))
