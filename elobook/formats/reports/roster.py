"""The players of a file that names them game by game."""

import re

from elobook.formats.reports.report import ReportedPlayer

_DIGIT = re.compile(r"\d")


class Roster:
    """One entry a person: spellings that differ in case, spaces or commas are one, unless their numbers differ."""

    def __init__(self, players: list[ReportedPlayer]) -> None:
        self.players = players
        self._by_name: dict[tuple[str, str], list[int]] = {}
        for at, player in enumerate(players):
            self._by_name.setdefault((name_key(player.name), ""), []).append(at)

    def position(self, player: ReportedPlayer, start_number: str = "") -> int:
        namesakes = self._by_name.setdefault((name_key(player.name), start_number), [])
        fitting = [at for at in namesakes if _may_be_one(self.players[at], player)]
        if len(fitting) != 1:
            # Without an id, a name that two people bear is neither of them until an officer says so.
            fitting = [at for at in fitting if _ids(self.players[at]) == _ids(player)]
        if not fitting:
            namesakes.append(len(self.players))
            self.players.append(player)
            return namesakes[-1]
        known = self.players[fitting[0]]
        for field in ("fide_id", "national_id", "federation", "title", "team", "rating", "national_rating"):
            setattr(known, field, getattr(known, field) or getattr(player, field))
        return fitting[0]


def name_key(name: str) -> str:
    """What has a digit may be an id, and is kept as written."""
    return name if _DIGIT.search(name) else " ".join(name.casefold().replace(",", " ").split())


def _ids(player: ReportedPlayer) -> tuple[str, str, str]:
    return player.fide_id, player.national_id, player.federation


def _may_be_one(one: ReportedPlayer, other: ReportedPlayer) -> bool:
    if one.fide_id and one.fide_id == other.fide_id:
        return True
    return all(not a or not b or a == b for a, b in zip(_ids(one), _ids(other), strict=True))
