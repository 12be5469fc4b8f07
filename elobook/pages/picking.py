"""Who is meant by what a visitor typed or picked."""

from players.search import Meant, nearest_players, who_is_meant

MOST_CANDIDATES = 10


def picked(typed: str) -> Meant:
    """If nobody fits, the candidates are those with the nearest names."""
    player, found = who_is_meant(typed, limit=MOST_CANDIDATES)
    return Meant(player, found or nearest_players(typed, MOST_CANDIDATES))
