"""Which event each result belongs to, and which list rates it."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Max, Min, QuerySet

from ledger.models import Position
from ratings.rules.months import Calendar, is_long, month_of
from ratings.storage.rulebook import read_calendar
from tournaments.models import Event, Game, Tournament

WHOLE = 0


class GameFacts(NamedTuple):
    event: int | None
    round: int | None
    date: datetime.date | None
    white: int
    black: int | None
    result: int | None


def part_of(tournament: Tournament, day: datetime.date | None) -> int:
    """A long event's games go by their month, and so does a game postponed past the last day."""
    is_monthly = day is not None and (day > tournament.end or is_long(tournament.start, tournament.end))
    return month_of(day) if day and is_monthly else WHOLE


@dataclass(frozen=True)
class Filing:
    """`backdated` puts new results on the list that they would have made, even if that is published.

    `continued` is for a longer report: its later last day holds for the results that no list has rated yet.
    """

    position: Position
    approved: bool = False
    backdated: bool = False
    continued: bool = False

    @cached_property
    def calendar(self) -> Calendar:
        return read_calendar()

    def is_published(self, month: int) -> bool:
        """Whether a published list rates this month's events. The opening list rates none."""
        return (self.position.opening or 0) < month <= (self.position.published or 0)

    def list_for(self, last_day: datetime.date) -> int:
        return self.calendar.first_list_for(last_day) if self.backdated else self._open_list_for(last_day)

    def _open_list_for(self, last_day: datetime.date) -> int:
        month = self.calendar.first_list_for(last_day)
        return self.calendar.list_after(self.position.published or 0) if self.is_published(month) else month

    def is_late(self, last_day: datetime.date) -> bool:
        """Whether a tournament that ended on this day has missed its third list (9.1)."""
        return self.list_for(last_day) > self.calendar.last_list_for(last_day)

    def unrated_events(self) -> QuerySet[Event]:
        return Event.objects.filter(month__gt=self.position.published or 0)

    def reassign_unrated(self) -> None:
        """After a change of the months that have a list, or of their closing day."""
        moves = defaultdict(list)
        for key, last_day, month in self.unrated_events().values_list("pk", "last_day", "month"):
            if (due := self._open_list_for(last_day)) != month:
                moves[due].append(key)
        for month, keys in moves.items():
            Event.objects.filter(pk__among=keys).update(month=month)

    def as_rated(self, tournament: Tournament, events: Iterable[Event]) -> dict[int, Tournament]:
        """For each published event, the tournament with the last day that it had before any longer report."""
        published = [event for event in events if self.is_published(event.month)]
        earliest = min((event.last_day for event in published if event.part == WHOLE), default=tournament.end)
        stood = {event.pk: copy(tournament) for event in published}
        for event in published:
            stood[event.pk].end = min(tournament.end, event.last_day if event.part == WHOLE else earliest)
        return stood

    def new_events(
        self, tournament: Tournament, days: Iterable[datetime.date | None], players: int
    ) -> dict[int, Event]:
        """Unsaved events, by `part_of`, for a new tournament with results on these days. Byes are no results."""
        parts = defaultdict(list)
        for day in set(days):
            parts[part_of(tournament, day)].append(day or tournament.start)
        events = {part: Event(tournament=tournament, part=part, is_approved=self.approved) for part in sorted(parts)}
        for part, event in events.items():
            event.first_day, event.last_day = span_of(tournament, part, min(parts[part]), max(parts[part]))
            event.month, event.is_match = self.list_for(event.last_day), _is_match(tournament, players)
        return events

    def refile(
        self, tournament: Tournament, games: dict[int, GameFacts], altered: set[int], *, has_new_days: bool
    ) -> None:
        """Put each of these games in its event, here and in `games`, and bring the tournament's events up to date.

        `altered` are the events that have lost or changed a game: only they, of published ones, may change in kind.
        `has_new_days` is whether the tournament's first or last day has changed.
        """
        events = {event.pk: event for event in Event.objects.filter(tournament=tournament).order_by("month", "pk")}
        is_afresh = self.backdated or (has_new_days and not self.continued)
        stood = {} if is_afresh else self.as_rated(tournament, events.values())
        altered = altered | self._move_games(tournament, games, events, stood)
        is_match = _is_match(tournament, tournament.entries.all()[:3].count())
        for event in events.values():
            if event.pk in altered and not event.games.exists():
                event.delete()
                continue
            before = _particulars(event)
            is_stale = event.pk in altered or (has_new_days and event.pk not in stood)
            _set_days(stood.get(event.pk, tournament) if event.part == WHOLE else tournament, event, is_stale=is_stale)
            self._set_list(event, was_deferred=event.month > self.calendar.first_list_for(before.last_day))
            if event.pk in altered or not self.is_published(before.month):
                event.is_match = is_match
            if _particulars(event) != before:
                event.save()

    def _move_games(
        self,
        tournament: Tournament,
        games: dict[int, GameFacts],
        events: dict[int, Event],
        stood: dict[int, Tournament],
    ) -> set[int]:
        """Gives the events that gain or lose a game, and adds the new ones to `events`."""
        published = {key for key, event in events.items() if self.is_published(event.month)}
        moves, left = defaultdict(list), set()
        # Rated games go first: in an event begun by a result that still waits, they would leave their list.
        for key, game in sorted(games.items(), key=lambda item: item[1].event not in published):
            event = self._event_for(tournament, game, events, stood.get(game.event or 0, tournament))
            if event != game.event:
                moves[event].append(key)
                left.add(game.event)
                games[key] = game._replace(event=event)
        for event, keys in moves.items():
            Game.objects.filter(pk__among=keys).update(event=event)
        return set(filter(None, [*moves, *left]))

    def _event_for(
        self, tournament: Tournament, game: GameFacts, events: dict[int, Event], stood: Tournament
    ) -> int | None:
        """The published event that the game is in, if it still fits; else the first of its part; else a new one.

        A result that waits for approval stays apart from approved ones, and joins them when it is approved.
        """
        if game.result is None or game.black is None:
            return None
        part, former = part_of(tournament, game.date), events.get(game.event or 0)
        rated_on = former.month if former and self.is_published(former.month) else None
        if former and former.part in (part, part_of(stood, game.date)):
            if rated_on or self.backdated:
                return former.pk
            part = former.part
        is_approved = self.approved or self.backdated or bool(former and former.is_approved)
        for event in events.values():
            is_open = not self.is_published(event.month) and (self.approved or event.is_approved == is_approved)
            if event.part == part and (is_open or rated_on or self.backdated):
                return event.pk
        event = self.new_events(tournament, [game.date], 0)[part]
        event.is_approved = is_approved
        if rated_on:
            event.month = self._corrected_list(rated_on, event.last_day)
        event.save()
        events[event.pk] = event
        return event.pk

    def _corrected_list(self, month: int, last_day: datetime.date) -> int:
        """A corrected event stays on its list unless it needs a later one."""
        return max(month, self.calendar.first_list_for(last_day))

    def _set_list(self, event: Event, *, was_deferred: bool) -> None:
        """An event that came too late for its own list is not backdated by a correction to others."""
        if self.is_published(event.month):
            event.month = self._corrected_list(event.month, event.last_day)
        else:
            event.month = (self._open_list_for if was_deferred else self.list_for)(event.last_day)
            event.is_approved |= self.approved or self.backdated


class _Particulars(NamedTuple):
    first_day: datetime.date
    last_day: datetime.date
    month: int
    is_match: bool
    is_approved: bool


def _particulars(event: Event) -> _Particulars:
    return _Particulars(event.first_day, event.last_day, event.month, event.is_match, event.is_approved)


def _set_days(tournament: Tournament, event: Event, *, is_stale: bool) -> None:
    if event.part == WHOLE:
        event.first_day, event.last_day = tournament.start, tournament.end
    elif is_stale:
        played = event.games.aggregate(first=Min("date"), last=Max("date"))
        event.first_day, event.last_day = span_of(tournament, event.part, played["first"], played["last"])


def span_of(
    tournament: Tournament, part: int, first: datetime.date, last: datetime.date
) -> tuple[datetime.date, datetime.date]:
    """An event's first and last day, from those of its results.

    Postponed games keep their tournament's first day, and so its start list, unless they make it a long one.
    """
    if part == WHOLE:
        return tournament.start, tournament.end
    return (first if is_long(tournament.start, max(tournament.end, last)) else min(tournament.start, last)), last


def _is_match(tournament: Tournament, players: int) -> bool:
    return players == 2 and not tournament.is_abroad
