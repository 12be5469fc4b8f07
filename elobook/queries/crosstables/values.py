"""What a tournament's tables are made of."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

from elobook.queries.careers.games import Colour
from elobook.queries.tournaments import Summary
from elobook.queries.values import Person, TournamentName
from ratings.months import Month
from tournaments.results import Result


class StoredGame(NamedTuple):
    key: int
    round: int | None
    date: datetime.date | None
    white: int
    black: int | None
    result: int | None
    board: int | None
    white_team: str
    black_team: str
    colours_known: bool

    @property
    def spelling(self) -> str | None:
        return None if self.result is None else Result(self.result).spelling

    @property
    def scores(self) -> tuple[float | None, ...]:
        """White's and Black's."""
        return (None, None) if self.result is None else tuple(half / 2 for half in Result(self.result).half_points)

    @property
    def is_played(self) -> bool:
        return self.result is not None and Result(self.result).is_played

    @property
    def colours(self) -> tuple[Colour | None, Colour | None]:
        return ("white", "black") if self.black and self.colours_known else (None, None)

    def seats(self) -> list[tuple[int, str]]:
        """Each player, with the team."""
        return [(self.white, self.white_team)] + ([(self.black, self.black_team)] if self.black else [])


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
    """Equal scores share a place: tie-breaks are the organiser's. `par` is the expected score of the rated games.

    `team` is the one that the player played for most often.
    """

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
class RatedOn:
    """A list that rates games of the tournament, or would once they are approved."""

    month: Month
    is_published: bool
    is_approved: bool


@dataclass
class Outline(Summary):
    time_control: str | None
    arbiter: str | None
    organiser: str | None
    # The percent by which house rules multiply K.
    weight: int
    lists: list[RatedOn]
    sections: list[TournamentName]
    rounds: list[int]
    upsets: list[Upset]


@dataclass
class Seat:
    """One team's side of a board. It has no player if the team left the board empty."""

    player: Person | None
    colour: Colour | None
    score: float | None


@dataclass
class MatchBoard:
    """`sides` are in the order of the match's teams, and `result` is written from White's side."""

    board: int | None
    sides: list[Seat]
    result: str | None


@dataclass
class MatchSide:
    """`match_points` is null while the games still to be played can change it."""

    name: str
    score: float
    match_points: int | None


@dataclass
class Match:
    """All games between two teams in one round. The first team has White on the top board."""

    round: int | None
    date: datetime.date | None
    division: int
    teams: list[MatchSide]
    boards: list[MatchBoard]


@dataclass
class Team:
    """Teams that never meet, even through others, are in different divisions. One that has met nobody is in none."""

    name: str
    division: int | None
    place: int
    match_points: int
    won: int
    drawn: int
    lost: int
    players: int
    games: int
    score: float
    par: float | None
    performance: int | None


@dataclass
class Crosstable(Outline):
    standings: list[Line]
    teams: list[Team]
    matches: list[Match]
