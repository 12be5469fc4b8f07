"""The players' side of a merge, of its undoing and of an erasure. Games and ratings are moved elsewhere."""

import datetime
from collections.abc import Iterable, Iterator
from typing import Any, NotRequired, TypedDict

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor, Change
from ledger.writing import Refused, writing
from players.clubs import Stay, add_stays, alter_stays, stays_of
from players.duplicates import recheck
from players.models import Award, Club, FormerName, Licence, Membership, Mention, Player, RememberedChoice
from players.names.index import reindex
from players.register import Details, closed_record_fault


class Undo(TypedDict):
    """What `release` needs. It goes into JSON and holds no name."""

    moved_fide_id: int | None
    was_withheld: bool
    earlier_merges: list[int]
    added_names: list[int]
    last_choice: int
    added_memberships: list[int]
    # Key, club, start, end, and whether it was the main club.
    removed_memberships: list[list[Any]]
    # Merges from before these were kept have neither.
    licences: NotRequired[list[int]]
    awards: NotRequired[list[int]]


def absorb(keep: Player, drop: Player, by: Actor) -> Undo:
    """Make `drop` a pointer to `keep`, whose own details and memberships stand where the two differ."""
    with writing():
        _check_mergeable(keep, drop)
        names = {drop.name, *drop.former_names.values_list("name", flat=True)} - {keep.name}
        own, brought = stays_of([keep.pk]).values(), stays_of([drop.pk])
        alter_stays(dict.fromkeys(brought), by, "merge")
        pieces = [piece for stay in brought.values() for piece in _fitted(stay._replace(player_id=keep.pk), [*own])]
        undo = Undo(
            moved_fide_id=drop.fide_id if keep.fide_id is None else None,
            was_withheld=keep.is_withheld,
            earlier_merges=list(drop.merged_records.values_list("pk", flat=True)),
            added_names=[keep.former_names.create(name=name).pk for name in sorted(names)],
            last_choice=keep.remembered_choices.aggregate(last=Max("pk"))["last"] or 0,
            added_memberships=add_stays(pieces, by, "merge"),
            removed_memberships=[
                [key, club, start and start.isoformat(), end and end.isoformat(), is_main]
                for key, (_player, club, start, end, is_main) in brought.items()
            ],
            licences=_hand_over(drop.licences.all(), keep, by, "merge"),
            awards=_hand_over(drop.awards.all(), keep, by, "merge"),
        )
        if undo["moved_fide_id"] is not None:
            keep.fide_id, drop.fide_id = drop.fide_id, None
        keep.is_withheld |= drop.is_withheld
        drop.merged_into = keep
        # Every merged record points straight at a living one, so that no reader follows a chain.
        _point(undo["earlier_merges"], keep, by, "merge")
        _store([drop, keep], by, "merge")
    return undo


def release(keep: Player, drop: Player, undo: Undo, by: Actor) -> None:
    """Undo `absorb`. What was entered for `keep` since then stays."""
    with writing():
        _check_releasable(keep, drop)
        FormerName.objects.filter(pk__in=undo["added_names"]).delete()
        # A row that was picked while the two were one may be either's.
        keep.remembered_choices.filter(pk__gt=undo["last_choice"]).delete()
        alter_stays(dict.fromkeys(undo["added_memberships"]), by, "unmerge")
        clubs = Club.objects.in_bulk([membership[1] for membership in undo["removed_memberships"]])
        restored = {
            key: Stay(drop.pk, club, _day(start), _day(end), is_main)
            for key, club, start, end, is_main in undo["removed_memberships"]
            if club in clubs
        }
        alter_stays(restored, by, "unmerge")
        _hand_over(keep.licences.filter(pk__in=undo.get("licences", [])), drop, by, "unmerge")
        _hand_over(keep.awards.filter(pk__in=undo.get("awards", [])), drop, by, "unmerge")
        _point(undo["earlier_merges"], drop, by, "unmerge")
        if (fide_id := undo["moved_fide_id"]) is not None:
            if keep.fide_id == fide_id:
                keep.fide_id = None
            if not Player.objects.filter(fide_id=fide_id).exclude(pk=keep.pk).exists():
                drop.fide_id = fide_id
        if keep.is_withheld and not undo["was_withheld"]:
            if drop.is_withheld:
                keep.is_withheld = keep.merged_records.filter(is_withheld=True).exclude(pk=drop.pk).exists()
            # Asked for while the two were one, so it may have been either who asked.
            drop.is_withheld = True
        drop.merged_into = None
        _store([keep, drop], by, "unmerge")


def anonymise(player: Player, by: Actor) -> list[int]:
    """Leave only the id, the birth year and what ratings rest on. Gives the keys of all the person's records.

    The audit entry holds nothing personal; clearing the earlier ones is left to the caller.
    """
    with writing():
        player.refresh_from_db()
        person = player.merged_into_id or player.pk
        records = Player.objects.filter(Q(pk=person) | Q(merged_into=person))
        keys = list(records.values_list("pk", flat=True))
        fresh = list(records.filter(is_erased=False).values_list("pk", flat=True))
        for model in (FormerName, RememberedChoice, Mention, Membership, Licence, Award):
            model._default_manager.filter(player__in=keys).delete()
        blank = Details(_("Erased player"))._asdict()
        personal = ("name", "sex", "birth_date", "federation", "title", "fide_id")
        records.update(is_erased=True, is_withheld=True, **{field: blank[field] for field in personal})
        reindex(keys)
        recheck(keys)
        audit.log(by, "erase", Player, [Change(key, {"is_erased": False}, {"is_erased": True}) for key in fresh])
        player.refresh_from_db()
    return keys


def _check_mergeable(keep: Player, drop: Player) -> None:
    if keep.pk == drop.pk:
        raise Refused(_("A player cannot be merged with the same record. Choose two."))
    for player in (keep, drop):
        player.refresh_from_db()
        if player.is_erased or player.merged_into_id:
            raise Refused(closed_record_fault(player))


def _check_releasable(keep: Player, drop: Player) -> None:
    keep.refresh_from_db()
    drop.refresh_from_db()
    who = {"keep": keep, "drop": drop}
    if drop.is_erased:
        raise Refused(_("%(drop)s has been erased, so the merge cannot be undone.") % who)
    if keep.merged_into_id:
        raise Refused(_("%(keep)s has since been merged too. Undo that merge first.") % who)
    if drop.merged_into_id != keep.pk:
        raise Refused(_("%(drop)s is not merged into %(keep)s.") % who)


def _fitted(stay: Stay, own: list[Stay]) -> Iterator[Stay]:
    """The parts of a stay that add to `own`. While another club is the main one, it is a second club."""
    other = next((other for other in own if stay.clashes_with(other)), None)
    if other is None:
        yield stay
        return
    if stay.since < other.since:
        yield from _fitted(stay._replace(end=other.start), own)
    if stay.club_id != other.club_id:
        start = max(stay, other, key=lambda one: one.since).start
        end = min(stay, other, key=lambda one: one.until).end
        yield from _fitted(stay._replace(start=start, end=end, is_main=False), own)
    if other.until < stay.until:
        yield from _fitted(stay._replace(start=other.end), own)


def _hand_over(records: Iterable[Any], to: Player, by: Actor, action: str) -> list[int]:
    keys = []
    for record in records:
        record.player = to
        audit.save(by, action, record, to.pk)
        keys.append(record.pk)
    return keys


def _point(records: Iterable[int], at: Player, by: Actor, action: str) -> None:
    for record in Player.objects.filter(pk__in=records):
        record.merged_into = at
        audit.save(by, action, record)


def _store(players: list[Player], by: Actor, action: str) -> None:
    for player in players:
        audit.save(by, action, player)
    reindex([player.pk for player in players])


def _day(text: str | None) -> datetime.date | None:
    return datetime.date.fromisoformat(text) if text else None
