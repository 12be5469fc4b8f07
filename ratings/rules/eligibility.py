"""Which games an event's time control and a match's length let count."""

from collections.abc import Iterable

from ratings.rules.editions import OUT_OF_REACH
from tournaments.rates import Rate, rate_for

SHORT_STANDARD_SINCE_YEAR = 2026
SHORT_STANDARD_MINUTES = 45 + 30


def rating_cap(rate: int, minutes: int | None, short_standard_approved: bool = False) -> int:
    """A game counts only if both playing ratings are under this (1.1, RB 1.1). Unconfirmed minutes are None."""
    if minutes is None:
        return OUT_OF_REACH
    if rate_for(minutes) != rate:
        return 0
    if rate != Rate.STANDARD or minutes >= 120 or (short_standard_approved and minutes >= SHORT_STANDARD_MINUTES):
        return OUT_OF_REACH
    return 2400 if minutes >= 90 else 1800


def games_until_decided(scheduled: int, half_points: Iterable[tuple[int, int]]) -> int:
    """How many of a match's games are rated: those until a side holds over half the scheduled points (6.2)."""
    first = second = games = 0
    for to_first, to_second in half_points:
        if max(first, second) > scheduled:
            break
        first, second, games = first + to_first, second + to_second, games + 1
    return games
