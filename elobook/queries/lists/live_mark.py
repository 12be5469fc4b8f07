"""A past state of the live ratings, so that every page of the live list can come from the state of the first.

A changed `Live` row is deleted and written anew. Keys only rise, so the last key of each table marks a state.
"""

from typing import NamedTuple

from ledger.database import select
from ratings.storage import former_live


class LiveMark(NamedTuple):
    last_live: int
    last_former: int

    @classmethod
    def now(cls) -> "LiveMark":
        last = "(SELECT COALESCE(MAX(id), 0) FROM {})".format
        return cls(*select(f"SELECT {last('ratings_live')}, {last('ratings_formerlive')}")[0])

    def is_kept(self, now: "LiveMark") -> bool:
        return 0 <= now.last_former - self.last_former <= former_live.MOST_KEPT

    def rows(self) -> str:
        """SQL for `ratings_live` as it was."""
        figures = former_live.KEPT_COLUMNS
        return f"""(
            SELECT {figures} FROM ratings_live WHERE id + 0 <= {self.last_live:d}
            UNION ALL
            SELECT {figures} FROM ratings_formerlive WHERE id > {self.last_former:d} AND live_id <= {self.last_live:d}
        )"""
