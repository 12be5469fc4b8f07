"""Pair the demo's tournaments, and let hidden strength decide the games."""

import datetime
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random

from elobook.demo.people import Person
from elobook.formats.reports.report import ReportedGame
from tournaments.rates import Rate
from tournaments.results import Result
from tournaments.round_robin import berger_pairings

WHITES_EDGE = 35
FORFEITS = 0.008
# The share of drawn games between equals.
DRAWS = {Rate.STANDARD: 0.32, Rate.RAPID: 0.22, Rate.BLITZ: 0.14}


class Hall:
    """One tournament's players, in order of start number, and its games so far."""

    def __init__(self, chance: Random, field: Sequence[Person], rate: Rate) -> None:
        self.chance, self.field, self.rate = chance, field, rate
        self.games: list[ReportedGame] = []

    def play(self, number: int, day: datetime.date, elapsed: int, pairs: Sequence[tuple[int, int | None]]) -> None:
        """One round. `elapsed` counts the lists since the opening one."""
        for white, black in pairs:
            if black is None:
                result = Result.PAIRING_BYE
            else:
                result = self._result(self.field[white], self.field[black], elapsed)
            self.games.append(ReportedGame(0, number, day, white, black, result))

    def play_match(self, number: int, day: datetime.date, elapsed: int, sides: Sequence[tuple[str, list[int]]]) -> None:
        """Two teams' names and players. The first has White on the odd boards."""
        for board in range(min(len(players) for _team, players in sides)):
            (white_team, whites), (black_team, blacks) = sides[::-1] if board % 2 else sides
            self.play(number, day, elapsed, [(whites[board], blacks[board])])
            self.games[-1] = self.games[-1]._replace(board=board + 1, white_team=white_team, black_team=black_team)

    def _result(self, white: Person, black: Person, elapsed: int) -> Result:
        if self.chance.random() < FORFEITS:
            return self.chance.choice((Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT))
        lead = white.strength[elapsed] - black.strength[elapsed] + WHITES_EDGE
        if self.rate != Rate.STANDARD:
            lead += white.speed - black.speed
        expected = 1 / (1 + 10 ** (-lead / 400))
        half_draws, luck = DRAWS[self.rate] * min(expected, 1 - expected), self.chance.random()
        if luck < expected - half_draws:
            return Result.WHITE_WINS
        return Result.DRAW if luck < expected + half_draws else Result.BLACK_WINS

    def swiss_pairs(self) -> list[tuple[int, int | None]]:
        """A rough Swiss: within a score the top half meets the bottom half, and repeats are avoided."""
        points, whites, met = Counter[int](), Counter[int](), set()
        for game in self.games:
            assert game.result is not None
            points[game.white] += game.result.half_points[0]
            met |= {(game.white, game.black), (game.black, game.white)}
            if game.black is not None:
                points[game.black] += game.result.half_points[1]
                whites.update({game.white: 1, game.black: -1})
        waiting = sorted(range(len(self.field)), key=lambda player: -points[player])
        bye: list[tuple[int, int | None]] = []
        if len(waiting) % 2:
            bye = [(next(player for player in reversed(waiting) if (player, None) not in met), None)]
            waiting.remove(bye[0][0])
        pairs: list[tuple[int, int | None]] = []
        while waiting:
            first = waiting.pop(0)
            middle = sum(points[player] == points[first] for player in waiting) // 2
            _, second = min(enumerate(waiting), key=lambda at: ((first, at[1]) in met, abs(at[0] - middle)))
            waiting.remove(second)
            is_due_white = (whites[first], self.chance.random()) < (whites[second], 0.5)
            pairs.append((first, second) if is_due_white else (second, first))
        return pairs + bye


def all_play_all(size: int) -> list[list[tuple[int, int]]]:
    """Each round's pairs, counted from 0."""
    rounds = groupby(berger_pairings(size), lambda pairing: pairing[0])
    return [[(white - 1, black - 1) for _, white, black in pairings] for _, pairings in rounds]
