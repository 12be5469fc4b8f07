"""The SQL behind a list. A page by rating walks the index, so the last page costs what the first does."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from elobook.queries.editions import RatingList, ranks_on
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.live_mark import LiveMark
from elobook.queries.moment import Moment
from ledger.database import among, select
from ledger.streaming import stream
from players.federation import own_code
from ratings.models import ARCHIVE, CURRENT
from ratings.rules.months import NEVER
from ratings.storage.histograms import WIDTH, ranks_by_rating, unpack_histogram

# The figure that rows fall by, the player's key, and then the fields of `ListRow` but for rank and place.
Cells = tuple[Any, ...]
Statement = tuple[str, list[Any]]
# A figure and a key that come before every row's.
TOP = (WIDTH, 0)
_CHANGE = "s.rating - NULLIF(s.previous, 0)"

# FIDE's site would give a withheld name for a FIDE id or rating. SQLite reads a cross join's tables in the order given.
_SELECT = """
    SELECT {order}, s.player_id, p.national_id, CASE WHEN {is_withheld} THEN %s ELSE p.name END,
        NULLIF(s.rating, 0), NULLIF(s.k, 0), {games}, {change}, s.inactive_from <= {month:d},
        NULLIF(p.sex, ''), p.birth_year, NULLIF(p.federation, ''), NULLIF(p.title, ''),
        CASE WHEN {is_withheld} THEN NULL ELSE p.fide_id END,
        c.name, c.id, NULLIF(c.region, ''), {year_games}, {year_change}, NULLIF(c.code, ''),
        (SELECT name FROM players_award WHERE player_id = p.id AND {is_valid}
            ORDER BY first_day DESC NULLS LAST, id DESC LIMIT 1),
        (SELECT f.{rate} FROM ratings_fiderating f
            WHERE f.player_id = p.id AND f.fide_id = p.fide_id AND ({is_withheld}) IS NOT TRUE)
    FROM {table} s CROSS JOIN players_player p
        LEFT JOIN players_membership m ON m.player_id = s.player_id AND m.is_main AND {is_member}
        LEFT JOIN players_club c ON c.id = m.club_id
    WHERE p.id = s.player_id AND {conditions}
    ORDER BY 1 DESC, s.player_id
"""
# An old edition, an archived list or a past live list may hold a record that has been merged since.
_IS_WITHHELD = """
    p.is_withheld OR p.merged_into_id IS NOT NULL
        AND (SELECT is_withheld FROM players_player WHERE id = p.merged_into_id)
"""
_EVERYONE = f"(SELECT id AS player_id, 0 AS rating, 0 AS k, {NEVER} AS inactive_from FROM players_player)"


class Source(NamedTuple):
    """SQL for some of a list's rows, as `s`."""

    table: str
    condition: str
    games: str = "0"
    change: str = "0"
    # Those that no published list holds yet.
    new_games: str = "0"


class ListQuery:
    def __init__(self, moment: Moment, rating_list: RatingList, filters: Filters, past: LiveMark | None = None) -> None:
        """For the live list as it once was, give the moment and the mark of that time."""
        filters.check()
        self.list, self.filters, self.past = rating_list, filters, past
        self.live = past.rows() if past else "ratings_live"
        # The live list is the last published one, with the live ratings laid over it.
        self.month = int((moment.published or 0) if rating_list.is_live else rating_list.month)
        self.withheld = _("Name withheld")
        self.is_member = '(m."start" IS NULL OR m."start" <= %s) AND (m."end" IS NULL OR m."end" > %s)'
        self.dates = [rating_list.date.isoformat()] * 2
        day = f"'{rating_list.date}'"
        self.is_valid = f"(first_day IS NULL OR first_day <= {day}) AND (last_day IS NULL OR last_day >= {day})"
        self._look_back(moment)
        self.tests = self._tests(filters)

    def _look_back(self, moment: Moment) -> None:
        """A player's standings from the list in force twelve months before, which may be an archived one."""
        rate, year_ago = self.list._series % ARCHIVE, self.list.month - 12
        revision = self.list._revision if self.list.is_superseded or self.past else CURRENT - 1
        archive = rate + ARCHIVE if year_ago < (moment.opening or NEVER) else self.list._series
        standings = f"""
            FROM ratings_standing y WHERE y.player_id = s.player_id AND y.series IN ({self.list._series:d}, {archive:d})
                AND y.month_to > {year_ago:d} AND y.month_from + 0 <= {self.month} AND y.rating + 0 > 0
                AND y.revision_from <= {revision} AND y.revision_to > {revision}
        """
        self.year_games = f"(SELECT COALESCE(SUM(y.games), 0) {standings} AND y.month_from + 0 > {year_ago:d})"
        first = f"(SELECT y.rating {standings} ORDER BY y.month_from + 0 LIMIT 1)"
        self.year_change = f"(NULLIF(s.rating, 0) - COALESCE({first}, s.rating))"

    def _tests(self, filters: Filters) -> dict[str, list[Any]]:
        """Each condition, with its parameters."""
        year = self.list.month // 12
        bounds = {
            "c.region = %s": filters.region or None,
            "p.sex = %s": filters.sex or None,
            "p.birth_year <= %s": None if filters.min_age is None else year - filters.min_age,
            "p.birth_year >= %s": None if filters.max_age is None else year - filters.max_age,
            "s.rating + 0 >= %s": filters.min_rating,
            "s.rating + 0 <= %s": filters.max_rating,
        }
        tests: dict[str, list[Any]] = {test: [value] for test, value in bounds.items() if value is not None}
        if filters.club is not None:
            members = f"SELECT m.player_id FROM players_membership m WHERE m.is_main AND {self.is_member}"
            tests[f"s.player_id IN ({members} AND m.club_id = %s)"] = [*self.dates, filters.club]
        if code := filters.federation:
            tests["p.federation IN (%s, %s)"] = [code, "" if code == self._own_code else code]
        if filters.licensed:
            has = "EXISTS" if filters.licensed == "true" else "NOT EXISTS"
            tests[f"{has} (SELECT 1 FROM players_licence WHERE player_id = p.id AND {self.is_valid})"] = []
        if filters.inactive != "include":
            tests[f"s.inactive_from {'<=' if filters.inactive == 'only' else '>'} {self.month:d}"] = []
        return tests

    @cached_property
    def _own_code(self) -> str:
        return own_code()

    def keep_to(self, player_keys: Collection[int]) -> None:
        test, keys = among(player_keys)
        self.tests[f"s.player_id {test}"] = [keys]

    def rows(self, after: tuple[int, int], limit: int) -> list[Cells]:
        statements = self._statements(after, walks_index=self.filters.sort == "rating" and self.filters.club is None)
        return list(islice(_merged(select(f"{sql} LIMIT {limit:d}", params) for sql, params in statements), limit))

    def every_row(self) -> Iterator[Cells]:
        return _merged(stream(sql, params) for sql, params in self._statements(TOP, walks_index=False))

    def unrated(self) -> Iterator[Cells]:
        """The members who are not on the list, in the order of registration."""
        conditions = [
            "NOT p.is_guest AND NOT p.is_erased AND p.merged_into_id IS NULL",
            f"(p.left_on IS NULL OR p.left_on > '{self.list.date}')",
            *(
                f"NOT EXISTS (SELECT 1 FROM {source.table} s WHERE s.player_id = p.id AND {source.condition})"
                for source in self._sources(walks_index=False)
            ),
        ]
        return stream(*self._statement(Source(_EVERYONE, " AND ".join(conditions), change="NULL"), "0"))

    def gains(self, limit: int) -> list[Cells]:
        """Those who gained most by play on a published list."""
        gain = "s.rating - s.previous - s.lift"
        condition = f"{self._in_edition()} AND s.month_from = {self.month} AND s.previous > 0 AND {gain} > 0"
        sql, params = self._statement(Source("ratings_standing", condition, "s.games", _CHANGE), gain)
        return select(f"{sql} LIMIT {limit:d}", params)

    def _statements(self, after: tuple[int, int], *, walks_index: bool) -> list[Statement]:
        order = self.year_change if self.filters.sort == "gain" else "s.rating" if walks_index else "s.rating + 0"
        figure, key = after
        follows = (
            "" if after == TOP else f" AND {order} <= {figure:d} AND (s.player_id > {key:d} OR {order} < {figure:d})"
        )
        return [
            self._statement(source._replace(condition=source.condition + follows), order)
            for source in self._sources(walks_index=walks_index)
        ]

    def _sources(self, *, walks_index: bool) -> list[Source]:
        """One for a published list. The live list has one for those who have moved, and one for the rest."""
        series, month = int(self.list._series), self.month
        # A cast keeps SQLite from an index. PostgreSQL sees through it, and can still tell how many rows will come.
        rating, month_to = ("s.rating", _cast("s.month_to")) if walks_index else (_cast("s.rating"), "s.month_to")
        held = f"{self._in_edition()} AND {_cast('s.month_from')} <= {month} AND {month_to} > {month} AND {rating} > 0"
        if not self.list.is_live:
            if_new = f"CASE WHEN s.month_from = {month} THEN {{}} ELSE 0 END".format
            return [Source("ratings_standing", held, if_new("s.games"), if_new(_CHANGE))]
        no_live = (
            f"s.player_id NOT IN (SELECT player_id FROM {self.live} l WHERE rate = {series})"
            if self.past
            else f"NOT EXISTS (SELECT 1 FROM ratings_live l WHERE l.player_id = s.player_id AND l.rate = {series})"
        )
        return [
            Source("ratings_standing", f"{held} AND {no_live}"),
            Source(self.live, f"s.rate = {series} AND {rating} > 0", "s.games", _CHANGE, "s.games"),
        ]

    def _in_edition(self) -> str:
        series, revision = int(self.list._series), self.list._revision
        return f"s.series = {series} AND s.revision_from <= {revision} AND s.revision_to > {revision}"

    def _statement(self, source: Source, order: str) -> Statement:
        year_games = f"{self.year_games} + {source.new_games}"
        enough_games = [f"{year_games} >= {self.filters.min_games:d}"] if self.filters.min_games else []
        sql = _SELECT.format(
            order=order,
            table=source.table,
            games=source.games,
            change=source.change,
            year_games=year_games,
            year_change=self.year_change,
            conditions=" AND ".join([source.condition, *self.tests, *enough_games]),
            rate=self.list.rate,
            month=self.month,
            is_member=self.is_member,
            is_valid=self.is_valid,
            is_withheld=_IS_WITHHELD,
        )
        return sql, [self.withheld, *self.dates, *chain(*self.tests.values())]

    def ranks(self, lowest: int = 1) -> list[int]:
        """The rank that goes with each rating from `lowest` up."""
        return self._live_ranks(lowest) if self.list.is_live else ranks_on(self.list)

    def _live_ranks(self, lowest: int) -> list[int]:
        """The published list's histogram, with each player who has a live rating moved from the one to the other."""
        rate, month, players = int(self.list._series), self.month, np.zeros(WIDTH, np.int64)
        editions = "SELECT histogram FROM ratings_edition WHERE series = %s AND month = %s AND revision_id <= %s"
        for (histogram,) in select(f"{editions} ORDER BY number DESC LIMIT 1", [rate, month, self.list._revision]):
            players += unpack_histogram(histogram)
        moves = f"""
            SELECT rating, COUNT(*) FROM {self.live} l
            WHERE rate = {rate} AND rating >= {lowest:d} AND inactive_from > {month} GROUP BY rating
            UNION ALL
            SELECT s.rating, -COUNT(*) FROM {self.live} l CROSS JOIN ratings_standing s
            WHERE l.rate = {rate} AND l.previous >= {lowest:d} AND s.player_id = l.player_id
                AND {self._in_edition()} AND s.month_to > {month} AND s.month_from + 0 <= {month}
                AND s.inactive_from > {month}
            GROUP BY s.rating
        """
        for rating, count in select(moves):
            players[rating] += count
        return ranks_by_rating(players).tolist()


def _cast(column: str) -> str:
    return f"CAST({column} AS smallint)"


def _merged(sources: Iterable[Iterable[Cells]]) -> Iterator[Cells]:
    return heapq.merge(*sources, key=lambda cells: (-cells[0], cells[1]))
