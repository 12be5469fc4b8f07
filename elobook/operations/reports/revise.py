"""Bringing a stored tournament into line with a longer or a corrected report. Only what differs is written."""

from copy import copy

from elobook.operations.reports.diff_games import Changes, Pairing
from elobook.operations.reports.values import Options, Section
from ledger import audit
from ledger.audit import Actor, Change, Values
from ledger.database import insert_rows, reserve_keys
from ratings.changes.amend import Amendment
from ratings.changes.assign_lists import Filing
from ratings.rules.months import first_list_for
from tournaments.models import Entry, Event, Game, Status, Tournament

_PARTICULARS = ("name", "start", "end", "place", "arbiter", "time_control", "minutes")
_GAME_COLUMNS = ("round", "date", "white_id", "black_id", "result")
_ENTRY_COLUMNS = ("player_id", "number", "team", "adopted_rating")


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
            event.month, event.is_approved = first_list_for(event.last_day), True
            audit.save(by, action, event, tournament.pk)
    if options.replace:
        stated = {name: value for name in _PARTICULARS if (value := getattr(section.tournament, name))}
        # Confirmed minutes hold only for the time control and the rate of play that they were confirmed with.
        if section.tournament.rate != tournament.rate or section.tournament.time_control not in (
            "",
            tournament.time_control,
        ):
            stated |= {"rate": section.tournament.rate, "minutes": section.tournament.minutes}
        vars(tournament).update(stated)
    else:
        tournament.end = max(tournament.end, section.tournament.end)
    tournament.status, tournament.note = Status.APPROVED.value, ""
    tournament.owner_id = tournament.owner_id or options.owner
    audit.save(by, action, tournament)
    _revise_entries(section, tournament, by, action, is_whole=options.replace)
    _revise_games(section.changes, tournament, by, action)
    section.tournament = tournament


def _revise_entries(section: Section, tournament: Tournament, by: Actor, action: str, *, is_whole: bool) -> None:
    stored = {entry.player_id: entry for entry in Entry.objects.filter(tournament=tournament)}
    last_number, entrants = max((entry.number for entry in stored.values()), default=0), section.entrants()
    added: list[tuple[int, int, str, int | None]] = []
    altered, log = [], []
    for number, (key, player) in enumerate(entrants.items(), 1):
        if key not in stored:
            added.append(
                (key, number if is_whole else last_number + len(added) + 1, player.team, section.adopted.get(key))
            )
        elif is_whole:
            entry = stored[key]
            before = audit.values_of(entry)
            entry.number, entry.team = number, player.team or entry.team
            entry.adopted_rating = section.adopted.get(key, entry.adopted_rating)
            if (after := audit.values_of(entry)) != before:
                altered.append(entry)
                log.append(Change(entry.pk, before, after, tournament.pk))
    removed = [entry for key, entry in stored.items() if is_whole and key not in entrants]
    log += [Change(entry.pk, audit.values_of(entry), None, tournament.pk) for entry in removed]
    Entry.objects.filter(pk__among=[entry.pk for entry in removed]).delete()
    Entry.objects.bulk_update(altered, _ENTRY_COLUMNS[1:])
    log += _add(Entry, tournament, [dict(zip(_ENTRY_COLUMNS, row, strict=True)) for row in added])
    audit.log(by, action, Entry, log)


def _revise_games(changes: Changes, tournament: Tournament, by: Actor, action: str) -> None:
    key = tournament.pk
    Game.objects.filter(pk__among=[old.source for old in changes.removed]).delete()
    Game.objects.bulk_update([Game(pk=old.source, **_values(new)) for old, new in changes.altered], _GAME_COLUMNS)
    log = [Change(old.source, _values(old) | {"tournament_id": key}, None, key) for old in changes.removed]
    log += [Change(old.source, _values(old), _values(new), key) for old, new in changes.altered]
    audit.log(by, action, Game, log + _add(Game, tournament, [*map(_values, changes.added)]))


def _values(game: Pairing) -> Values:
    date, result = game.date and game.date.isoformat(), None if game.result is None else int(game.result)
    return dict(zip(_GAME_COLUMNS, (game.round, date, game.white, game.black, result), strict=True))


def _add(model: type[Entry | Game], tournament: Tournament, records: list[Values]) -> list[Change]:
    if not records:
        return []
    rows = dict(zip(reserve_keys(model, len(records)), records, strict=True))
    insert_rows(model, ("id", "tournament_id", *records[0]), [(k, tournament.pk, *v.values()) for k, v in rows.items()])
    return [Change(key, None, values | {"tournament_id": tournament.pk}, tournament.pk) for key, values in rows.items()]
