"""Clubs, and who belongs to them when."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import insert_rows, reserve_keys
from ledger.writing import Refused, writing
from players.models import Club, Membership, Player
from players.register import refuse_closed_records

LONGEST_CLUB_NAME = 120


class Stay(NamedTuple):
    """A membership as a plain value."""

    player_id: int
    club_id: int
    start: datetime.date | None
    end: datetime.date | None
    is_main: bool

    @property
    def since(self) -> datetime.date:
        return self.start or datetime.date.min

    @property
    def until(self) -> datetime.date:
        return self.end or datetime.date.max

    def clashes_with(self, other: "Stay") -> bool:
        overlaps = self.since < other.until and other.since < self.until
        return overlaps and (self.club_id == other.club_id or (self.is_main and other.is_main))


def member_on(day: datetime.date, through: str = "") -> Q:
    """Memberships that hold on a day. From a player or a club, pass `through="memberships__"`."""
    started = Q(**{f"{through}start": None}) | Q(**{f"{through}start__lte": day})
    return started & (Q(**{f"{through}end": None}) | Q(**{f"{through}end__gt": day}))


def main_clubs(player_keys: Iterable[int], on: datetime.date) -> dict[int, Club]:
    held = Membership.objects.filter(member_on(on), is_main=True, player__pk__among=list(player_keys))
    return {membership.player_id: membership.club for membership in held.select_related("club")}


def save_club(club: Club, by: Actor) -> None:
    club.name, club.region, club.code = _club_name(club.name), club.region.strip(), club.code.strip()
    with writing():
        if clubs_by_name().get(club.name.casefold(), club.pk) != club.pk:
            raise Refused(_("There is a club called %(club)s already.") % {"club": club.name})
        if club.code and (other := Club.objects.filter(code=club.code).exclude(pk=club.pk).first()):
            raise Refused(_("%(club)s has the code %(code)s already.") % {"club": other, "code": club.code})
        audit.save(by, "change" if club.pk else "add", club)


def delete_club(club: Club, by: Actor) -> None:
    with writing():
        if club.memberships.exists():
            raise Refused(_("%(club)s has or had members, so it cannot be deleted.") % {"club": club.name})
        audit.delete(by, "delete", club)


def save_membership(membership: Membership, by: Actor) -> None:
    stay = Stay(*(getattr(membership, field) for field in Stay._fields))
    if stay.until <= stay.since:
        raise Refused(_("A membership must end after it starts."))
    with writing():
        refuse_closed_records([stay.player_id])
        for key, other in stays_of([stay.player_id]).items():
            if key != membership.pk and stay.clashes_with(other):
                message = (
                    _("%(name)s is a member of %(club)s in that time already. Change that membership instead.")
                    if other.club_id == stay.club_id
                    else _("%(name)s has %(club)s as main club in that time. End that membership first.")
                )
                raise Refused(message % {"name": membership.player.name, "club": Club.objects.get(pk=other.club_id)})
        audit.save(by, "change" if membership.pk else "add", membership, stay.player_id)


def delete_membership(membership: Membership, by: Actor) -> None:
    with writing():
        audit.delete(by, "delete", membership, membership.player_id)


def move_to_clubs(
    moves: Mapping[int, str], on: datetime.date | None, by: Actor, joined: Mapping[int, datetime.date] | None = None
) -> None:
    """Give each player key the named main club, or none for an empty name.

    A player's day in `joined` is stored as the day of joining, even of the present club. Without one, a first club
    holds for all the past, and a move counts from `on`, or today.
    """
    today, joined = on or timezone.localdate(), joined or {}
    with writing():
        refuse_closed_records(moves)
        clubs = _find_or_create_clubs([name for name in dict.fromkeys(moves.values()) if name.strip()], by)
        stored: dict[int, dict[int, Stay]] = defaultdict(dict)
        for key, stay in stays_of(moves).items():
            stored[stay.player_id][key] = stay
        altered: dict[int, Stay | None] = {}
        added = []
        for player, name in moves.items():
            stays, club, day = stored[player], clubs.get(name, 0), joined.get(player, today)
            mains = {key: stay for key, stay in stays.items() if stay.is_main}
            held = next((key for key, stay in mains.items() if stay.since <= day < stay.until), None)
            if held and stays[held].club_id == club:
                altered |= _joined_later(stays, held, day) if player in joined else {}
                continue
            following = min((key for key in mains if mains[key].since > day), key=lambda k: mains[k].since, default=0)
            start = day if stays or player in joined else None
            new = Stay(player, club, start, mains[following].start if following else None, is_main=True)
            for key, stay in stays.items():
                if stay.clashes_with(new):
                    altered[key] = stay._replace(end=day) if stay.since < day else None
            if following and mains[following].club_id == club:
                altered[following] = mains[following]._replace(start=day)
            elif club:
                added.append(new)
        alter_stays(altered, by, "move")
        add_stays(added, by, "move")


def _joined_later(stays: Mapping[int, Stay], key: int, day: datetime.date) -> dict[int, Stay]:
    """The stay begins on the day, and the main club that it followed lasts until then."""
    altered = {key: stays[key]._replace(start=day)}
    for former, stay in stays.items():
        if stay.is_main and stay.until == stays[key].since:
            longer = stay._replace(end=day)
            if not any(longer.clashes_with(other) for each, other in stays.items() if each not in (key, former)):
                altered[former] = longer
    return altered


def change_club(player: Player, club: Club | None, day: datetime.date, by: Actor) -> Membership | None:
    """One move by hand. Gives the main membership that then holds on the day."""
    with writing():
        on_the_day = player.memberships.filter(member_on(day), is_main=True).select_related("club")
        if not club and not on_the_day.exists():
            raise Refused(
                _("%(name)s has no main club on that day, so there is none to leave.") % {"name": player.name}
            )
        move_to_clubs({player.pk: club.name if club else ""}, None, by, {player.pk: day})
        return on_the_day.first()


def stays_of(player_keys: Iterable[int]) -> dict[int, Stay]:
    rows = Membership.objects.filter(player__pk__among=list(player_keys)).values_list("pk", *Stay._fields)
    return {key: Stay(*values) for key, *values in rows}


def add_stays(stays: list[Stay], by: Actor, action: str) -> list[int]:
    keyed = dict(zip(reserve_keys(Membership, len(stays)), stays, strict=True)) if stays else {}
    alter_stays(keyed, by, action)
    return list(keyed)


def alter_stays(stays: Mapping[int, Stay | None], by: Actor, action: str) -> None:
    """Put each stay, unchecked, under its key. None deletes one."""
    if not stays:
        return
    stored = Membership.objects.filter(pk__among=stays)
    before = {key: Stay(*values) for key, *values in stored.values_list("pk", *Stay._fields)}
    stored.delete()
    after = {key: stay for key, stay in stays.items() if stay}
    rows = (
        (key, player, club, start and start.isoformat(), end and end.isoformat(), is_main)
        for key, (player, club, start, end, is_main) in after.items()
    )
    insert_rows(Membership, ("id", *Stay._fields), rows)
    old, new = ({key: stay._asdict() for key, stay in side.items()} for side in (before, after))
    changes = (Change(key, old.get(key), new.get(key), stay.player_id) for key, stay in (before | after).items())
    audit.log(by, action, Membership, changes)


def _club_name(written: str) -> str:
    name = " ".join(written.split())
    if not 0 < len(name) <= LONGEST_CLUB_NAME or "\0" in name:
        message = _("%(club)s: give a club a name of at most %(most)s characters.")
        raise Refused(message % {"club": name[:LONGEST_CLUB_NAME], "most": LONGEST_CLUB_NAME})
    return name


def clubs_by_name() -> dict[str, int]:
    """Keys by folded name. Folded here, since SQLite knows the letter case of ASCII only."""
    return {name.casefold(): key for name, key in Club.objects.values_list("name", "pk")}


def _find_or_create_clubs(written: list[str], by: Actor) -> dict[str, int]:
    keys, names = clubs_by_name(), {name: _club_name(name) for name in written}
    if missing := {name.casefold(): name for name in reversed(names.values()) if name.casefold() not in keys}:
        new = Club.objects.bulk_create(Club(name=name) for name in sorted(missing.values()))
        audit.log(by, "add", Club, [Change(club.pk, None, {"name": club.name}) for club in new])
        keys |= {club.name.casefold(): club.pk for club in new}
    return {as_written: keys[name.casefold()] for as_written, name in names.items()}
