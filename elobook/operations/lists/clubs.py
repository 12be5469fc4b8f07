"""What a list changes in the clubs, and in who belongs to them. A club's code outranks its name."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext_noop

from elobook.formats.lists.listed import ListedPlayer
from ledger.audit import Actor
from players.clubs import Stay, add_stays, move_to_clubs, save_club, stays_of
from players.ids import plain_id
from players.models import Club, Player
from tournaments.findings import Findings


class Move(NamedTuple):
    """Where only the day of joining changes, `before` and `after` are the same."""

    row: ListedPlayer
    record: Player
    # Empty for one who had no club.
    before: str
    after: str
    day: datetime.date


class Second(NamedTuple):
    """A club beside the main one. `record` is None for a player whom this import registers."""

    row: ListedPlayer
    record: Player | None
    club: Club
    since: datetime.date | None


@dataclass(slots=True)
class ClubChanges:
    as_of: datetime.date
    new: list[Club] = field(default_factory=list)
    # Each as stored, and as it will be.
    altered: list[tuple[Club, Club]] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    of_new_players: list[tuple[ListedPlayer, str]] = field(default_factory=list)
    seconds: list[Second] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.new or self.altered or self.moves or self.seconds)


def plan_clubs(
    known: Sequence[tuple[ListedPlayer, Player]], new: Sequence[ListedPlayer], as_of: datetime.date, findings: Findings
) -> ClubChanges:
    changes = ClubChanges(as_of)
    listed = (*new, *(row for row, _record in known))
    rows = sorted(one for row in listed for one in _by_club(row) if one.club or one.club_code)
    if not rows:
        return changes
    stored = Club.objects.in_bulk()
    clubs = _Clubs([copy(club) for club in stored.values()], findings)
    # Rows that give both come first, since they say what a code alone stands for.
    by_line = {row.line: clubs.of(row) for row in sorted(rows, key=lambda row: not (row.club and row.club_code))}
    changes.new = sorted((club for club in clubs.all if not club.pk), key=lambda club: club.name)
    changes.altered = [(stored[club.pk], club) for club in clubs.all if club.pk and _differ(stored[club.pk], club)]
    changes.of_new_players = [(row, by_line[row.line].name) for row in new if row.line in by_line]
    stays = defaultdict(list)
    for stay in stays_of(record.pk for row, record in known if row.line in by_line).values():
        stays[stay.player_id].append(stay)
    for row in new:
        changes.seconds += _seconds(row, None, by_line.get(row.line), by_line, [], None)
    for player, record in known:
        mains = [stay for stay in stays[record.pk] if stay.is_main]
        present = {stay.club_id for stay in mains if stay.since <= as_of < stay.until}
        # The order of a player's rows is no reason to change their main club.
        row = next((one for one in _by_club(player)[1:] if by_line[one.line].pk in present), player)
        if club := by_line.get(row.line):
            changes.seconds += _seconds(player, record, club, by_line, stays[record.pk], as_of if mains else None)
            day = row.club_since or as_of
            held = next((stay for stay in mains if stay.since <= day < stay.until), None)
            if not row.club_since and (joined := _joined_after(mains, club, day)):
                template = gettext_noop("%(name)s is recorded as joining %(club)s on %(day)s, and that day is kept.")
                findings.warn(row.line, template, name=record.name, club=club.name, day=joined)
            elif not held or held.club_id != club.pk or row.club_since not in (None, held.start):
                changes.moves.append(Move(row, record, stored[held.club_id].name if held else "", club.name, day))
            if later := _later_move(mains, club, day, as_of):
                template = gettext_noop("%(name)s stays in %(club)s, since that move is the later one (%(day)s).")
                findings.warn(row.line, template, name=record.name, club=stored[later.club_id].name, day=later.start)
    return changes


def _by_club(row: ListedPlayer) -> list[ListedPlayer]:
    return [row, *(row._replace(**club._asdict()) for club in row.other_clubs)]


def _seconds(
    row: ListedPlayer,
    record: Player | None,
    main: Club | None,
    by_line: Mapping[int, Club],
    stays: list[Stay],
    as_of: datetime.date | None,
) -> list[Second]:
    """Without `as_of` they hold for all the past, as a first main club does."""
    found = {}
    for one in _by_club(row) if row.other_clubs else ():
        club, since = by_line[one.line], one.club_since or as_of
        is_member = any(stay.club_id == club.pk and stay.until > (since or stay.since) for stay in stays)
        if club is not main and not is_member:
            found[club.name] = Second(row, record, club, since)
    return list(found.values())


def _differ(one: Club, other: Club) -> bool:
    return (one.name, one.code, one.region) != (other.name, other.code, other.region)


def _joined_after(mains: list[Stay], club: Club, day: datetime.date) -> datetime.date | None:
    """The day of the next move, if that is to this club."""
    following = min((stay for stay in mains if stay.since > day), key=lambda stay: stay.since, default=None)
    return following.start if following and following.club_id == club.pk else None


def _later_move(mains: list[Stay], club: Club, day: datetime.date, as_of: datetime.date) -> Stay | None:
    return next((stay for stay in mains if day < stay.since <= as_of < stay.until and stay.club_id != club.pk), None)


class _Clubs:
    """The clubs as the rows so far leave them."""

    def __init__(self, clubs: list[Club], findings: Findings) -> None:
        self.all, self.findings = clubs, findings
        self.by_name = {club.name.casefold(): club for club in clubs}
        self.by_code = {plain_id(club.code): club for club in clubs if club.code}
        # The codes that a row has tied to a name. No other row may say otherwise.
        self.settled: set[str] = set()

    def of(self, row: ListedPlayer) -> Club:
        name = row.club or row.club_code
        coded, named = self.by_code.get(plain_id(row.club_code)), self.by_name.get(name.casefold())
        club = coded or named or Club(name=name)
        if not (coded or named):
            self.all.append(self.by_name.setdefault(name.casefold(), club))
        if row.club_code and (row.club or not coded):
            is_news = coded is not named
            if is_news and ((coded and named) or club.code in self.settled):
                template = gettext_noop(
                    "This row gives %(name)s the code %(code)s, but %(other)s has the code %(its_code)s."
                    " Each club needs a name and a code of its own."
                )
                self.findings.error(
                    row.line, template, name=name, code=row.club_code, other=club.name, its_code=club.code
                )
                return club
            self._tie(club, club.name if named else name, row.club_code)
        club.region = row.region or club.region
        return club

    def _tie(self, club: Club, name: str, code: str) -> None:
        if plain_id(code) != plain_id(club.code):  # a spreadsheet drops leading zeros
            self.by_code.pop(plain_id(club.code), None)
            club.code = code
        club.name = name
        self.by_name[name.casefold()] = self.by_code[plain_id(code)] = club
        self.settled.add(club.code)


def store_clubs(changes: ClubChanges, new_keys: Mapping[int, int], by: Actor) -> None:
    """`new_keys` has the new players' keys by line."""
    # A code may pass from one club to another, so those that change are given up first.
    for before, after in changes.altered:
        if before.code and before.code != after.code:
            save_club(Club(pk=before.pk, name=before.name, region=before.region), by)
    for club in (*(after for _before, after in changes.altered), *changes.new):
        save_club(club, by)
    moves = {move.record.pk: (move.row, move.after) for move in changes.moves}
    moves |= {new_keys[row.line]: (row, name) for row, name in changes.of_new_players}
    if moves:
        joined = {key: row.club_since for key, (row, _name) in moves.items() if row.club_since}
        move_to_clubs({key: name for key, (_row, name) in moves.items()}, changes.as_of, by, joined)
    seconds = [
        Stay(record.pk if record else new_keys[row.line], club.pk, since, None, is_main=False)
        for row, record, club, since in changes.seconds
    ]
    add_stays(seconds, by, "add")
