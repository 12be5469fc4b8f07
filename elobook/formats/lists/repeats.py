"""Rows of a list that share an id."""

from elobook.formats.lists import limits
from elobook.formats.lists.fields import SAME_FIDE_ID, SAME_ID
from elobook.formats.lists.listed import ListedClub, ListedPlayer
from tournaments.findings import Findings, gettext_noop

_ONE_PLAYER = gettext_noop("%(name)s is also on line %(other)s. They are one player, with the clubs of both.")


def each_player_once(rows: list[ListedPlayer], findings: Findings) -> list[ListedPlayer]:
    """Some lists have a row for each of a player's clubs."""
    players: dict[int, ListedPlayer] = {}
    by_id: dict[str, ListedPlayer] = {}
    by_fide_id: dict[int, ListedPlayer] = {}
    for row in rows:
        with_id = by_id.setdefault(row.id, row) if row.id else row
        with_fide_id = by_fide_id.setdefault(row.fide_id, row) if row.fide_id else row
        first = with_id if row.id else with_fide_id
        if first is not row and first.line in players and _identity(first) == _identity(row):
            findings.warn(row.line, _ONE_PLAYER, name=row.name, other=first.line)
            players[first.line] = _with_club_of(row, players[first.line])
            continue
        if with_id is not row:
            findings.error(row.line, SAME_ID, value=row.id, other=with_id.line)
        if with_fide_id is not row:
            findings.error(row.line, SAME_FIDE_ID, value=row.fide_id, other=with_fide_id.line)
        if limits.is_full(findings):
            break
        players[row.line] = row
    return list(players.values())


def _with_club_of(row: ListedPlayer, player: ListedPlayer) -> ListedPlayer:
    if not (row.club or row.club_code):
        return player
    club = ListedClub(row.line, row.club, row.club_code, row.region, row.club_since)
    if not (player.club or player.club_code):
        return player._replace(**club._replace(line=player.line)._asdict())
    return player._replace(other_clubs=(*player.other_clubs, club))


def _identity(row: ListedPlayer) -> tuple[object, ...]:
    return row.id, row.fide_id, row.name, row.birth_year, [figures.rating for figures in row.ratings]
