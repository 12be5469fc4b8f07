"""An uploaded report's way from its arbiter to an officer's approval."""

import datetime
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from elobook.operations.reports.plan import Plan, plan_import
from elobook.operations.reports.review import fingerprint, first_list_of, options_of, read_file, reports_of
from elobook.operations.reports.run import import_report
from elobook.operations.reports.values import NamedReport
from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import insert_rows
from ledger.models import Position
from ledger.writing import Refused, writing
from tournaments import models as tournaments
from tournaments.rates import Rate
from tournaments.submissions import Submission, SubmittedFile
from tournaments.validation import require_officer

Status = Submission.Status
MOST_FILES, LONGEST_TITLE = 50, 200
_AUDITED = ("title", "owner_id", "status", "note", "choices", "replaces_id", "is_erased")


class Upload(NamedTuple):
    file_name: str
    data: bytes
    # For a file that lacks them.
    name: str = ""
    start: datetime.date | None = None
    end: datetime.date | None = None


def submit_report(
    uploads: Sequence[Upload],
    owner: User,
    by: Actor,
    *,
    rate: Rate | None = None,
    replaces: tournaments.Tournament | None = None,
    left_out: bool = False,
) -> tuple[Submission, bool]:
    """The submission, and whether it is new: an account's second upload of the same bytes finds the first."""
    if not 0 < len(uploads) <= MOST_FILES:
        raise Refused(_("Send from 1 to %(most)s files at a time.") % {"most": MOST_FILES})
    if replaces or left_out:
        require_officer(by)
    files = [SubmittedFile(**one._replace(file_name=_printable(one.file_name) or "-")._asdict()) for one in uploads]
    digest = hashlib.sha256(b"".join(sorted(hashlib.sha256(one.data).digest() for one in uploads))).hexdigest()
    choices = {"rate": None if rate is None else rate.value, "left_out": left_out, "adopt_guests_ratings": True}
    submission = Submission(owner=owner, digest=digest, replaces=replaces, choices=choices)
    _assess(submission, [*map(read_file, files)])
    with writing():
        same = Submission.objects.filter(owner=owner, digest=digest, replaces=replaces).exclude(status=Status.WITHDRAWN)
        for earlier in same.order_by("-pk"):
            if earlier.status == Status.FAULTY != submission.status:  # what it lacked has now been given
                withdraw_report(earlier, by)
            elif earlier.is_open or (
                not replaces and earlier.tournaments.exclude(status=tournaments.Status.WITHDRAWN).exists()
            ):
                return earlier, False
        submission.save()
        for file in files:
            file.submission = submission
        SubmittedFile.objects.bulk_create(files)
        audit.log(by, "submit", Submission, [Change(submission.pk, None, _audited(submission))])
    return submission, True


def complete_report(submission: Submission, given: Mapping[int, Mapping[str, Any]], by: Actor) -> None:
    """Give the name, start and end that files lack, by their keys, and put the report before an officer again."""
    with _changing(submission, by, "submit"):
        for key, values in given.items():
            submission.files.filter(pk=key).update(**values)
        _assess(submission, reports_of(submission))


def settle_report(submission: Submission, choices: Mapping[str, Any], by: Actor) -> None:
    """Keep an officer's choices. They take effect when the report is approved."""
    require_officer(by)
    with _changing(submission, by, "review"):
        was_sent_back = submission.status == Status.SENT_BACK
        submission.choices = submission.choices | dict(choices)
        _assess(submission, reports_of(submission))
        submission.status = Status.SENT_BACK if was_sent_back else submission.status


def approve_report(submission: Submission, by: Actor, seen: str | None = None) -> Plan:
    """`seen` is the `fingerprint` of what the officer was shown, which is then all that can be approved."""
    with _changing(submission, by, "approve"):
        reports, options, position = reports_of(submission), options_of(submission), Position.read()
        if seen is not None and seen != fingerprint(plan_import(reports, options), options):
            raise Refused(_("The report or the registry has changed since you saw it. Please check it again."))
        plan = import_report(reports, by, options)
        submission.status, submission.note = Status.APPROVED, ""
        submission.month = first_list_of(plan, position, options)
        stored = {section.tournament.pk for section in plan.sections}
        named = {key for section in plan.sections for key in section.keys}
        links = Submission.tournaments.through, Submission.players.through
        for link, column, keys in zip(links, ("tournament_id", "player_id"), (stored, named), strict=True):
            insert_rows(link, ("submission_id", column), [(submission.pk, key) for key in keys])
    return plan


def send_report_back(submission: Submission, note: str, by: Actor) -> None:
    require_officer(by)
    if not note.strip():
        raise Refused(_("Say what the arbiter should correct."))
    with _changing(submission, by, "send back"):
        submission.status, submission.note = Status.SENT_BACK, note.strip()


def withdraw_report(submission: Submission, by: Actor) -> None:
    with _changing(submission, by, "withdraw"):
        submission.status = Status.WITHDRAWN


def mark_erased(submission: Submission, by: Actor) -> None:
    """Its files are no longer as they were sent, so it can no longer be approved."""
    before = _audited(submission)
    submission.status = Status.WITHDRAWN if submission.is_open else submission.status
    submission.is_erased, submission.note = True, ""
    submission.save()
    audit.log(by, "erase", Submission, [Change(submission.pk, before | {"note": ""}, _audited(submission))])


def _assess(submission: Submission, reports: Sequence[NamedReport]) -> None:
    """Set the title, the list and the status. Only a report that an officer can act on waits for one."""
    options = options_of(submission)
    plan = plan_import(reports, replace(options, late=True))
    names = dict.fromkeys(section.tournament.name or section.file for section in plan.sections)
    submission.title = _printable("; ".join(names or [file for file, _report in reports]))
    submission.month = first_list_of(plan, Position.read(), options)
    if plan.is_faulty:
        submission.status = Status.FAULTY
    else:
        submission.status = Status.DUPLICATE if any(one.duplicate_of for one in plan.sections) else Status.WAITING


@contextmanager
def _changing(submission: Submission, by: Actor, action: str) -> Iterator[None]:
    with writing():
        submission.refresh_from_db()
        if not (submission.owner and submission.owner.get_username() == by.name):
            require_officer(by)
        if not submission.is_open:
            raise Refused(_("This report is %(status)s already.") % {"status": submission.get_status_display()})
        before = _audited(submission)
        yield
        submission.save()
        audit.log(by, action, Submission, [Change(submission.pk, before, _audited(submission))])


def _audited(submission: Submission) -> dict[str, Any]:
    return {name: getattr(submission, name) for name in _AUDITED}


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:LONGEST_TITLE]))
