"""Stored standings: which one holds on a list, and whether a correction changed it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from django.db.models import F

from elobook.queries.moment import Moment
from elobook.queries.public_texts import public_texts
from elobook.queries.values import Revised
from ratings.models import ARCHIVE, CURRENT, Revision, Standing

K = TypeVar("K")


class Span(NamedTuple):
    """A standing's ranges, and the figures that a list prints."""

    player_id: int
    series: int
    month_from: int
    month_to: int
    revision_from: int
    revision_to: int
    rating: int
    k: int
    games: int
    previous: int
    inactive_from: int

    def games_on(self, month: int) -> int:
        return self.games if month == self.month_from else 0

    def change_on(self, month: int) -> int | None:
        if month != self.month_from:
            return 0 if self.rating else None
        return self.rating - self.previous if self.previous and self.rating else None


class Alteration(NamedTuple):
    revision: int
    first_published: int | None


def read_spans(
    players: Iterable[int],
    series: Iterable[int],
    first: int | None = None,
    last: int | None = None,
    *,
    superseded: bool = False,
) -> dict[tuple[int, int], list[Span]]:
    """By player and series, those that hold on any list from `first` to `last`, in the newest editions or in any."""
    found = Standing.objects.filter(player__pk__among=list(players), series__in=list(series))
    if first is not None and last is not None:
        # Adding 0 keeps the planner to the index by player.
        found = found.alias(since=F("month_from") + 0, until=F("month_to") + 0).filter(since__lte=last, until__gt=first)
    if not superseded:
        found = found.filter(revision_to=CURRENT)
    spans = defaultdict(list)
    for row in found.values_list(*Span._fields):
        spans[row[:2]].append(Span(*row))
    return spans


def holding(spans: Iterable[Span], month: int | None, revision: int = CURRENT - 1) -> Span | None:
    """The standing on a list, in the edition of a revision or in the newest."""
    if month is not None:
        for span in spans:
            if span.month_from <= month < span.month_to and span.revision_from <= revision < span.revision_to:
                return span
    return None


def alteration(spans: list[Span], month: int, first_revision: int, revision: int) -> Alteration | None:
    """If a player's figures on a list differ from its first edition's: the revision that made them what they are."""
    # An archived list's earlier edition is a faulty import, and not what the federation first published.
    if spans and spans[0].series >= ARCHIVE:
        return None

    def printed(at: int) -> tuple[int, int, int] | None:
        span = holding(spans, month, at)
        return (span.rating, span.k, span.games_on(month)) if span and span.rating else None

    first, now = printed(first_revision), printed(revision)
    if first == now:
        return None
    bounds = {bound for span in spans for bound in (span.revision_from, span.revision_to) if bound <= revision}
    changed_at = next(bound for bound in sorted(bounds, reverse=True) if printed(bound - 1) != now)
    return Alteration(changed_at, first[0] if first else None)


def explain(moment: Moment, alterations: Mapping[K, Alteration | None]) -> dict[K, Revised]:
    """When and why, for those that were altered."""
    altered = {key: found for key, found in alterations.items() if found}
    if not altered:
        return {}
    revisions = Revision.objects.filter(pk__among={found.revision for found in altered.values()})
    notes = {key: (at, public_texts(moment)(reason)) for key, at, reason in revisions.values_list("pk", "at", "reason")}
    return {key: Revised(*notes[found.revision], found.first_published) for key, found in altered.items()}
