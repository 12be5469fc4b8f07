"""How a report's games differ from those stored for the same tournament."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tournaments.games import Pairing, Particulars
from tournaments.like_games import FEWEST_GAMES, is_nine_tenths


class Pair(NamedTuple):
    """A stored game under its key, and the report's at its position."""

    key: int
    old: Pairing
    position: int
    new: Pairing


@dataclass(slots=True)
class Changes:
    """True if anything is to be written. Stored games go by their keys."""

    added: list[Pairing] = field(default_factory=list)
    altered: list[Pair] = field(default_factory=list)
    removed: dict[int, Pairing] = field(default_factory=dict)
    # The rest is for a longer report, in which these stay as stored. The first two stop it.
    contradicted: list[Pair] = field(default_factory=list)
    missing: list[Pairing] = field(default_factory=list)
    redated: list[Pair] = field(default_factory=list)
    unmentioned: list[Pairing] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.altered)

    @property
    def disagrees(self) -> bool:
        return bool(self.contradicted or self.missing)

    def new_results(self) -> list[Pairing]:
        decided = [pair.new for pair in self.altered if not pair.old.has_result]
        return [game for game in decided + self.added if game.has_result]


def replacing(stored: Mapping[int, Pairing], reported: Sequence[Pairing], *, keeps_dates: bool = True) -> Changes:
    """The least that makes the stored games the report's. A round, date or team that it leaves out stays."""
    pairer = _Pairer(stored, reported)
    pairer.by_meeting()
    pairer.by_players(pairer.stored.keys())
    filled = (_filled(pair, keeps_round=not pairer.has_rounds, keeps_date=keeps_dates) for pair in pairer.pairs)
    return Changes([*pairer.reported.values()], [pair for pair in filled if pair.old != pair.new], pairer.stored)


def continuing(
    stored: Mapping[int, Pairing],
    reported: Sequence[Pairing],
    published: Collection[int] = (),
    *,
    is_of_one_player: bool = False,
    has_other_games: bool = False,
) -> Changes:
    """Stored results stand, and so do `published` games' dates. Byes and unplayed games give way to the report.

    With `has_other_games`, an officer has said that what is in another round or on another day is another game.
    """
    pairer, changes = _Pairer(stored, reported), Changes()
    pairer.by_meeting()
    is_sent_again = any(pair.old.has_result for pair in pairer.pairs)
    # Where all of them have moved, they may be the old games or the next ones. Someone must say.
    has_moved = not (is_sent_again or has_other_games) and _holds_the_results(pairer)
    rounds = {game.round for game in reported}
    if has_other_games:
        expected = set()
    elif has_moved or is_of_one_player:
        expected = set(stored)
    elif is_sent_again:
        expected = {key for key, old in stored.items() if not (pairer.has_rounds and old.round) or old.round in rounds}
    else:
        expected = {key for key, old in stored.items() if not (old.round or old.date)}
    pairer.by_players(expected, needs_like_result=not is_sent_again or is_of_one_player)
    staying = {key: old for key, old in stored.items() if old.round and (old.has_result or key in pairer.stored)}
    seats = {(old.round, player): key for key, old in staying.items() for player in old.players}

    for pair in map(_filled, pairer.pairs):
        old, new = pair.old, pair.new
        if not old.has_result:
            if new.result is not None and old != new:
                changes.altered.append(pair)
        elif new.result is not None:
            if has_moved or old.likeness != new.likeness or old.round not in (None, new.round):
                changes.contradicted.append(pair)
            else:
                _add_particulars(pair, changes, is_published=pair.key in published)
    # A game that gains its round must not sit where a stored one does.
    seated = {pair.position: pair.new for pair in changes.altered if pair.old.round != pair.new.round}
    for position, new in (seated | pairer.reported).items():
        in_the_way = [seats[new.round, player] for player in new.players if (new.round, player) in seats]
        if decided := [key for key in in_the_way if stored[key].has_result]:
            if new.has_result:
                changes.contradicted.append(Pair(decided[0], stored[decided[0]], position, new))
        else:
            if position not in seated:
                changes.added.append(new)
            changes.removed |= {key: stored[key] for key in in_the_way}
    named = {pair.key for pair in changes.contradicted}
    for key, old in pairer.stored.items():
        if old.has_result and key not in named:
            is_missed = is_sent_again and key in expected and not is_of_one_player
            (changes.missing if is_missed else changes.unmentioned).append(old)
    return changes


def _add_particulars(pair: Pair, changes: Changes, *, is_published: bool) -> None:
    """The same game, of which the report may know more. Colours that were known stay, as no rating rests on them."""
    old, new = pair.old, pair.new
    wanted = new.seated_as(old) if old.has_colours or is_published else new
    if is_published:
        wanted = wanted._replace(round=old.round, date=old.date)
        if wanted.particulars and wanted.white != new.white:
            wanted = wanted._replace(particulars=wanted.particulars._replace(colours_known=old.has_colours))
        if old.date not in (None, new.date):
            changes.redated.append(pair)
    if wanted != old:
        changes.altered.append(pair._replace(new=wanted))


def _filled(pair: Pair, *, keeps_round: bool = True, keeps_date: bool = True) -> Pair:
    old, new = pair.old, pair.new if pair.new.has_colours else pair.new.seated_as(pair.old)
    particulars = new.particulars
    if particulars and (kept := old.seated_as(new).particulars):
        particulars = Particulars._make(given or former for given, former in zip(particulars, kept, strict=True))
    number, date = new.round or (old.round if keeps_round else None), new.date or (old.date if keeps_date else None)
    return pair._replace(new=new._replace(round=number, date=date, particulars=particulars))


def _holds_the_results(pairer: "_Pairer") -> bool:
    old, new = (
        Counter(_with_colours(game) for game in side.values() if game.has_result)
        for side in (pairer.stored, pairer.reported)
    )
    fewest = FEWEST_GAMES if pairer.has_rounds else 1
    return old.total() >= fewest and is_nine_tenths((old & new).total(), old.total())


def _with_colours(game: Pairing) -> Hashable:
    return game.white, game.black, game.result


class _Pairer:
    """Finds each stored game's counterpart, the closest first. `stored` and `reported` hold those that have none."""

    def __init__(self, stored: Mapping[int, Pairing], reported: Sequence[Pairing]) -> None:
        self.stored, self.reported = dict(stored), dict(enumerate(reported))
        self.pairs: list[Pair] = []
        self.has_rounds = all(any(game.round for game in side) for side in (stored.values(), reported))
        self._has_dates = all(any(game.date for game in side) for side in (stored.values(), reported))

    def by_meeting(self) -> None:
        """The same players in the same round or, without rounds, on the same day."""

        def when(game: Pairing) -> Hashable:
            return (self.has_rounds and game.round) or (self._has_dates and game.date) or None

        self._pair(self.stored.keys(), lambda game: (when(game), _with_colours(game)))
        self._pair(self.stored.keys(), lambda game: (when(game), game.likeness))
        self._pair(self.stored.keys(), lambda game: (when(game), game.players))

    def by_players(self, keys: Collection[int], *, needs_like_result: bool = False) -> None:
        """These stored games may have been given another round or day. Two byes are never one."""
        games = {key for key in keys if key in self.stored and self.stored[key].black}
        self._pair(games, _with_colours)
        self._pair(games, lambda game: game.likeness)
        if not needs_like_result:
            self._pair(games, lambda game: (game.white, game.black))

    def _pair(self, keys: Collection[int], mark: Callable[[Pairing], Hashable]) -> None:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for key, old in self.stored.items():
            if key in keys:
                waiting[mark(old)].append(key)
        for position, new in list(self.reported.items()):
            if alike := waiting.get(mark(new)):
                key = alike.popleft()
                self.pairs.append(Pair(key, self.stored.pop(key), position, self.reported.pop(position)))
