"""A player's results: by tournament, by colour, and against one opponent."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.db.models import Q

from elobook.queries import lines as figures
from elobook.queries.games import GameLine, games_of, player_games, read_played, with_months
from elobook.queries.moment import Moment
from elobook.queries.players import persons
from elobook.queries.tournaments import Summary, summaries
from elobook.queries.values import Deferred, Person
from players.models import Player
from ratings.months import Month
from tournaments.models import Status, Tournament
from tournaments.rates import Rate
from tournaments.results import Result

RIVALS = 5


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


def player_tournaments(moment: Moment, player: Player, rate: Rate | None = None) -> Sequence[Appearance]:
    """The newest first."""
    entered = Tournament.objects.filter(pk__in=games_of(player, rate).values("tournament")).order_by("-start", "-pk")
    return Deferred(list(entered.values_list("pk", flat=True)), partial(_appearances, moment, player))


def _appearances(moment: Moment, player: Player, keys: list[int]) -> list[Appearance]:
    played = read_played(with_months(games_of(player).filter(tournament__pk__among=keys)))
    months = {game.month for game in played if game.month}
    games, lines = defaultdict(list), defaultdict(list)
    for game in played:
        games[game.tournament].append(game)
    table = figures.read_table(moment, [player.pk], {game.rate for game in played}, months)
    for line in table.tuples():
        lines[line.tournament].append(line)
    performances = table.performances(table.records["tournament"])
    return [
        Appearance(
            tournament,
            games=sum(game.result is not None and game.result <= Result.WHITE_WINS for game in games[tournament.id]),
            rounds=sum(game.result is not None for game in games[tournament.id]),
            score=sum(game.half_points_of(player.pk) for game in games[tournament.id]) / 2,
            rating=figures.playing_rating(lines[tournament.id]),
            par=figures.par(lines[tournament.id]),
            change=figures.change(lines[tournament.id], moment.rulebook),
            performance=performances.get(tournament.id),
            months=sorted({Month(line.month) for line in lines[tournament.id]}),
        )
        for tournament in summaries(moment, Tournament.objects.filter(pk__among=keys).order_by("-start", "-pk"))
    ]


class Encounters:
    """A player's games over the board, the newest first."""

    def __init__(self, player: Player, opponent: Player | None = None) -> None:
        games = games_of(player).filter(result__lte=Result.WHITE_WINS.value)
        if opponent:
            games = games.filter(Q(white=opponent) | Q(black=opponent))
        games = games.exclude(tournament__status=Status.WITHDRAWN).order_by("-pk")
        self.player = player.pk
        self.games = list(
            games.values_list("white", "black", "result", "tournament__rate", "colours_known", named=True)
        )

    def by_colour(self, rate: Rate | None = None) -> ByColour:
        white, black, total = Counter[int](), Counter[int](), Counter[int]()
        for game in self.games:
            if rate in (None, game.tournament__rate):
                is_black = game.white != self.player
                half_points = Result(game.result or 0).half_points[is_black]
                total[half_points] += 1
                (black if is_black else white)[half_points] += game.colours_known
        return ByColour(_tally(white), _tally(black), _tally(total))

    def frequent_opponents(self) -> list[Rival]:
        opponents = Counter(game.black if game.white == self.player else game.white for game in self.games)
        met = opponents.most_common(RIVALS)
        people = persons(key for key, _games in met)
        return [Rival(people[key], games) for key, games in met]


def head_to_head(moment: Moment, player: Player, other: Player) -> HeadToHead:
    opponent = persons([other.pk])[other.pk]
    if other == player:
        return HeadToHead(opponent, ByColour(*[_tally(Counter())] * 3), [])
    games = player_games(moment, player, opponent=other, size=None).rows
    return HeadToHead(opponent, Encounters(player, other).by_colour(), games)


def _tally(by_half_points: Counter[int]) -> Tally:
    losses, draws, wins = (by_half_points[half_points] for half_points in range(3))
    games, score = wins + draws + losses, wins + draws / 2
    return Tally(games, wins, draws, losses, score, round(100 * score / games, 1) if games else None)
