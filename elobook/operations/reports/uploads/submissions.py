"""An uploaded report's way from its arbiter to an officer's approval. Files are parsed and checked before the lock."""

import datetime
import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, NamedTuple

import msgspec
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import OuterRef, Subquery
from django.utils import translation
from django.utils.translation import gettext as _

from elobook.formats.tables.options import Choices
from elobook.operations.mail import mail_arbiter
from elobook.operations.reports.plan import Plan, plan_import
from elobook.operations.reports.run import import_report
from elobook.operations.reports.uploads.kept_files import PARSED, pack, parse, parse_together, reports_of
from elobook.operations.reports.uploads.resending import asks_for_more, files_to_keep
from elobook.operations.reports.uploads.review import first_list_of, options_of
from elobook.operations.reports.values import NamedReport
from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import insert_rows
from ledger.writing import Refused, writing
from tournaments import models as tournaments
from tournaments.models import Event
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
    corrects: Submission | None = None,
    dropped: Collection[int] = (),
) -> tuple[Submission, bool]:
    """The submission, and whether it is new: an account's second upload of the same bytes finds the first.

    The one that it `corrects` is withdrawn, and hands on its other sections' files, but for those `dropped`.
    """
    if replaces or left_out:
        require_officer(by)
    _check_count(uploads)
    files = [SubmittedFile(**one._replace(file_name=_printable(one.file_name) or "-")._asdict()) for one in uploads]
    if corrects:
        _hand_on_columns(corrects, files)
    read = parse_together(files)
    choices = {"rate": None if rate is None else rate.value, "left_out": left_out}
    if corrects:
        read = files_to_keep(corrects, [report for _file, report in read], dropped) + read
        _check_count(files := [file for file, _report in read])
        choices["rate"] = corrects.choices.get("rate") if rate is None else rate.value
    digest = hashlib.sha256(b"".join(sorted(hashlib.sha256(one.data).digest() for one in files))).hexdigest()
    same = Submission.objects.filter(owner=owner, digest=digest, replaces=replaces).exclude(status=Status.WITHDRAWN)
    if rate is not None and same.filter(status=Status.APPROVED).exists():
        choices["same_tournament"] = True
    submission = Submission(owner=owner, digest=digest, replaces=replaces, choices=choices)
    plan = plan_import([report for _file, report in read], options_of(submission))
    _assess(submission, plan)
    with writing():
        earlier = same.order_by("pk").last()
        is_repeat = earlier and _is_repeated(earlier, submission, files)
        answer = earlier if earlier and is_repeat else submission
        for outdated in {earlier, corrects}:
            if outdated and outdated.is_open and outdated != answer:
                withdraw_report(outdated, by)
        if not is_repeat:
            submission.save()
            for file in files:
                file.submission = submission
            SubmittedFile.objects.bulk_create(files)
            _link_players(submission, plan)
            audit.log(by, "submit", Submission, [Change(submission.pk, None, _audited(submission))])
    return answer, not is_repeat


def _hand_on_columns(earlier: Submission, files: Sequence[SubmittedFile]) -> None:
    """What was said of a header is remembered only on approval, but holds for a corrected file at once."""
    said = earlier.files.values_list("choices", flat=True)
    headers = {key: fields for choices in said for key, fields in choices.get("headers", {}).items()}
    for file in files:
        file.choices = {"headers": headers}


def _check_count(files: Sequence[object]) -> None:
    if not 0 < len(files) <= MOST_FILES:
        raise Refused(_("Send from 1 to %(most)s files at a time.") % {"most": MOST_FILES})


def _is_repeated(earlier: Submission, submission: Submission, files: Sequence[SubmittedFile]) -> bool:
    """Whether the same bytes, sent again, bring nothing that the earlier upload did not."""
    is_mended = earlier.status == Status.FAULTY and submission.status != Status.FAULTY
    if is_mended or asks_for_more(earlier, submission, files):
        return False
    stored = earlier.tournaments.exclude(status=tournaments.Status.WITHDRAWN)
    return earlier.is_open or (not submission.replaces_id and stored.exists())


def complete_report(submission: Submission, given: Mapping[int, Mapping[str, Any]], by: Actor) -> None:
    """Say what files lack, by their keys, and put the report before an officer again. They are parsed once more."""
    for file in (files := list(submission.files.filter(pk__in=given))):
        vars(file).update(given[file.pk])
    fresh = {file.pk: parse(file) for file in files}
    plan = plan_import(reports_of(submission, fresh), options_of(submission))
    with _changing(submission, by, "submit"):
        for file in files:
            file.save(update_fields=[*given[file.pk], *PARSED])
        _assess(submission, plan)
        _link_players(submission, plan)


def read_again(submission: Submission, key: int, choices: Choices, by: Actor) -> None:
    """Parse one file with other columns or another encoding."""
    file = submission.files.get(pk=key)
    file.choices = msgspec.to_builtins(choices, str_keys=True)
    # These go by the positions of tournaments and players, which another reading may change.
    reread = copy(submission)
    reread.choices = {name: choice for name, choice in submission.choices.items() if name not in ("players", "rates")}
    plan = plan_import(reports_of(submission, {key: parse(file)}), options_of(reread))
    with _changing(submission, by, "review" if by.is_officer else "submit"):
        file.save(update_fields=["choices", *PARSED])
        submission.choices = reread.choices
        _reassess(submission, plan)


def check_if_unchecked(submission: Submission, by: Actor) -> None:
    """A report that has waited since release 0.1.0 has no parsed copy and no kept findings. This gives it both."""
    if submission.is_open and submission.findings is None:
        files = list(submission.files.all())
        plan = plan_import([*map(parse, files)], options_of(submission))
        with _changing(submission, by, "review"):
            SubmittedFile.objects.bulk_update(files, PARSED)
            _reassess(submission, plan)


def reassign_reports(published: int) -> None:
    """After a change of the months that have a list, give each open report the list that it now makes."""
    closed = (Status.APPROVED, Status.WITHDRAWN)
    for submission in Submission.objects.filter(month__gt=published).exclude(status__in=closed):
        options = options_of(submission)
        submission.month = first_list_of(plan_import(reports_of(submission), options), options)
        submission.save(update_fields=["month"])
    # An approved one goes by its events.
    events = Event.objects.filter(tournament__submissions=OuterRef("pk"), month__gt=published).order_by("month")
    approved = Submission.objects.filter(month__gt=published, status=Status.APPROVED)
    approved.update(month=Subquery(events.values("month")[:1]))


def settle_report(submission: Submission, choices: Mapping[str, Any], by: Actor) -> None:
    """Keep an officer's choices. They take effect when the report is approved."""
    require_officer(by)
    settled = copy(submission)
    settled.choices = submission.choices | dict(choices)
    plan = plan_import(reports_of(submission), options_of(settled))
    with _changing(submission, by, "review"):
        submission.choices = submission.choices | dict(choices)
        _reassess(submission, plan)


def approve_report(submission: Submission, by: Actor, reports: Sequence[NamedReport] = ()) -> Plan:
    """A caller who takes the writers' lock reads the submission's `reports` before that, and passes them."""
    reports = reports or reports_of(submission)
    with _changing(submission, by, "approve"):
        plan = import_report(reports, by, options := options_of(submission))
        submission.status, submission.note = Status.APPROVED, ""
        submission.month = first_list_of(plan, options)
        stored = {(submission.pk, section.tournament.pk) for section in plan.sections}
        insert_rows(Submission.tournaments.through, ("submission_id", "tournament_id"), stored)
        _link_players(submission, plan)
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
    """Some of its files are gone, so it can no longer be approved."""
    before, submission.is_erased = _audited(submission), True
    if submission.is_open:
        with translation.override(settings.LANGUAGE_CODE):
            submission.note = _(
                "A person whom this report names has had their personal data erased, so the file was deleted."
                " Ask an officer how to report these games."
            )
        submission.status = Status.WITHDRAWN
        mail_arbiter(submission, Status.WITHDRAWN.label, submission.note)
    _save(submission)
    audit.log(by, "erase", Submission, [Change(submission.pk, before, _audited(submission))])


def _assess(submission: Submission, plan: Plan) -> None:
    """Set the title, list, findings and status. Only a report that an officer can act on waits for one."""
    names = dict.fromkeys(section.tournament.name or section.file for section in plan.sections)
    submission.title = _printable("; ".join(names or [file for file, _findings in plan.files]))
    submission.month = first_list_of(plan, options_of(submission))
    submission.findings = pack([finding for kind in plan.kinds() for finding in kind.kept])
    if plan.is_faulty:
        submission.status = Status.FAULTY
    else:
        submission.status = Status.DUPLICATE if any(one.duplicate_of for one in plan.sections) else Status.WAITING


def _reassess(submission: Submission, plan: Plan) -> None:
    """Only its arbiter ends a report's being sent back."""
    was_sent_back = submission.status == Status.SENT_BACK
    _assess(submission, plan)
    submission.status = Status.SENT_BACK if was_sent_back else submission.status
    _link_players(submission, plan)


def _link_players(submission: Submission, plan: Plan) -> None:
    keys = {key for section in plan.sections for key in section.keys}
    keys.update(key for row in plan.identities.unsettled for key in row.match.candidates)
    link = Submission.players.through
    link.objects.filter(submission=submission).delete()
    insert_rows(link, ("submission_id", "player_id"), [(submission.pk, key) for key in keys if key > 0])


@contextmanager
def _changing(submission: Submission, by: Actor, action: str) -> Iterator[None]:
    with writing():
        submission.refresh_from_db()
        if not (by.is_officer or (submission.owner and submission.owner.get_username() == by.name)):
            require_officer(by)
        if not submission.is_open:
            raise Refused(_("This report is %(status)s already.") % {"status": submission.get_status_display()})
        before = _audited(submission)
        yield
        _save(submission)
        audit.log(by, action, Submission, [Change(submission.pk, before, _audited(submission))])


def _save(submission: Submission) -> None:
    if not submission.is_open:  # nothing reads these again, and they name people
        submission.findings = None
        submission.files.update(parsed=b"")
    submission.save()


def _audited(submission: Submission) -> dict[str, Any]:
    return {name: getattr(submission, name) for name in _AUDITED}


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:LONGEST_TITLE]))
