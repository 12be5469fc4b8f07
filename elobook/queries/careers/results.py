"""A player's results: by tournament, by colour, against one opponent, and the best wins."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from elobook.queries.careers.career import Career, career_of
from elobook.queries.careers.games import GameLine, player_games
from elobook.queries.lines import par, playing_rating, total_change
from elobook.queries.moment import Moment
from elobook.queries.players import persons
from elobook.queries.public_texts import public_texts
from elobook.queries.tournaments import Summary, summaries
from elobook.queries.values import Deferred, Person, TournamentName
from players.models import Player
from ratings.months import Month
from tournaments.models import Status, Tournament
from tournaments.rates import Rate
from tournaments.results import OVER_THE_BOARD, Result

RIVALS = BEST_WINS = 5


@dataclass
class Appearance:
    """`games` were played over the board; `score` and `rounds` include forfeits and byes. `months` rate it."""

    tournament: Summary
    games: int
    rounds: int
    score: float
    rating: int | None
    par: float | None
    change: float | None
    performance: int | None
    months: list[Month]


@dataclass
class Tally:
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    percent: float | None


@dataclass
class ByColour:
    """Games played over the board. One whose colours are unknown counts only in `total`."""

    white: Tally
    black: Tally
    total: Tally


@dataclass
class HeadToHead:
    opponent: Person
    results: ByColour
    games: list[GameLine]


@dataclass
class Rival:
    opponent: Person
    games: int


@dataclass
class Win:
    opponent: Person
    opponent_rating: int
    tournament: TournamentName
    month: Month


def player_tournaments(moment: Moment, player: Player, rate: Rate | None = None) -> Sequence[Appearance]:
    """The newest first."""
    career = career_of(moment, player)
    keys = list(dict.fromkeys(game.tournament for game in career.games if rate in (None, game.rate)))
    return Deferred(keys, partial(_appearances, moment, career, rate))


def _appearances(moment: Moment, career: Career, rate: Rate | None, keys: list[int]) -> list[Appearance]:
    results: dict[int, list[tuple[Result, bool]]] = {key: [] for key in keys}
    for game in career.games:
        if game.tournament in results and game.result is not None:
            results[game.tournament].append((Result(game.result), game.white != career.player.pk))
    table, lines = career.lines(rate), defaultdict(list)
    table = table.take(np.flatnonzero(np.isin(table.records["tournament"], keys)))
    for line in table.tuples():
        lines[line.tournament].append(line)
    performances = table.performances(table.records["tournament"])
    return [
        Appearance(
            tournament,
            games=sum(result in OVER_THE_BOARD for result, _is_black in results[tournament.id]),
            rounds=len(results[tournament.id]),
            score=sum(result.half_points[is_black] for result, is_black in results[tournament.id]) / 2,
            rating=playing_rating(lines[tournament.id]),
            par=par(lines[tournament.id]),
            change=total_change(lines[tournament.id], moment.rulebook),
            performance=performances.get(tournament.id),
            months=sorted({Month(line.month) for line in lines[tournament.id]}),
        )
        for tournament in summaries(moment, Tournament.objects.filter(pk__among=keys).order_by("-start", "-pk"))
    ]


class Encounters:
    """A player's games over the board, the newest first."""

    def __init__(self, moment: Moment, player: Player, opponent: Player | None = None) -> None:
        self.moment, self.player, self.career = moment, player.pk, career_of(moment, player)
        self.games = [
            game
            for game in self.career.games
            if game.result in OVER_THE_BOARD and game.status != Status.WITHDRAWN
            if not opponent or opponent.pk in (game.white, game.black)
        ]

    def by_colour(self, rate: Rate | None = None) -> ByColour:
        white, black, total = Counter[int](), Counter[int](), Counter[int]()
        for game in self.games:
            if rate in (None, game.rate):
                is_black = game.white != self.player
                half_points = Result(game.result or 0).half_points[is_black]
                total[half_points] += 1
                (black if is_black else white)[half_points] += game.colours_known
        return ByColour(_tally(white), _tally(black), _tally(total))

    def notable(self, rate: Rate | None) -> tuple[list[Rival], list[Win]]:
        """The most frequent opponents; and the highest-rated that the player beat, by their rating in that game."""
        opponents = Counter(game.black if game.white == self.player else game.white for game in self.games)
        met, table = opponents.most_common(RIVALS), self.career.lines(rate)
        ratings = table.records["opponent_rating"] * (table.records["score"] == Result.WHITE_WINS.half_points[0])
        won = np.argsort(-ratings, kind="stable")[: np.count_nonzero(ratings)]
        _beaten, first = np.unique(table.records["opponent"][won], return_index=True)
        wins = table.take(won[np.sort(first)[:BEST_WINS]]).tuples()
        people = persons([*(key for key, _games in met if key), *(line.opponent for line in wins)])
        names, public = self.career.tournament_names, public_texts(self.moment)

        def win(line: Any) -> Win:
            tournament = TournamentName(line.tournament, public(names.get(line.tournament, "")))
            return Win(people[line.opponent], line.opponent_rating, tournament, Month(line.month))

        return [Rival(people[key], games) for key, games in met if key], list(map(win, wins))


def head_to_head(moment: Moment, player: Player, other: Player) -> HeadToHead:
    opponent = persons([other.pk])[other.pk]
    if other == player:
        return HeadToHead(opponent, ByColour(*[_tally(Counter())] * 3), [])
    games = player_games(moment, player, opponent=other, size=None).rows
    return HeadToHead(opponent, Encounters(moment, player, other).by_colour(), games)


def _tally(by_half_points: Counter[int]) -> Tally:
    losses, draws, wins = (by_half_points[half_points] for half_points in range(3))
    games, score = wins + draws + losses, wins + draws / 2
    return Tally(games, wins, draws, losses, score, round(100 * score / games, 1) if games else None)
