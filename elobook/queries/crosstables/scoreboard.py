"""One tournament: standings and crosstable, par, change and performance, and upsets."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mode
from typing import Any

import numpy as np
from django.db.models import F

from elobook.queries.crosstables.leagues import League
from elobook.queries.crosstables.values import Cell, Crosstable, Line, Outline, RatedOn, StoredGame, Upset
from elobook.queries.lines import LineTable, against_rated, counted, par, playing_rating, read_table, total_change
from elobook.queries.moment import Moment
from elobook.queries.players import persons
from elobook.queries.public_texts import public_texts
from elobook.queries.standings import holding, read_spans
from elobook.queries.tournaments import find_tournament, summaries
from elobook.queries.values import Deferred, TournamentName
from ratings.months import Month
from ratings.rules.entries import FULL_WEIGHT
from ratings.rules.months import month_of
from tournaments.models import Status, Tournament

UPSETS = 5


def crosstable(moment: Moment, key: int) -> Crosstable:
    return Scoreboard(moment, key).whole()


class Scoreboard:
    """Puts everyone in order, and writes out only the rows that are asked for."""

    def __init__(self, moment: Moment, key: int) -> None:
        self.moment, self.tournament = moment, find_tournament(key)
        entries = self.tournament.entries.values_list("player_id", "number", "team", "adopted_rating")
        self.numbers = {player: number for player, number, _team, _adopted in entries}
        self.public = public_texts(moment)
        self.adopted = {player: adopted for player, _number, _team, adopted in entries if adopted}
        self.lists = _rated_on(moment, self.tournament)
        months = [each.month for each in self.lists]
        self.table = read_table(moment, self.numbers, [self.tournament.rate], months).of_tournament(key)
        self.performances = self.table.performances(self.table.players)
        games = self.tournament.games.order_by(F("round").asc(nulls_first=True), "pk")
        self.played = list(map(StoredGame._make, games.values_list("pk", *StoredGame._fields[1:])))
        self.games: dict[int, list[StoredGame]] = defaultdict(list)
        self.scores: dict[int, float] = defaultdict(float)
        teams: dict[int, list[str]] = defaultdict(list)
        for game in self.played:
            for (player, team), score in zip(game.seats(), game.scores, strict=False):
                self.games[player].append(game)
                self.scores[player] += score or 0
                if team:
                    teams[player].append(team)
        # The team that each has played for most often; before a first game, the one entered for.
        self.team_of = {player: team for player, _number, team, _adopted in entries if team}
        self.team_of |= {player: mode(own) for player, own in teams.items()}
        # A round of 0 is none.
        self.rounds = sorted({game.round or 0 for game in self.played})
        self.order = sorted(self.numbers, key=self._merit)

    def _merit(self, player: int) -> tuple[float, int, int]:
        return -self.scores[player], -self.performances.get(player, 0), self.numbers[player]

    def whole(self) -> Crosstable:
        league, standings = self.league(), list(self.standings())
        return Crosstable(
            **vars(self.outline()), standings=standings, teams=league.teams(), matches=[*league.matches()]
        )

    def league(self) -> League:
        return League(self.played, self.numbers, self.team_of, self.table, self.public)

    def outline(self) -> Outline:
        tournament, festival = self.tournament, self.tournament.festival_id
        sections = Tournament.objects.filter(festival=festival).order_by("pk") if festival else ()
        return Outline(
            **vars(summaries(self.moment, [tournament])[0]),
            time_control=self.public(tournament.time_control) or None,
            arbiter=self.public(tournament.arbiter) or None,
            organiser=self.public(tournament.organiser) or None,
            weight=tournament.weight if self._is_weighed() else FULL_WEIGHT,
            lists=self.lists,
            sections=[TournamentName(each.pk, self.public(each.name)) for each in sections],
            rounds=[number for number in self.rounds if number],
            upsets=_upsets(self.table),
        )

    def _is_weighed(self) -> bool:
        return any(self.moment.rulebook.at(each.month).is_house for each in self.lists)

    def standings(self) -> Sequence[Line]:
        return Deferred(self.order, self._lines)

    def _lines(self, players: list[int]) -> list[Line]:
        own, people = self._own_lines(players), persons(players)
        listed = _start_list_ratings(self.moment, self.tournament, [player for player in players if not own[player]])
        places: dict[float, int] = {}
        for place, player in enumerate(self.order, 1):
            places.setdefault(self.scores[player], place)

        def line(player: int, lines: list[Any]) -> Line:
            rated = against_rated(lines)
            return Line(
                place=places[self.scores[player]],
                number=self.numbers[player],
                player=people[player],
                team=self.public(self.team_of.get(player, "")) or None,
                rating=playing_rating(lines) if lines else listed.get(player, self.adopted.get(player)),
                score=self.scores[player],
                games=sum(game.is_played for game in self.games[player]),
                rated_games=len(rated),
                rated_score=sum(line.score for line in rated) / 2,
                par=par(rated),
                change=total_change(rated, self.moment.rulebook),
                performance=self.performances.get(player),
                results=self._cells(player, lines),
            )

        return [line(player, own[player]) for player in players]

    def _own_lines(self, players: list[int]) -> dict[int, list[Any]]:
        own = defaultdict(list)
        for line in self.table.of_players(players).tuples():
            own[line.player].append(line)
        return own

    def _cells(self, player: int, lines: list[Any]) -> list[Cell]:
        changes, cells = {line.game: line.change / 100 for line in counted(lines)}, []
        for game in self.games[player]:
            side = player != game.white
            opponent = self.numbers.get(game.white if side else game.black or 0)
            colour, change = game.colours[side], changes.get(game.key)
            cells.append(Cell(game.round, opponent, colour, game.spelling, game.scores[side], game.is_played, change))
        return cells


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


def _upsets(table: LineTable) -> list[Upset]:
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
