"""The small values that the others are made of."""

import datetime
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar, cast

from ratings.rules.months import list_date, spell_month
from tournaments.formats.rates import Rate

RateName = Literal["standard", "rapid", "blitz"]
RATE_SLUGS = cast(tuple[RateName, ...], tuple(rate.slug for rate in Rate))
# No key is larger, and PostgreSQL refuses to compare with one that is.
LARGEST_KEY = 2**31 - 1
T = TypeVar("T")


class Missing(Exception):
    """There is no such record or list. The message says which."""


class Unknown(Missing):
    """A filter's value names nothing."""

    def __init__(self, parameter: str, message: str) -> None:
        super().__init__(message)
        self.parameter = parameter


class Month(int):
    """A month number that prints as YYYY-MM."""

    def __str__(self) -> str:
        return spell_month(self)

    @property
    def date(self) -> datetime.date:
        return list_date(self)


@dataclass
class Reason:
    """A code for programs, and a sentence in the reader's language."""

    code: str
    text: str


@dataclass
class Person:
    id: str
    name: str
    title: str | None
    federation: str | None
    is_withheld: bool


@dataclass
class ClubName:
    id: int
    name: str
    region: str | None


@dataclass
class TournamentName:
    id: int
    name: str


@dataclass
class Revised:
    """A correction changed these figures. `first_published` is the first edition's rating, if it gave one."""

    at: datetime.datetime
    reason: str
    first_published: int | None


@dataclass
class Page(Generic[T]):
    """Pass `next` as `after` for the rows that follow."""

    rows: list[T]
    next: str | None
