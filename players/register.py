"""Registering players and changing their details. Nothing here knows of ratings."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor, Change, Values
from ledger.database import insert_rows, reserve_keys
from ledger.writing import Refused, writing
from players.duplicates import recheck
from players.ids import given_id
from players.models import EARLIEST_BIRTH_YEAR, LATEST_BIRTH_YEAR, TITLES, FormerName, Player
from players.names.index import index_names, reindex
from players.names.words import LONGEST_NAME

LONGEST_ID, LARGEST_FIDE_ID = 32, 2**63 - 1


class Details(NamedTuple):
    """What staff may say of a player: far cheaper to make than a model instance."""

    name: str
    national_id: str = ""
    sex: str = ""
    birth_year: int | None = None
    birth_date: datetime.date | None = None
    federation: str = ""
    title: str = ""
    fide_id: int | None = None
    left_on: datetime.date | None = None
    is_guest: bool = False
    is_withheld: bool = False

    @classmethod
    def of(cls, player: Player) -> "Details":
        return cls(*(getattr(player, field) for field in cls._fields))


def register(people: Sequence[Details], by: Actor) -> dict[int, Details]:
    """Store new players. Gives each one's key and details as stored, in the same order."""
    if not people:
        return {}
    with writing():
        new = dict(zip(reserve_keys(Player, len(people)), map(_tidied, people), strict=True))
        _give_ids(new)
        _check(new)
        rows = ((key, False, *_as_stored(details)) for key, details in new.items())
        insert_rows(Player, ("id", "is_erased", *Details._fields), rows)
        index_names((key, details.name) for key, details in new.items())
        recheck(new)
        audit.log(by, "register", Player, (Change(key, None, _stated(key, details)) for key, details in new.items()))
    return new


def update(people: Mapping[int, Details], by: Actor) -> None:
    """Store details under each key. Ratings rest on some, so only an operation that amends them may call this."""
    with writing():
        stored = Player.objects.filter(pk__among=people).values_list("pk", "is_erased", "merged_into", *Details._fields)
        before, after = {}, {}
        faults: list[str] = []
        for key, is_erased, merged_into, *values in stored:
            old, new = Details(*values), people[key]
            if _tidied(new) != old:
                before[key], after[key] = old, _tidied(new)
            faults += _faults_of_change(old, new, is_closed=is_erased or merged_into is not None)
        if len(stored) < len(people):
            faults.append(_("One of these players is no longer in the registry."))
        if faults:
            raise Refused(faults)
        if after:
            _check(after)
            _write(before, after)
            _keep_former_names(before, after)
            recheck(after)
            audit.log(by, "change", Player, (Change(key, before[key]._asdict(), after[key]._asdict()) for key in after))


def refuse_closed_records(player_keys: Iterable[int]) -> None:
    """A record is closed once it is merged into another or erased."""
    closed = Player.objects.filter(pk__among=list(player_keys)).exclude(is_erased=False, merged_into=None)
    if faults := [closed_record_fault(player) for player in closed]:
        raise Refused(faults)


def closed_record_fault(record: Player | Details) -> str:
    message = _("%(name)s (%(id)s) has been merged or erased, and the record cannot be changed.")
    return message % {"name": record.name, "id": record.national_id}


def _tidied(details: Details) -> Details:
    name, national_id = " ".join(details.name.split()), details.national_id.strip()
    year = details.birth_date.year if details.birth_date else details.birth_year
    return Details(name, national_id, details.sex, year, *details[4:])


def _stated(key: int, details: Details) -> Values:
    """An id of the registry's own giving only spells the key, and would differ between a preview and its outcome."""
    return {field: value for field, value in details._asdict().items() if value and value != given_id(key)}


def _as_stored(details: Details) -> tuple[Any, ...]:
    born, left = details.birth_date, details.left_on
    return (*details[:4], born and born.isoformat(), *details[5:8], left and left.isoformat(), *details[9:])


def _give_ids(new: dict[int, Details]) -> None:
    waiting = [key for key, details in new.items() if not details.national_id]
    stated = {details.national_id for details in new.values()}
    for attempt in count(1):
        if not waiting:
            return
        offers = {given_id(key) + (f"-{attempt}" if attempt > 1 else ""): key for key in waiting}
        taken = stated | set(Player.objects.filter(national_id__among=offers).values_list("national_id", flat=True))
        waiting = [key for offer, key in offers.items() if offer in taken]
        for offer, key in offers.items():
            new[key] = Details(new[key].name, offer, *new[key][2:])


def _check(people: Mapping[int, Details]) -> None:
    faults = [f"{one.name[:LONGEST_NAME]}: {fault}" for one in people.values() for fault in _faults(one)]
    if faults := faults or [*_shared_ids(people, "national_id"), *_shared_ids(people, "fide_id")]:
        raise Refused(faults)


def _faults(details: Details) -> Iterator[str]:
    if not 0 < len(details.name) <= LONGEST_NAME or "\0" in details.name:
        yield _("Give a name of at most %(most)s characters.") % {"most": LONGEST_NAME}
    if len(details.national_id) > LONGEST_ID or not details.national_id.isprintable():
        yield _("Give an id of at most %(most)s characters.") % {"most": LONGEST_ID}
    if details.birth_year is not None and not EARLIEST_BIRTH_YEAR <= details.birth_year <= LATEST_BIRTH_YEAR:
        yield _("%(year)s cannot be a birth year.") % {"year": details.birth_year}
    if details.fide_id is not None and not 0 <= details.fide_id <= LARGEST_FIDE_ID:
        yield _("%(id)s cannot be a FIDE id.") % {"id": details.fide_id}
    if details.sex not in ("", "F", "M"):
        yield _("Give the sex as F or M, or leave it empty.")
    if details.title and details.title not in TITLES:
        yield _("%(title)s is not one of FIDE's titles.") % {"title": details.title}
    if len(details.federation) > 3:
        yield _("Give FIDE's three capital letters, such as NOR.")


def _shared_ids(people: Mapping[int, Details], field: str) -> Iterator[str]:
    claims = [(value, one.name) for one in people.values() if (value := getattr(one, field)) is not None]
    stored = Player.objects.filter(**{f"{field}__among": {value for value, _name in claims}, f"{field}__isnull": False})
    holders = {value: name for key, value, name in stored.values_list("pk", field, "name") if key not in people}
    for value, name in claims:
        if value in holders:
            message = (
                _("%(name)s: %(other)s has the FIDE id %(id)s already. Correct one of them.")
                if field == "fide_id"
                else _("%(name)s: %(other)s has the id %(id)s already. Give another.")
            )
            yield message % {"name": name, "other": holders[value], "id": value}
        holders[value] = name


def _faults_of_change(old: Details, new: Details, *, is_closed: bool) -> Iterator[str]:
    who = {"name": old.name, "id": old.national_id}
    if new.national_id.strip() != old.national_id:
        yield _("%(name)s has the id %(id)s, and an id never changes.") % who
    if is_closed and new != old:
        yield closed_record_fault(old)
    if new.birth_date and new.birth_date == old.birth_date and new.birth_year not in (None, old.birth_year):
        yield _("%(name)s (%(id)s): the birth year is not that of the birth date. Change the date too.") % who


def _write(before: Mapping[int, Details], after: Mapping[int, Details]) -> None:
    # FIDE ids are given up first, so that two players can exchange theirs.
    if moving := [key for key in after if before[key].fide_id not in (None, after[key].fide_id)]:
        Player.objects.filter(pk__among=moving).update(fide_id=None)
    # Every row is there already. `bulk_update` would take minutes over a large member list.
    players = [Player(pk=key, **details._asdict()) for key, details in after.items()]
    Player.objects.bulk_create(players, update_conflicts=True, unique_fields=["id"], update_fields=Details._fields)


def _keep_former_names(before: Mapping[int, Details], after: Mapping[int, Details]) -> None:
    renamed = [key for key in after if after[key].name != before[key].name]
    if renamed:
        known = FormerName.objects.filter(player__pk__among=renamed).values_list("pk", "player_id", "name")
        FormerName.objects.filter(pk__among=[row for row, key, name in known if name == after[key].name]).delete()
        FormerName.objects.bulk_create(FormerName(player_id=key, name=before[key].name) for key in renamed)
        reindex(renamed)
