"""What an uploaded report holds, and what approving it would do. Nothing here writes."""

from typing import Any

from elobook.operations.reports.plan import Plan, plan_import
from elobook.operations.reports.uploads.kept_files import kept_findings, reports_of
from elobook.operations.reports.values import Options, Seat, Section
from ledger.models import Position
from ratings.changes.assign_lists import Filing
from ratings.publish import next_list
from tournaments.findings import Kind, by_kind
from tournaments.rates import Rate
from tournaments.submissions import Submission

# The choices of a review that are `Options` as they stand.
SWITCHES = (
    *("create_players", "adopt_ratings", "adopt_guests_ratings", "late"),
    *("allow_duplicate", "same_tournament", "left_out", "replace"),
)


def spell_seat(seat: Seat) -> str:
    return "-".join(map(str, seat))


def options_of(submission: Submission) -> Options:
    choices = submission.choices
    seats = ((seat.split("-"), choice) for seat, choice in choices.get("players", {}).items())
    switches: dict[str, Any] = {name: bool(choices[name]) for name in SWITCHES if name in choices}
    if submission.replaces_id:
        switches["replace"] = True
    return Options(
        rate=None if choices.get("rate") is None else Rate(choices["rate"]),
        rates={int(number): Rate(rate) for number, rate in choices.get("rates", {}).items()},
        ids=choices.get("ids") or None,
        choices={(int(number), int(position)): choice for (number, position), choice in seats},
        tournament=submission.replaces_id,
        is_festival=True,
        owner=submission.owner_id,
        **switches,
    )


def review(submission: Submission) -> Plan:
    return plan_import(reports_of(submission), options_of(submission))


def last_findings(submission: Submission) -> list[Kind]:
    """What its arbiter may know, as of the last check. Who the doubtful players may be is for officers alone."""
    if submission.is_open and submission.findings is None:  # sent under release 0.1.0, and not opened since
        return review(submission).kinds()
    return by_kind(kept_findings(submission))


def target_list(submission: Submission, position: Position | None = None) -> int | None:
    """The first list to rate its games, if it is approved now or has been. None if no list does."""
    position = position or Position.read()
    if submission.month is None or submission.status == Submission.Status.WITHDRAWN:
        return None
    if submission.month <= (position.opening or 0):
        return None
    is_deferred = submission.is_open and not options_of(submission).is_correction
    has_missed = is_deferred and submission.month <= (position.published or 0)
    return next_list(position) if has_missed else submission.month


def first_list_of(plan: Plan, options: Options) -> int | None:
    position = plan.position
    filing = Filing(position, backdated=options.is_correction)
    months = {month for one in plan.sections if one.is_complete for month in _lists_of(one, filing, options)}
    return min([month for month in months if month > (position.opening or 0)] or months, default=None)


def _lists_of(section: Section, filing: Filing, options: Options) -> list[int]:
    """Those of its new games, and those of the stored games that it would change."""
    new = [event.month for event in filing.new_events(section.tournament, _days_of_news(section, options), 0).values()]
    if not section.stored or section.is_unchanged or (new and not (options.replace or section.is_stopped)):
        return new
    stored = list(section.stored.events.values_list("month", flat=True))
    if options.replace:  # a corrected event never moves to an earlier list
        return [max(month, min(stored, default=0)) for month in new]
    return new + [month for month in stored if not filing.is_published(month)]


def _days_of_news(section: Section, options: Options) -> set[Any]:
    if section.changes is None or options.replace or not section.stored:
        return section.days_with_results()
    return {game.date for game in section.changes.new_results()}
