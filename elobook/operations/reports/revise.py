"""Bringing a stored tournament into line with a longer or a corrected report. Only what differs is written."""

from copy import copy

from elobook.operations.reports.values import STATED, Options, Section
from elobook.operations.reports.write import ENTRY_COLUMNS, entries_of
from ledger import audit
from ledger.audit import Actor, Change
from ratings.changes.amend import Amendment
from ratings.changes.assign_lists import Filing
from tournaments.games import write_games
from tournaments.models import Entry, Event, Status, Tournament


def revise(section: Section, amendment: Amendment, by: Actor, options: Options) -> None:
    assert section.stored
    assert section.changes is not None
    tournament, action = copy(section.stored), "replace" if options.replace else "import"
    filing, events = Filing(amendment.position), list(Event.objects.filter(tournament=tournament))
    published = [event for event in events if filing.is_published(event.month)]
    backdated = options.left_out or (options.replace and bool(published))
    amendment.tournament(tournament, approved=True, backdated=backdated, continued=not options.replace)
    for event in events:
        if options.left_out and event not in published:
            event.month, event.is_approved = filing.calendar.first_list_for(event.last_day), True
            audit.save(by, action, event, tournament.pk)
    _restate(tournament, section, options)
    tournament.status, tournament.note = Status.APPROVED.value, ""
    tournament.owner_id = tournament.owner_id or options.owner
    audit.save(by, action, tournament)
    _revise_entries(section, tournament, by, action, is_whole=options.replace)
    changes = section.changes
    altered = {pair.key: pair.new for pair in changes.altered}
    write_games(tournament.pk, by, added=changes.added, altered=altered, removed=changes.removed, action=action)
    section.tournament = tournament


def _restate(tournament: Tournament, section: Section, options: Options) -> None:
    """A replacement or a first report outranks what is stored. A longer report fills its blanks, and may end later."""
    reported, outranks = section.tournament, options.replace or section.was_announced
    stated = {name: value for name in STATED if (value := getattr(reported, name))}
    if not outranks:
        stated = {name: value for name, value in stated.items() if not getattr(tournament, name)}
        stated.pop("time_control", None)  # it could undo games that are rated already
        stated["end"] = max(tournament.end, reported.end)
        stated |= {"name": reported.name} if options.same_tournament else {}
    # Minutes hold only for the time control and the rate of play that they came with.
    has_other_control = stated.get("time_control", tournament.time_control) != tournament.time_control
    if reported.rate != tournament.rate or has_other_control or (outranks and reported.minutes):
        stated |= {"rate": reported.rate, "minutes": reported.minutes}
        stated["time_control"] = reported.time_control or tournament.time_control
    vars(tournament).update(stated, weight=reported.weight)


def _revise_entries(section: Section, tournament: Tournament, by: Actor, action: str, *, is_whole: bool) -> None:
    stored = {entry.player_id: entry for entry in Entry.objects.filter(tournament=tournament)}
    last_number = max((entry.number for entry in stored.values()), default=0)
    added: list[Entry] = []
    altered, log = [], []
    for row in entries_of(section):
        stated = dict(zip(ENTRY_COLUMNS, row, strict=True))
        if (entry := stored.pop(stated["player_id"], None)) is None:
            number = stated["number"] if is_whole else last_number + len(added) + 1
            added.append(Entry(tournament=tournament, **stated | {"number": number}))
            continue
        before = audit.values_of(entry)
        vars(entry).update({name: value for name, value in stated.items() if value and (is_whole or not before[name])})
        if (after := audit.values_of(entry)) != before:
            altered.append(entry)
            log.append(Change(entry.pk, before, after, tournament.pk))
    removed = list(stored.values()) if is_whole else []
    log += [Change(entry.pk, audit.values_of(entry), None, tournament.pk) for entry in removed]
    Entry.objects.filter(pk__among=[entry.pk for entry in removed]).delete()
    Entry.objects.bulk_update(altered, ENTRY_COLUMNS[1:])
    log += [Change(entry.pk, None, audit.values_of(entry), tournament.pk) for entry in Entry.objects.bulk_create(added)]
    audit.log(by, action, Entry, log)
