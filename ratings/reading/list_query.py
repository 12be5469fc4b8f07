"""The SQL behind a list: it walks the index by rating, so the last page costs what the first does."""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass, fields
from itertools import islice
from typing import Any, ClassVar, Literal

import numpy as np
from django.utils.translation import gettext as _

from players.memberships import member_on_sql
from players.models import Club
from ratings.models import CURRENT
from ratings.reading.catalogue import RatingList, ranks_on
from ratings.reading.moment import Moment, select
from ratings.reading.values import LARGEST_KEY, Unknown
from ratings.storage.histograms import WIDTH, ranks_by_rating, unpack_histogram

Cells = tuple[Any, ...]
# A row's rating and player key. This one comes before every row.
TOP = (WIDTH, 0)
RATING, INACTIVE = 3, 7
_CHANGE = "s.rating - NULLIF(s.previous, 0)"

# The cells of `ListRow`, with the player's key in place of the rank. FIDE's site would give the name for a FIDE id.
_SELECT = """
    SELECT s.player_id, p.national_id, CASE WHEN p.is_withheld OR kept.is_withheld THEN %s ELSE p.name END,
        s.rating, NULLIF(s.k, 0), {games}, {change}, s.inactive_from <= {month:d},
        NULLIF(p.sex, ''), p.birth_year, NULLIF(p.federation, ''), NULLIF(p.title, ''),
        CASE WHEN p.is_withheld OR kept.is_withheld THEN NULL ELSE p.fide_id END,
        c.name, c.id, NULLIF(c.region, '')
    FROM {table} s CROSS JOIN players_player p
        LEFT JOIN players_player kept ON kept.id = p.merged_into_id
        LEFT JOIN players_membership m ON m.player_id = s.player_id AND m.is_main AND {is_member}
        LEFT JOIN players_club c ON c.id = m.club_id
    WHERE p.id = s.player_id AND {conditions}
    ORDER BY {order} DESC, s.player_id LIMIT {limit:d}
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
    def __init__(self, moment: Moment, rating_list: RatingList, filters: Filters) -> None:
        self.list, self.filters = rating_list, filters
        # The live list is the last published one, with the live ratings laid over it.
        self.month = int((moment.published or 0) if rating_list.is_live else rating_list.month)
        self.withheld = _("Name withheld")
        self.is_member, self.dates = member_on_sql(rating_list.date, "m")
        self.conditions: list[str] = []
        self.params: list[Any] = []
        self._filter()

    def _filter(self) -> None:
        filters, year = self.filters, self.list.month // 12
        if filters.club is not None:
            if not (0 < filters.club <= LARGEST_KEY and Club.objects.filter(pk=filters.club).exists()):
                raise Unknown("club", _("No club has the id %(id)s.") % {"id": filters.club})
            members = (
                f"SELECT m.player_id FROM players_membership m WHERE m.club_id = %s AND m.is_main AND {self.is_member}"
            )
            self._where(f"s.player_id IN ({members})", filters.club, *self.dates)
        if filters.region:
            require_region(filters.region)
            self._where("c.region = %s", filters.region)
        if filters.sex:
            self._where("p.sex = %s", filters.sex)
        if filters.min_age is not None:
            self._where("p.birth_year <= %s", year - filters.min_age)
        if filters.max_age is not None:
            self._where("p.birth_year >= %s", year - filters.max_age)
        if filters.inactive != "include":
            self._where(f"s.inactive_from {'<=' if filters.inactive == 'only' else '>'} {self.month:d}")

    def _where(self, condition: str, *params: Any) -> None:
        self.conditions.append(condition)
        self.params += params

    def rows(self, after: tuple[int, int], limit: int) -> list[Cells]:
        series, month = int(self.list._series), self.month
        # A club's few members are found by player and then sorted.
        rating = "s.rating" if self.filters.club is None else "s.rating + 0"
        follows = f"{rating} BETWEEN 1 AND {after[0]:d} AND ({rating} < {after[0]:d} OR s.player_id > {after[1]:d})"
        # Adding 0 keeps the planner from the indexes by month, which would need a sort.
        held = f"{self._in_edition()} AND s.month_from + 0 <= {month} AND s.month_to + 0 > {month} AND {follows}"
        if not self.list.is_live:
            if_new = f"CASE WHEN s.month_from = {month} THEN {{}} ELSE 0 END".format
            return self._read("ratings_standing", held, if_new("s.games"), if_new(_CHANGE), rating, limit)
        has_live = f"EXISTS (SELECT 1 FROM ratings_live l WHERE l.player_id = s.player_id AND l.rate = {series})"
        unmoved = self._read("ratings_standing", f"{held} AND NOT {has_live}", "0", "0", rating, limit)
        moved = self._read("ratings_live", f"s.rate = {series} AND {follows}", "s.games", _CHANGE, rating, limit)
        return list(islice(heapq.merge(unmoved, moved, key=lambda row: (-row[RATING], row[0])), limit))

    def gains(self, limit: int) -> list[Cells]:
        """Those who gained most by play on a published list."""
        gain = "s.rating - s.previous - s.lift"
        best = f"""
            SELECT s.id FROM ratings_standing s
            WHERE {self._in_edition()} AND s.month_from = {self.month} AND s.previous > 0 AND {gain} > 0
                AND s.inactive_from > {self.month}
            ORDER BY {gain} DESC, s.player_id LIMIT {limit:d}
        """
        return self._read("ratings_standing", f"s.id IN ({best})", "s.games", _CHANGE, gain, limit)

    def _in_edition(self) -> str:
        series, revision = int(self.list._series), self.list._revision
        return f"s.series = {series} AND s.revision_from <= {revision} AND s.revision_to > {revision}"

    def _read(self, table: str, held: str, games: str, change: str, order: str, limit: int) -> list[Cells]:
        conditions = " AND ".join([held, *self.conditions])
        parts = {"table": table, "games": games, "change": change, "order": order, "conditions": conditions}
        sql = _SELECT.format(**parts, month=self.month, is_member=self.is_member, limit=limit)
        return select(sql, [self.withheld, *self.dates, *self.params])

    def ranks(self) -> list[int]:
        return self._live_ranks() if self.list.is_live else ranks_on(self.list)

    def _live_ranks(self) -> list[int]:
        rate, month, players = int(self.list._series), self.month, np.zeros(WIDTH, np.int64)
        newest = "SELECT histogram FROM ratings_edition WHERE series = %s AND month = %s ORDER BY number DESC LIMIT 1"
        for (histogram,) in select(newest, [rate, month]):
            players += unpack_histogram(histogram)
        moves = f"""
            SELECT rating, COUNT(*) FROM ratings_live WHERE rate = {rate} AND inactive_from > {month} GROUP BY rating
            UNION ALL
            SELECT s.rating, -COUNT(*) FROM ratings_live l CROSS JOIN ratings_standing s
            WHERE l.rate = {rate} AND s.player_id = l.player_id AND s.series = {rate} AND s.month_to > {month}
                AND s.revision_to = {CURRENT} AND s.inactive_from > {month}
            GROUP BY s.rating
        """
        for rating, count in select(moves):
            players[rating] += count
        return ranks_by_rating(players).tolist()


def require_region(region: str) -> None:
    if "\0" in region or not Club.objects.filter(region=region).exists():
        raise Unknown("region", _("No club is in the region %(region)s.") % {"region": region})
