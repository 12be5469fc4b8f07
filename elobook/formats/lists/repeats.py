"""Rows of a list that share an id."""

from elobook.formats.lists import limits
from elobook.formats.lists.fields import SAME_FIDE_ID, SAME_ID
from elobook.formats.lists.listed import ListedPlayer
from tournaments.findings import Findings, gettext_noop

_ONE_PLAYER = gettext_noop("%(name)s is also on line %(other)s. They are one player, and that line is taken.")


def each_player_once(rows: list[ListedPlayer], findings: Findings) -> list[ListedPlayer]:
    """Some lists have a row for each of a player's clubs."""
    players = []
    by_id: dict[str, ListedPlayer] = {}
    by_fide_id: dict[int, ListedPlayer] = {}
    for row in rows:
        with_id = by_id.setdefault(row.id, row) if row.id else row
        with_fide_id = by_fide_id.setdefault(row.fide_id, row) if row.fide_id else row
        first = with_id if row.id else with_fide_id
        if first is not row and _identity(first) == _identity(row):
            findings.warn(row.line, _ONE_PLAYER, name=row.name, other=first.line)
            continue
        if with_id is not row:
            findings.error(row.line, SAME_ID, value=row.id, other=with_id.line)
        if with_fide_id is not row:
            findings.error(row.line, SAME_FIDE_ID, value=row.fide_id, other=with_fide_id.line)
        if limits.is_full(findings):
            break
        players.append(row)
    return players


def _identity(row: ListedPlayer) -> tuple[object, ...]:
    return row.id, row.fide_id, row.name, row.birth_year, [figures.rating for figures in row.ratings]
