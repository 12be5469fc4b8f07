"""All that an import would do and all that is wrong with it, found without writing anything."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.formats.reports.checks import check_dates
from elobook.formats.reports.report import ReportedTournament
from elobook.formats.reports.round_files import Part, group_rounds, joined
from elobook.operations.reports.adopted_ratings import StartLists, adopt
from elobook.operations.reports.match_players import Identities, identify
from elobook.operations.reports.match_tournament import recognise
from elobook.operations.reports.player_checks import check_people, check_seats, questions_of
from elobook.operations.reports.values import STATED, NamedReport, Options, Section
from ledger.database import snapshot
from ledger.models import Position
from ledger.writing import Refused
from ratings.changes.assign_lists import Filing
from ratings.months import Month
from ratings.rules.editions import OUT_OF_REACH
from ratings.rules.eligibility import rating_cap
from ratings.rules.entries import FULL_WEIGHT
from ratings.rules.months import is_long
from tournaments.findings import Finding, Findings, Kind, by_kind, gettext_noop, in_lines
from tournaments.models import Status, Tournament
from tournaments.rates import Rate, rate_for
from tournaments.validation import date_faults


@dataclass(slots=True)
class Plan:
    sections: list[Section]
    identities: Identities
    # Each file's name, with the reader's findings and the registry's.
    files: list[tuple[str, Findings]]
    # The errors that only ask an officer who someone is. They are not among the files' findings.
    questions: list[tuple[str, Finding]]
    # Whether it needs another file, or more from its arbiter, whatever an officer chooses.
    is_faulty: bool
    # The registry as it stood.
    position: Position
    # What would be stored and the audit log would not hold: for a preview's token.
    unlogged: list[object]

    def findings(self) -> list[tuple[str, Finding]]:
        return [found for file, findings in self.files for found in findings.in_file(file)]

    def kinds(self) -> list[Kind]:
        return by_kind(self.findings())

    @property
    def errors(self) -> list[str]:
        return in_lines([found for found in self.findings() if found[1].is_error] + self.questions, _)

    @property
    def warnings(self) -> list[str]:
        return in_lines([found for found in self.findings() if not found[1].is_error], _)


def plan_import(reports: Sequence[NamedReport], options: Options) -> Plan:
    with snapshot():
        position = Position.read()
        files = [(file, Findings(report.findings)) for file, report in reports]
        sections = _sections(reports, files, options)
        start_lists = StartLists(position)
        rate = (sections[0].tournament.rate if sections else None) or Rate.STANDARD.value
        identities = identify(sections, options, partial(start_lists.ratings, rate=rate))
        complete = [section for section in sections if section.is_complete]
        for section in sections:
            section.has_fide_ids = not (options.ids == "national" or identities.has_national_ids_as_fide)
            check_seats(section)
        adopt(complete, identities.newcomers, options)
        recognise(complete, filing := Filing(position), options)
        for section in sections:
            _settle_rate(section)
            _settle_weight(section, options)
            if not options.confirm_time_control:
                _leave_time_untested(section)
        for section in complete:
            _check_days(section, filing, options)
        start_lists.weigh(complete)
        check_people(identities, sections, options)
        is_faulty = any(report.findings.errors for _file, report in reports) or any(one.is_faulty for one in sections)
        unlogged: list[object] = [(one.keys, one.reported.games, one.adopted) for one in sections]
        return Plan(sections, identities, files, questions_of(identities, options), is_faulty, position, unlogged)


def _sections(reports: Sequence[NamedReport], files: list[tuple[str, Findings]], options: Options) -> list[Section]:
    parts = [Part(at, one) for at, (_file, report) in enumerate(reports) for one in report.tournaments]
    read = [_as_one(group, files) for group in group_rounds(parts)]
    target = _target(options, len(read))
    sections = []
    for number, (file, findings, reported) in enumerate(read):
        if target and not (reported.name and reported.start and reported.end):
            start, end = reported.start or target.start, reported.end or target.end
            reported = replace(reported, name=reported.name or target.name, start=start, end=end)
            check_dates(reported, checked := Findings())
            findings.extend(finding for finding in checked if finding not in findings)
        _ask_for_what_is_missing(reported, findings)
        rates = (options.rates.get(number), options.rate, reported.rate)
        tournament = Tournament(
            **{name: getattr(reported, name) for name in STATED},
            rate=next((rate.value for rate in rates if rate is not None), None),  # type: ignore[misc]
            minutes=reported.minutes,
            is_abroad=options.is_abroad,
            owner_id=options.owner,
            status=Status.APPROVED.value,
        )
        is_complete = bool(reported.name) and _has_possible_dates(tournament, reported.line, findings)
        sections.append(Section(number, file, reported, findings, tournament, stored=target, is_complete=is_complete))
    return sections


def _as_one(group: list[Part], files: list[tuple[str, Findings]]) -> tuple[str, Findings, ReportedTournament]:
    """What is found in a tournament of several files goes under all their names, as one more of `files`."""
    if len(group) == 1:
        return *files[group[0].file], group[0].reported
    files.append((" + ".join(files[part.file][0] for part in group), Findings()))
    return *files[-1], joined(group)


def _target(options: Options, tournaments: int) -> Tournament | None:
    if options.tournament is None:
        return None
    target = Tournament.objects.filter(pk=options.tournament).exclude(status=Status.WITHDRAWN).first()
    if target is None:
        raise Refused(_("There is no tournament %(key)s, or it has been withdrawn.") % {"key": options.tournament})
    if tournaments > 1:
        raise Refused(_("One tournament cannot be replaced by %(count)s. Send one at a time.") % {"count": tournaments})
    return target


def _ask_for_what_is_missing(reported: ReportedTournament, findings: Findings) -> None:
    for value, template in (
        (reported.name, gettext_noop("The report does not name the tournament. Give its name.")),
        (reported.start, gettext_noop("The report has no first day. Give it.")),
        (reported.end, gettext_noop("The report has no last day. Give it.")),
    ):
        if not value:
            findings.error(reported.line, template)
    if not reported.games and not findings.errors:
        findings.error(reported.line, gettext_noop("The report has no games. Send it when a round has been played."))


def _has_possible_dates(tournament: Tournament, line: int | None, findings: Findings) -> bool:
    if not (tournament.start and tournament.end and tournament.start <= tournament.end):
        return False
    faults = dict.fromkeys(message for _field, message in date_faults(tournament))
    for message in faults:
        findings.error(line, "%(message)s", message=message)
    return not faults


def _settle_rate(section: Section) -> None:
    tournament = section.tournament
    if tournament.rate is None:
        tournament.rate = section.stored.rate if section.stored else Rate.STANDARD.value
    elif tournament.minutes and rate_for(tournament.minutes) not in (None, tournament.rate):
        template = gettext_noop(
            "The time control of “%(name)s” reads as %(minutes)s minutes for 60 moves, which is another rate of "
            "play. It is ignored: check the rate of play."
        )
        section.findings.warn(section.reported.line, template, name=tournament.name, minutes=tournament.minutes)
        tournament.minutes = None


def _settle_weight(section: Section, options: Options) -> None:
    tournament, stored, stated = section.tournament, section.stored, options.weight or section.reported.weight
    if stored and not (stated and (options.replace or section.was_announced)):
        tournament.weight = stored.weight
    elif stated:
        tournament.weight = stated
    if stated not in (None, tournament.weight):
        template = gettext_noop("“%(name)s” keeps its weight of %(weight)s%% unless the tournament is replaced.")
    elif tournament.weight != FULL_WEIGHT:
        template = gettext_noop("“%(name)s” has a weight of %(weight)s%%. Under house rules, K is multiplied by it.")
    else:
        return
    section.findings.warn(section.reported.line, template, name=tournament.name, weight=tournament.weight)


def _leave_time_untested(section: Section) -> None:
    tournament = section.tournament
    is_confirmed = section.stored and section.stored.minutes == tournament.minutes
    if not is_confirmed and rating_cap(tournament.rate, tournament.minutes) < OUT_OF_REACH:
        template = gettext_noop(
            "The time control of “%(name)s” reads as %(minutes)s minutes for 60 moves, which may be too fast for its "
            "players. Its games count all the same, because of --no-confirm-time-control."
        )
        section.findings.warn(section.reported.line, template, name=tournament.name, minutes=tournament.minutes)
    if not is_confirmed:
        tournament.minutes = None


def _check_days(section: Section, filing: Filing, options: Options) -> None:
    tournament, games, today = section.tournament, section.reported.games, timezone.localdate()
    last_day = max({tournament.end, *(game.date or tournament.end for game in games)})
    if last_day > today:
        template = gettext_noop("A result is dated %(date)s, which is still to come. Correct the date.")
        decided = (game for game in games if game.black is not None and game.result is not None)
        lines = {game.date or tournament.start: game.line for game in reversed(list(decided))}
        for date in sorted(date for date in lines if date > today):
            section.has_future_results = True
            section.findings.error(lines[date], template, date=date)
    if is_long(tournament.start, tournament.end) and any(
        not game.date and game.black is not None and game.result is not None for game in games
    ):
        template = gettext_noop(
            "“%(name)s” lasts over 30 days, so its games without a date are rated together after its last day. "
            "Give their dates to have them rated month by month."
        )
        section.findings.warn(section.reported.line, template, name=tournament.name)
    is_to_be_rated = not (options.is_correction or section.is_stopped or section.is_unchanged)
    section.is_late = is_to_be_rated and filing.is_late(last_day)
    if section.is_late and not options.late:
        template = gettext_noop(
            "“%(name)s” has missed its third list, %(month)s, and is rated only if an officer accepts it as late."
        )
        month = Month(filing.calendar.last_list_for(last_day)).name
        section.findings.error(section.reported.line, template, name=tournament.name, month=month)
