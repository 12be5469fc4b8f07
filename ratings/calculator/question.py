"""What the calculator is asked, and the limits on it."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ratings.rules.editions import HIGHEST_K
from tournaments.findings import Finding, gettext_noop
from tournaments.limits import HIGHEST_RATING, LOWEST_RATING
from tournaments.rates import Rate

MOST_GAMES = 500
# Where the federation rates game by game, every possible score is played through.
MOST_GAMES_IN_TURN = 100
FIRST_YEAR, LAST_YEAR = 1900, 2199
MOST_CAREER_GAMES = 1_000_000
SCORES = (0, 0.5, 1)


class Method(StrEnum):
    FIDE = "fide"
    ELO = "elo"
    ELO_SEQUENTIAL = "elo-sequential"


@dataclass(frozen=True, slots=True)
class Game:
    """No rating is an unrated opponent, and no score a result that is not yet known."""

    opponent_rating: int | None
    score: float | None = None
    opponent_k: int | None = None
    opponent_is_seed: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    """No rating asks for a first rating. `date` is the event's first day."""

    rating: int | None
    games: Sequence[Game]
    date: datetime.date = field(default_factory=datetime.date.today)
    rate: Rate = Rate.STANDARD
    method: Method = Method.FIDE
    # Without `k`, the next three choose it: an adult with 30 games, unless they say otherwise.
    k: int | None = None
    birth_year: int | None = None
    career_games: int | None = None
    highest_rating: int | None = None
    target: int | None = None
    is_seed: bool = False


class BadQuestion(ValueError):
    """Every fault, by the name of its field: `k`, or `games.0.score`."""

    def __init__(self, faults: dict[str, Finding]) -> None:
        self.faults = faults
        super().__init__(" ".join(f"{name}: {fault.message()}" for name, fault in faults.items()))


def check_length(question: Question, most: int) -> None:
    if len(question.games) > most:
        raise BadQuestion({"games": Finding(None, gettext_noop("Give at most %(most)s games."), {"most": most})})


def check(question: Question) -> None:
    check_length(question, MOST_GAMES)
    out_of_range = gettext_noop("Give a whole number from %(lowest)s to %(highest)s.")
    faults = {
        name: Finding(None, out_of_range, {"lowest": lowest, "highest": highest})
        for name, value, lowest, highest in _numbers(question)
        if value is not None and value not in range(lowest, highest + 1)
    }
    if not FIRST_YEAR <= question.date.year <= LAST_YEAR:
        years = {"first": FIRST_YEAR, "last": LAST_YEAR}
        faults["date"] = Finding(None, gettext_noop("Give a date in the years %(first)s to %(last)s."), years)
    for at, game in enumerate(question.games):
        if game.score is not None and game.score not in SCORES:
            faults[f"games.{at}.score"] = Finding(None, gettext_noop("A score is 1, 0.5 or 0."))
    if faults:
        raise BadQuestion(faults)


def _numbers(question: Question) -> Iterator[tuple[str, int | None, int, int]]:
    for name in ("rating", "highest_rating", "target"):
        yield name, getattr(question, name), LOWEST_RATING, HIGHEST_RATING
    yield "k", question.k, 1, HIGHEST_K
    yield "birth_year", question.birth_year, FIRST_YEAR, question.date.year
    yield "career_games", question.career_games, 0, MOST_CAREER_GAMES
    for at, game in enumerate(question.games):
        yield f"games.{at}.opponent_rating", game.opponent_rating, LOWEST_RATING, HIGHEST_RATING
        yield f"games.{at}.opponent_k", game.opponent_k, 1, HIGHEST_K
