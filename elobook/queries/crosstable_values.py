"""What a tournament's tables are made of."""

from dataclasses import dataclass

from elobook.queries.games import Colour
from elobook.queries.tournaments import Summary
from elobook.queries.values import Person, TournamentName
from ratings.months import Month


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
class Outline(Summary):
    time_control: str | None
    arbiter: str | None
    lists: list[RatedOn]
    sections: list[TournamentName]
    rounds: list[int]
    upsets: list[Upset]


@dataclass
class Crosstable(Outline):
    standings: list[Line]
    teams: list[Team]
