"""Noticing what a change to a tournament does to the facts that lists rest on."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor
from ledger.writing import Refused
from ratings.changes.assign_lists import Filing, GameFacts
from tournaments.models import Entry, Event, Game, Status, Tournament

_TERMS = ("rate", "weight", "minutes", "short_standard", "scheduled_games", "is_abroad")


@dataclass(slots=True)
class Touched:
    """Whose figures on which lists must be worked out again."""

    by_month: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    on_every_list: set[int] = field(default_factory=set)
    # The lists whose facts have changed, whether or not a figure does.
    changed_lists: set[int] = field(default_factory=set)

    @property
    def first_list(self) -> int:
        """No list before this one is touched."""
        return 0 if self.on_every_list else min(self.by_month, default=0)

    def add_games(self, games: Q) -> set[int]:
        """Both players of each of these games. Gives the lists that rate them."""
        lists = set()
        filed = Game.objects.filter(games, event__isnull=False)
        for month, *sides in filed.values_list("event__month", "white", "black"):
            self.by_month[month].update(sides)
            lists.add(month)
        return lists


class _Facts(NamedTuple):
    """A tournament at one moment. Events and games go by their keys, and adopted ratings by player."""

    tournament: Tournament
    events: dict[int, Event]
    games: dict[int, GameFacts]
    adopted: dict[int, int | None]

    @property
    def days(self) -> tuple[datetime.date, datetime.date]:
        return self.tournament.start, self.tournament.end

    @property
    def terms(self) -> tuple[object, ...]:
        """What every game of it is rated under."""
        return self.tournament.status == Status.WITHDRAWN, *(getattr(self.tournament, name) for name in _TERMS)

    def events_of(self, games: Iterable[int]) -> set[int]:
        return {event for key in games if key in self.games and (event := self.games[key].event)}

    def touch_games(self, keys: Iterable[int], touched: Touched) -> None:
        for game in filter(None, map(self.games.get, keys)):
            if game.event in self.events and game.black:
                month = self.events[game.event].month
                touched.by_month[month] |= {game.white, game.black}
                touched.changed_lists.add(month)


class Watch:
    """A tournament's facts as they were before a change: of some games, or with `None` of everything."""

    def __init__(self, tournament: int, games: Iterable[int] | None, filing: Filing) -> None:
        self.key, self.filing = tournament, filing
        self._game_keys = None if games is None else list(games)
        self._newest_game = Game.objects.aggregate(newest=Max("pk"))["newest"] or 0
        stored = Tournament.objects.get(pk=tournament)
        self._was = _Facts(stored, self._read_events(), self._read_games(), self._read_adopted())

    def settle(self, touched: Touched, by: Actor) -> None:
        """File the results as they now are, and add what differs to `touched`."""
        was, tournament = self._was, Tournament.objects.filter(pk=self.key).first()
        if tournament is None:
            was.touch_games(was.games, touched)
            return
        games = self._read_games()
        altered = was.events_of(_differing(was.games, games))
        self.filing.refile(tournament, games, altered, has_new_days=was.days != (tournament.start, tournament.end))
        now = _Facts(tournament, self._read_events(), games, self._read_adopted())

        changed, readopted = _differing(was.games, now.games), _differing(was.adopted, now.adopted)
        was.touch_games(changed, touched)
        now.touch_games(changed, touched)
        _touch_events(was, now, touched, readopted, has_changed_games=bool(changed))

        if not by.is_officer:
            has_readopted_a_game = any(readopted & players for players in touched.by_month.values())
            if was.terms != now.terms or was.days != now.days or has_readopted_a_game:
                altered = set(was.events)
            _refuse_if_approved(tournament, [was.events[key] for key in altered])
        if tournament.status == Status.APPROVED and not all(event.is_approved for event in now.events.values()):
            tournament.status = Status.SUBMITTED
            audit.save(by, "submit", tournament)
        elif tournament.status == Status.SUBMITTED and {event.is_approved for event in now.events.values()} == {True}:
            tournament.status = Status.APPROVED  # the result that waited has been taken out again
            audit.save(by, "change", tournament)

    def _read_events(self) -> dict[int, Event]:
        return {event.pk: event for event in Event.objects.filter(tournament=self.key)}

    def _read_games(self) -> dict[int, GameFacts]:
        games = Game.objects.filter(tournament=self.key)
        parts: list[QuerySet[Game]] = [games]
        if self._game_keys is not None:
            parts = [Game.objects.filter(pk__among=self._game_keys), Game.objects.filter(pk__gt=self._newest_game)]
        rows: Iterable[Any] = (
            row for part in parts for row in part.values_list("pk", "tournament", *GameFacts._fields)
        )
        return {key: GameFacts(*facts) for key, tournament, *facts in rows if tournament == self.key}

    def _read_adopted(self) -> dict[int, int | None]:
        if self._game_keys is not None:
            return {}
        entries = Entry.objects.filter(tournament=self.key, adopted_rating__isnull=False)
        return dict(entries.values_list("player", "adopted_rating"))


def _differing(was: Mapping[int, object], now: Mapping[int, object]) -> set[int]:
    return {key for key in was.keys() | now.keys() if was.get(key) != now.get(key)}


def _touch_events(was: _Facts, now: _Facts, touched: Touched, readopted: set[int], *, has_changed_games: bool) -> None:
    """Touch all who play in an event whose terms, and not just whose games, changed."""
    # These can move a figure anywhere in the tournament, but mostly move none.
    may_matter = readopted or (now.tournament.scheduled_games and has_changed_games)
    has_new_terms = was.terms != now.terms
    for key, event in now.events.items():
        former = was.events.get(key, event)
        is_changed = has_new_terms or _terms(former) != _terms(event)
        if is_changed or may_matter or former.last_day != event.last_day:
            touched.add_games(Q(event=key))
            touched.by_month[former.month] |= touched.by_month[event.month]
        if is_changed or former.last_day != event.last_day or readopted & touched.by_month.get(event.month, set()):
            touched.changed_lists |= {former.month, event.month}


def _terms(event: Event) -> tuple[object, ...]:
    return event.first_day, event.month, event.is_match


def _refuse_if_approved(tournament: Tournament, events: Iterable[Event]) -> None:
    if any(event.is_approved for event in events):
        message = _("%(tournament)s: an officer has approved this. Ask the officer to change it.")
        raise Refused(message % {"tournament": tournament})
