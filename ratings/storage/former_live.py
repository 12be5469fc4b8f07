"""Live ratings that are replaced are kept for a while, for those who are paging through the live list."""

from ledger.database import execute
from ratings.rules.tables import Ints
from ratings.storage.standings import of_players

# Each result replaces two rows or a few more, and a publication all that there are.
MOST_KEPT = 100_000
KEPT_COLUMNS = "player_id, rate, rating, k, inactive_from, games, previous"


def retire_live(players: Ints | None) -> None:
    """Move these players' `Live` rows, or everyone's, to `FormerLive`."""
    only, keys = of_players(players)
    # One more than are kept is enough to put every earlier state out of reach.
    replaced = f"SELECT id, {KEPT_COLUMNS} FROM ratings_live WHERE TRUE{only} LIMIT {MOST_KEPT + 1}"
    execute(f"INSERT INTO ratings_formerlive (live_id, {KEPT_COLUMNS}) {replaced}", keys)
    execute(f"DELETE FROM ratings_formerlive WHERE id <= (SELECT MAX(id) FROM ratings_formerlive) - {MOST_KEPT}")
    execute(f"DELETE FROM ratings_live WHERE TRUE{only}", keys)
