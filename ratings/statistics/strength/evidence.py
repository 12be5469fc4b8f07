"""What the model learns from, laid out in order of time."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ratings.rules.arithmetic import lift
from ratings.rules.facts import Facts
from ratings.rules.tables import Floats, Ints, Mask
from tournaments.rates import Rate

RATES = len(Rate)
# Youth fades around this age, over a few years to either side.
END_OF_YOUTH, YEARS_OF_FADING = 18, 2.5
# After so many games here, FIDE's rating says little but what those games do.
GAMES_TO_BE_KNOWN = 30


class Kind(IntEnum):
    """What a sighting is. Within a list, ratings from elsewhere come before the games."""

    OPENING = 0
    ADOPTED = 1
    FIDE = 2
    GAMES = 3


OUTSIDE_KINDS = (Kind.OPENING, Kind.ADOPTED, Kind.FIDE)


class OutsideRatings(NamedTuple):
    """`player` is a position among the facts' players."""

    player: Ints
    rate: Ints
    month: Ints
    rating: Ints


class Passage(NamedTuple):
    """How players came from one sighting to the next. The pairs are of then and now."""

    is_first: Mask
    came_rated: Mask
    years: Floats
    games: Floats
    years_of_youth: Floats


class Sightings(NamedTuple):
    """One player at one rate of play on one list: a rating from elsewhere, or all the games of that list."""

    player: Ints
    month: Ints
    kind: Ints
    rate: Ints
    # Of a rating from elsewhere, less the mean of all such.
    rating: Floats


class Step(NamedTuple):
    """The sightings of one list, kind and rate of play, in which no player comes twice; and their games."""

    month: int
    rate: int
    sightings: slice
    games: slice

    @property
    def has_games(self) -> bool:
        return self.games.stop > self.games.start


@dataclass(frozen=True)
class Evidence:
    sightings: Sightings
    passages: Passage
    steps: list[Step]
    # For each game: its position in the facts, White's and Black's sightings, White's share of the point, and
    # whether it is known that White had White.
    game: Ints
    sides: Ints
    score: Floats
    has_colours: Mask
    # One more than the facts have players: the last stands for anyone of whom nothing is known.
    birth_year: Ints
    mean_rating: float

    def passages_to(self, month: int) -> Passage:
        """Everyone's way from the last sighting to this list. For one never seen, it is the first."""
        everyone = np.arange(len(self.birth_year))
        player = np.concatenate([self.sightings.player, everyone])
        months = np.concatenate([self.sightings.month, np.full_like(everyone, month)])
        games = np.bincount(self.sides.ravel(), minlength=len(player))
        is_rating = np.concatenate([self.sightings.kind != Kind.GAMES, np.zeros(len(everyone), bool)])
        passages = _passages(player, months, games, is_rating, self.birth_year)
        return Passage._make(column[..., len(self.sightings.player) :] for column in passages)


def gather(facts: Facts, fide: OutsideRatings | None = None) -> Evidence:
    """The games of the facts' lists at every rate of play, and the ratings that came from outside them."""
    games, events, birth_year = facts.games, facts.events, np.pad(facts.players.birth_year, (0, 1))
    month, rate = events.month[games.event], events.rate[games.event]
    game = np.lexsort((rate, month))
    outside = [_opening_ratings(facts), _adopted_ratings(facts), *([_of_strangers(facts, fide)] if fide else [])]
    shape = (facts.months.stop, len(Kind), RATES, len(birth_year))
    of_ratings = np.concatenate(
        [np.ravel_multi_index((one.month, kind, one.rate, one.player), shape) for kind, one in enumerate(outside)]
    )
    of_sides = np.ravel_multi_index((month[game], Kind.GAMES, rate[game], games.players[:, game]), shape)
    codes, sighting = np.unique(np.concatenate([of_ratings, of_sides.ravel()]), return_inverse=True)
    month, kind, rate, player = np.unravel_index(codes, shape)
    sides = sighting[len(of_ratings) :].reshape(2, -1)

    given = np.concatenate([_on_todays_scale(facts, one) for one in outside])
    mean_rating = float(given.mean()) if len(given) else 1500.0
    rating = np.zeros(len(codes))
    rating[sighting[: len(given)]] = given - mean_rating
    sightings = Sightings(player, month, kind, rate, rating)
    played = np.bincount(sides.ravel(), minlength=len(codes))
    passages = _passages(player, month, played, kind != Kind.GAMES, birth_year)

    starts = [*np.flatnonzero(np.diff(codes // shape[-1], prepend=-1)).tolist(), len(codes)]
    first_games = np.searchsorted(np.sort(sides[0]), starts).tolist()
    steps = [
        Step(int(month[start]), int(rate[start]), slice(start, stop), slice(*own_games))
        for (start, stop), own_games in zip(pairwise(starts), pairwise(first_games), strict=True)
    ]
    score, has_colours = games.score[game] / 2, ~np.isin(games.key[game], facts.colourless)
    return Evidence(sightings, passages, steps, game, sides, score, has_colours, birth_year, mean_rating)


def _opening_ratings(facts: Facts) -> OutsideRatings:
    openings = facts.openings
    player = np.searchsorted(facts.players.key, openings["player"])
    return OutsideRatings(player, openings["rate"], openings["month"], openings["rating"])


def _adopted_ratings(facts: Facts) -> OutsideRatings:
    """A player's first, since later ones largely repeat the games seen here. A guest's first of each year."""
    game, colour = np.nonzero(facts.games.adopted.T)
    event, player = facts.games.event[game], facts.games.players[colour, game]
    rate, month = facts.events.rate[event], facts.events.month[event]
    first = np.unique([player, rate, month // 12 * facts.players.is_guest[player]], axis=1, return_index=True)[1]
    return OutsideRatings(player[first], rate[first], month[first], facts.games.adopted[colour, game][first])


def _of_strangers(facts: Facts, ratings: OutsideRatings) -> OutsideRatings:
    games = np.zeros((RATES, len(facts.players.key)), int)
    np.add.at(games, (facts.events.rate[facts.games.event], facts.games.players), 1)
    is_stranger = games[ratings.rate, ratings.player] < GAMES_TO_BE_KNOWN
    player, rate, month, rating = (column[is_stranger] for column in ratings)
    return OutsideRatings(player, rate, month.clip(facts.months[0], facts.months[-1]), rating)


def _on_todays_scale(facts: Facts, outside: OutsideRatings) -> Ints:
    rating = outside.rating.astype(np.int32)
    for rules in facts.rulebook.versions:
        if rules.lifts_ratings and rules.since in facts.months:
            rating = rating + lift(rating) * (outside.month < rules.since)
    return rating


def _passages(player: Ints, month: Ints, games: Ints, is_rating: Mask, birth_year: Ints) -> Passage:
    """For sightings in order of time. Years and games count from a player's first sighting."""
    order = np.argsort(player, kind="stable")
    player, month, games, is_rating = player[order], month[order], games[order], is_rating[order]
    is_first, position = np.diff(player, prepend=-1) > 0, np.arange(len(player))
    first = np.maximum.accumulate(position * is_first)
    then_and_now = np.array([position - ~is_first, position])
    years, played = month / 12, np.cumsum(games) - games
    born = birth_year[player]
    youth = YEARS_OF_FADING * np.logaddexp(0, (END_OF_YOUTH + born + 0.5 - years) / YEARS_OF_FADING) * (born > 0)
    pairs = (column[then_and_now].astype(float) for column in (years - years[first], played - played[first], youth))
    back = np.argsort(order)
    return Passage(*(column[..., back] for column in (is_first, is_rating[first], *pairs)))
