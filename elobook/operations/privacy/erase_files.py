"""Erasing a person from the uploaded files, which are the original record of everyone else's results too."""

import datetime
from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import copy
from functools import partial
from typing import NamedTuple

from django.conf import settings

from elobook.formats.reports.report import Report
from elobook.formats.tables.text import decode
from elobook.formats.tables.workbooks import is_workbook
from elobook.operations.privacy.blanking import Blanking, Row
from elobook.operations.reports.kept_files import parse
from elobook.operations.reports.plan import plan_import
from elobook.operations.reports.review import options_of
from elobook.operations.reports.submissions import mark_erased
from elobook.operations.reports.values import NamedReport, Options
from ledger.audit import Actor
from players.names.mentions import Mentions
from players.names.words import words_of
from tournaments.findings import Unreadable
from tournaments.submissions import Submission, SubmittedFile
from tournaments.withheld_names import as_other_spelling


class Erased(NamedTuple):
    keys: Collection[int]
    national_ids: Collection[str]
    names: Collection[str]
    birthdays: Collection[datetime.date]
    fide_ids: Collection[str]


class Cleared(NamedTuple):
    reports: set[int]
    # How the rows that were surely the person's spelt the name.
    spellings: set[str]


def clear_files(person: Erased, by: Actor) -> Cleared:
    """Call it while the records still have their names."""
    cleared = Cleared(set(), set())
    approved = Submission.objects.filter(status=Submission.Status.APPROVED)
    linked = set(approved.filter(players__in=person.keys).values_list("pk", flat=True))
    unapproved = Submission.objects.exclude(status=Submission.Status.APPROVED).values_list("pk", flat=True)
    for key in sorted({*linked, *unapproved, *_with_a_word_of(person.names)}):
        submission = Submission.objects.get(pk=key)
        files = list(submission.files.all())
        reports = [*map(parse, files)]
        rows = _own_rows(submission, reports, person, cleared.spellings, is_linked=key in linked)
        # The person is in it somewhere, unless in a file that an earlier erasure emptied.
        is_lost = key in linked and not any(rows) and all(file.data for file in files)
        is_named = any(rows)
        for file, (_name, report), own in zip(files, reports, rows, strict=True):
            data = b"" if is_lost else _left_of(file, report, own, person)
            if data != bytes(file.data):
                is_named, file.data = True, data
                file.names = None
                file.save(update_fields=["data", "names"])
        if is_named:
            mark_erased(submission, by)
        if is_named or key in linked:
            cleared.reports.add(key)
    return cleared


def _with_a_word_of(names: Collection[str]) -> Iterator[int]:
    """An approved report may name the person outside its rows, as its arbiter. This spares reading most of them."""
    longest = (max(words, key=lambda word: len(word.plain)) for words in map(words_of, names) if words)
    spellings = {spelt for word in longest for spelt in (word.written, word.plain, word.spelt_out)}
    cases = {case for spelt in spellings for case in (spelt, spelt.capitalize(), spelt.upper())}
    encodings = ("utf_8", "utf_16_le", "utf_16_be", *settings.FILE_ENCODINGS)
    needles = {case.encode(encoding, "replace").lower() for case in cases for encoding in encodings}
    for submission, data in SubmittedFile.objects.values_list("submission", "data").iterator(chunk_size=10):
        if any(map(bytes(data).lower().__contains__, needles)):
            yield submission


def _own_rows(
    submission: Submission, reports: list[NamedReport], person: Erased, spellings: set[str], *, is_linked: bool
) -> list[set[Row]]:
    """For each file. A doubtful row counts, unless the report was approved without the person."""
    options = options_of(submission)
    plan = plan_import(reports, Options(choices=options.choices, ids=options.ids))
    sure = {(one.number, at) for one in plan.sections for at, key in enumerate(one.keys) if key in person.keys}
    is_approved = submission.status == Submission.Status.APPROVED
    likely = {
        row.seat
        for row in plan.identities.questions
        if (is_linked or not is_approved)
        and not isinstance(row.choice, int)
        and not {row.match.player, *row.match.candidates}.isdisjoint(person.keys)
    }
    if is_linked:  # a lookalike of the person's has a row of their own
        likely -= {seat for seat in likely if seat[0] in {number for number, _at in sure}}
    names = (plan.sections[number].reported.players[at].name for number, at in sure)
    spellings.update(as_other_spelling(name) for name in names if not any(map(str.isdigit, name)))
    places = [(file, at) for file, (_name, report) in enumerate(reports) for at in range(len(report.tournaments))]
    rows: list[set[Row]] = [set() for _report in reports]
    for number, position in sure | likely:
        file, tournament = places[number]
        rows[file].add((tournament, position))
    return rows


def _left_of(file: SubmittedFile, report: Report, rows: set[Row], person: Erased) -> bytes:
    """The file without the person, or nothing."""
    data, text = bytes(file.data), ""
    with suppress(Unreadable):
        text = "" if is_workbook(data) else decode(data, settings.FILE_ENCODINGS)
    written = (report.tournaments[number].players[at].name for number, at in rows)
    mentions = Mentions([*person.names, *(as_other_spelling(one) for one in written if one not in person.national_ids)])
    if not rows and not mentions.occur_in(text):
        return data
    if not text or report.findings.errors:  # a faulty file may hold more in a row that no reader could make out
        return b""
    encoded = partial(str.encode, encoding=_encoding_of(data, text))

    def read(blanked: str) -> Report:
        changed = copy(file)
        changed.data = encoded(blanked)
        return parse(changed).report

    left = Blanking(text, report, rows, mentions, person.national_ids).text(read, person.birthdays, person.fide_ids)
    # Without a row of the person's, a name that cannot be taken out is another player's.
    return encoded(left) if left is not None else b"" if rows else data


def _encoding_of(data: bytes, text: str) -> str:
    encodings = ("utf_8", "utf_8_sig", "utf_16", *settings.FILE_ENCODINGS)
    return next((one for one in encodings if text.encode(one, "replace") == data), "utf_8")
