"""What the calculator answers. Scores are in points and changes in rating points; None is "does not apply"."""

from dataclasses import dataclass, field

from ratings.calculator.question import Method
from ratings.rules.editions import HOUSE_DEFAULTS, Rules, Unit
from ratings.rules.layouts import KCode, Verdict
from ratings.rules.pool import Pool


@dataclass(frozen=True, slots=True)
class Opponent:
    """The same game from the other side, as that player's only one."""

    k: int
    expected: float
    change: float | None
    new_rating: int | None


@dataclass(frozen=True, slots=True)
class WorkedGame:
    """A game that does not count expects 0 and changes 0. One towards a first rating has neither figure."""

    opponent_rating: int | None
    score: float | None
    verdict: Verdict
    # The player's own: under `elo-sequential` and official rules that go game by game, after the games before.
    rating: float | None = None
    full_difference: float | None = None
    difference: float | None = None
    expected: float | None = None
    change: float | None = None
    win: float | None = None
    draw: float | None = None
    loss: float | None = None
    opponent: Opponent | None = None
    k: int | None = None
    # Under official rules that go game by game.
    new_rating: int | None = None


@dataclass(frozen=True, slots=True)
class Performance:
    """Over the known results against rated opponents. `fide` is `rounded_average` + `dp`."""

    fide: int
    logistic: int
    linear: int
    games: int
    score: float
    wins: int
    losses: int
    average: float
    rounded_average: int
    percent: int
    dp: int
    # At 100% and 0% all three are the average plus or minus 800.
    is_all_or_nothing: bool


@dataclass(frozen=True, slots=True)
class Prospect:
    """What a score in the open games would bring, together with the results that are known."""

    score: float
    change: float | None
    new_rating: int | None


@dataclass(frozen=True, slots=True)
class Target:
    """`score` is the least that reaches the rating in the open games; None if none does."""

    rating: int
    games: int
    score: float | None
    best_rating: int | None


@dataclass(frozen=True, slots=True)
class TableRow:
    """A single game. `difference` is the player's rating minus the opponent's."""

    difference: int
    opponent_rating: int
    counts: bool
    expected: float
    win: float
    draw: float
    loss: float


@dataclass(frozen=True, slots=True)
class Answer:
    method: Method
    rules: Rules
    # Those of the list that would rate the event. A limit of 0 is none.
    floor: int
    unit: Unit
    k_limit: int
    games: list[WorkedGame]
    counted_games: int
    # In the counted games whose result is known.
    score: float | None
    # The open games are the counted ones with no result; if every result is known, all the counted ones.
    open_games: int
    prospects: list[Prospect]
    # Given even where it is under a floor that does not hold, unless it is a first rating.
    new_rating: int | None
    is_under_floor: bool
    is_held_by_floor: bool = False
    performance: Performance | None = None
    target: Target | None = None
    first_rating: Pool | None = None
    # Under house rules, an unrated player plays on the starting rating.
    rating: int | None = None
    is_starting_rating: bool = False
    # `k` is `full_k` as `k_limit` limits it. A K that was given has no reason.
    k: int | None = None
    full_k: int | None = None
    k_reason: KCode | None = None
    _k_rules: Rules = HOUSE_DEFAULTS
    # Par: the expected score in all counted games. `change` is K x (score - expected_so_far).
    expected: float | None = None
    expected_so_far: float | None = None
    change: float | None = None
    rounded_change: int | None = None
    table: list[TableRow] = field(default_factory=list)
