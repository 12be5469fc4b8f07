"""Storing new tournaments, however many, in a fixed number of statements."""

import datetime
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from django.db.models import Model

from elobook.operations.reports.values import Options, Section, title_of
from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import insert_rows, reserve_keys
from ratings.changes.assign_lists import Filing, part_of
from tournaments.games import Pairing, insert_games
from tournaments.limits import HIGHEST_RATING, LOWEST_RATING
from tournaments.models import Entry, Event, Tournament

ENTRY_COLUMNS = ("player_id", "number", "team", "adopted_rating", "fide_id", "fide_rating")
# More digits than any FIDE id has, and fewer than the column holds.
LONGEST_FIDE_ID = 12


def store_new(sections: Sequence[Section], filing: Filing, by: Actor, options: Options) -> list[Event]:
    if not sections:
        return []
    for section, key in zip(sections, reserve_keys(Tournament, len(sections)), strict=True):
        section.tournament.pk, section.tournament._state.adding = key, False
    _join_festivals(sections, options)
    parts = [filing.new_events(one.tournament, one.days_with_results(), len(set(one.keys))) for one in sections]
    events = [event for by_part in parts for event in by_part.values()]
    for event, key in zip(events, reserve_keys(Event, len(events)) if events else (), strict=True):
        event.pk = key
    _insert(Tournament, [section.tournament for section in sections])
    _insert(Event, events)
    entries = ((one.tournament.pk, *entry) for one in sections for entry in entries_of(one))
    insert_rows(Entry, ("tournament_id", *ENTRY_COLUMNS), entries)
    insert_games([game for each in zip(sections, parts, strict=True) for game in _filed_games(*each)])
    audit.log(by, "import", Tournament, map(_logged, sections))
    return events


def _join_festivals(sections: Sequence[Section], options: Options) -> None:
    """Sections share a name and first day, or were uploaded together and overlap."""
    firsts: dict[Hashable, Tournament] = {}
    opener = sections[0].tournament
    for section in sections:
        own = section.tournament
        is_with_opener = options.is_festival and own.start <= opener.end and opener.start <= own.end
        first = section.sibling or firsts.setdefault(title_of(opener if is_with_opener else own), own)
        if first is not own:
            own.festival_id = first.festival_id = first.festival_id or first.pk
    siblings = {section.sibling.pk: section.sibling for section in sections if section.sibling}
    Tournament.objects.bulk_update(siblings.values(), ["festival"])


def _insert(model: type[Model], records: Iterable[Model]) -> None:
    columns = [field.attname for field in model._meta.fields]
    rows = ([vars(record)[column] for column in columns] for record in records)
    insert_rows(model, columns, ([str(v) if isinstance(v, datetime.date) else v for v in row] for row in rows))


def entries_of(section: Section) -> Iterator[tuple[Any, ...]]:
    """Each has `ENTRY_COLUMNS`."""
    for number, (key, player) in enumerate(section.entrants().items(), 1):
        fide_id = fide_rating = None
        if section.has_fide_ids:
            if player.fide_id.isdecimal() and len(player.fide_id) <= LONGEST_FIDE_ID:
                fide_id = int(player.fide_id) or None
            if LOWEST_RATING <= (player.rating or 0) <= HIGHEST_RATING:
                fide_rating = player.rating
        yield key, number, player.team, section.adopted.get(key), fide_id, fide_rating


def _filed_games(section: Section, events: dict[int, Event]) -> Iterator[tuple[int, int | None, Pairing]]:
    tournament = section.tournament
    filed = {day: events[part_of(tournament, day)].pk for day in section.days_with_results()}
    for game in section.pairings():
        yield tournament.pk, filed[game.date] if game.has_result else None, game


def _logged(section: Section) -> Change:
    """The games are the report's, so one entry stands for them all."""
    stated = {name: value for name, value in audit.values_of(section.tournament).items() if value or name == "rate"}
    counts = {"players": len(set(section.keys)), "games": len(section.reported.games), "adopted": len(section.adopted)}
    return Change(section.tournament.pk, None, stated | counts | {"file": section.file})
