"""Storing new tournaments, however many, in a fixed number of statements."""

import datetime
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from django.db.models import Model

from elobook.operations.reports.match_tournament import title_of
from elobook.operations.reports.values import Options, Section
from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import insert_rows, reserve_keys
from ratings.changes.assign_lists import Filing, part_of
from tournaments.models import Entry, Event, Game, Tournament
from tournaments.results import Result

# Drivers take a plain integer far faster than an enumeration's.
_NUMBERS: dict[Result | None, int | None] = {None: None} | {result: result.value for result in Result}


def store_new(sections: Sequence[Section], filing: Filing, by: Actor, options: Options) -> list[Event]:
    if not sections:
        return []
    for section, key in zip(sections, reserve_keys(Tournament, len(sections)), strict=True):
        section.tournament.pk, section.tournament._state.adding = key, False
    _join_festivals(sections, options)
    parts = [filing.new_events(one.tournament, _days_with_results(one), len(set(one.keys))) for one in sections]
    events = [event for by_part in parts for event in by_part.values()]
    for event, key in zip(events, reserve_keys(Event, len(events)) if events else (), strict=True):
        event.pk = key
    _insert(Tournament, [section.tournament for section in sections])
    _insert(Event, events)
    insert_rows(Entry, ("tournament_id", "player_id", "number", "team", "adopted_rating"), _entries(sections))
    columns = ("tournament_id", "event_id", "round", "date", "white_id", "black_id", "result")
    insert_rows(Game, columns, (row for each in zip(sections, parts, strict=True) for row in _games(*each)))
    audit.log(by, "import", Tournament, map(_logged, sections))
    return events


def _days_with_results(section: Section) -> set[datetime.date | None]:
    return {game.date for game in section.reported.games if game.black is not None and game.result is not None}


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


def _entries(sections: Sequence[Section]) -> Iterator[tuple[Any, ...]]:
    for section in sections:
        tournament, adopted = section.tournament.pk, section.adopted.get
        for number, (key, player) in enumerate(section.entrants().items(), 1):
            yield tournament, key, number, player.team, adopted(key)


def _games(section: Section, events: dict[int, Event]) -> list[tuple[Any, ...]]:
    tournament, keys, games = section.tournament, section.keys, section.reported.games
    days = {day: day and day.isoformat() for day in {game[2] for game in games}}
    filed = {day: event.pk for day in days if (event := events.get(part_of(tournament, day)))}
    key = tournament.pk
    return [
        (key, None, number, days[day], keys[white], None, _NUMBERS[result])
        if black is None
        else (
            key,
            None if result is None else filed[day],
            number,
            days[day],
            keys[white],
            keys[black],
            _NUMBERS[result],
        )
        for _line, number, day, white, black, result, *_ in games
    ]


def _logged(section: Section) -> Change:
    """The games are the report's, so one entry stands for them all."""
    stated = {name: value for name, value in audit.values_of(section.tournament).items() if value or name == "rate"}
    counts = {"players": len(set(section.keys)), "games": len(section.reported.games), "adopted": len(section.adopted)}
    return Change(section.tournament.pk, None, stated | counts | {"file": section.file})
