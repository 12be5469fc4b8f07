"""One tournament: standings and crosstable, par, change and performance, upsets and teams."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from ratings.reading import lines as figures
from ratings.reading.games import Colour
from ratings.reading.moment import Moment
from ratings.reading.players import persons
from ratings.reading.standings import holding, read_spans
from ratings.reading.tournaments import Summary, summaries
from ratings.reading.values import LARGEST_KEY, Missing, Month, Person, TournamentName
from ratings.rules.months import month_of
from ratings.rules.records import Verdict
from tournaments.formats.results import Result
from tournaments.models import Status, Tournament

UPSETS = 5
# Spelling, White's and Black's points, and whether moves were made.
_RESULTS: dict[int | None, tuple[str | None, tuple[float | None, ...], bool]] = {None: (None, (None, None), False)}
_RESULTS |= {each: (each.spelling, tuple(half / 2 for half in each.half_points), each.is_played) for each in Result}


@dataclass
class Cell:
    """One game from one side. `opponent` is a start number, and `result` is written from White's side."""

    round: int | None
    opponent: int | None
    colour: Colour | None
    result: str | None
    score: float | None
    is_played: bool
    change: float | None


@dataclass
class Line:
    """Equal scores share a place: tie-breaks are the organiser's. `par` is the expected score of the rated games."""

    place: int
    number: int
    player: Person
    team: str | None
    rating: int | None
    score: float
    games: int
    rated_games: int
    rated_score: float
    par: float | None
    change: float | None
    performance: int | None
    results: list[Cell]


@dataclass
class Upset:
    round: int | None
    winner: Person
    winner_rating: int
    loser: Person
    loser_rating: int
    difference: int


@dataclass
class Team:
    name: str
    players: int
    games: int
    score: float
    par: float | None
    performance: int | None


@dataclass
class RatedOn:
    """A list that rates games of the tournament, or would once they are approved."""

    month: Month
    is_published: bool
    is_approved: bool


@dataclass
class Crosstable(Summary):
    time_control: str | None
    arbiter: str | None
    lists: list[RatedOn]
    sections: list[TournamentName]
    rounds: list[int]
    standings: list[Line]
    upsets: list[Upset]
    teams: list[Team]


def find_tournament(key: int) -> Tournament:
    if not (tournament := Tournament.objects.filter(pk=key).first() if 0 < key <= LARGEST_KEY else None):
        raise Missing(_("No tournament has the id %(id)s.") % {"id": key})
    return tournament


def crosstable(moment: Moment, key: int) -> Crosstable:
    tournament = find_tournament(key)
    entries = list(tournament.entries.values_list("player_id", "number", "team", "adopted_rating"))
    numbers = {player: number for player, number, *_rest in entries}
    lists = _rated_on(moment, tournament)
    lines = figures.read_lines(moment, numbers, [tournament.rate], [each.month for each in lists])
    own: dict[int, list[Any]] = {player: [] for player in numbers}
    for line in lines.values():
        if line.tournament == key:
            own[line.player].append(line)
    cells, people = _cells(tournament, numbers, lines), persons(numbers)
    listed = _start_list_ratings(moment, tournament, [player for player in own if not own[player]])

    standings = {}
    for (player, number, team, adopted), performance in zip(entries, figures.performances(own.values()), strict=True):
        rated = figures.against_rated(own[player])
        standings[player] = Line(
            place=0,
            number=number,
            player=people[player],
            team=team or None,
            rating=figures.playing_rating(own[player]) if own[player] else listed.get(player, adopted),
            score=sum(cell.score or 0.0 for cell in cells[player]),
            games=sum(cell.is_played for cell in cells[player]),
            rated_games=len(rated),
            rated_score=sum(line.score for line in rated) / 2,
            par=figures.par(rated),
            change=figures.change(rated),
            performance=performance,
            results=cells[player],
        )
    sections = Tournament.objects.filter(festival=tournament.festival_id) if tournament.festival_id else None
    return Crosstable(
        **vars(summaries([tournament])[0]),
        time_control=tournament.time_control or None,
        arbiter=tournament.arbiter or None,
        lists=lists,
        sections=[TournamentName(each.pk, each.name) for each in sections.order_by("pk")]
        if sections is not None
        else [],
        rounds=sorted({cell.round for results in cells.values() for cell in results if cell.round}),
        standings=_placed(list(standings.values())),
        upsets=_upsets([line for played in own.values() for line in played], people),
        teams=_teams(standings, own),
    )


def _rated_on(moment: Moment, tournament: Tournament) -> list[RatedOn]:
    approved: dict[int, bool] = {}
    for month, is_approved in tournament.events.order_by("month").values_list("month", "is_approved"):
        if month > (moment.opening or 0) and tournament.status != Status.WITHDRAWN:
            approved[month] = approved.get(month, True) and is_approved
    return [RatedOn(Month(month), moment.is_published(month), every) for month, every in approved.items()]


def _cells(tournament: Tournament, numbers: dict[int, int], lines: figures.Lines) -> dict[int, list[Cell]]:
    def change(game: int, player: int) -> float | None:
        line = lines.get((game, player))
        return line.change / 100 if line and line.verdict == Verdict.COUNTED else None

    cells = defaultdict(list)
    games = tournament.games.values_list("round", "pk", "white_id", "black_id", "result")
    for number, game, white, black, result in sorted(games, key=lambda row: (row[0] or 0, row[1])):
        spelling, (to_white, to_black), is_played = _RESULTS[result]
        if black is None:
            cells[white].append(Cell(number, None, None, spelling, to_white, False, None))
            continue
        cells[white].append(
            Cell(number, numbers.get(black), "white", spelling, to_white, is_played, change(game, white))
        )
        cells[black].append(
            Cell(number, numbers.get(white), "black", spelling, to_black, is_played, change(game, black))
        )
    return cells


def _start_list_ratings(moment: Moment, tournament: Tournament, players: list[int]) -> dict[int, int]:
    """For those who have no rated game in it yet."""
    if (month := moment.in_force_on(tournament.start)) is None:
        if not moment.opening or month_of(tournament.end) < moment.opening:
            return {}
        month = moment.opening
    spans = read_spans(players, [tournament.rate], month, month)
    held = {player: holding(own, month) for (player, _series), own in spans.items()}
    return {player: span.rating for player, span in held.items() if span and span.rating}


def _placed(standings: list[Line]) -> list[Line]:
    standings.sort(key=lambda line: (-line.score, -(line.performance or 0), line.number))
    places: dict[float, int] = {}
    for place, line in enumerate(standings, 1):
        line.place = places.setdefault(line.score, place)
    return standings


def _upsets(lines: list[Any], people: dict[int, Person]) -> list[Upset]:
    wins = [line for line in lines if line.score == 2 and 0 < line.rating < line.opponent_rating]
    wins.sort(key=lambda line: (line.rating - line.opponent_rating, line.game))
    return [
        Upset(
            line.round or None,
            people[line.player],
            line.rating,
            people[line.opponent],
            line.opponent_rating,
            line.opponent_rating - line.rating,
        )
        for line in wins[:UPSETS]
    ]


def _teams(standings: dict[int, Line], own: dict[int, list[Any]]) -> list[Team]:
    members = defaultdict(list)
    for player, line in standings.items():
        if line.team:
            members[line.team].append(player)
    lines = [[line for player in players for line in own[player]] for players in members.values()]
    teams = [
        Team(
            name,
            players=len(players),
            games=sum(standings[player].games for player in players),
            score=sum(standings[player].score for player in players),
            par=figures.par(played),
            performance=performance,
        )
        for (name, players), played, performance in zip(
            members.items(), lines, figures.performances(lines), strict=True
        )
    ]
    return sorted(teams, key=lambda team: (-team.score, team.name))
