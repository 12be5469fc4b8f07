"""One tournament: standings and crosstable, par, change and performance, upsets and teams."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from elobook.queries import lines as figures
from elobook.queries.crosstable_values import Cell, Crosstable, Line, Outline, RatedOn, Team, Upset
from elobook.queries.games import Colour
from elobook.queries.moment import Moment
from elobook.queries.players import persons
from elobook.queries.public_texts import public_texts
from elobook.queries.standings import holding, read_spans
from elobook.queries.tournaments import summaries
from elobook.queries.values import LARGEST_KEY, Deferred, Missing, TournamentName
from ledger.database import select
from ratings.months import Month
from ratings.rules.months import month_of
from tournaments.models import Status, Tournament
from tournaments.results import Result

UPSETS = 5
# Spelling, White's and Black's points, and whether moves were made.
_RESULTS: dict[int | None, tuple[str | None, tuple[float | None, ...], bool]] = {None: (None, (None, None), False)}
_RESULTS |= {each: (each.spelling, tuple(half / 2 for half in each.half_points), each.is_played) for each in Result}
_COLOURS: tuple[Colour, Colour] = ("white", "black")
_GAMES = "SELECT COALESCE(round, 0), id, white_id, black_id, result FROM tournaments_game WHERE tournament_id = %s"


def find_tournament(key: int) -> Tournament:
    if not (tournament := Tournament.objects.filter(pk=key).first() if 0 < key <= LARGEST_KEY else None):
        raise Missing(_("No tournament has the id %(id)s.") % {"id": key})
    return tournament


def crosstable(moment: Moment, key: int) -> Crosstable:
    return Scoreboard(moment, key).whole()


class Scoreboard:
    """Puts everyone in order, and writes out only the rows that are asked for."""

    def __init__(self, moment: Moment, key: int) -> None:
        self.moment, self.tournament = moment, find_tournament(key)
        entries = self.tournament.entries.values_list("player_id", "number", "team", "adopted_rating")
        self.numbers = {player: number for player, number, _team, _adopted in entries}
        self.public = public_texts(moment)
        self.team_of = {player: team for player, _number, team, _adopted in entries if team}
        self.adopted = {player: adopted for player, _number, _team, adopted in entries if adopted}
        self.lists = _rated_on(moment, self.tournament)
        months = [each.month for each in self.lists]
        self.table = figures.read_table(moment, self.numbers, [self.tournament.rate], months).of_tournament(key)
        self.performances = self.table.performances(self.table.players)
        # Each player's games as the database gives them, by round. A round of 0 is none.
        self.games: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
        self.scores: dict[int, float] = defaultdict(float)
        games = sorted(select(_GAMES, [key]))
        for game in games:
            _round, _key, white, black, result = game
            to_white, to_black = _RESULTS[result][1]
            self.games[white].append(game)
            self.scores[white] += to_white or 0
            if black:
                self.games[black].append(game)
                self.scores[black] += to_black or 0
        self.rounds = sorted({game[0] for game in games})
        self.order = sorted(self.numbers, key=self._merit)

    def _merit(self, player: int) -> tuple[float, int, int]:
        return -self.scores[player], -self.performances.get(player, 0), self.numbers[player]

    def whole(self) -> Crosstable:
        return Crosstable(**vars(self.outline()), standings=list(self.standings()), teams=list(self.teams()))

    def outline(self) -> Outline:
        tournament, festival = self.tournament, self.tournament.festival_id
        sections = Tournament.objects.filter(festival=festival).order_by("pk") if festival else ()
        return Outline(
            **vars(summaries(self.moment, [tournament])[0]),
            time_control=self.public(tournament.time_control) or None,
            arbiter=self.public(tournament.arbiter) or None,
            lists=self.lists,
            sections=[TournamentName(each.pk, self.public(each.name)) for each in sections],
            rounds=[number for number in self.rounds if number],
            upsets=_upsets(self.table),
        )

    def standings(self) -> Sequence[Line]:
        return Deferred(self.order, self._lines)

    def _lines(self, players: list[int]) -> list[Line]:
        own, people = self._own_lines(players), persons(players)
        listed = _start_list_ratings(self.moment, self.tournament, [player for player in players if not own[player]])
        places: dict[float, int] = {}
        for place, player in enumerate(self.order, 1):
            places.setdefault(self.scores[player], place)

        def line(player: int, lines: list[Any]) -> Line:
            rated = figures.against_rated(lines)
            return Line(
                place=places[self.scores[player]],
                number=self.numbers[player],
                player=people[player],
                team=self.public(self.team_of.get(player, "")) or None,
                rating=figures.playing_rating(lines) if lines else listed.get(player, self.adopted.get(player)),
                score=self.scores[player],
                games=self._played(player),
                rated_games=len(rated),
                rated_score=sum(line.score for line in rated) / 2,
                par=figures.par(rated),
                change=figures.change(rated),
                performance=self.performances.get(player),
                results=self._cells(player, lines),
            )

        return [line(player, own[player]) for player in players]

    def _own_lines(self, players: list[int]) -> dict[int, list[Any]]:
        own = defaultdict(list)
        for line in self.table.of_players(players).tuples():
            own[line.player].append(line)
        return own

    def _played(self, player: int) -> int:
        return sum(_RESULTS[game[-1]][2] for game in self.games[player])

    def _cells(self, player: int, lines: list[Any]) -> list[Cell]:
        changes, cells = {line.game: line.change / 100 for line in figures.counted(lines)}, []
        for number, game, white, black, result in self.games[player]:
            (spelling, scores, is_played), side = _RESULTS[result], player != white
            opponent, colour = self.numbers.get(white if side else black), _COLOURS[side] if black else None
            cells.append(Cell(number or None, opponent, colour, spelling, scores[side], is_played, changes.get(game)))
        return cells

    def teams(self) -> Sequence[Team]:
        members = defaultdict(list)
        for player, team in self.team_of.items():
            members[team].append(player)
        totals = [(name, sum(self.scores[player] for player in players), players) for name, players in members.items()]
        return Deferred(sorted(totals, key=lambda total: (-total[1], total[0])), self._teams)

    def _teams(self, totals: list[tuple[str, float, list[int]]]) -> list[Team]:
        row_of = {player: row for row, (_name, _score, players) in enumerate(totals) for player in players}
        own, table = self._own_lines(list(row_of)), self.table.of_players(list(row_of))
        performances = table.performances(np.array([row_of[player] for player in table.players.tolist()], np.int32))
        return [
            Team(
                self.public(name),
                players=len(players),
                games=sum(map(self._played, players)),
                score=score,
                par=figures.par([line for player in players for line in own[player]]),
                performance=performances.get(row),
            )
            for row, (name, score, players) in enumerate(totals)
        ]


def _rated_on(moment: Moment, tournament: Tournament) -> list[RatedOn]:
    approved: dict[int, bool] = {}
    for month, is_approved in tournament.events.order_by("month").values_list("month", "is_approved"):
        if month > (moment.opening or 0) and tournament.status != Status.WITHDRAWN:
            approved[month] = approved.get(month, True) and is_approved
    return [RatedOn(Month(month), moment.is_published(month), every) for month, every in approved.items()]


def _start_list_ratings(moment: Moment, tournament: Tournament, players: list[int]) -> dict[int, int]:
    """For those who have no rated game in it yet."""
    if not players:
        return {}
    if (month := moment.in_force_on(tournament.start)) is None:
        if not moment.opening or month_of(tournament.end) < moment.opening:
            return {}
        month = moment.opening
    spans = read_spans(players, [tournament.rate], month, month)
    held = {player: holding(own, month) for (player, _series), own in spans.items()}
    return {player: span.rating for player, span in held.items() if span and span.rating}


def _upsets(table: figures.LineTable) -> list[Upset]:
    lines = table.records
    gap = lines["opponent_rating"] - lines["rating"]
    wins = np.flatnonzero((lines["score"] == 2) & (lines["rating"] > 0) & (gap > 0))
    biggest = table.take(wins[np.lexsort((lines["game"][wins], -gap[wins]))[:UPSETS]]).tuples()
    people = persons(player for line in biggest for player in (line.player, line.opponent))
    return [
        Upset(
            line.round or None,
            people[line.player],
            line.rating,
            people[line.opponent],
            line.opponent_rating,
            line.opponent_rating - line.rating,
        )
        for line in biggest
    ]
