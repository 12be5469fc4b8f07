"""The recent past of live ratings, so that every page of the live list can come from the state of the first.

A changed `Live` row is deleted and written anew. Keys only rise, so the last key of each table marks a state.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.database import execute, select

# Each result replaces two rows or a few more, and a publication all that there are.
MOST_KEPT = 100_000
_FIGURES = "player_id, rate, rating, k, inactive_from, games, previous"


class LiveMark(NamedTuple):
    last_live: int
    last_former: int

    @classmethod
    def now(cls) -> "LiveMark":
        last = "(SELECT COALESCE(MAX(id), 0) FROM {})".format
        return cls(*select(f"SELECT {last('ratings_live')}, {last('ratings_formerlive')}")[0])

    def is_kept(self, now: "LiveMark") -> bool:
        return 0 <= now.last_former - self.last_former <= MOST_KEPT

    def rows(self) -> str:
        """SQL for `ratings_live` as it was."""
        return f"""(
            SELECT {_FIGURES} FROM ratings_live WHERE id + 0 <= {self.last_live:d}
            UNION ALL
            SELECT {_FIGURES} FROM ratings_formerlive WHERE id > {self.last_former:d} AND live_id <= {self.last_live:d}
        )"""


def keep_former_live(only: str, params: Sequence[Any] | None) -> None:
    """Call before deleting the `Live` rows that `only`, which begins with AND, picks out."""
    # One more than are kept is enough to put every earlier mark out of reach.
    replaced = f"SELECT id, {_FIGURES} FROM ratings_live WHERE TRUE{only} LIMIT {MOST_KEPT + 1}"
    execute(f"INSERT INTO ratings_formerlive (live_id, {_FIGURES}) {replaced}", params)
    execute(f"DELETE FROM ratings_formerlive WHERE id <= (SELECT MAX(id) FROM ratings_formerlive) - {MOST_KEPT}")
