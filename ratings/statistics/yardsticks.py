"""Well-known rating methods to measure the rules against. Each foretells a list's games before it sees any of them."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ratings.rules.tables import Floats, Ints, Mask
from ratings.statistics import glicko


class Period(NamedTuple):
    """One list's games at one rate of play, in order. `score` is White's share, and `weight` is in percent."""

    month: int
    white: Ints
    black: Ints
    score: Floats
    event: Ints
    weight: Ints


class Method:
    """Keeps `ratings` by player. Whoever runs it sets a player's first rating, and then calls `enter`."""

    def __init__(self, players: int) -> None:
        self.ratings: Floats = np.zeros(players)

    def enter(self, players: Ints, is_rated: Mask, month: int) -> None:
        pass

    def play(self, period: Period) -> Floats:
        """Rate the games, and give White's scores as they were expected before the first."""
        raise NotImplementedError


class Glicko(Method):
    def __init__(self, players: int) -> None:
        self._players = np.zeros(players, glicko.GLICKO)
        self.ratings = self._players["rating"]

    def enter(self, players: Ints, is_rated: Mask, month: int) -> None:
        glicko.enter(self._players, players, month, is_rated)

    def play(self, period: Period) -> Floats:
        return glicko.play_period(self._players, period.month, period.white, period.black, period.score)


class TrueSkill(Method):
    """Herbrich, Minka and Graepel's, for two players. Its usual proportions are kept, in rating points."""

    PERFORMANCE, FIRST_DEVIATION, DRIFT = 200, 400, 4
    NORMAL, GAME_DEVIATION = NormalDist(), math.sqrt(2) * PERFORMANCE

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.variances = np.zeros(players)
        # The games and draws so far, beginning with one in four.
        self._games, self._draws = 4, 1

    def enter(self, players: Ints, is_rated: Mask, month: int) -> None:
        self.variances[players] = np.where(is_rated, glicko.KNOWN_DEVIATION, self.FIRST_DEVIATION) ** 2

    def play(self, period: Period) -> Floats:
        margin, cdf = self.NORMAL.inv_cdf((1 + self._draws / self._games) / 2) * self.GAME_DEVIATION, self.NORMAL.cdf
        lead = self.ratings[period.white] - self.ratings[period.black]
        spread = np.sqrt(self.GAME_DEVIATION**2 + self.variances[period.white] + self.variances[period.black])
        to_win, to_draw = ((lead - margin) / spread).tolist(), ((lead + margin) / spread).tolist()
        expected = [(cdf(win) + cdf(draw)) / 2 for win, draw in zip(to_win, to_draw, strict=True)]

        players, sides = np.unique([period.white, period.black], return_inverse=True)
        means, variances = self.ratings[players].tolist(), self.variances[players].tolist()
        for white, black, score in zip(*sides.reshape(2, -1).tolist(), period.score.tolist(), strict=True):
            of_white, of_black = variances[white] + self.DRIFT**2, variances[black] + self.DRIFT**2
            deviation = math.sqrt(self.GAME_DEVIATION**2 + of_white + of_black)
            pull, shrinking = self._learn((means[white] - means[black]) / deviation, margin / deviation, score)
            means[white] += of_white / deviation * pull
            means[black] -= of_black / deviation * pull
            variances[white] = of_white * (1 - of_white / deviation**2 * shrinking)
            variances[black] = of_black * (1 - of_black / deviation**2 * shrinking)
        self.ratings[players], self.variances[players] = means, variances
        self._games, self._draws = self._games + len(lead), self._draws + int((period.score == 0.5).sum())
        return np.array(expected)

    def _learn(self, lead: float, margin: float, score: float) -> tuple[float, float]:
        """The paper's v and w. Past a lead of 6 deviations, the chance of an upset is lost in rounding."""
        lead, pdf, cdf = min(max(lead, -6), 6), self.NORMAL.pdf, self.NORMAL.cdf
        if score == 0.5:
            low, high = -margin - lead, margin - lead
            chance = cdf(high) - cdf(low)
            pull = (pdf(low) - pdf(high)) / chance
            return pull, pull**2 + (high * pdf(high) - low * pdf(low)) / chance
        sign = 2 * score - 1
        surplus = sign * lead - margin
        pull = pdf(surplus) / cdf(surplus)
        return sign * pull, pull * (pull + surplus)


class Harkness(Method):
    """After an event a player has the opponents' mean rating, and 10 points for each percent scored above 50."""

    def play(self, period: Period) -> Floats:
        expected = 0.5 + (self.ratings[period.white] - self.ratings[period.black]) / 1000
        for games in np.split(np.arange(len(period.event)), np.flatnonzero(np.diff(period.event)) + 1):
            white, black, surplus = period.white[games], period.black[games], 1000 * (period.score[games] - 0.5)
            players, own = np.unique(np.concatenate([white, black]), return_inverse=True)
            performances = np.concatenate([self.ratings[black] + surplus, self.ratings[white] - surplus])
            self.ratings[players] = np.bincount(own, performances) / np.bincount(own)
        return expected.clip(0, 1)


class Fifa(Method):
    """Elo as in FIFA's ranking since 2018. An event of weight 100 has the importance of a qualifying match."""

    DIVISOR, IMPORTANCE = 600, 25

    def play(self, period: Period) -> Floats:
        expected = 1 / (1 + 10 ** ((self.ratings[period.black] - self.ratings[period.white]) / self.DIVISOR))
        players, sides = np.unique([period.white, period.black], return_inverse=True)
        ratings, importances = self.ratings[players].tolist(), (self.IMPORTANCE * period.weight / 100).tolist()
        games = zip(*sides.reshape(2, -1).tolist(), period.score.tolist(), importances, strict=True)
        for white, black, score, importance in games:
            change = importance * (score - 1 / (1 + 10 ** ((ratings[black] - ratings[white]) / self.DIVISOR)))
            ratings[white] += change
            ratings[black] -= change
        self.ratings[players] = ratings
        return expected
