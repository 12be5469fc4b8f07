"""Finding the uploaded files that name a person, and deleting them. The games that were taken from them stay."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from elobook.operations.reports.uploads.kept_files import parse
from elobook.operations.reports.uploads.submissions import mark_erased
from ledger.audit import Actor
from players.names.likeness import likeness
from tournaments.submissions import Submission, SubmittedFile
from tournaments.withheld_names import Identity


@dataclass
class NamingReport:
    """A report of which some `files` may name the person. It `is_sure` if it was approved with them as a player."""

    submission: Submission
    files: list[int]
    is_sure: bool
    is_ticked: bool


def reports_naming(identity: Identity) -> list[NamingReport]:
    """No file is parsed for it but, once, those that release 0.1.0 stored."""
    for key in SubmittedFile.objects.filter(names=None).values_list("pk", flat=True):
        parse(file := SubmittedFile.objects.get(pk=key))
        SubmittedFile.objects.filter(pk=key, names=None).update(names=file.names)
    mentions = identity.mentions()
    may_occur_in = cache(mentions.may_occur_in)

    def may_be_their_row(line: str) -> bool:
        is_alike = may_occur_in(line) and (
            mentions.occur_in(line) or any(likeness(line, one) for one in identity.names)
        )
        return is_alike or line in identity.national_ids

    linked = set(Submission.objects.filter(players__in=identity.records).values_list("pk", flat=True))
    files = defaultdict(list)
    for key, report, status, names in SubmittedFile.objects.values_list(
        "pk", "submission", "submission__status", "names"
    ):
        # Approving it settled who its players are, so it can name the person only as an arbiter or in a title.
        is_of_others = status == Submission.Status.APPROVED and report not in linked
        lines = (names or "").splitlines()
        if any(map(mentions.occur_in, filter(may_occur_in, lines)) if is_of_others else map(may_be_their_row, lines)):
            files[report].append(key)
    # An officer's choice can put any row on them. Where a file is gone already, the row was in that one.
    unplaced = SubmittedFile.objects.filter(submission__pk__among=linked - set(files), submission__is_erased=False)
    for key, report in unplaced.values_list("pk", "submission"):
        files[report].append(key)
    reports = Submission.objects.filter(pk__among=files).select_related("owner").order_by("pk")
    return [_judged(one, files[one.pk], one.pk in linked, mentions.occur_in) for one in reports]


def _judged(submission: Submission, files: list[int], is_linked: bool, is_named: Callable[[str], bool]) -> NamingReport:
    if submission.status != Submission.Status.APPROVED:
        return NamingReport(submission, files, is_sure=False, is_ticked=True)
    has_namesake = not is_linked and any(map(is_named, submission.players.values_list("name", flat=True)))
    return NamingReport(submission, files, is_sure=is_linked, is_ticked=not has_namesake)


def delete_files(report: NamingReport, by: Actor) -> None:
    SubmittedFile.objects.filter(pk__among=report.files).update(data=b"", parsed=b"", names="")
    mark_erased(Submission.objects.get(pk=report.submission.pk), by)
