"""Where the registry stands for one request."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.utils import timezone

from ledger.database import snapshot
from ledger.models import Position
from ratings.months import Month
from ratings.rules import months
from ratings.rules.editions import Rulebook
from ratings.storage.rulebook import read_rulebook


@dataclass(frozen=True)
class Moment:
    today: datetime.date
    stamp: int = 0
    revision: int = 0
    opening: Month | None = None
    published: Month | None = None
    live_through: Month | None = None
    # By player's key, what `career_of` has read.
    careers: dict[int, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def now(cls) -> "Moment":
        position = Position.read()
        lists = (position.opening or position.live_from, position.published, position.live_through)
        opening, published, live_through = (Month(month) if month and month > 0 else None for month in lists)
        return cls(timezone.localdate(), position.stamp, position.revision, opening, published, live_through)

    @cached_property
    def rulebook(self) -> Rulebook:
        return read_rulebook(self.opening)

    @property
    def calendar(self) -> months.Calendar:
        return self.rulebook.calendar

    @property
    def current(self) -> Month | None:
        """The newest published list whose date has come."""
        return self.in_force_on(self.today)

    @property
    def upcoming(self) -> Month | None:
        """The list published ahead of its date."""
        return self.published if self.published and self.published > months.month_of(self.today) else None

    @property
    def next_list(self) -> Month:
        """The first list still to be published."""
        if self.opening and not self.published:
            return self.opening
        return Month(self.calendar.list_after(self.published or months.month_of(self.today)))

    @property
    def closing_date(self) -> datetime.date:
        return self.calendar.closing_date(self.next_list)

    def in_force_on(self, day: datetime.date) -> Month | None:
        month = months.month_of(day)
        if self.published and self.opening and self.opening <= month:
            return self.published if self.published <= month else Month(self.calendar.list_in_force(month))
        return None

    def is_published(self, month: int) -> bool:
        return self.published is not None and month <= self.published


@contextmanager
def reading() -> Iterator[Moment]:
    """All that is read inside comes from one state of the registry."""
    with snapshot():
        yield Moment.now()
