"""The engine's facts, read from the database: everyone's, or only what some players' figures rest on."""

import datetime
from functools import cache, cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Q
from django.db.models.functions import Coalesce

from ledger.database import among, read_chunks, read_integers
from ledger.models import Position
from players.models import Player
from ratings.rules.editions import Unit
from ratings.rules.eligibility import games_until_decided, rating_cap
from ratings.rules.facts import OPENING, Events, Facts, Games, Players, start_lists
from ratings.rules.layouts import Records
from ratings.rules.months import NEVER, list_date, month_of
from ratings.rules.tables import Ints
from ratings.storage.rulebook import opening_month, read_rulebook
from ratings.storage.standings import of_players, read_before
from tournaments.models import Game, Status
from tournaments.results import Result

# The rows of what `FactLoader.games` gives. EVENT is a position in the loader's events.
KEY, ROUND, EVENT, WHITE, BLACK, SCORE, DAY = range(7)
SIDES = slice(WHITE, BLACK + 1)
MANY_PLAYERS = 10_000

_EVENTS = f"""
    SELECT e.first_day, t.sequence, t.id, e.id, e.month, e.last_day,
        e.is_match, t.rate, t.weight, t.minutes, t.short_standard, t.scheduled_games
    FROM tournaments_event e JOIN tournaments_tournament t ON t.id = e.tournament_id
    WHERE e.month >= %s AND e.month < %s AND t.status <> '{Status.WITHDRAWN}' AND (e.is_approved OR %s)
"""
_DAY = "COALESCE(CASE WHEN round IS NULL THEN CAST(REPLACE(CAST(date AS TEXT), '-', '') AS INTEGER) END, 0)"
_GAME_COLUMNS = ("id", "COALESCE(round, 0)", "event_id", "white_id", "black_id", "result", _DAY)
_PLAYED = f"tournaments_game WHERE result <= {Result.WHITE_WINS.value}"
# The first list after the leaving date, as a month number.
_LEAVES = "CAST(SUBSTR({0}, 1, 4) AS INTEGER) * 12 + CAST(SUBSTR({0}, 6, 2) AS INTEGER)".format("CAST(left_on AS TEXT)")
_PLAYER_COLUMNS = ("id", "COALESCE(birth_year, 0)", f"COALESCE({_LEAVES}, {NEVER})", "CAST(is_guest AS INTEGER)")
_OPENING_COLUMNS = (
    *("player_id", "rate", "month", "rating"),
    *("COALESCE(k, 0)", "COALESCE(career_games, -1)", "CAST(inactive AS INTEGER)"),
)


def load_facts(months: range) -> Facts:
    """All that these lists rest on, given the published lists before them."""
    return FactLoader(months, opening_month(Position.read()) or months.start).facts(months)


def load_movers(months: range) -> Facts:
    """As `load_facts`, but it may leave out the players whose figures stay as they are. The lists come out the same."""
    return FactLoader(months, opening_month(Position.read()) or months.start).facts_of_movers(months)


class _StoredEvent(NamedTuple):
    """These sort by first day, then as stored."""

    first_day: datetime.date
    sequence: int
    tournament: int
    key: int
    month: int
    last_day: datetime.date
    is_match: bool
    rate: int
    weight: int
    minutes: int | None
    short_standard: bool
    scheduled_games: int | None

    def figures(self, order: int) -> tuple[int, ...]:
        """In the order of `Events`."""
        cap = rating_cap(self.rate, self.minutes, self.short_standard)
        began, last_day = month_of(self.first_day), self.last_day.toordinal()
        return self.tournament, self.rate, self.month, began, self.is_match, cap, order, last_day, self.weight


class FactLoader:
    """Reads the events of a span of lists once, and then any part of their games."""

    def __init__(self, months: range, opening: int, *, unapproved_too: bool = False) -> None:
        self.opening, self.rulebook = opening, read_rulebook(opening)
        params = [max(months.start, opening + 1), months.stop, unapproved_too]
        stored = sorted(_StoredEvent(*row) for chunk in read_chunks(_EVENTS, params) for row in chunk)
        figures = sorted((one.month, order, one.key, *one.figures(order)) for order, one in enumerate(stored))
        self._keys, *columns = np.array(figures, np.int32).reshape(-1, 3 + len(Events._fields)).T[2:].copy()
        self.events = Events(*columns)
        self.start_lists = start_lists(self.events, self.rulebook, opening)
        self._position = _positions_of(self._keys)
        matches = {one.tournament: one.scheduled_games for one in stored if one.is_match and one.scheduled_games}
        self._after_decision = _games_after_decision(matches)

    @cached_property
    def newest_sources(self) -> Ints:
        """For each event, the newest list whose figures it may be played on: its own, where ratings run."""

        def newest(month: int, start_list: int) -> int:
            unit = self.rulebook.at(month).unit
            if unit == Unit.START_LIST:
                return start_list
            return month if unit.is_running else self.rulebook.calendar.list_before(month)

        return np.array(list(map(cache(newest), self.events.month.tolist(), self.start_lists.tolist())), np.int32)

    def events_of(self, months: range) -> slice:
        return slice(*np.searchsorted(self.events.month, [months.start, months.stop]).tolist())

    def games(self, months: range, players: Ints | None = None) -> Ints:
        """The games played on these lists, or only those of some players. One may come twice."""
        events = self._keys[self.events_of(months)]
        if not len(events) or (players is not None and not len(players)):
            return np.empty((len(_GAME_COLUMNS), 0), np.int32)
        if players is None:
            test, keys = among(events)
            games = read_integers(_GAME_COLUMNS, f"{_PLAYED} AND event_id {test}", [keys])
        else:
            # Events are numbered roughly in order of time, so their range narrows each player's index well.
            test, keys = among(players)
            span: list[Any] = [keys, int(events.min()), int(events.max())]
            sides = (
                f"SELECT * FROM {_PLAYED} AND {side} {test} AND event_id BETWEEN %s AND %s"
                for side in ("white_id", "black_id")
            )
            games = read_integers(_GAME_COLUMNS, f"({' UNION ALL '.join(sides)}) AS games", span * 2)
            games = games[:, np.isin(games[EVENT], events)]
        games[EVENT] = self._position[games[EVENT]]
        return games

    def linked(self, month: int, players: Ints) -> Ints:
        """Where ratings run, a list's figures travel from opponent to opponent: all whom its games link to these."""
        if not len(players) or not self.rulebook.at(month).unit.is_running:
            return players
        reached = newest = np.unique(players)
        while len(newest := np.setdiff1d(self.games(range(month, month + 1), newest)[SIDES], reached)):
            reached = np.union1d(reached, newest)
        return reached

    def idle_movers(self, months: range) -> Ints | None:
        """Who may have new figures on these lists without a game or an opening rating. None if anyone may."""
        calendar, grown_up = self.rulebook.calendar, []
        if not (lists := calendar.lists(months)):
            return np.empty(0, int)
        for month in lists:
            if (years := self.rulebook.birth_years_with_new_k(month)) is None:
                return None
            grown_up += years
        leaving = Q(left_on__gte=list_date(calendar.list_before(lists[0])), left_on__lt=list_date(lists[-1]))
        return np.fromiter(
            Player.objects.filter(leaving | Q(birth_year__in=grown_up)).values_list("pk", flat=True), int
        )

    def facts_of_movers(self, months: range) -> Facts:
        games = self.games(months)
        if months.start == self.opening or (idle := self.idle_movers(months)) is None:
            return self.facts(months, None, games)
        movers = np.unique(np.concatenate([idle, _read_openings(months, None)["player"], *games[SIDES]]))
        # Past a third of a large registry, looking each one up costs more than reading everyone.
        are_many = len(movers) > MANY_PLAYERS and len(movers) * 3 > movers[-1]
        return self.facts(months, None if are_many else movers, games)

    def facts(self, months: range, players: Ints | None = None, games: Ints | None = None) -> Facts:
        """With `players`, the engine's results hold only for them, and only if `games` has all that they rest on."""
        games = _in_order(self.games(months, players) if games is None else games)
        if players is not None:
            players = np.union1d(players, games[SIDES])
        used, event = _compact(games[EVENT], len(self._keys))
        events = Events(*(column[used] for column in self.events))
        people = _read_players(players)
        oldest = int(self.start_lists[used].min(initial=months.start))
        return Facts(
            months=months,
            opening_month=self.opening,
            players=people,
            events=events,
            games=Games(
                key=games[KEY],
                round=games[ROUND],
                event=event,
                players=_positions_of(people.key)[games[SIDES]],
                score=games[SCORE],
                adopted=_read_adopted(events.tournament, event, games[SIDES]),
                after_decision=np.isin(games[KEY], self._after_decision).astype(np.int8),
                day=games[DAY],
            ),
            openings=_read_openings(months, players),
            before=read_before(months.start, oldest, players),
            rulebook=self.rulebook,
        )


def _positions_of(keys: Ints) -> Ints:
    """A table that gives each of these keys' position. Any other key gives rubbish."""
    table = np.empty(int(keys.max(initial=0)) + 1, np.int32)
    table[keys] = np.arange(len(keys))
    return table


def _compact(positions: Ints, count: int) -> tuple[Ints, Ints]:
    used = np.flatnonzero(np.bincount(positions, minlength=count))
    return used, _positions_of(used)[positions]


def _in_order(games: Ints) -> Ints:
    """By event, round and key, each game once."""
    order = (games[EVENT].astype(np.int64) << 40) + (games[ROUND].astype(np.int64) << 31) + games[KEY]
    return games.take(np.unique(order, return_index=True)[1], axis=1)


def _read_players(keys: Ints | None) -> Players:
    if keys is None:
        columns = read_integers(_PLAYER_COLUMNS, "players_player")
    else:
        test, listed = among(keys)
        columns = read_integers(_PLAYER_COLUMNS, f"players_player WHERE id {test}", [listed])
    return Players(*columns.take(np.argsort(columns[0]), axis=1))


def _read_openings(months: range, players: Ints | None) -> Records:
    only, keys = of_players(players)
    source = f"ratings_openingrating WHERE month >= %s AND month < %s{only}"
    columns = read_integers(_OPENING_COLUMNS, source, [months.start, months.stop, *keys])
    return np.ascontiguousarray(columns.T).view(OPENING).ravel()


def _read_adopted(tournaments: Ints, event: Ints, sides: Ints) -> Ints:
    adopted = np.zeros(sides.shape, np.int16)
    test, keys = among(np.unique(tournaments))
    source = f"tournaments_entry WHERE adopted_rating IS NOT NULL AND tournament_id {test}"
    tournament, player, rating = read_integers(("tournament_id", "player_id", "adopted_rating"), source, [keys])
    if len(rating):
        entries = (tournament.astype(np.int64) << 32) + player
        order = np.argsort(entries)
        wanted = (tournaments.astype(np.int64)[event] << 32) + sides
        nearest = order.take(np.searchsorted(entries[order], wanted), mode="clip")
        adopted[:] = rating[nearest] * (entries[nearest] == wanted)
    return adopted


def _games_after_decision(scheduled: dict[int, int]) -> list[int]:
    """The keys of the games that these matches, given with their scheduled lengths, did not need."""
    if not scheduled:
        return []
    results = Game.objects.filter(tournament__pk__among=scheduled, event__isnull=False)
    in_order = results.order_by("tournament", Coalesce("round", 0), Coalesce("date", "tournament__start"), "pk")
    rows = in_order.values_list("tournament", "pk", "white", "black", "result")
    unneeded = []
    for match, group in groupby(rows, lambda row: row[0]):
        games = list(group)
        points = (_half_points_by_key(white, black, result) for *_, white, black, result in games)
        needed = games_until_decided(scheduled[match], points)
        unneeded += [key for _match, key, *_ in games[needed:]]
    return unneeded


def _half_points_by_key(white: int, black: int | None, result: int | None) -> tuple[int, int]:
    """The half points of the player with the lower key, and then of the other."""
    to_white, to_black = Result(result or 0).half_points
    return (to_white, to_black) if white < (black or 0) else (to_black, to_white)
