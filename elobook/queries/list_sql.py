"""The SQL behind a list. A page walks the index by rating, so the last page costs what the first does."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from typing import Any, ClassVar, Literal

import numpy as np
from django.utils.translation import gettext as _

from elobook.queries.editions import RatingList, ranks_on
from elobook.queries.moment import Moment
from elobook.queries.values import LARGEST_KEY, Unknown
from ledger.database import select
from ledger.streaming import stream
from players.clubs import member_on_sql
from players.models import Club
from ratings.former_live import LiveMark
from ratings.storage.histograms import WIDTH, ranks_by_rating, unpack_histogram

Cells = tuple[Any, ...]
Statement = tuple[str, list[Any]]
# A row's rating and player key. This one comes before every row.
TOP = (WIDTH, 0)
RATING, INACTIVE = 3, 7
_CHANGE = "s.rating - NULLIF(s.previous, 0)"
# When no more players than this fit a filter, finding and sorting them beats a long walk down the index.
FEW_PLAYERS = 3000

# The cells of `ListRow`, with the player's key in place of the rank. FIDE's site would give the name for a FIDE id.
_SELECT = """
    SELECT s.player_id, p.national_id, CASE WHEN {is_withheld} THEN %s ELSE p.name END,
        s.rating, NULLIF(s.k, 0), {games}, {change}, s.inactive_from <= {month:d},
        NULLIF(p.sex, ''), p.birth_year, NULLIF(p.federation, ''), NULLIF(p.title, ''),
        CASE WHEN {is_withheld} THEN NULL ELSE p.fide_id END,
        c.name, c.id, NULLIF(c.region, '')
    FROM {tables}
        LEFT JOIN players_membership m ON m.player_id = s.player_id AND m.is_main AND {is_member}
        LEFT JOIN players_club c ON c.id = m.club_id
    WHERE p.id = s.player_id AND {conditions}
    ORDER BY {order} DESC, s.player_id
"""
# An old edition, an archived list or a past live list may hold a record that has been merged since.
_OR_KEPT_IS_WITHHELD = """
    p.is_withheld OR p.merged_into_id IS NOT NULL
        AND (SELECT is_withheld FROM players_player WHERE id = p.merged_into_id)
"""


@dataclass(frozen=True, slots=True)
class Filters:
    """Age is the list's year minus the birth year. Club and region are those of the main club on the list's date."""

    sex: str = ""
    min_age: int | None = None
    max_age: int | None = None
    club: int | None = None
    region: str = ""
    inactive: Literal["exclude", "include", "only"] = "exclude"
    AGES: ClassVar = range(151)

    @classmethod
    def among(cls, options: Mapping[str, Any]) -> "Filters":
        return cls(**{field.name: options[field.name] for field in fields(cls) if field.name in options})


class ListQuery:
    def __init__(self, moment: Moment, rating_list: RatingList, filters: Filters, past: LiveMark | None = None) -> None:
        """For the live list as it once was, give the moment and the mark of that time."""
        self.list, self.filters, self.past = rating_list, filters, past
        self.live = past.rows() if past else "ratings_live"
        # The live list is the last published one, with the live ratings laid over it.
        self.month = int((moment.published or 0) if rating_list.is_live else rating_list.month)
        self.withheld = _("Name withheld")
        self.is_member, self.dates = member_on_sql(rating_list.date, "m")
        self.conditions: list[str] = []
        self.params: list[Any] = []
        self.has_few_players = False
        # SQLite reads the tables of a cross join in the order given.
        self.tables = "{} s CROSS JOIN players_player p"
        self._filter()

    def _filter(self) -> None:
        filters, year = self.filters, self.list.month // 12
        members = f"SELECT m.player_id FROM players_membership m WHERE m.is_main AND {self.is_member} AND m.club_id"
        if filters.club is not None:
            if not (0 < filters.club <= LARGEST_KEY and Club.objects.filter(pk=filters.club).exists()):
                raise Unknown("club", _("No club has the id %(id)s.") % {"id": filters.club})
            self._among_few(f"{members} = %s", *self.dates, filters.club)
        if filters.region:
            require_region(filters.region)
            self._where("c.region = %s", filters.region)
            in_region = f"{members} IN (SELECT id FROM players_club WHERE region = %s)", *self.dates, filters.region
            if self._are_few(*in_region):
                self._among_few(*in_region)
        ages = {"p.birth_year <= %s": filters.min_age, "p.birth_year >= %s": filters.max_age}
        born = {test: year - age for test, age in ages.items() if age is not None}
        if tests := born | ({"p.sex = %s": filters.sex} if filters.sex else {}):
            self._where(" AND ".join(tests), *tests.values())
        if born and self._are_few(f"SELECT id FROM players_player p WHERE {' AND '.join(tests)}", *tests.values()):
            self.has_few_players, self.tables = True, "players_player p CROSS JOIN {} s"
        if filters.inactive != "include":
            self._where(f"s.inactive_from {'<=' if filters.inactive == 'only' else '>'} {self.month:d}")

    def _where(self, condition: str, *params: Any) -> None:
        self.conditions.append(condition)
        self.params += params

    def _among_few(self, players: str, *params: Any) -> None:
        self._where(f"s.player_id IN ({players})", *params)
        self.has_few_players = True

    def _are_few(self, players: str, *params: Any) -> bool:
        return not self.has_few_players and not select(f"{players} LIMIT 1 OFFSET {FEW_PLAYERS}", params)

    def rows(self, after: tuple[int, int], limit: int) -> list[Cells]:
        sources = self.statements(after, walks_index=not self.has_few_players)
        return list(islice(_merged([select(f"{sql} LIMIT {limit:d}", params) for sql, params in sources]), limit))

    def every_row(self) -> Iterator[Cells]:
        """Reading the table in its own order and sorting once is quicker than walking the whole index."""
        return _merged([stream(sql, params) for sql, params in self.statements(TOP, walks_index=False)])

    def statements(self, after: tuple[int, int], *, walks_index: bool) -> list[Statement]:
        """One for a published list. The live list has one for those who have moved, and one for the rest."""
        series, month = int(self.list._series), self.month
        # A cast keeps SQLite from an index. PostgreSQL sees through it, and can still tell how many rows will come.
        rating, order = ("s.rating", "s.rating") if walks_index else ("CAST(s.rating AS smallint)", "s.rating + 0")
        follows = f"{rating} BETWEEN 1 AND %s AND ({rating} < %s OR s.player_id > %s)"
        place = [after[0], *after]
        month_to = "s.month_to" if self.has_few_players else "CAST(s.month_to AS smallint)"
        months = f"CAST(s.month_from AS smallint) <= {month} AND {month_to} > {month}"
        held = f"{self._in_edition()} AND {months} AND {follows}"
        if not self.list.is_live:
            if_new = f"CASE WHEN s.month_from = {month} THEN {{}} ELSE 0 END".format
            return [self._statement("ratings_standing", held, if_new("s.games"), if_new(_CHANGE), order, place)]
        no_live = (
            f"s.player_id NOT IN (SELECT player_id FROM {self.live} l WHERE rate = {series})"
            if self.past
            else f"NOT EXISTS (SELECT 1 FROM ratings_live l WHERE l.player_id = s.player_id AND l.rate = {series})"
        )
        return [
            self._statement("ratings_standing", f"{held} AND {no_live}", "0", "0", order, place),
            self._statement(self.live, f"s.rate = {series} AND {follows}", "s.games", _CHANGE, order, place),
        ]

    def gains(self, limit: int) -> list[Cells]:
        """Those who gained most by play on a published list."""
        gain = "s.rating - s.previous - s.lift"
        best = f"""
            SELECT s.id FROM ratings_standing s
            WHERE {self._in_edition()} AND s.month_from = {self.month} AND s.previous > 0 AND {gain} > 0
                AND s.inactive_from > {self.month}
            ORDER BY {gain} DESC, s.player_id LIMIT {limit:d}
        """
        return select(*self._statement("ratings_standing", f"s.id IN ({best})", "s.games", _CHANGE, gain, []))

    def _in_edition(self) -> str:
        series, revision = int(self.list._series), self.list._revision
        return f"s.series = {series} AND s.revision_from <= {revision} AND s.revision_to > {revision}"

    def _statement(self, table: str, held: str, games: str, change: str, order: str, place: list[int]) -> Statement:
        conditions = " AND ".join([held, *self.conditions])
        parts = {
            "tables": self.tables.format(table),
            "games": games,
            "change": change,
            "order": order,
            "conditions": conditions,
        }
        is_old = self.list.is_superseded or self.list.status == "archived" or self.past
        is_withheld = _OR_KEPT_IS_WITHHELD if is_old else "p.is_withheld"
        sql = _SELECT.format(**parts, month=self.month, is_member=self.is_member, is_withheld=is_withheld)
        return sql, [self.withheld, *self.dates, *place, *self.params]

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


def _merged(sources: Sequence[Iterable[Cells]]) -> Iterator[Cells]:
    return iter(sources[0]) if len(sources) == 1 else heapq.merge(*sources, key=lambda row: (-row[RATING], row[0]))


def require_region(region: str) -> None:
    if "\0" in region or not Club.objects.filter(region=region).exists():
        raise Unknown("region", _("No club is in the region %(region)s.") % {"region": region})
