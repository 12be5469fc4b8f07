"""Erasing a person. What stays is the id, the birth year and all that ratings rest on."""

import datetime
from collections.abc import Callable, Collection, Iterable
from typing import Any

import orjson
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from elobook.operations.players.duplicates import forget_namesakes
from elobook.operations.privacy.erase_files import Erased, clear_files
from ledger import audit
from ledger.audit import Actor, Change, Values
from ledger.audit_search import keys_about
from ledger.models import Announcement, AuditEntry
from ledger.writing import Refused, writing
from players.merge import anonymise
from players.models import Player
from players.names.mentions import GAP, Mentions
from ratings.models import Edition, FideRating, Merge, Revision
from tournaments.models import Entry, Tournament
from tournaments.submissions import Submission, SubmittedFile
from tournaments.validation import require_officer
from tournaments.withheld_names import as_other_spelling, clear_titles, clear_tournaments, names_of

PERSONAL = ("name", "sex", "birth_date", "federation", "title", "fide_id", "club_id", "start", "end")
# The free text of tournaments and reports, in their tables and in their audit entries.
TEXTS = ("name", "place", "time_control", "arbiter", "note", "title", "file", "team")


def erase(key: int, by: Actor) -> None:
    """Erase the player with this key and every record merged with it. Of a deleted player, only the log is left."""
    require_officer(by)
    with writing():
        player = Player.objects.select_related("merged_into").filter(pk=key).first()
        person = player and (player.merged_into or player)
        keys = _records_of(person) if person else [key]
        own = list(AuditEntry.objects.filter(pk__among=keys_about("player", keys)))
        if person.is_erased if person else not own:
            raise Refused(_("Nothing is left to erase of this person."))
        said = _all_said_of(keys, own)
        birthdays = [*map(datetime.date.fromisoformat, said["birth_date"])]
        reports, spellings = clear_files(
            Erased(keys, said["national_id"], said["name"], birthdays, said["fide_id"]), by
        )
        said["name"] |= spellings
        if person:
            anonymise(person, by)
            FideRating.objects.filter(player__in=keys).delete()
            Merge.objects.filter(drop__in=keys).update(undo={"player": {}})
            Announcement.objects.create(kind=Announcement.Kind.ERASURE, details={"player": person.national_id})
        else:
            audit.log(by, "erase", Player, [Change(key, {"is_erased": False}, {"is_erased": True})])
        _clear_former_partners(own, keys, said)
        _rewrite(own, lambda _entry, name, value: GAP if value and name in PERSONAL else value)
        forget_namesakes(keys)
        _clear_texts(keys, reports, _mentions(said))


def _records_of(person: Player) -> list[int]:
    return [person.pk, *person.merged_records.values_list("pk", flat=True)]


def _played_in(keys: Collection[int]) -> set[int]:
    return set(Entry.objects.filter(player__in=keys).values_list("tournament", flat=True))


def _mentions(said: dict[str, set[Any]]) -> Mentions:
    return Mentions(said["name"], map(datetime.date.fromisoformat, said["birth_date"]), said["fide_id"])


def _sides(entries: Iterable[AuditEntry]) -> list[Values]:
    return [side for entry in entries for side in (entry.before, entry.after) if side]


def _all_said_of(keys: Collection[int], own: list[AuditEntry]) -> dict[str, set[Any]]:
    """Every name, birthday and id that the person has ever had here."""
    stated = _sides(entry for entry in own if entry.kind == "player")
    stated += [audit.values_of(record) for record in Player.objects.filter(pk__in=keys)]
    said = {
        name: {str(values[name]) for values in stated if values.get(name) not in (None, "", GAP)}
        for name in ("name", "birth_date", "fide_id", "national_id")
    }
    if names := names_of(Player.objects.filter(pk__in=keys, merged_into=None)):
        said["name"] = set(map(as_other_spelling, said["name"])).union(*names.values())
    return said


def _clear_former_partners(own: list[AuditEntry], keys: Collection[int], said: dict[str, set[Any]]) -> None:
    """A merge that was undone has left the person's birthday and FIDE id in the other's log."""
    others = {side.get("merged_into_id") for side in _sides(own)} - {None, *keys}
    lent = AuditEntry.objects.filter(kind="player", record__in=others, action__in=("merge", "unmerge"))
    _rewrite(
        lent,
        lambda _entry, name, value: GAP if name in ("birth_date", "fide_id") and str(value) in said[name] else value,
    )


def _clear_texts(keys: Collection[int], reports: set[int], mentions: Mentions) -> None:
    played_in = _played_in(keys)
    sizes = Entry.objects.filter(tournament__pk__among=played_in).values_list("tournament").annotate(Count("pk"))
    # A match is named by surnames alone. In another tournament's name, a surname may be a town.
    matches = {tournament for tournament, players in sizes if players <= 2}

    def cleared(kind: str, key: int, name: str, text: str) -> str:
        theirs = reports if kind == "submission" else played_in if name in ("note", "file") else matches
        is_about_them = key in theirs and name not in ("place", "time_control", "arbiter", "team")
        return mentions.removed_from(text, is_about_them=is_about_them)

    _clear(
        Tournament.objects.all(),
        ("name", "place", "time_control", "arbiter", "note"),
        lambda *cell: cleared("tournament", *cell),
    )
    teams = [team for team in Entry.objects.values_list("team", flat=True).distinct() if mentions.occur_in(team)]
    _clear(Entry.objects.filter(team__among=teams), ("team",), lambda *cell: cleared("entry", *cell))
    _clear(Submission.objects.all(), ("title", "note"), lambda *cell: cleared("submission", *cell))
    files = SubmittedFile.objects.all()
    theirs = set(files.filter(submission__pk__among=reports).values_list("pk", flat=True))
    _clear(files, ("file_name", "name"), lambda key, _n, text: mentions.removed_from(text, is_about_them=key in theirs))
    _clear(LogEntry.objects.all(), ("object_repr", "change_message"), lambda *cell: mentions.removed_from(cell[2]))
    _rewrite(
        AuditEntry.objects.filter(kind__in=("tournament", "submission", "entry")).iterator(),
        lambda entry, name, value: (
            cleared(entry.kind, entry.record, name, value) if name in TEXTS and isinstance(value, str) else value
        ),
    )
    _clear_reasons(_reasons_about(keys), mentions)


def clear_public_texts(player: Player, by: Actor) -> None:
    """For a withheld name. The audit log keeps each text as it was given."""
    keys = _records_of(player)
    clear_tournaments(_played_in(keys), by)
    said = _all_said_of(keys, list(AuditEntry.objects.filter(pk__among=keys_about("player", keys))))
    clear_titles(Tournament.objects.all(), by, Mentions(said["name"]))
    _clear_revisions(_reasons_about(keys), _mentions(said))


def _clear_reasons(theirs: set[str], mentions: Mentions) -> None:
    _clear_revisions(theirs, mentions)
    reasons = set(AuditEntry.objects.exclude(reason="").values_list("reason", flat=True).distinct())
    cleared = {reason: mentions.removed_from(reason, is_about_them=reason in theirs) for reason in reasons}
    if changed := {reason for reason in reasons if cleared[reason] != reason}:
        entries = list(AuditEntry.objects.filter(reason__among=changed).values_list("pk", flat=True))
        _clear(AuditEntry.objects.filter(pk__among=entries), ("reason",), lambda *cell: cleared[cell[2]])


def _reasons_about(keys: Collection[int]) -> set[str]:
    """One reason is on all the entries of its change."""
    entries = {*keys_about("player", keys), *keys_about("tournament", _played_in(keys))}
    return set(AuditEntry.objects.filter(pk__among=entries).values_list("reason", flat=True)) - {""}


def _clear_revisions(theirs: set[str], mentions: Mentions) -> None:
    editions = AuditEntry.objects.filter(kind="edition", reason__among=theirs).values("record")
    about = set(Edition.objects.filter(pk__in=editions).values_list("revision", flat=True))
    revisions = Revision.objects.all()
    _clear(revisions, ("reason",), lambda key, _n, text: mentions.removed_from(text, is_about_them=key in about))


def _clear(rows: QuerySet[Any], columns: tuple[str, ...], cleared: Callable[[int, str, str], str]) -> None:
    changes: dict[tuple[str, str], list[int]] = {}
    for key, *texts in rows.values_list("pk", *columns):
        for column, text in zip(columns, texts, strict=True):
            if text and (left := cleared(key, column, text)) != text:
                changes.setdefault((column, left[: rows.model._meta.get_field(column).max_length]), []).append(key)
    for (column, text), keys in changes.items():
        rows.model.objects.filter(pk__among=keys).update(**{column: text})


def _rewrite(entries: Iterable[AuditEntry], cleared: Callable[[AuditEntry, str, Any], Any]) -> None:
    rows: list[list[Any]] = []
    for entry in entries:
        sides = [entry.before, entry.after]
        left = [side and {name: cleared(entry, name, value) for name, value in side.items()} for side in sides]
        if left != sides:
            # Written as `audit.log` does: the ORM would escape accents, and hide them from the log's search.
            rows.append([*(None if side is None else orjson.dumps(side).decode() for side in left), entry.pk])
    with connection.cursor() as cursor:
        cursor.executemany(f'UPDATE {AuditEntry._meta.db_table} SET "before" = %s, "after" = %s WHERE id = %s', rows)
