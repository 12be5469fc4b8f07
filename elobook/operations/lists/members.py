"""What a list changes in the member register. An empty cell says nothing, and so clears nothing."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext_noop

from elobook.formats.lists.listed import ListedPlayer
from elobook.operations.lists.match_players import Identified, picks_of, withheld_names
from ledger import audit
from ledger.audit import Actor, Change
from ledger.models import Position
from players.ids import plain_id
from players.matching.remembered import remember_choices
from players.models import Player
from players.register import Details, register, update
from ratings.changes.amend import Amendment
from tournaments.findings import Findings

_STATED = ("name", "sex", "birth_year", "birth_date", "federation", "title", "fide_id")
_stated = attrgetter(*_STATED)


class Alteration(NamedTuple):
    line: int
    key: int
    before: Details
    after: Details


@dataclass(slots=True)
class MemberChanges:
    new: list[ListedPlayer]
    alterations: list[Alteration] = field(default_factory=list)

    @property
    def renames(self) -> list[Alteration]:
        return [one for one in self.alterations if one.before.name != one.after.name]

    def __bool__(self) -> bool:
        return bool(self.new or self.alterations)


def players_of(found: Identified, findings: Findings) -> list[tuple[ListedPlayer, Player]]:
    """Each known row's player, past any merge. Where both records have a row, the kept one's stands."""
    players = {record.pk: (row, record) for row, record in found.known if not record.merged_into_id}
    for row, record in found.known:
        if keeper := record.merged_into:
            players.setdefault(keeper.pk, (row, keeper))
            template = gettext_noop("%(id)s has been merged into %(kept)s. Use that id.")
            findings.warn(row.line, template, id=record.national_id, kept=keeper.national_id)
    return list(players.values())


def open_records(found: Identified) -> list[tuple[ListedPlayer, Player]]:
    return [(row, record) for row, record in found.known if not record.is_erased and not record.merged_into_id]


def plan_members(found: Identified, findings: Findings, *, keeps_names: bool) -> MemberChanges:
    changes, is_public = MemberChanges(found.new), bool(Position.read().published)
    own_ids = {}
    for row, record in found.known:
        if record.is_erased:
            template = gettext_noop("%(id)s has been erased, so this row's details are not stored.")
            findings.warn(row.line, template, id=record.national_id)
        elif row.id and plain_id(row.id) != plain_id(record.national_id) and record.has_given_id:
            if is_public:
                template = gettext_noop(
                    "%(name)s keeps the id %(kept)s, since lists have been published."
                    " To change it, register %(id)s and merge the two."
                )
                findings.warn(row.line, template, name=record.name, kept=record.national_id, id=row.id)
            else:
                own_ids[record.pk] = row.id
    for row, record in open_records(found):
        if _stated(row) != _stated(record) or record.is_guest or record.pk in own_ids:
            before = Details.of(record)
            after = _with_row(before, row, keeps_name=keeps_names)
            if (after := after._replace(national_id=own_ids.get(record.pk, before.national_id))) != before:
                changes.alterations.append(Alteration(row.line, record.pk, before, after))
    return changes


def _with_row(stored: Details, row: ListedPlayer, *, keeps_name: bool) -> Details:
    stated = {name: value for name in _STATED if (value := getattr(row, name))}
    if keeps_name or row.name in withheld_names():
        del stated["name"]
    if row.birth_year not in (None, stored.birth_year):
        stated["birth_date"] = row.birth_date
    return stored._replace(is_guest=False, **stated)


def store_members(changes: MemberChanges, found: Identified, amendment: Amendment, by: Actor) -> list[int]:
    """Gives the new players' keys."""
    altered = changes.alterations
    amendment.players(one.key for one in altered if one.before.birth_year != one.after.birth_year)
    if joining := [one.key for one in altered if one.before.is_guest]:
        amendment.players(joining, with_opponents=True)
    if altered:
        _replace_given_ids([one for one in altered if one.before.national_id != one.after.national_id], by)
        update({one.key: one.after for one in altered}, by)
    hidden = withheld_names()
    people = [Details(row.name, row.id, *_stated(row)[1:], is_withheld=row.name in hidden) for row in changes.new]  # type: ignore[misc]
    keys = list(register(people, by))
    remember_choices(picks_of(found), by)
    return keys


def _replace_given_ids(altered: list[Alteration], by: Actor) -> None:
    """Until a list is published, an id that the registry gave makes way for the federation's own."""
    Player.objects.bulk_update(
        [Player(pk=one.key, national_id=one.after.national_id) for one in altered], ["national_id"], 200
    )
    ids = (
        Change(key, {"national_id": old.national_id}, {"national_id": new.national_id})
        for _line, key, old, new in altered
    )
    audit.log(by, "change", Player, ids)
