"""The results that are known, and the ways in which the others could go."""

import numpy as np

from ratings.calculator.question import Game
from ratings.rules.tables import Mask


class Results:
    def __init__(self, games: list[Game], counts: Mask) -> None:
        self.counts = counts
        self.half_points = np.array([2 * (game.score or 0) for game in games], int)
        self.is_known = counts & np.array([game.score is not None for game in games], bool)
        self.score = int(self.half_points[self.is_known].sum()) / 2 if self.is_known.any() else None
        unknown = counts & ~self.is_known
        is_open = unknown if unknown.any() else counts
        self.open_games = int(is_open.sum())

        # A row for each score in the open games. The order can matter, so the points are spread evenly.
        scores = np.arange(2 * self.open_games + 1)
        so_far = np.outer(scores, np.arange(self.open_games + 1)) // max(self.open_games, 1)
        self.prospects = np.tile(self.half_points, (len(scores), 1))
        self.prospects[:, is_open] = np.diff(so_far)
