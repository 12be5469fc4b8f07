"""Issuing editions, and sealing a revision."""

from collections.abc import Sequence

import numpy as np

from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import reserve_keys
from ledger.models import Announcement, Position
from players.models import Player
from ratings.models import Edition, Revision
from ratings.rules.layouts import Records
from ratings.rules.months import NEVER, spell_month
from ratings.rules.tables import Ints
from ratings.storage.histograms import count_players, pack_histogram
from ratings.storage.standings import OWN_SERIES, read_standings
from tournaments.rates import Rate


class Tally:
    """Everyone's rating and activity as the lists go by, from which each edition's counts come."""

    def __init__(self, highest_key: int) -> None:
        self._rating, self._inactive_from = np.zeros((2, len(Rate), highest_key + 1), np.int16)

    @classmethod
    def of_newest_list(cls) -> "Tally":
        tally = cls(Player.highest_key())
        where = f"{OWN_SERIES} AND month_to = {NEVER} AND rating > 0"
        tally.add(read_standings(where, fields=("player", "rate", "rating", "inactive_from")).standings)
        return tally

    def add(self, standings: Records) -> None:
        """Later standings must come later."""
        slots = standings["rate"], standings["player"]
        self._rating[slots], self._inactive_from[slots] = standings["rating"], standings["inactive_from"]

    def count(self, rate: int, month: int) -> tuple[int, Ints]:
        return count_players(month, self._rating[rate], self._inactive_from[rate])


def new_edition(series: int, month: int, number: int, rated_players: int, histogram: Ints) -> Edition:
    return Edition(
        series=series,
        month=month,
        number=number,
        rated_players=rated_players,
        active_players=int(histogram.sum()),
        histogram=pack_histogram(histogram),
    )


def seal(revision: int, kind: Revision.Kind, editions: Sequence[Edition], by: Actor, reason: str = "") -> None:
    """Store a revision's editions and announce them. After this, the database takes no more rows for it."""
    # The log needs the keys, which a bulk insert does not give back on SQLite before 3.35.
    for edition, key in zip(editions, reserve_keys(Edition, len(editions)), strict=True):
        edition.pk, edition.revision_id = key, revision
    Edition.objects.bulk_create(editions)
    details = [
        {"rate": Rate(edition.rate).slug, "month": spell_month(edition.month), "edition": edition.number}
        for edition in editions
    ]
    kinds = [Announcement.Kind.EDITION if one.number > 1 else Announcement.Kind.PUBLICATION for one in editions]
    Announcement.objects.bulk_create(
        Announcement(kind=kind, details=one) for kind, one in zip(kinds, details, strict=True)
    )
    audit.log(
        by, kind.value, Edition, (Change(edition.pk, None, one) for edition, one in zip(editions, details, strict=True))
    )
    Position.objects.update(revision=revision)
    Revision.objects.create(id=revision, kind=kind, who=by.name, reason=reason)
