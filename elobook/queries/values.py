"""The small values that the others are made of."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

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
    code: str | None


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
    """Pass `next` as `after` for the rows that follow. Rows that are reached by counting also have the rest."""

    rows: list[T]
    next: str | None
    previous: str | None = None
    start: int = 0
    total: int | None = None

    def __iter__(self) -> Iterator[T]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


class Deferred(Sequence[T]):
    """Rows in a known order, written out only as a slice is taken. Take it inside the same `reading()`."""

    def __init__(self, keys: list[Any], write_out: Callable[[list[Any]], list[T]]) -> None:
        self.keys, self._write_out = keys, write_out

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, place: Any) -> Any:
        return self._write_out(self.keys[place]) if isinstance(place, slice) else self._write_out([self.keys[place]])[0]

    def __iter__(self) -> Iterator[T]:
        return iter(self[:])
