"""Importing a list of players: as members alone, with opening ratings, or into the archive."""

import datetime
from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from elobook.formats.lists.fide import rate_in_name
from elobook.formats.lists.listed import ListedPlayer, PlayerList
from elobook.formats.tables.dates import EARLIEST_YEAR
from elobook.operations.files import remember_columns
from elobook.operations.house_rules import rules_from, store_rules
from elobook.operations.lists.archive import ArchiveChanges, plan_archive, series_around, store_archive
from elobook.operations.lists.clubs import ClubChanges, plan_clubs, store_clubs
from elobook.operations.lists.licences import DatedChanges, lapses, plan_awards, plan_licences, store_dated
from elobook.operations.lists.match_players import Identified, Past, Query, identify
from elobook.operations.lists.members import MemberChanges, open_records, plan_members, players_of, store_members
from elobook.operations.lists.openings import OpeningChanges, plan_openings, store_openings
from ledger.audit import Actor
from ledger.database import refresh_statistics, snapshot
from ledger.previews import digest
from ledger.writing import Refused
from players.matching.answers import Answers, Given
from players.matching.remembered import remember_clubs
from players.models import Player
from ratings.changes.amend import amending
from ratings.months import Month
from ratings.rules.months import month_of
from tournaments.findings import Findings
from tournaments.models import RATE_NAMES
from tournaments.rates import Rate

# After this many new players, the query planner's idea of the tables is worth renewing.
MANY_PLAYERS = 1000


@dataclass(frozen=True, slots=True)
class ListOptions:
    """Without a month, ratings stay untouched. Without a rate, the file's own rates are taken, or standard."""

    month: int | None = None
    rate: Rate | None = None
    archive: bool = False
    # Adopt house rules with this floor, from `month` on.
    floor: int | None = None
    answers: Given = field(default_factory=dict)
    # The day from which club moves and `complete` count. By default today.
    as_of: datetime.date | None = None
    # Everyone in the file is licensed, and nobody else.
    complete: bool = False


@dataclass(slots=True)
class ListPlan:
    findings: Findings
    found: Identified
    members: MemberChanges
    clubs: ClubChanges
    licences: DatedChanges = field(default_factory=DatedChanges)
    awards: DatedChanges = field(default_factory=DatedChanges)
    openings: OpeningChanges | None = None
    archive: ArchiveChanges | None = None

    @property
    def open_queries(self) -> list[Query]:
        return [query for query in self.found.queries if not query.answer]

    @property
    def token(self) -> str:
        """Of what the preview shows, but for the rows that it asks about: their answers come with the confirmation."""
        asked = {query.row.line for query in self.found.queries}
        openings = self.openings.added if self.openings else []
        by_line: list[tuple[object, ...]] = [
            *((row.line, record.pk) for row, record in self.found.known),
            *self.members.alterations,
            *((move.row.line, move.before, move.after, move.day) for move in self.clubs.moves),
            *((one.row.line, one.club.name) for one in self.clubs.seconds),
            *((one.row.line, one.rate) for one in openings),
            *((line,) for line, _record in (*self.licences.added, *self.awards.added)),
        ]
        lapsing = [player.pk for player in self.licences.lapsing_players]
        return digest(sorted(asked), [change for change in by_line if change[0] not in asked], lapsing)

    @property
    def changes_something(self) -> bool:
        return bool(self.members or self.clubs or self.licences or self.awards or self.openings or self.archive)


class BadList(Refused):
    """The file has errors, or queries that wait for an answer."""

    def __init__(self, plan: ListPlan, file_name: str) -> None:
        findings = Findings(plan.findings.errors)
        for row, reason, candidates, *_rest in plan.open_queries:
            others = "; ".join(f"{_with_year(one)}, {one.national_id}" for one in candidates)
            template = gettext_noop("%(name)s: %(reason)s Registered: %(others)s.")
            findings.error(row.line, template, name=_with_year(row), reason=reason, others=others)
        findings.trim()
        super().__init__(finding.describe(file_name, _) for finding in findings)
        self.plan = plan


def preview_list(listed: PlayerList, options: ListOptions, file_name: str = "list") -> ListPlan:
    """What `import_list` would do. Writes nothing."""
    findings = Findings(listed.findings)
    with snapshot():
        _check_licensing(listed, options, findings)
        places = _rating_places(listed, options, file_name, findings)
        past = None
        if options.archive and options.month and places:
            past = Past(series_around(options.month, min(places)), places[min(places)])
        found = identify(listed.players, Answers(options.answers), file_name, findings, past)
        if options.archive:
            # An old list says nothing of today's members, and keeps a merged record's row where it was printed.
            players = found.known
            plan = ListPlan(findings, found, MemberChanges(found.new), ClubChanges(timezone.localdate()))
        else:
            players = players_of(found, findings)
            plan = _plan_register(listed, found, players, options, findings)
        if places and options.month:
            rows: list[tuple[ListedPlayer, Player | None]] = [*players, *((row, None) for row in found.new)]
            if options.archive:
                plan.archive = plan_archive(rows, places, options.month, findings)
            else:
                plan.openings = plan_openings(rows, places, options.month, options.floor, findings)
    findings.trim()
    return plan


def _plan_register(
    listed: PlayerList,
    found: Identified,
    players: list[tuple[ListedPlayer, Player]],
    options: ListOptions,
    findings: Findings,
) -> ListPlan:
    as_of = _day_of(options, findings)
    # FIDE spells names in plain Latin letters.
    members = plan_members(found, findings, keeps_names=listed.is_fide)
    rows = [(row, one.pk) for row, one in players if not one.is_erased]
    rows += [(row, 0) for row in found.new]
    licences = plan_licences(rows, as_of if options.complete else None)
    clubs = plan_clubs(open_records(found), found.new, as_of, findings)
    plan = ListPlan(findings, found, members, clubs, licences, plan_awards(rows, as_of))
    if options.complete:
        undecided = (one for query in plan.open_queries for one in query.candidates)
        licences.lapsed = lapses({one.pk for one in (*undecided, *(one for _row, one in players))}, as_of)
    return plan


def import_list(listed: PlayerList, options: ListOptions, by: Actor, file_name: str = "list") -> ListPlan:
    """Store what the list changes, or raise BadList and store nothing."""
    with amending(by) as amendment:
        plan = preview_list(listed, options, file_name)
        if plan.findings.errors or plan.open_queries:
            raise BadList(plan, file_name)
        keys = store_members(plan.members, plan.found, amendment, by)
        new_keys = {row.line: key for row, key in zip(plan.members.new, keys, strict=True)}
        store_clubs(plan.clubs, new_keys, by)
        store_dated(plan.licences, new_keys, by)
        store_dated(plan.awards, new_keys, by)
        if plan.archive is not None:
            store_archive(plan.archive, new_keys, amendment, by)
            players = {row.line: record.kept.pk for row, record in plan.found.known} | new_keys
            unnumbered = [row for row in listed.players if row.club and not row.id and row.line in players]
            remember_clubs([(players[row.line], row.club) for row in unnumbered])
        if plan.openings is not None:
            store_openings(plan.openings, new_keys, amendment, by)
            if plan.openings.is_new_floor:
                rules = rules_from(plan.openings.month)
                rules.floor = plan.openings.floor
                store_rules(rules, amendment, by)
        remember_columns([listed.guesses])
        if len(keys) >= MANY_PLAYERS:
            refresh_statistics()
    return plan


def _day_of(options: ListOptions, findings: Findings) -> datetime.date:
    today = timezone.localdate()
    if options.as_of and not EARLIEST_YEAR <= options.as_of.year <= today.year + 1:
        findings.error(None, gettext_noop("The file cannot be as of %(day)s. Check the year."), day=options.as_of)
        return today
    return options.as_of or today


def _check_licensing(listed: PlayerList, options: ListOptions, findings: Findings) -> None:
    if options.archive and (options.complete or options.as_of):
        findings.error(None, gettext_noop("A past list says nothing of licences or club moves."))
    if options.complete and not listed.players:
        findings.error(None, gettext_noop("A complete file with no players would end every licence."))


def _rating_places(listed: PlayerList, options: ListOptions, file_name: str, findings: Findings) -> dict[Rate, int]:
    """Where in a row's `ratings` each rate of play to be imported is."""
    if options.floor is not None and (options.archive or not listed.rates):
        findings.error(None, gettext_noop("A floor can be adopted only with opening ratings."))
    if options.month is None:
        if options.archive or options.floor is not None:
            findings.error(None, gettext_noop("Give the month of the list."))
        elif any(one.rating for row in listed.players for one in row.ratings):
            findings.warn(None, gettext_noop("The file's ratings are not imported, since no month is given."))
        return {}
    if listed.month and month_of(listed.month) != options.month:
        template = gettext_noop("The file says that it is the list of %(stated)s, not of %(month)s.")
        findings.warn(None, template, stated=Month(month_of(listed.month)).name, month=Month(options.month).name)
    unnamed = (listed.is_fide and rate_in_name(file_name)) or Rate.STANDARD
    rates = [options.rate] if options.rate is not None else [unnamed if rate is None else rate for rate in listed.rates]
    places = {rate: place for rate in rates if (place := listed.position_of(rate)) is not None}
    if not places and listed.players:
        if listed.rates and options.rate is not None:
            template = gettext_noop("The file has no ratings for this rate of play: %(rate)s.")
            findings.error(None, template, rate=RATE_NAMES[options.rate])
        else:
            template = gettext_noop("There is no column of ratings. Head it “rating”.")
            (findings.error if options.archive else findings.warn)(None, template)
    return places


def _with_year(person: ListedPlayer | Player) -> str:
    return f"{person.name} ({person.birth_year})" if person.birth_year else person.name
