"""What an uploaded report holds, and what approving it would do. Nothing here writes."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from elobook.formats.reports.read import read_report
from elobook.operations.reports.plan import Plan, plan_import
from elobook.operations.reports.values import NamedReport, Options, Seat, Section
from ledger.models import Position
from ratings.changes.assign_lists import Filing
from tournaments.rates import Rate
from tournaments.submissions import Submission, SubmittedFile
from tournaments.validation import stamp

# The choices of a review that are `Options` as they stand.
SWITCHES = ("create_players", "adopt_ratings", "adopt_guests_ratings", "late", "allow_duplicate", "left_out", "replace")


@dataclass
class Remark:
    file: str
    line: int | None
    message: str


@dataclass
class Account:
    """What a report's arbiter may know of it. Who the doubtful players may be is for officers alone."""

    errors: list[Remark]
    warnings: list[Remark]
    target_list: int | None


def read_file(file: SubmittedFile) -> NamedReport:
    lacking: dict[str, Any] = {"name": file.name, "start": file.start, "end": file.end}
    return NamedReport(file.file_name, read_report(bytes(file.data), encodings=settings.FILE_ENCODINGS, **lacking))


def reports_of(submission: Submission) -> list[NamedReport]:
    return [*map(read_file, submission.files.all())]


def spell_seat(seat: Seat) -> str:
    return "-".join(map(str, seat))


def options_of(submission: Submission) -> Options:
    choices = submission.choices
    seats = ((seat.split("-"), choice) for seat, choice in choices.get("players", {}).items())
    switches = {name: bool(choices.get(name)) for name in SWITCHES}
    switches["replace"] |= submission.replaces_id is not None
    return Options(
        rate=None if choices.get("rate") is None else Rate(choices["rate"]),
        rates={int(number): Rate(rate) for number, rate in choices.get("rates", {}).items()},
        ids=choices.get("ids") or None,
        choices={(int(number), int(position)): choice for (number, position), choice in seats},
        tournament=submission.replaces_id,
        is_festival=True,
        confirm_time_control=True,  # the officer approves it with the rate of play, beside which it is shown
        owner=submission.owner_id,
        **switches,
    )


def review(submission: Submission) -> Plan:
    return plan_import(reports_of(submission), options_of(submission))


def account_of(submission: Submission, plan: Plan | None = None) -> Account:
    if not submission.is_open:
        return Account([], [], target_list(submission))
    plan = plan or review(submission)
    errors, warnings = (
        [Remark(file, finding.line, finding.message(_)) for file, finding in plan.findings(are_errors=are_errors)]
        for are_errors in (True, False)
    )
    return Account(errors, warnings, target_list(submission))


def target_list(submission: Submission, position: Position | None = None) -> int | None:
    """The first list to rate its games, if it is approved now or has been. None if no list does."""
    position = position or Position.read()
    if submission.month is None or submission.status == Submission.Status.WITHDRAWN:
        return None
    if submission.month <= (position.opening or 0):
        return None
    is_deferred = submission.is_open and not options_of(submission).is_correction
    return max(submission.month, (position.published or 0) + 1) if is_deferred else submission.month


def first_list_of(plan: Plan, position: Position, options: Options) -> int | None:
    filing = Filing(position, backdated=options.is_correction)
    months = {
        event.month
        for section in plan.sections
        if section.is_complete
        for event in filing.new_events(section.tournament, _days_of_news(section, options), 0).values()
    }
    return min([month for month in months if month > (position.opening or 0)] or months, default=None)


def _days_of_news(section: Section, options: Options) -> set[Any]:
    if section.changes is None or options.replace:
        return {game.date for game in section.reported.games if game.black is not None and game.result is not None}
    games = section.changes.added + [new for _old, new in section.changes.altered]
    return {game.date for game in games if game.is_decided}


def fingerprint(plan: Plan, options: Options) -> str:
    """The same only while approving would put the same games on the same people."""
    sections = [
        (
            one.keys,
            one.stored and one.stored.pk,
            one.changes,
            one.tournament.rate,
            one.tournament.name,
            one.tournament.start,
            one.tournament.end,
            one.adopted,
            one.start_ratings,
        )
        for one in plan.sections
    ]
    return stamp(sections, plan.identities.newcomers.details, options)
