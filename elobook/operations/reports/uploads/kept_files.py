"""An uploaded file is parsed once. What the reader made of it is kept beside it while its report is open."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from elobook.formats.reports.read import read_report
from elobook.formats.reports.report import Report
from elobook.formats.tables.options import BY_UPLOAD, Choices
from elobook.operations.files import read_options
from elobook.operations.reports.values import NamedReport
from ledger.writing import Refused
from tournaments.findings import Finding, Findings
from tournaments.submissions import Submission, SubmittedFile

# All that `parse` sets.
PARSED = ("parsed", "names")


def parse(file: SubmittedFile) -> NamedReport:
    """Also gives the file its parsed copy, unsaved. It can take long, so call it before the writers' lock."""
    lacking: dict[str, Any] = {"name": file.name, "start": file.start, "end": file.end}
    report = read_report(bytes(file.data), read_options(BY_UPLOAD, choices_of(file)), **lacking)
    # A line that the reader could not make out may name someone too.
    unread = bytes(file.data).decode(errors="ignore").replace("\0", "").splitlines() if report.findings.errors else []
    file.parsed, file.names = pack(report), "\n".join([*_names_in(report), *unread])
    return NamedReport(file.file_name, report)


def parse_together(files: Sequence[SubmittedFile]) -> list[tuple[SubmittedFile, NamedReport]]:
    """The limits of an upload hold for the sum of its files."""
    read = []
    for file in files:
        read.append((file, parse(file)))
        tournaments = [one for _file, named in read for one in named.report.tournaments]
        games, players = (sum(len(getattr(one, part)) for one in tournaments) for part in ("games", "players"))
        if len(read) > 1 and (games > BY_UPLOAD.rows or players > BY_UPLOAD.players):
            raise Refused(BY_UPLOAD.refusal().finding.message(_))
    return read


def choices_of(file: SubmittedFile) -> Choices:
    return msgspec.convert(file.choices, Choices, str_keys=True)


def report_of(file: SubmittedFile) -> NamedReport:
    try:
        return NamedReport(file.file_name, _unpack(file.parsed, Report))
    except msgspec.DecodeError:  # an earlier release kept no copy, or one of another shape
        return parse(file)


def reports_of(submission: Submission, fresh: Mapping[int, NamedReport] | None = None) -> list[NamedReport]:
    """`fresh` are files that have just been parsed again, by their keys."""
    return [(fresh or {}).get(file.pk) or report_of(file) for file in submission.files.defer("data", "names")]


def kept_findings(submission: Submission) -> list[tuple[str, Finding]]:
    return _unpack(submission.findings or b"[]", list[tuple[str, Finding]])


def pack(value: Report | list[tuple[str, Finding]]) -> bytes:
    # A finding's values are only ever printed.
    return msgspec.json.encode(value, enc_hook=str)


def _unpack(packed: bytes | memoryview, shape: Any) -> Any:
    def as_findings(_type: type, items: object) -> Findings:
        return Findings(msgspec.convert(items, list[Finding]))

    return msgspec.json.decode(packed, type=shape, dec_hook=as_findings)


def _names_in(report: Report) -> list[str]:
    texts = []
    for one in report.tournaments:
        texts += [one.name, one.place, one.arbiter, one.deputies, one.organiser]
        texts += [text for row in one.players for text in (row.name, row.national_id, row.fide_id, row.team)]
    return [text for text in dict.fromkeys(texts) if text]
