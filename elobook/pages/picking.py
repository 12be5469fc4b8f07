"""Who is meant by what a visitor typed or picked."""

from elobook.queries.players import find_player
from elobook.queries.values import Missing
from players.models import Player
from players.search import search_players

MOST_CANDIDATES = 10


def picked_players(typed: str) -> list[Player]:
    """A suggestion fills in `Name #id`, which is one player; so is a bare id. A name may fit several."""
    _name, mark, national_id = typed.partition("#")
    for candidate in (typed, national_id) if mark else (typed,):
        try:
            return [find_player(candidate)]
        except Missing:
            continue
    return [] if mark else search_players(typed, limit=MOST_CANDIDATES)
