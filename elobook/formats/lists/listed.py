"""The plain value that every list reader gives. What a file does not say is None or empty."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple

from elobook.formats.tables.guesses import Guesses
from tournaments.findings import Findings
from tournaments.rates import Rate


class ListedRating(NamedTuple):
    """A player's figures in one rate of play. Without a rating the player is unrated."""

    rating: int | None = None
    k: int | None = None
    # Games rated on this list, as opposed to all games so far.
    games: int | None = None
    career_games: int | None = None
    inactive: bool = False


UNRATED = ListedRating()


class ListedClub(NamedTuple):
    """What a player's further row says, in a list with a row for each club. The fields are `ListedPlayer`'s."""

    line: int
    club: str
    club_code: str
    region: str
    club_since: datetime.date | None


class ListedPlayer(NamedTuple):
    line: int
    # The federation's own id. FIDE's lists have none: their number is `fide_id`.
    id: str = ""
    name: str = ""
    sex: str = ""
    birth_year: int | None = None
    birth_date: datetime.date | None = None
    federation: str = ""
    club: str = ""
    region: str = ""
    title: str = ""
    fide_id: int | None = None
    # One for each of the list's `rates`, in that order.
    ratings: tuple[ListedRating, ...] = ()
    club_code: str = ""
    club_since: datetime.date | None = None
    licence_from: datetime.date | None = None
    # This and a title's are the last valid day.
    licence_until: datetime.date | None = None
    national_title: str = ""
    national_title_from: datetime.date | None = None
    national_title_until: datetime.date | None = None
    other_clubs: tuple[ListedClub, ...] = ()


DAYS = ("club_since", "licence_from", "licence_until", "national_title_from", "national_title_until")


@dataclass(slots=True)
class PlayerList:
    players: list[ListedPlayer] = field(default_factory=list)
    findings: Findings = field(default_factory=Findings)
    # The fields of ListedPlayer and ListedRating that the file has. An absent one must not blank a stored value.
    columns: frozenset[str] = frozenset()
    # The rates of play that the file gives ratings for. None stands for one that it does not name.
    rates: tuple[Rate | None, ...] = ()
    # The first day of the month that the file states.
    month: datetime.date | None = None
    is_fide: bool = False
    guesses: Guesses = field(default_factory=Guesses)

    def position_of(self, rate: Rate) -> int | None:
        """Where in each player's `ratings` to find this rate of play: under its name, or else the unnamed one."""
        return next((self.rates.index(wanted) for wanted in (rate, None) if wanted in self.rates), None)
