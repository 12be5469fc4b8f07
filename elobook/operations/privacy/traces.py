"""Where a person stands outside their own record: what an erasure shows beforehand, and then clears."""

import datetime
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.contrib.admin.models import LogEntry
from django.db.models import Max, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from elobook.operations.privacy.erase_files import NamingReport, reports_naming
from elobook.operations.privacy.texts import (
    PUBLIC,
    Cells,
    Columns,
    Sighting,
    cells_among,
    cells_holding,
    played_in,
    public_texts_about,
    reasons_about,
    sightings_of,
)
from ledger.audit_search import keys_about
from ledger.models import AuditEntry
from ledger.writing import Refused
from players.models import Mention, Player
from players.names.mentions import GAP
from tournaments.models import Entry, Game, Tournament
from tournaments.submissions import Submission, SubmittedFile
from tournaments.withheld_names import Identity, identities

PRIVATE: Columns = {
    Tournament: ("note",),
    Submission: ("title", "note"),
    SubmittedFile: ("file_name", "name"),
    Mention: ("text",),
    LogEntry: ("object_repr", "change_message"),
    AuditEntry: ("reason",),
}
# The values of audit entries that may hold a name or an id, by kind of record.
LOGGED = {
    "tournament": (*PUBLIC[Tournament], "note", "file"),
    "entry": (*PUBLIC[Entry], "fide_id"),
    "game": PUBLIC[Game],
    "submission": ("title", "note"),
    "mention": ("text",),
    "club": ("name",),
    "ranking": ("name", "slug"),
}


@dataclass
class Traces:
    identity: Identity
    # The newest audit entry when the search began.
    last_logged: int
    sightings: list[Sighting]
    reports: list[NamingReport]
    # Only staff read these, and they are cleared unasked.
    private: list[Cells]
    logged: list[Cells]
    # Open reports whose findings quote the name, as in a stored game that the file lacks.
    quoting: list[int]
    # Texts that concern the person, and so lose every part of a name.
    own_texts: set[str]

    def replacements(self) -> dict[str, str]:
        """An officer's word on a public text holds for its private copies too."""
        mentions = self.identity.mentions()
        texts = (cells.text for cells in (*self.private, *self.logged))
        left = {text: mentions.removed_from(text, is_about_them=text in self.own_texts) for text in texts}
        return left | {one.text: one.left if one.is_ticked else one.text for one in self.sightings}

    def tick_as(self, earlier: "Traces") -> None:
        texts = {one.text: one.is_ticked for one in earlier.sightings}
        reports = {one.submission.pk: one.is_ticked for one in earlier.reports}
        for sighting in self.sightings:
            sighting.is_ticked = texts.get(sighting.text, sighting.is_ticked)
        for report in self.reports:
            report.is_ticked = reports.get(report.submission.pk, report.is_ticked)


def identity_to_erase(key: int) -> Identity:
    """Every name, birthday and id that the person has ever had here. Of a deleted player, only the log is left."""
    player = Player.objects.filter(pk=key).first()
    person = (player and player.merged_into_id) or key
    identity = identities([person])[person]
    identity.records.add(person)
    logged = AuditEntry.objects.filter(kind="player", record__in=identity.records).values_list("before", "after")
    stated = [(name, value) for sides in logged for side in sides if side for name, value in side.items() if value]
    if not (player or stated) or ("is_erased", True) in stated:
        raise Refused(_("Nothing is left to erase of this person."))
    reported = Entry.objects.filter(player__in=identity.records, fide_id__isnull=False)
    identity.fide_ids.update(reported.values_list("fide_id", flat=True))  # type: ignore[arg-type]
    for name, value in (one for one in stated if one[1] != GAP):
        if name == "name":
            identity.add_spelling(value)
        elif name == "birth_date":
            identity.birthdays.add(datetime.date.fromisoformat(value))
        elif name == "fide_id":
            identity.fide_ids.add(value)
        elif name == "national_id":
            identity.national_ids.add(value)
    return identity


def find_traces(identity: Identity) -> Traces:
    last, mentions = last_logged(), identity.mentions()
    sightings, reports = sightings_of(identity), reports_naming(identity)
    own = set(_texts_about(identity.records, [one.submission.pk for one in reports if one.is_ticked]))
    sighted = {one.text for one in sightings}

    def is_wanted(text: str) -> bool:
        return text in sighted or (mentions.partly_occur_in if text in own else mentions.occur_in)(text)

    logged: list[Cells] = []
    for kind, names in LOGGED.items():
        paths = [f"{side}__{name}" for side in ("before", "after") for name in names]
        values = {path: Cast(KT(path), TextField()) for path in paths}
        logged += cells_among(AuditEntry.objects.filter(kind=kind), values, is_wanted)
    findings = Submission.objects.exclude(findings=None).values_list("pk", "findings")
    quoting = [key for key, packed in findings if mentions.occur_in(bytes(packed or b"").decode())]
    return Traces(identity, last, sightings, reports, [*cells_holding(PRIVATE, is_wanted)], logged, quoting, own)


def last_logged() -> int:
    return AuditEntry.objects.aggregate(last=Max("pk"))["last"] or 0


def _texts_about(records: Collection[int], reports: Collection[int]) -> Iterator[str]:
    """Also the notes, titles and file names of their tournaments and reports, as they are and as they were."""
    yield from public_texts_about(records) | reasons_about(records)
    tournaments = played_in(records)
    rows = [
        *Tournament.objects.filter(pk__among=tournaments).values_list("note"),
        *Submission.objects.filter(pk__among=reports).values_list("title", "note", "files__file_name", "files__name"),
    ]
    yield from (text for row in rows for text in row)
    logged = AuditEntry.objects.filter(kind="tournament", record__among=tournaments)
    logged |= AuditEntry.objects.filter(pk__among=keys_about("submission", reports))
    for sides in logged.values_list("before", "after"):
        yield from (side[name] for side in sides if side for name in ("note", "file", "title") if side.get(name))
