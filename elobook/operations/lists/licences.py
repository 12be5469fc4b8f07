"""What a list changes in licences and national titles. A row's own days outrank the day of a complete file."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from elobook.formats.lists.listed import ListedPlayer
from ledger.audit import Actor
from players.licences import LAPSE, add_dated, end_dated, last_days_before_lapsing, valid_on
from players.models import Award, Licence, Player

DAY = datetime.timedelta(1)
Held = TypeVar("Held", Licence, Award)


class Ending(NamedTuple):
    """One that would end before it begins is deleted."""

    record: Licence | Award
    last_day: datetime.date


@dataclass(slots=True)
class DatedChanges:
    # Each with the line of its row. A new player's have no player yet.
    added: list[tuple[int, Licence | Award]] = field(default_factory=list)
    ended: list[Ending] = field(default_factory=list)
    # The licences of those whom a complete file leaves out.
    lapsed: list[Ending] = field(default_factory=list)

    @property
    def lapsing_players(self) -> list[Player]:
        return sorted({ending.record.player for ending in self.lapsed}, key=lambda player: (player.name, player.pk))

    def __bool__(self) -> bool:
        return bool(self.added or self.ended or self.lapsed)


def plan_licences(rows: Sequence[tuple[ListedPlayer, int]], complete_on: datetime.date | None) -> DatedChanges:
    """Each row comes with its player's key, which is 0 for a new player."""
    rows = [(row, key) for row, key in rows if complete_on or row.licence_from or row.licence_until]
    changes, stored = DatedChanges(), _by_player(Licence.objects.filter(player__pk__among=_keys(rows)))
    # A second complete file of one day corrects the first.
    paid_until = last_days_before_lapsing(complete_on) if complete_on else {}
    for row, key in rows:
        held = stored[key]
        if row.licence_from or row.licence_until:
            first_day = row.licence_from or _first_day(held, row.licence_until, complete_on)
            stated = Licence(player_id=key, first_day=first_day, last_day=row.licence_until)
            _take(changes, row.line, stated, held)
        elif complete_on and not any(one.since <= complete_on <= one.until for one in held):
            ends = [paid_until.get(key), *(one.since - DAY for one in held if one.since > complete_on)]
            last_day = min(filter(None, ends), default=None)
            changes.added.append((row.line, Licence(player_id=key, first_day=complete_on, last_day=last_day)))
    return changes


def _first_day(
    held: Sequence[Licence], last_day: datetime.date | None, complete_on: datetime.date | None
) -> datetime.date | None:
    """Of a row that gives none. All the past, but a complete file keeps the gaps that earlier ones have left."""
    if not (held and last_day and complete_on):
        return None
    day = min(complete_on, last_day)
    for one in held:
        if one.since <= day <= one.until:
            return one.first_day
    return complete_on if day == complete_on else None


def lapses(staying: Collection[int], day: datetime.date) -> list[Ending]:
    """Everyone else is unlicensed from this day. A licence that begins later stands."""
    others = Licence.objects.filter(valid_on(day)).exclude(player__pk__among=staying)
    return [Ending(licence, day - DAY) for licence in others.select_related("player")]


def plan_awards(rows: Sequence[tuple[ListedPlayer, int]], as_of: datetime.date) -> DatedChanges:
    """With no day given, a first title holds for all the past and a further one counts from `as_of`."""
    rows = [(row, key) for row, key in rows if row.national_title]
    changes, stored = DatedChanges(), _by_player(Award.objects.filter(player__pk__among=_keys(rows)))
    for row, key in rows:
        first_day, last_day = row.national_title_from, row.national_title_until
        alike = [one for one in stored[key] if one.name.casefold() == row.national_title.casefold()]
        if not first_day and (begun := [one for one in alike if not last_day or one.since <= last_day]):
            first_day = max(begun, key=lambda one: one.since).first_day
        elif not first_day and stored[key] and (not last_day or as_of <= last_day):
            first_day = as_of
        stated = Award(player_id=key, name=row.national_title, first_day=first_day, last_day=last_day)
        _take(changes, row.line, stated, alike)
    return changes


def _take(changes: DatedChanges, line: int, stated: Held, held: Sequence[Held]) -> None:
    """A last day ends the one that has the same first day, and any that had no end."""
    same = max((one for one in held if one.since == stated.since), key=lambda one: one.until, default=None)
    if last_day := stated.last_day:
        ending = [one for one in held if one is same or (not one.last_day and one.since <= last_day)]
        changes.ended += [Ending(one, last_day) for one in ending if one.last_day != last_day]
    if not same and not any(one.since <= stated.since and stated.until <= one.until for one in held):
        changes.added.append((line, stated))


def _keys(rows: Iterable[tuple[ListedPlayer, int]]) -> list[int]:
    return [key for _row, key in rows if key]


def _by_player(records: Iterable[Held]) -> dict[int, list[Held]]:
    held = defaultdict[int, list[Held]](list)
    for record in records:
        held[record.player_id].append(record)
    return held


def store_dated(changes: DatedChanges, new_keys: Mapping[int, int], by: Actor) -> None:
    """`new_keys` has the new players' keys by line."""
    for line, record in changes.added:
        record.player_id = record.player_id or new_keys[line]
    end_dated(changes.ended, by)
    end_dated(changes.lapsed, by, LAPSE)
    add_dated([record for _line, record in changes.added], by)
