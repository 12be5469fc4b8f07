"""How a file is to be read: the installation's limits, and what its sender has said about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tournaments.findings import Unreadable, gettext_noop

# Beside UTF-8 and UTF-16, which are always read.
DEFAULT_ENCODINGS = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257")
# What a column is said to hold in order to leave it out.
IGNORE = "ignore"
# What a PGN game without moves can be said to be, and the line that stands for all such games.
PLAYED, FORFEIT, EVERY_GAME = "played", "forfeit", 0


class SizeLimits(NamedTuple):
    megabytes: int
    unzipped_megabytes: int
    # Of a table, or the games of a PGN file or crosstable, or the players of a list.
    rows: int
    # Of a workbook, with the empty ones among them.
    cells: int
    # Of a report, who count once for each tournament.
    players: int
    too_large: str

    def check(self, **amounts: float) -> None:
        if any(amount > getattr(self, limit) for limit, amount in amounts.items()):
            raise self.refusal()

    def refusal(self) -> Unreadable:
        return Unreadable(None, self.too_large, **{limit: getattr(self, limit) for limit in self._fields[:-1]})


BY_COMMAND = SizeLimits(
    megabytes=200,
    unzipped_megabytes=600,
    rows=2_000_000,
    cells=30_000_000,
    players=4_000_000,
    too_large=gettext_noop(
        "The file is too large. It may have %(megabytes)s MB (%(unzipped_megabytes)s MB unzipped), %(rows)s rows "
        "and, in a workbook, %(cells)s cells. Split it."
    ),
)
# They keep a server's worker under 500 MB.
BY_UPLOAD = SizeLimits(
    megabytes=20,
    unzipped_megabytes=80,
    rows=60_000,
    cells=1_500_000,
    players=30_000,
    too_large=gettext_noop(
        "This is too large to upload. It may have %(megabytes)s MB (%(unzipped_megabytes)s MB unzipped), %(rows)s rows "
        "or games, %(cells)s cells in a workbook and %(players)s players in a report. "
        "Split it, or have it imported by command."
    ),
)


@dataclass(slots=True)
class Choices:
    """What a person has said about a file. It outranks whatever the readers recognise."""

    encoding: str = ""
    # Fields by a column's heading or its number from 1, as a command takes them.
    columns: dict[str, str] = field(default_factory=dict)
    # Fields by a header's key and a column's position, as a preview takes them and as they are remembered.
    headers: dict[str, dict[int, str]] = field(default_factory=dict)
    # PLAYED or FORFEIT, by the line of a game.
    without_moves: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ReadOptions:
    choices: Choices = field(default_factory=Choices)
    # Earlier files' `Choices.headers`.
    remembered: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    encodings: Sequence[str] = DEFAULT_ENCODINGS
    limits: SizeLimits = BY_COMMAND
    # It counts as a federation even if FIDE has no such code.
    own_federation: str = ""


DEFAULT_OPTIONS = ReadOptions()
