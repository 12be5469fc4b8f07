"""The figures behind the statistics page, and a player's unofficial range."""

from typing import Any

from rest_framework.request import Request

from elobook.api import players
from elobook.api.lists import OneRate
from elobook.api.schema.describe import documented, page_of
from elobook.api.views import Reader
from elobook.queries.moment import Moment
from elobook.queries.statistics import Range, read_statistics, unofficial_ranges
from players.models import Player
from ratings.statistics import figures


@documented("statistics", "How healthy the ratings are", figures.Statistics)
class Statistics(Reader):
    query = OneRate

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        return read_statistics(query["rate"], moment.current)


@players.documented("player_range", "A player's unofficial Glicko-2 range", page_of(Range))
class PlayerRange(players.PlayerReader):
    """One for each rate of play at which the player has a game on a published list. It is never an official rating."""

    def about(self, player: Player, moment: Moment, query: dict[str, Any]) -> Any:
        return {"next": None, "results": list(unofficial_ranges(player.pk).values())}
