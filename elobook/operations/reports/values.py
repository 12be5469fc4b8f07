"""What an import is given, and what it works on."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from elobook.formats.reports.report import Report, ReportedPlayer, ReportedTournament
from players.matching.answers import Given
from players.matching.values import IdKind
from tournaments.diff_games import Changes
from tournaments.findings import Findings
from tournaments.games import Pairing, Particulars
from tournaments.models import Tournament
from tournaments.rates import Rate

# A row of an import: the tournament's position among all those in its files, and the player's position in that.
Seat = tuple[int, int]
# Who a row is: a registered player's key, or someone to register. Of a "new" one, the federation decides.
Choice = int | Literal["member", "guest", "new"]
# What a tournament takes from its report as it stands.
STATED = ("name", "start", "end", "place", "time_control", "arbiter", "deputies", "organiser")
Title = tuple[str, datetime.date]


def title_of(tournament: Tournament) -> Title:
    return " ".join(tournament.name.casefold().split()), tournament.start


class NamedReport(NamedTuple):
    """Findings name the file."""

    file: str
    report: Report


@dataclass(frozen=True, slots=True)
class Options:
    # These outrank what the files say: one rate of play for all, or one for each tournament by its position.
    rate: Rate | None = None
    rates: Mapping[int, Rate] = field(default_factory=dict)
    # In percent.
    weight: int | None = None
    ids: IdKind | None = None
    choices: Mapping[Seat, Choice] = field(default_factory=dict)
    # As `choices`, from someone who has only the files before them.
    answers: Given = field(default_factory=dict)
    create_players: bool = False
    adopt_ratings: bool = False
    adopt_guests_ratings: bool = True
    late: bool = False
    # Without it the files' time controls are not trusted, and games too fast for their players count.
    confirm_time_control: bool = True
    # Store the games, however like stored ones they are: as a new tournament, unless they continue one.
    allow_duplicate: bool = False
    # It continues the stored tournament that holds its games, whose name or rate of play is another.
    same_tournament: bool = False
    # Rate on the lists that the report would have made, and correct those.
    left_out: bool = False
    replace: bool = False
    # The key of the tournament to replace, where its name and first day do not find it.
    tournament: int | None = None
    # Tournaments whose dates overlap are sections of one festival, even if their names differ.
    is_festival: bool = False
    is_abroad: bool = False
    # The key of the arbiter's account.
    owner: int | None = None

    @property
    def is_correction(self) -> bool:
        return self.replace or self.left_out


@dataclass(slots=True)
class Section:
    """One tournament of an import, and what the registry makes of it."""

    number: int
    file: str
    reported: ReportedTournament
    # Shared by all the sections of a file.
    findings: Findings
    # As it is to be stored. It gets its key then, unless it is `stored` already.
    tournament: Tournament
    # Each reported player's key. One who is not registered or not settled has a negative number of their own.
    keys: list[int] = field(default_factory=list)
    unsettled: set[int] = field(default_factory=set)
    # The tournament that this one continues or replaces, or the one that it repeats, and how their games differ.
    stored: Tournament | None = None
    # The stored tournament was only announced, and this is its first report.
    was_announced: bool = False
    duplicate_of: Tournament | None = None
    changes: Changes | None = None
    # A stored section of the same festival.
    sibling: Tournament | None = None
    is_late: bool = False
    # False where its FIDE column holds national ids.
    has_fide_ids: bool = True
    has_future_results: bool = False
    # With a name and possible dates. Only then can it be compared with anything.
    is_complete: bool = False
    # By player's key.
    adopted: dict[int, int] = field(default_factory=dict)
    start_ratings: dict[int, int] = field(default_factory=dict)
    # Those of `adopted` that the stored tournament's entries are to gain.
    new_ratings: dict[int, int] = field(default_factory=dict)

    @property
    def is_faulty(self) -> bool:
        return self.has_future_results or not (self.is_complete and self.reported.games)

    @property
    def disagrees(self) -> bool:
        """Whether it contradicts or lacks games of the stored tournament."""
        return self.changes is not None and self.changes.disagrees

    @property
    def is_stopped(self) -> bool:
        """Whether it repeats or contradicts what is stored."""
        return bool(self.duplicate_of or self.disagrees)

    @property
    def is_unchanged(self) -> bool:
        """Whether it has nothing to add to the tournament that it continues."""
        stored, own = self.stored, self.tournament
        if stored is None or self.changes or self.new_ratings or self.disagrees:
            return False
        return own.rate in (None, stored.rate)

    @property
    def counterpart(self) -> Tournament | None:
        """The stored tournament that it continues, replaces or repeats."""
        other = self.stored or self.duplicate_of
        return other if other and other.pk else None

    @property
    def may_continue(self) -> bool:
        """Whether it can be taken for the stored tournament that it repeats."""
        other = self.counterpart
        return bool(other and not self.stored and other.start == self.tournament.start)

    def pairings(self) -> list[Pairing]:
        return [
            Pairing(
                game.round,
                game.date,
                self.keys[game.white],
                None if game.black is None else self.keys[game.black],
                game.result,
                Particulars(game.board, game.white_team, game.black_team, game.colours_known),
            )
            for game in self.reported.games
        ]

    def days_with_results(self) -> set[datetime.date | None]:
        return {game.date for game in self.reported.games if game.black is not None and game.result is not None}

    def entrants(self) -> dict[int, ReportedPlayer]:
        """By key, in the report's order. One who has two rows, as in two teams, enters once."""
        entrants: dict[int, ReportedPlayer] = {}
        for key, player in zip(self.keys, self.reported.players, strict=True):
            entrants.setdefault(key, player)
        return entrants
