"""A list made again for one player, with games that the registry does not hold. The engine does the rating."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from elobook.queries.careers.calculations import standings_through
from elobook.queries.careers.games import games_of
from elobook.queries.careers.pools import Standings, as_records
from elobook.queries.lines import coming_standings, read_table
from elobook.queries.moment import Moment
from elobook.queries.values import LARGEST_KEY
from players.models import Player
from ratings.calculator.question import Question
from ratings.rules.editions import OUT_OF_REACH, Rulebook
from ratings.rules.engine import MadeList, make_lists
from ratings.rules.entries import FULL_WEIGHT
from ratings.rules.facts import Events, Facts, Games, Players
from ratings.rules.layouts import Records, Source, Verdict
from ratings.rules.months import NEVER, month_of
from ratings.rules.pool import Pool, pool_on
from ratings.rules.tables import Ints
from tournaments.models import Event
from tournaments.rates import Rate

# Whether such a game counts depends on the player's other games. Any other verdict stands whatever they are.
MAY_COUNT = (Verdict.COUNTED, Verdict.POOLED, Verdict.NOT_ON_SEED, Verdict.FIRST_EVENT_ZERO)


class HeldEvent(NamedTuple):
    """An event with one player's stored lines in it. These sort as the engine takes them."""

    first_day: datetime.date
    sequence: int
    last_day: datetime.date
    month: int
    tournament: int = 0
    name: str = ""
    weight: int = FULL_WEIGHT
    lines: Sequence[Any] = ()

    @property
    def adopted_rating(self) -> int:
        return next((line.rating for line in self.lines if line.source == Source.ADOPTED), 0)


@dataclass
class TrialList:
    """The list that rates `event`. `before` is the player's standings at every rate of play, oldest first."""

    rulebook: Rulebook
    opening: int
    rate: int
    birth_year: int
    before: Standings
    event: HeldEvent
    others: list[HeldEvent]

    @property
    def events(self) -> list[HeldEvent]:
        return sorted([self.event, *self.others], key=lambda event: (event.first_day, event.sequence))

    def make(self, opponents: Ints, half_points: Ints) -> MadeList:
        """With these games as the event's. Each row of results is played by a copy of the player."""
        copies, month = len(half_points), self.event.month
        games, scores = [], []
        for place, event in enumerate(self.events):
            if event is self.event:
                # A game against an unrated opponent counts for nothing, and shows what the player would play on.
                played = list(enumerate([*opponents.tolist(), 0], 1))
                scores += [*half_points.T, np.zeros(copies, int)]
            else:
                lines = [line for line in event.lines if line.verdict in MAY_COUNT]
                played = [(line.round, line.opponent_rating) for line in lines]
                scores += [np.full(copies, line.score) for line in lines]
            games += [(place, round_, event.adopted_rating, rating) for round_, rating in played]
        place, round_, *adopted = np.repeat(games, copies, axis=0).T
        # Each opponent is a guest, who plays on the rating given.
        guest, copy = np.divmod(np.arange(len(place)), copies)
        keys, none = np.arange(copies + len(games)), np.zeros_like(place)
        sides, is_guest = np.array([copy, copies + guest]), np.where(keys < copies, 0, 1)
        before = np.tile(as_records(self.before), copies)
        before["player"] = keys[:copies].repeat(len(self.before))
        facts = Facts(
            range(month, month + 1),
            self.opening,
            Players(keys, np.full_like(keys, self.birth_year), np.full_like(keys, NEVER), is_guest),
            Events(*np.array([self._figures(event, order) for order, event in enumerate(self.events)]).T),
            Games(none, round_, place, sides, np.ravel(scores), np.array(adopted), none, none),
            before=before,
            rulebook=self.rulebook,
        )
        return next(make_lists(facts))

    def own_sides(self, made: MadeList) -> Ints:
        """Where the event's games are among the sides of a list made for one row of results."""
        return np.flatnonzero(made.sides.event[: made.sides.count] == self.events.index(self.event))

    def standings(self, made: MadeList) -> Records:
        """Those of the player's copies, and then the guests'."""
        standings = made.written()[0]
        return standings[standings["rate"] == self.rate]

    def pool(self, made: MadeList) -> Pool | None:
        """The games towards a first rating, unless the player has a rating already or plays on a seed."""
        before, month = as_records(self.before), self.event.month
        standings = np.concatenate([before[before["rate"] == self.rate], self.standings(made)[:1]])
        return pool_on(standings, month, self.rulebook.at(month))

    def _figures(self, event: HeldEvent, order: int) -> tuple[int, ...]:
        """In the order of `Events`."""
        began, last_day = month_of(event.first_day), event.last_day.toordinal()
        return event.tournament, self.rate, event.month, began, False, OUT_OF_REACH, order, last_day, event.weight


def trial_list(
    moment: Moment, rulebook: Rulebook, question: Question, player: Player, opponents: Sequence[Player | None]
) -> TrialList:
    day, month = question.date, rulebook.calendar.first_list_for(question.date)
    held = _held_events(moment, player, question.rate, month)
    event = _event_asked_about(held, question, opponents) or HeldEvent(day, LARGEST_KEY, day, month)
    published = standings_through(player, Rate, event.month - 1, moment.revision)
    before = [standing | {"rate": standing["series"]} for standing in published]
    before += [figures for *_, figures, _lines in coming_standings([player.pk], Rate) if figures["month"] < event.month]
    others = [other for other in held if other.month == event.month and other is not event]
    return TrialList(rulebook, moment.opening or 0, question.rate, player.birth_year or 0, before, event, others)


def _held_events(moment: Moment, player: Player, rate: Rate, since: int) -> list[HeldEvent]:
    stored = Event.objects.filter(pk__in=games_of(player, rate).values("event"), month__gte=since)
    of_tournament = ("tournament_id", "tournament__name", "tournament__weight")
    found = stored.values_list("first_day", "tournament__sequence", "last_day", "month", *of_tournament)
    events = [HeldEvent(*row) for row in found]
    lines = defaultdict(list)
    for line in read_table(moment, [player.pk], [rate], {event.month for event in events}).tuples():
        lines[line.tournament, line.month, line.event_month].append(line)
    events = [one._replace(lines=lines[one.tournament, one.month, month_of(one.first_day)]) for one in events]
    return [event for event in events if event.lines]


def _event_asked_about(
    held: list[HeldEvent], question: Question, opponents: Sequence[Player | None]
) -> HeldEvent | None:
    """No game may count twice. An event is this one if it began that day, or if all its games are among these."""
    named = {(opponent.pk, game.score) for opponent, game in zip(opponents, question.games, strict=True) if opponent}
    rated = {(game.opponent_rating or 0, game.score) for game in question.games if game.opponent_rating}

    def shared(event: HeldEvent) -> float:
        """The part of its games that are among these. One against an unrated opponent need not be given."""
        games = [(line.opponent, line.opponent_rating, line.score / 2) for line in event.lines if line.opponent_rating]
        given = sum((opponent, score) in named or (rating, score) in rated for opponent, rating, score in games)
        return given / max(len(games), 1)

    same_day = [event for event in held if event.first_day == question.date and question.games]
    running = [event for event in held if event.first_day < question.date and shared(event) == 1]
    return max(same_day or running, key=shared, default=None)
