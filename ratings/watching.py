"""Noticing what a change to a tournament does to the facts that lists rest on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor
from ledger.database import among, read_integers
from ledger.writing import Refused
from ratings.filing import Filing, GameFacts
from tournaments.models import Entry, Event, Game, Status, Tournament

_TERMS = ("rate", "minutes", "short_standard", "scheduled_games", "is_abroad")


@dataclass(slots=True)
class Touched:
    """Whose figures on which lists must be worked out again."""

    by_month: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    on_every_list: set[int] = field(default_factory=set)
    # The lists whose facts have changed, whether or not a figure does.
    changed_lists: set[int] = field(default_factory=set)

    def add_games(self, column: str, keys: Iterable[int]) -> set[int]:
        """Both players of each game with one of these keys in a column. Gives the lists that rate them."""
        test, listed = among(keys)
        source = f"tournaments_game g JOIN tournaments_event e ON e.id = g.event_id WHERE g.{column} {test}"
        months, *sides = read_integers(("e.month", "g.white_id", "g.black_id"), source, [listed])
        for month in (lists := set(months.tolist())):
            on_list = months == month
            self.by_month[month].update(*(side[on_list].tolist() for side in sides))
        return lists


class Watch:
    """A tournament's facts as they were before a change: of some games, or with `None` of everything."""

    def __init__(self, tournament: int, games: Iterable[int] | None, filing: Filing) -> None:
        self.key, self.filing = tournament, filing
        self._game_keys = None if games is None else list(games)
        self._newest_game = Game.objects.aggregate(newest=Max("pk"))["newest"] or 0
        self._tournament = Tournament.objects.get(pk=tournament)
        self._events, self._games, self._adopted = self._read_events(), self._read_games(), self._read_adopted()

    def settle(self, touched: Touched, by: Actor) -> None:
        """File the results as they now are, and add what differs to `touched`."""
        tournament = Tournament.objects.filter(pk=self.key).first()
        games = self._read_games()
        changed = {key for key in games | self._games if games.get(key) != self._games.get(key)}
        altered = {self._games[key].event or 0 for key in changed if key in self._games}
        if tournament:
            self.filing.refile(tournament, games, altered)
        events = self._read_events()
        changed |= {key for key in games if key in self._games and games[key].event != self._games[key].event}
        for versions, lists in ((self._games, self._events), (games, events)):
            for game in (versions[key] for key in changed if key in versions):
                if game.event in lists and game.black:
                    touched.by_month[lists[game.event].month] |= {game.white, game.black}
                    touched.changed_lists.add(lists[game.event].month)
        if tournament:
            is_whole = self._touch_events(touched, tournament, events, has_changed_games=bool(changed))
            joined = {games[key].event or 0 for key in changed if key in games}
            self._keep_approval_honest(tournament, events, by, set(self._events) if is_whole else altered, joined)

    def _touch_events(
        self, touched: Touched, now: Tournament, events: dict[int, Event], *, has_changed_games: bool
    ) -> bool:
        """Touch the events whose terms, and not just whose games, changed. Says whether the tournament's terms did."""
        was, adopted = self._tournament, self._read_adopted()
        has_new_terms = any(getattr(was, name) != getattr(now, name) for name in _TERMS)
        has_new_terms |= (was.status == Status.WITHDRAWN) != (now.status == Status.WITHDRAWN)
        readopted = {player for player in adopted | self._adopted if adopted.get(player) != self._adopted.get(player)}
        # These can move a figure anywhere in the tournament, but mostly move none.
        may_matter = readopted or was.name != now.name or (now.scheduled_games and has_changed_games)
        for key, event in events.items():
            former = self._events.get(key, event)
            is_changed = has_new_terms or _terms(former) != _terms(event)
            if is_changed or may_matter:
                touched.add_games("event_id", [key])
                touched.by_month[former.month] |= touched.by_month[event.month]
            if is_changed or former.last_day != event.last_day or readopted & touched.by_month.get(event.month, set()):
                touched.changed_lists |= {former.month, event.month}
        has_readopted_a_played_game = any(readopted & players for players in touched.by_month.values())
        return has_new_terms or has_readopted_a_played_game or (was.start, was.end) != (now.start, now.end)

    def _keep_approval_honest(
        self, tournament: Tournament, events: dict[int, Event], by: Actor, altered: set[int], joined: set[int]
    ) -> None:
        """Nothing that an officer has not seen is rated."""
        if not by.is_officer:
            if any(self._events[key].is_approved for key in altered if key in self._events):
                raise Refused(
                    _("%(tournament)s: an officer has approved this. Ask the officer to change it.")
                    % {"tournament": tournament}
                )
            for key in joined & events.keys():
                events[key].is_approved = False
                audit.save(by, "change", events[key], self.key)
        if tournament.status == Status.APPROVED and not all(event.is_approved for event in events.values()):
            tournament.status = Status.SUBMITTED
            audit.save(by, "submit", tournament)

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


def _terms(event: Event) -> tuple[object, ...]:
    return event.first_day, event.month, event.is_match
