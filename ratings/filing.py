"""Which event each result belongs to, and which list rates it."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Max, Min

from ledger.models import Position
from ratings.rules.months import first_list_for, is_long, last_list_for, month_of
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


@dataclass(frozen=True, slots=True)
class Filing:
    """`backdated` puts new results on the list that they would have made, even if that is published."""

    position: Position
    approved: bool = False
    backdated: bool = False

    def is_published(self, month: int) -> bool:
        """Whether a published list rates this month's events. The opening list rates none."""
        return (self.position.opening or 0) < month <= (self.position.published or 0)

    def list_for(self, last_day: datetime.date) -> int:
        month = first_list_for(last_day)
        return (self.position.published or 0) + 1 if self.is_published(month) and not self.backdated else month

    def is_late(self, last_day: datetime.date) -> bool:
        """Whether a tournament that ended on this day has missed its third list (9.1)."""
        return self.list_for(last_day) > last_list_for(last_day)

    def new_events(
        self, tournament: Tournament, days: Iterable[datetime.date | None], players: int
    ) -> dict[int, Event]:
        """Unsaved events, by `part_of`, for a new tournament with results on these days. Byes are no results."""
        parts = defaultdict(list)
        for day in set(days):
            parts[part_of(tournament, day)].append(day or tournament.start)
        events = {part: Event(tournament=tournament, part=part, is_approved=self.approved) for part in sorted(parts)}
        for part, event in events.items():
            event.first_day, event.last_day = _span(tournament, part, min(parts[part]), max(parts[part]))
            event.month, event.is_match = self.list_for(event.last_day), _is_match(tournament, players)
        return events

    def refile(self, tournament: Tournament, games: dict[int, GameFacts], altered: set[int]) -> None:
        """Put each of these games in its event, and bring the tournament's events up to date.

        `altered` are the events that have lost or changed a game: only they, of published ones, may change in kind.
        """
        events = {event.pk: event for event in Event.objects.filter(tournament=tournament).order_by("month", "pk")}
        moves = defaultdict(list)
        for key, game in games.items():
            event = self._event_for(tournament, game, events)
            if event != game.event:
                moves[event].append(key)
                games[key] = game._replace(event=event)
        for event, keys in moves.items():
            Game.objects.filter(pk__among=keys).update(event=event)
        is_match = _is_match(tournament, tournament.entries.all()[:3].count())
        for stored in events.values():
            self._update(tournament, stored, is_match, is_altered=stored.pk in altered or stored.pk in moves)

    def _event_for(self, tournament: Tournament, game: GameFacts, events: dict[int, Event]) -> int | None:
        if game.result is None or game.black is None:
            return None
        part, former = part_of(tournament, game.date), events.get(game.event or 0)
        if former and former.part == part:
            return former.pk
        was_rated = former is not None and self.is_published(former.month)
        for event in events.values():
            if event.part == part and (was_rated or self.backdated or not self.is_published(event.month)):
                return event.pk
        day = game.date or tournament.start
        event = self.new_events(tournament, [game.date], 0)[part]
        event.is_approved = self.approved or self.backdated or bool(former and former.is_approved)
        if former and was_rated:  # a corrected event stays on its list unless it needs a later one
            event.month = max(former.month, first_list_for(_span(tournament, part, day, day)[1]))
        event.save()
        events[event.pk] = event
        return event.pk

    def _update(self, tournament: Tournament, event: Event, is_match: bool, *, is_altered: bool) -> None:
        before = (event.first_day, event.last_day, event.month, event.is_match, event.is_approved)
        days = (event.first_day, event.last_day)
        if is_altered and event.part != WHOLE:
            found = event.games.aggregate(first=Min("date"), last=Max("date"), count=Count("pk"))
            is_empty, days = not found["count"], (found["first"], found["last"])
        else:
            is_empty = is_altered and not event.games.exists()
        if is_empty:
            event.delete()
            return
        event.first_day, event.last_day = _span(tournament, event.part, *days)
        if self.is_published(event.month):
            event.month = max(event.month, first_list_for(event.last_day))
            event.is_match = is_match if is_altered else event.is_match
        else:
            event.month, event.is_match = self.list_for(event.last_day), is_match
            event.is_approved |= self.approved or self.backdated
        if before != (event.first_day, event.last_day, event.month, event.is_match, event.is_approved):
            event.save()


def _span(
    tournament: Tournament, part: int, first: datetime.date, last: datetime.date
) -> tuple[datetime.date, datetime.date]:
    if part == WHOLE:
        return tournament.start, tournament.end
    return (first if is_long(tournament.start, tournament.end) else min(tournament.start, last)), last


def _is_match(tournament: Tournament, players: int) -> bool:
    return players == 2 and not tournament.is_abroad
