"""Checking the editions that no facts can give again, superseded and archived, against the counts sealed with them."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ledger.database import read_integers
from ratings.models import ARCHIVE, CURRENT, Edition, Revision
from ratings.rules.tables import Ints
from ratings.storage.histograms import WIDTH, count_players, unpack_histogram

_COLUMNS = ("series", "month_from", "month_to", "revision_from", "revision_to", "rating", "inactive_from")
_SERIES, _MONTH_FROM, _MONTH_TO = range(3)
# A row that no correction has written or closed is in every edition of its lists alike, and need not be read.
_VARYING = f"""
    ratings_standing WHERE series >= {ARCHIVE} OR revision_to <> {CURRENT}
    OR revision_from IN (SELECT id FROM ratings_revision WHERE kind = '{Revision.Kind.CORRECTION}')
"""


def miscounted_editions() -> Iterator[Edition]:
    """Those whose ratings are not the ones counted when they were issued. A list's present rows are taken as right."""
    if not Revision.objects.exclude(kind=Revision.Kind.PUBLICATION).exists():
        return
    rows = read_integers(_COLUMNS, _VARYING)
    editions = Edition.objects.order_by("series", "month", "-number").iterator()
    for (series, month), newest_first in groupby(editions, lambda edition: (edition.series, edition.month)):
        on_list = rows[:, (rows[_SERIES] == series) & (rows[_MONTH_FROM] <= month) & (rows[_MONTH_TO] > month)]
        unvarying = np.zeros(1 + WIDTH, int) if series >= ARCHIVE else None
        for edition in newest_first:
            sealed = np.hstack((edition.rated_players, unpack_histogram(edition.histogram)))
            if unvarying is None:
                unvarying = sealed - _count(on_list, month, CURRENT - 1)
            if (sealed != unvarying + _count(on_list, month, edition.revision_id)).any():
                yield edition


def _count(rows: Ints, month: int, revision: int) -> Ints:
    """The number of rated players, followed by the histogram."""
    *_, revision_from, revision_to, rating, inactive_from = rows
    held = (revision_from <= revision) & (revision < revision_to)
    return np.hstack(count_players(month, rating[held].clip(0, WIDTH - 1), inactive_from[held]))
