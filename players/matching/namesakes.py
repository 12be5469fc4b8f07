"""Sharing out the players of one name among a list's rows of that name, where no id tells them apart."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from players.matching.candidates import Candidates
from players.matching.evidence import (
    FAR_RATING,
    NEAR_RATING,
    Circumstances,
    RatingsOf,
    details_differ,
    objection,
    same_birth_year,
)
from players.matching.judge import MOST_CANDIDATES
from players.matching.remembered import club_mark, recall_clubs
from players.matching.values import Doubt, Match, Person
from players.names.likeness import Likeness


class Series(NamedTuple):
    """The past lists among which another is to stand."""

    # Each player's rating on the nearest list that has them.
    ratings_of: RatingsOf
    on_nearest_list: Collection[int]


class Fit(NamedTuple):
    """How well a row continues a player. Lower is better, and the first field weighs most."""

    is_in_other_club: bool
    was_absent: bool
    rating_gap: int

    def is_as_good_as(self, best: "Fit") -> bool:
        """A rating that has not moved at all is hardly chance."""
        return self[:2] == best[:2] and self.rating_gap - best.rating_gap <= (NEAR_RATING if best.rating_gap else 0)


def follow(
    rows: Mapping[int, tuple[Person, Collection[int]]],
    taken: Collection[int],
    registry: Candidates,
    facts: Circumstances,
    series: Series | None,
) -> dict[int, Match]:
    """Each row comes by its place, with the players picked for it before. One that is left out is judged alone."""
    options = {at: _options(row, picked, taken, registry) for at, (row, picked) in rows.items()}
    sharing = _Sharing(options)
    if series:
        fits = _fits({at: row for at, (row, _picked) in rows.items()}, options, facts, series)
        sharing.give_by(fits, series.on_nearest_list)
    matches = {at: Match(key) for at, key in sharing.given.items()}
    for at, keys in sharing.options.items():
        row, picked = rows[at]
        if len(keys) > 1 or any(len(sharing.wanted_by[key]) > 1 for key in keys):
            if series:  # club and rating have had their say
                matches[at] = Match(None, Doubt.NAMESAKES, tuple(keys[:MOST_CANDIDATES]))
        elif keys:
            player, has_namesakes = registry.players[keys[0]], len(options[at]) > 1
            is_far = facts.far_in_rating if has_namesakes else facts.strange_in_rating
            if is_far(row, player.pk) and not same_birth_year(row, player):
                matches[at] = Match(None, Doubt.OTHER_RATING, (player.pk,))
            elif player.pk in picked or (row.name, row.birth_year) == (player.name, player.birth_year):
                matches[at] = Match(player.pk)
    return matches


class _Sharing:
    """Which players are still free for which rows."""

    def __init__(self, options: Mapping[int, list[int]]) -> None:
        self.options = {at: list(keys) for at, keys in options.items()}
        self.given: dict[int, int] = {}
        self.wanted_by: dict[int, set[int]] = defaultdict(set)
        for at, keys in options.items():
            for key in keys:
                self.wanted_by[key].add(at)

    def give_by(self, fits: Mapping[tuple[int, int], Fit], on_nearest_list: Collection[int]) -> None:
        """The best fits first. What is too close to call stays open, and no worse fit may take it."""
        open_rows, open_players = set[int](), set[int]()
        for (at, key), fit in sorted(fits.items(), key=lambda pair: pair[1]):
            if key not in self.options.get(at, ()) or at in open_rows or key in open_players:
                continue
            rows = {(other, key) for other in self.wanted_by[key] if (other, key) in fits}
            players = {(at, other) for other in self.options[at] if (at, other) in fits}
            close = [pair for pair in rows ^ players if fits[pair].is_as_good_as(fit)]
            # Where they all go on from the nearest list, an officer too could only go by the nearest rating.
            if close and len(rows) > sum(other in on_nearest_list for _at, other in players):
                open_rows.update(row for row, _key in [(at, key), *close])
                open_players.update(player for _at, player in [(at, key), *close])
            else:
                self._give(at, key)

    def _give(self, at: int, key: int) -> None:
        self.given[at] = key
        for other in self.options.pop(at):
            self.wanted_by[other].remove(at)
        for other in self.wanted_by.pop(key):
            self.options[other].remove(key)


def _options(row: Person, picked: Collection[int], taken: Collection[int], registry: Candidates) -> list[int]:
    namesakes = (registry.players[key] for key, found in registry.named(row.name).items() if found == Likeness.SAME)
    fitting = [one.pk for one in namesakes if not (objection(row, one) or details_differ(row, one) or one.is_guest)]
    return [key for key in dict.fromkeys([*picked, *sorted(fitting)]) if key not in taken]


def _fits(
    rows: Mapping[int, Person], options: Mapping[int, list[int]], facts: Circumstances, series: Series
) -> dict[tuple[int, int], Fit]:
    """For each row and player for whom the club or the rating speaks."""
    past_clubs = recall_clubs({key for keys in options.values() for key in keys})

    def fit(row: Person, key: int) -> Fit | None:
        in_club = facts.in_club(row, key) or (bool(row.club) and club_mark(row.club) in past_clubs.get(key, ()))
        gap, has_moved = facts.rating_gap(row, key), row.club and not in_club and key in past_clubs
        if gap is None:
            return Fit(False, True, FAR_RATING) if in_club else None
        is_within_reach = gap <= NEAR_RATING if has_moved else gap < FAR_RATING
        return Fit(not in_club, key not in series.on_nearest_list, gap) if is_within_reach else None

    return {(at, key): found for at, keys in options.items() for key in keys if (found := fit(rows[at], key))}
