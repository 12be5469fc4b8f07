"""How a report's games differ from those stored for the same tournament."""

import datetime
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from tournaments.results import Result, turned

_TURNED: dict[int | None, int] = {result: turned(result) for result in Result}


class Pairing(NamedTuple):
    """A game between players' keys. `source` is its line in a report, or its key if it is stored."""

    source: int
    round: int | None
    date: datetime.date | None
    white: int
    black: int | None
    result: int | None

    @property
    def players(self) -> frozenset[int]:
        return frozenset(filter(None, (self.white, self.black)))

    @property
    def outcome(self) -> int | None:
        """The result, whichever player is written first."""
        return _TURNED.get(self.result) if self.black and self.black < self.white else self.result

    @property
    def is_decided(self) -> bool:
        return self.black is not None and self.result is not None


@dataclass(slots=True)
class Changes:
    added: list[Pairing] = field(default_factory=list)
    removed: list[Pairing] = field(default_factory=list)
    # Pairs of a stored game and the report's.
    altered: list[tuple[Pairing, Pairing]] = field(default_factory=list)
    contradicted: list[tuple[Pairing, Pairing]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.altered)


def replacing(stored: list[Pairing], reported: list[Pairing], *, keeps_dates: bool = True) -> Changes:
    """The least that makes the stored games the report's. A round or date that it leaves out stays."""
    pairs, removed, added = _paired(stored, reported, keeps_dates=keeps_dates)
    return Changes(added, removed, [(old, new) for old, new in pairs if old[1:] != new[1:]])


def continuing(stored: list[Pairing], reported: list[Pairing]) -> Changes:
    """Stored results stand. Byes and games not yet played give way to what the report says."""
    pairs, unmatched, added = _paired(stored, reported)
    changes = Changes()
    for old, new in pairs:
        if new.result is not None and old.outcome != new.outcome:
            (changes.contradicted if old.is_decided else changes.altered).append((old, new))
    seats: dict[Hashable, Pairing] = {
        (old.round, player): old for old in unmatched if old.round for player in old.players
    }
    displaced = set()
    for new in added:
        in_the_way = [seats[new.round, player] for player in new.players if (new.round, player) in seats]
        if decided := [old for old in in_the_way if old.is_decided]:
            changes.contradicted += [(decided[0], new)] if new.is_decided else []
        else:
            changes.added.append(new)
            displaced.update(in_the_way)
    changes.removed = [old for old in unmatched if old in displaced]
    return changes


def _paired(
    stored: list[Pairing], reported: list[Pairing], *, keeps_dates: bool = True
) -> tuple[list[tuple[Pairing, Pairing]], list[Pairing], list[Pairing]]:
    """Each stored game with its counterpart, the closest first, and the games of each side that have none."""
    has_rounds = any(game.round for game in stored) and any(game.round for game in reported)
    has_dates = any(game.date for game in stored) and any(game.date for game in reported)

    def meeting(game: Pairing) -> Hashable:
        return game.players, (has_rounds and game.round) or (has_dates and game.date) or None

    likenesses: list[Callable[[Pairing], Hashable]] = [
        lambda game: (meeting(game), game.white, game.result),
        lambda game: (meeting(game), game.outcome),
        meeting,
    ]
    pairs = []
    for likeness in likenesses:
        waiting: dict[Hashable, deque[Pairing]] = defaultdict(deque)
        for old in stored:
            waiting[likeness(old)].append(old)
        left = []
        for new in reported:
            if alike := waiting.get(likeness(new)):
                old = alike.popleft()
                date = new.date or (old.date if keeps_dates else None)
                pairs.append((old, new._replace(round=new.round or old.round, date=date)))
            else:
                left.append(new)
        stored, reported = [old for alike in waiting.values() for old in alike], left
    return pairs, stored, reported
