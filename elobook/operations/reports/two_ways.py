"""A games sheet that gives one player by id in some rows and by name in others."""

from collections import defaultdict
from collections.abc import Sequence

from elobook.operations.reports.values import Section
from players.matching.values import Doubt, Match


def written_two_ways(section: Section, matches: Sequence[Match]) -> dict[int, int]:
    """The player's key for each such position. Each of the two must lead surely to that player on its own.

    A new namesake has no id, and is written by name too. So the rounds must show that the two never sit at once.
    """
    players, games = section.reported.players, section.reported.games
    positions = defaultdict(list)
    for at, match in enumerate(matches):
        for key in match.candidates if match.doubt == Doubt.TWICE else filter(None, [match.player]):
            positions[key].append(at)
    pairs = {
        key: both
        for key, both in positions.items()
        if len(both) == 2
        and all(players[at].name_may_be_id for at in both)
        and any(players[at].name in (matches[at].national_id, str(matches[at].fide_id)) for at in both)
    }
    if not pairs:
        return {}
    rounds: dict[int | None, set[int | None]] = defaultdict(set)
    for game in games:
        rounds[game.white].add(game.round)
        rounds[game.black].add(game.round)
    return {
        at: key
        for key, (one, other) in pairs.items()
        if None not in rounds[one] | rounds[other] and rounds[one].isdisjoint(rounds[other])
        for at in (one, other)
    }
