"""The plain value that every reader gives. What a file does not say is None or empty."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple

from elobook.formats.tables.guesses import Guesses
from tournaments.findings import Findings
from tournaments.rates import Rate
from tournaments.results import Result


@dataclass(slots=True)
class ReportedPlayer:
    line: int
    name: str
    # A games sheet's cell may be an id or a name, and only the registry can tell which.
    name_may_be_id: bool = False
    national_id: str = ""
    # The FIDE column as written, since files often carry national ids there.
    fide_id: str = ""
    sex: str = ""
    title: str = ""
    federation: str = ""
    birth_year: int | None = None
    birth_date: datetime.date | None = None
    rating: int | None = None
    national_rating: int | None = None
    team: str = ""


class ReportedGame(NamedTuple):
    """White and Black are positions in the tournament's players. A bye has no Black; a game to come has no result."""

    line: int
    round: int | None
    date: datetime.date | None
    white: int
    black: int | None
    result: Result | None
    # In a match of two teams. An empty board is a bye that names the other team.
    board: int | None = None
    white_team: str = ""
    black_team: str = ""
    # False where the file does not say who had White, so that the two stand in either order.
    colours_known: bool = True


@dataclass(slots=True)
class ReportedTournament:
    line: int | None = None
    name: str = ""
    # What a PGN file calls its first game's event, where its games agree on no name.
    first_event: str = ""
    start: datetime.date | None = None
    end: datetime.date | None = None
    place: str = ""
    federation: str = ""
    arbiter: str = ""
    # Separated by semicolons.
    deputies: str = ""
    organiser: str = ""
    time_control: str = ""
    # Each side's time for 60 moves, where the time control can be read.
    minutes: int | None = None
    rate: Rate | None = None
    # In percent.
    weight: int | None = None
    players: list[ReportedPlayer] = field(default_factory=list)
    games: list[ReportedGame] = field(default_factory=list)


@dataclass(slots=True)
class Report:
    tournaments: list[ReportedTournament] = field(default_factory=list)
    findings: Findings = field(default_factory=Findings)
    guesses: Guesses = field(default_factory=Guesses)
