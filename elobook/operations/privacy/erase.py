"""Erasing a person. What stays is the id, the birth year and all that ratings rest on."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import orjson
from django.db.models import JSONField, Q, Value
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from elobook.operations.privacy.erase_files import delete_files
from elobook.operations.privacy.traces import LOGGED, Traces, find_traces, identity_to_erase, last_logged
from ledger import audit
from ledger.audit import Actor, Change
from ledger.audit_search import keys_about
from ledger.database import empty_write_ahead_log, forget_samples
from ledger.models import Announcement, AuditEntry
from ledger.writing import Refused, writing
from players.merge import anonymise
from players.models import Namesakes, Player
from players.names.mentions import GAP
from ratings.models import FideHistory, FideRating, Merge
from tournaments.models import Entry
from tournaments.submissions import Submission
from tournaments.validation import require_officer
from tournaments.withheld_names import Identity

# What the audit entries of a player and of the player's parts lose.
PERSONAL = (
    *("name", "sex", "birth_date", "federation", "title", "fide_id", "fide_rating"),
    *("club_id", "start", "end", "first_day", "last_day", "text"),
)


def erase(key: int, by: Actor, traces: Traces | None = None) -> None:
    """Erase the player with this key and every record merged with it. `traces` are as an officer has ticked them."""
    require_officer(by)
    traces = traces or find_traces(identity_to_erase(key))
    by = by.because(traces.identity.mentions().removed_from(by.reason, is_about_them=True))
    with writing():
        if identity_to_erase(key) != traces.identity:
            raise Refused(_("Someone else has changed this player meanwhile. Check the page again."))
        others_have_written = last_logged() != traces.last_logged
        _erase_records(traces.identity, by)
        forget_samples()
        _clear(traces, by)
    # Searching takes seconds, so what was written meanwhile is sought after the lock rather than under it.
    if others_have_written:
        newer = find_traces(traces.identity)
        newer.tick_as(traces)
        with writing():
            _clear(newer, by)
    empty_write_ahead_log()


def _erase_records(identity: Identity, by: Actor) -> None:
    keys = identity.records
    if person := Player.objects.filter(pk__in=keys, merged_into=None).first():
        anonymise(person, by)
        FideRating.objects.filter(player__in=keys).delete()
        FideHistory.objects.filter(player__in=keys).delete()
        Merge.objects.filter(drop__in=keys).update(undo={"player": {}})
        Announcement.objects.create(kind=Announcement.Kind.ERASURE, details={"player": person.national_id})
    else:
        audit.log(by, "erase", Player, [Change(key, {"is_erased": False}, {"is_erased": True}) for key in keys])
    entries = Entry.objects.filter(player__in=keys)
    entries.update(fide_id=None, fide_rating=None)
    logged = keys_about("player", keys) + keys_about("entry", list(entries.values_list("pk", flat=True)))
    own = list(AuditEntry.objects.filter(pk__among=logged))
    _rewrite(own, lambda _kind, name, value: GAP if value and name in PERSONAL else value)
    _clear_former_partners(own, identity)
    _forget_namesakes(keys)


def _forget_namesakes(players: Collection[int]) -> None:
    """To be somebody's namesake is to have that name. The log keeps only that a pair was dealt with."""
    Namesakes.objects.filter(Q(older__in=players) | Q(newer__in=players)).delete()
    logged = AuditEntry.objects.filter(kind="namesakes")
    pairs = list(logged.filter(parent__in=players).values_list("record", flat=True))
    logged.filter(record__in=pairs).update(parent=None, before=None, after=None)


def _clear_former_partners(own: list[AuditEntry], identity: Identity) -> None:
    """A merge that was undone has left the person's birthday and FIDE id in the other's log."""
    partners = {side.get("merged_into_id") for entry in own for side in (entry.before, entry.after) if side}
    logged = AuditEntry.objects.filter(kind="player", record__in=partners - {None, *identity.records})
    lent = [*(("birth_date", str(day)) for day in identity.birthdays), *(("fide_id", one) for one in identity.fide_ids)]
    _rewrite(
        logged.filter(action__in=("merge", "unmerge")),
        lambda _kind, name, value: GAP if (name, value) in lent else value,
    )


def _clear(traces: Traces, by: Actor) -> None:
    left = traces.replacements()
    for model, column, text, keys in [*traces.private, *(cells for one in traces.sightings for cells in one.places)]:
        if left[text] != text:
            rows = model._default_manager.filter(pk__among=keys, **{column: text})
            rows.update(**{column: left[text][: model._meta.get_field(column).max_length]})
    _rewrite(
        AuditEntry.objects.filter(pk__among={key for cells in traces.logged for key in cells.keys}),
        lambda kind, name, value: left.get(str(value), value) if name in LOGGED[kind] else value,
    )
    Submission.objects.filter(pk__among=traces.quoting).update(findings=None)  # so they are checked anew
    # Last, since the mail to an arbiter quotes the report's title.
    for report in traces.reports:
        if report.is_ticked:
            delete_files(report, by)


def _rewrite(entries: Iterable[AuditEntry], cleared: Callable[[str, str, Any], Any]) -> None:
    for entry in entries:
        for column in ("before", "after"):
            values = getattr(entry, column) or {}
            if (left := {name: cleared(entry.kind, name, value) for name, value in values.items()}) != values:
                # Spelt as `audit.log` does: the field's own encoder would hide accents from the log's search.
                spelt = Cast(Value(orjson.dumps(left).decode()), JSONField())
                AuditEntry.objects.filter(pk=entry.pk).update(**{column: spelt})
