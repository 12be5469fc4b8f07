"""Which past lists the archive holds. One that is removed has an empty edition as its newest."""

from typing import NamedTuple

from ledger.database import select
from ratings.models import ARCHIVE
from tournaments.rates import Rate


class ArchivedList(NamedTuple):
    series: int
    month: int
    edition: int
    rated_players: int

    @property
    def rate(self) -> Rate:
        return Rate(self.series - ARCHIVE)


def newest_archived() -> list[ArchivedList]:
    """Oldest first, the removed ones included."""
    sql = "SELECT series, month, number, rated_players FROM ratings_edition WHERE series >= %s ORDER BY 2, 1, 3"
    editions = map(ArchivedList._make, select(sql, [ARCHIVE]))
    newest = {(one.series, one.month): one for one in editions}
    return list(newest.values())


def archived_lists() -> list[ArchivedList]:
    return [one for one in newest_archived() if one.rated_players]


def removed_lists() -> set[tuple[int, int]]:
    """Each one's series and month."""
    return {(one.series, one.month) for one in newest_archived() if not one.rated_players}
