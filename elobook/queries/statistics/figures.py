"""The figures of the statistics page and of the API. Scores are shares of a point."""

from dataclasses import dataclass, field

from ratings.months import Month
from tournaments.rates import RateName


@dataclass(frozen=True)
class RatingBand:
    lowest: int
    highest: int
    players: int


@dataclass(frozen=True)
class Spread:
    players: int
    lower_quartile: int
    median: int
    upper_quartile: int


@dataclass(frozen=True)
class AgeGroup(Spread):
    """The ratings of the active players of these ages."""

    youngest: int
    oldest: int | None


@dataclass(frozen=True)
class ClubGroup(Spread):
    """The ratings of the active players whose main club this is."""

    id: int
    name: str


@dataclass(frozen=True)
class ListFigures:
    """`mean_rating` is that of the active players. Newcomers came by a first rating or a seed."""

    month: Month
    rated_players: int
    active_players: int
    mean_rating: float | None
    games: int
    newcomers: int


@dataclass(frozen=True)
class Account:
    """The change in the sum of all ratings since the list before. The parts after it add up to it exactly."""

    month: Month
    rating_sum: int
    change: int
    opening_ratings: float
    first_ratings: float
    seeds: float
    floor: float
    unequal_k: float
    one_sided_limits: float
    one_sided_games: float
    rounding: float
    lift: float
    # Stored statistics may lack it until they are next worked out.
    floor_held: float = 0


@dataclass(frozen=True)
class Scores:
    """Mean scores. `low` to `high` is the 95% interval of the actual one."""

    games: int
    expected: float
    actual: float
    low: float
    high: float


@dataclass(frozen=True)
class DifferenceBand(Scores):
    """The higher-rated player's scores, where the ratings differed by this much."""

    lowest: int
    highest: int | None


@dataclass(frozen=True)
class Edge(Scores):
    """Mean scores, and what the surplus is worth in rating points."""

    points: int
    points_low: int
    points_high: int


@dataclass(frozen=True)
class QuarterError:
    """The mean squared error on the three lists from `month`, and that of calling every game even."""

    month: Month
    games: int
    error: float
    even_error: float


@dataclass(frozen=True)
class Forecasts:
    """Over the newest `lists` lists; `by_quarter` covers them all. `juniors` is their score against adults.

    `white` rests on the games whose colours are known.
    """

    lists: int
    games: int
    error: float
    even_error: float
    favourites: Scores
    by_difference: list[DifferenceBand]
    by_quarter: list[QuarterError]
    white: Edge | None
    juniors: Edge | None


@dataclass(frozen=True)
class Statistics:
    """Of the list in force. What rests on too few players or games is empty or null."""

    rate: RateName
    month: Month | None = None
    rated_players: int = 0
    active_players: int = 0
    median_rating: int | None = None
    distribution: list[RatingBand] = field(default_factory=list)
    by_age: list[AgeGroup] = field(default_factory=list)
    clubs: list[ClubGroup] = field(default_factory=list)
    months: list[ListFigures] = field(default_factory=list)
    account: list[Account] = field(default_factory=list)
    forecast_games: int = 0
    forecasts: Forecasts | None = None
