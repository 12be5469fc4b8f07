"""A correction's preview, arranged for people to read."""

import datetime
from itertools import groupby
from typing import NamedTuple

from players.models import Player
from ratings.changes.correction import Difference, Figures, Preview
from ratings.rules.months import list_date
from tournaments.models import RATE_NAMES
from tournaments.rates import Rate


class Span(NamedTuple):
    first: datetime.date
    last: datetime.date
    before: Figures
    after: Figures
    # None where the player is on the list only before or only after.
    change: int | None


class ChangedPlayer(NamedTuple):
    player: Player | None
    rate: Rate
    rate_name: str
    spans: list[Span]


class ChangedRate(NamedTuple):
    rate: Rate
    rate_name: str
    lists: int
    first: datetime.date
    last: datetime.date


class Outline(NamedTuple):
    rates: list[ChangedRate]
    # The largest changes first.
    players: list[ChangedPlayer]
    players_changed: int
    not_shown: int


def outline(preview: Preview, most_players: int | None = None) -> Outline:
    """A player whom the change itself registers has no record until it is confirmed, and is None here."""
    slots = [list(spans) for _slot, spans in groupby(preview.differences, lambda one: (one.rate, one.player))]
    shown = sorted(slots, key=lambda spans: -max(map(_size, spans)))[:most_players]
    records = {one.pk: one for one in Player.objects.filter(pk__among=[spans[0].player for spans in shown])}
    months = {rate: [one.month for one in lists] for rate, lists in groupby(preview.lists, lambda one: one.rate)}
    return Outline(
        rates=[
            ChangedRate(Rate(rate), str(RATE_NAMES[rate]), len(lists), list_date(lists[0]), list_date(lists[-1]))
            for rate, lists in months.items()
        ],
        players=[_changed_player(records.get(spans[0].player), spans) for spans in shown],
        players_changed=len({spans[0].player for spans in slots}),
        not_shown=len(slots) - len(shown),
    )


def _changed_player(player: Player | None, differences: list[Difference]) -> ChangedPlayer:
    rate = differences[0].rate
    return ChangedPlayer(player, Rate(rate), str(RATE_NAMES[rate]), list(map(_span, differences)))


def _size(difference: Difference) -> int:
    return abs((difference.after.rating or 0) - (difference.before.rating or 0))


def _span(difference: Difference) -> Span:
    before, after = difference.before, difference.after
    change = after.rating - before.rating if after.rating and before.rating else None
    return Span(list_date(difference.first), list_date(difference.last), before, after, change)
