"""What the registry holds on one player's play. Each part is read when first needed, and once."""

import datetime
from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from elobook.queries.careers.games import games_of
from elobook.queries.careers.pools import Standings
from elobook.queries.lines import LineTable, coming_standings, join_table
from elobook.queries.moment import Moment
from elobook.queries.standings import Span
from players.models import Player
from ratings.models import CURRENT, FIGURES, Standing
from ratings.rules.layouts import Records
from ratings.storage.packing import unpack_lines
from tournaments.rates import Rate

_COLUMNS = tuple(dict.fromkeys([*Span._fields, *FIGURES, "calculation"]))


class OwnGame(NamedTuple):
    """Games sort by their tournament's first day."""

    start: datetime.date
    tournament: int
    key: int
    tournament_name: str
    rate: int
    status: str
    white: int
    black: int | None
    result: int | None
    colours_known: bool


class Career:
    """Get one from `career_of`."""

    def __init__(self, player: Player) -> None:
        self.player = player

    @cached_property
    def records(self) -> list[int]:
        """The player's key, and then those of the records merged into it, which keep their archived ratings."""
        return [self.player.pk, *Player.objects.filter(merged_into=self.player).values_list("pk", flat=True)]

    @cached_property
    def _stored(self) -> list[dict[str, Any]]:
        rows = Standing.objects.filter(player__pk__among=self.records).values(*_COLUMNS)
        return sorted((row | {"month": row["month_from"]} for row in rows), key=lambda row: row["month"])

    @cached_property
    def spans(self) -> dict[tuple[int, int], list[Span]]:
        """By record and series, in every edition."""
        spans = defaultdict(list)
        for row in self._stored:
            spans[row["player_id"], row["series"]].append(Span._make(map(row.__getitem__, Span._fields)))
        return dict(spans)

    def published(self, rate: Rate) -> Standings:
        """In the newest editions, oldest first."""
        own = (self.player.pk, rate, CURRENT)
        return [row for row in self._stored if (row["player_id"], row["series"], row["revision_to"]) == own]

    @cached_property
    def _coming(self) -> list[tuple[int, int, dict[str, int], Records]]:
        return list(coming_standings([self.player.pk], Rate))

    def coming(self, rate: Rate) -> Standings:
        """On the lists to come, oldest first."""
        return [figures for _player, its_rate, figures, _lines in self._coming if its_rate == rate]

    def lines(self, rate: Rate | None) -> LineTable:
        """Published and live, at one rate of play or at all."""
        key, rates = self.player.pk, list(Rate) if rate is None else [rate]
        stored: list[Any] = [row for each in rates for row in self.published(each)]
        found = [((key, row["series"], row["month"]), unpack_lines(row["calculation"])) for row in stored]
        found += [((key, each, one["month"]), lines) for _key, each, one, lines in self._coming if each in rates]
        return join_table(found)

    @cached_property
    def games(self) -> list[OwnGame]:
        """The newest first."""
        of_tournament = ("tournament__name", "tournament__rate", "tournament__status")
        own = ("white_id", "black_id", "result", "colours_known")
        rows = games_of(self.player).values_list("tournament__start", "tournament_id", "pk", *of_tournament, *own)
        return sorted(map(OwnGame._make, rows), reverse=True)

    @cached_property
    def tournament_names(self) -> dict[int, str]:
        """As stored, so not yet fit for the public."""
        return {game.tournament: game.tournament_name for game in self.games}


def career_of(moment: Moment, player: Player) -> Career:
    """The same for all that asks at this moment."""
    career: Career = moment.careers.setdefault(player.pk, Career(player))
    return career
