"""What the statistics carry from list to list about each player, so that no publication reads history."""

import numpy as np

from ratings.rules.arithmetic import lift
from ratings.rules.engine import MadeList
from ratings.rules.facts import Facts
from ratings.rules.tables import Ints, Mask
from ratings.statistics import glicko
from ratings.statistics.glicko import GLICKO, Floats

LISTED = np.dtype([("rating", "<i2"), ("inactive_from", "<i2")])
# Players are stored in blocks of this many keys: the most in a row that PostgreSQL does not stop to compress.
BLOCK = 96


class Book:
    """One rate of play. Both arrays go by player key."""

    def __init__(self, highest_key: int) -> None:
        size = (highest_key // BLOCK + 1) * BLOCK
        self.listed, self.glicko = np.zeros(size, LISTED), np.zeros(size, GLICKO)

    def active(self, month: int) -> Mask:
        return (self.listed["rating"] > 0) & (self.listed["inactive_from"] > month)

    def follow_list(self, made: MadeList, rows: Ints) -> None:
        keys = made.columns["player"].take(rows)
        for name in ("rating", "inactive_from"):
            self.listed[name][keys] = made.columns[name].take(rows)

    def follow_games(self, facts: Facts, made: MadeList, games: Ints) -> Floats:
        """Rate a list's games as one Glicko-2 period, and return White's expected scores."""
        sides = made.sides
        forecasts: Floats = np.empty(0)
        if len(games):
            both = np.concatenate([games, games + sides.count])
            player = sides.player.take(both)
            keys = facts.players.key.take(player)
            # A guest's other games are unknown here, so each visit starts from the adopted rating.
            new = np.flatnonzero((self.glicko["deviation"][keys] == 0) | (facts.players.is_guest.take(player) > 0))
            rating = sides.rating.take(both[new])
            order = np.argsort(rating, kind="stable")  # of a player's games, one with a rating is written last
            glicko.enter(self.glicko, keys[new[order]], made.month, rating[order])
            white, black = keys.reshape(2, -1)
            forecasts = glicko.play_period(self.glicko, made.month, white, black, sides.score.take(games) / 2)
        if facts.rulebook.at(made.month).lifts_ratings:  # so that it stays on the scale of the lists
            self.glicko["rating"] += lift(self.glicko["rating"].astype(np.int32))
        return forecasts
