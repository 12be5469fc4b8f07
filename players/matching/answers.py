"""An officer's answers about doubtful rows, as the commands and the list previews give them."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal

from players.lookup import holders_of_ids

# An answer is one of these, or a candidate's id after SAME: "same:N1001". SAME alone takes a sole candidate.
SAME: Final = "same"
NEW: Final = "new"
SKIP: Final = "skip"
# The line under which one answer stands for every row that has none of its own.
EVERY_LINE = 0
# By line, by file and line as in "may.csv:12", or by the name as the row writes it.
Given = Mapping[int | str, str]
# A player's key, or what else to do with the row.
Answer = int | Literal["new", "skip"]


class Answers:
    def __init__(self, given: Given) -> None:
        self._given = given
        ids = {text.partition(":")[2] for text in given.values()}
        self._keys = {f"{SAME}:{written}": holder.kept.pk for written, holder in holders_of_ids(ids).items()}

    def to(self, file: str, line: int | None, name: str, candidates: Sequence[int]) -> Answer | None:
        """None until there is one that fits."""
        places: tuple[int | str, ...] = (f"{file}:{line}", name, line or EVERY_LINE, EVERY_LINE)
        text = next(filter(None, map(self._given.get, places)), "")
        if text in (NEW, SKIP):
            return NEW if text == NEW else SKIP
        if text == SAME and len(candidates) == 1:
            return candidates[0]
        return key if (key := self._keys.get(text)) in candidates else None
