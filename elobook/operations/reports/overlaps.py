"""Finding the tournaments of an import whose games are there already."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from elobook.operations.reports.values import Section
from ledger.database import among, read_integers
from tournaments.models import Tournament
from tournaments.results import Result, turned

Longs = NDArray[np.int64]
_TURNED = np.array([turned(result) for result in Result])
_DAY_BITS, _KEY_BITS, _RESULT_BITS = 22, 29, 4
# Fewer games in common than this may well be chance.
NOTABLE_GAMES = 5


class Overlap(NamedTuple):
    section: Section
    # How many of its new games are in tournaments whose dates overlap its own, and whether that is over half.
    games: int
    is_duplicate: bool
    # Where most of them are: a stored tournament, or an earlier section's, which has no key.
    other: Tournament


def find_overlaps(sections: Sequence[Section], others: list[Tournament]) -> Iterator[Overlap]:
    tournaments = [*others, *(section.tournament for section in sections)]
    incoming = [_decided_games(section) for section in sections]
    counts = [len(games) // 3 for games in incoming]
    reported = np.concatenate(incoming).reshape(-1, 3).T
    keys, *found = _stored_games(others, np.unique(reported[:2][reported[:2] > 0]))
    positions = {one.pk: at for at, one in enumerate(others)}
    owners = np.concatenate(
        [np.array([*map(positions.get, keys.tolist())], int), np.repeat(np.arange(len(sections)), counts) + len(others)]
    )
    if not len(owners):
        return
    clusters = _clusters(_signatures(*np.concatenate([found, reported], axis=1)), owners, tournaments)
    is_shared = np.bincount(clusters)[clusters] > 1
    shared = np.bincount(owners[is_shared], minlength=len(tournaments))[len(others) :]
    suspects = np.flatnonzero((shared * 2 > counts) | (shared >= NOTABLE_GAMES)) + len(others)
    of_interest = np.isin(clusters, clusters[is_shared & np.isin(owners, suspects)])
    games: dict[int, Counter[int]] = defaultdict(Counter)
    for owner, cluster in zip(owners[of_interest].tolist(), clusters[of_interest].tolist(), strict=True):
        games[owner][cluster] += 1
    holders: dict[int, list[int]] = defaultdict(list)
    for owner in sorted(games):
        if (at := owner - len(others)) >= 0:
            sources = _sources(owner, sections[at].stored, games, holders, tournaments)
            is_duplicate = sources.total() * 2 > counts[at]
            for other, most in sources.most_common(1):
                if is_duplicate or most >= NOTABLE_GAMES:
                    yield Overlap(sections[at], sources.total(), is_duplicate, tournaments[other])
            if is_duplicate:
                continue
        for cluster in games[owner]:
            holders[cluster].append(owner)


def _decided_games(section: Section) -> Longs:
    """White, Black and the result of each new game, in one row."""
    if section.changes is not None:
        played = [new for old, new in section.changes.altered if not old.is_decided] + section.changes.added
        return np.array([game[3:] for game in played if game.is_decided], np.int64).ravel()
    keys = section.keys
    flat = [
        value
        for _line, _round, _date, white, black, result, *_ in section.reported.games
        if black is not None and result is not None
        for value in (keys[white], keys[black], result)
    ]
    return np.fromiter(flat, np.int64, len(flat))


def _stored_games(tournaments: list[Tournament], players: Longs) -> NDArray[np.int32]:
    (test, keys), (_, whites) = among(one.pk for one in tournaments), among(players)
    # The plus keeps the planner to the tournaments' index: a player's games span all years.
    source = f"tournaments_game WHERE tournament_id {test} AND +white_id {test} AND black_id > 0 AND result >= 0"
    return read_integers(("tournament_id", "white_id", "black_id", "result"), source, [keys, whites])


def _signatures(white: Longs, black: Longs, result: Longs) -> Longs:
    """One number for a pair of players and their result, whoever had White."""
    white, black = white % (1 << _KEY_BITS), black % (1 << _KEY_BITS)
    pair = np.minimum(white, black) << _KEY_BITS | np.maximum(white, black)
    return pair << _RESULT_BITS | np.where(black < white, _TURNED[result], result)


def _clusters(signatures: Longs, owners: Longs, tournaments: list[Tournament]) -> Longs:
    """Games share a number if they read the same and a chain of overlapping tournaments joins them."""
    spans = np.array([(one.start.toordinal(), one.end.toordinal()) for one in tournaments])
    # Each signature gets a calendar of its own, laid end to end with the others.
    starts, ends = (np.unique(signatures, return_inverse=True)[1] << _DAY_BITS) + spans[owners].T
    order = np.argsort(starts)
    clusters = np.zeros(len(order), np.int64)
    clusters[order[1:]] = np.cumsum(starts[order][1:] > np.maximum.accumulate(ends[order])[:-1])
    return clusters


def _sources(
    owner: int,
    continued: Tournament | None,
    games: dict[int, Counter[int]],
    holders: dict[int, list[int]],
    tournaments: list[Tournament],
) -> Counter[int]:
    """How many of a tournament's games each earlier one accounts for."""
    sources: Counter[int] = Counter()
    own = tournaments[owner]
    for cluster, unexplained in games[owner].items():
        for other in holders[cluster]:
            rival = tournaments[other]
            if rival is not continued and rival.start <= own.end and own.start <= rival.end:
                explained = min(unexplained, games[other][cluster])
                sources[other] += explained
                if not (unexplained := unexplained - explained):
                    break
    return sources
