"""The active players of a published list, in arrays, for counting those of a group who stand above a rating."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from elobook.queries.lists.filters import Filters
from elobook.queries.moment import Moment
from players.clubs import member_on
from players.federation import own_code
from players.models import Membership, Sex
from ratings.models import CURRENT, Standing
from ratings.months import Month
from ratings.rules.tables import Ints, Mask
from tournaments.rates import Rate


@dataclass
class Census:
    """An unknown birth year is 0, and so is no main club on the list's date."""

    year: int
    own_code: str
    keys: Ints
    ratings: Ints
    birth_years: Ints
    clubs: Ints
    is_female: Mask
    is_own: Mask

    def club_of(self, key: int) -> int:
        return int(self.clubs[self.keys == key].sum())

    def place(self, rating: int, group: Filters) -> tuple[int, int]:
        """A rating's place in a group, and its size. A group is of one club, or of the own federation, sex and age."""
        within = self.is_own.copy() if group.federation else np.ones_like(self.is_own)
        if group.club:
            within &= self.clubs == group.club
        if group.sex:
            within &= self.is_female
        if group.max_age is not None:
            within &= self.birth_years >= self.year - group.max_age
        if group.min_age is not None:
            within &= (self.birth_years > 0) & (self.birth_years <= self.year - group.min_age)
        return 1 + int(np.count_nonzero(within & (self.ratings > rating))), int(np.count_nonzero(within))


def census(moment: Moment, rate: Rate, month: Month) -> Census:
    return _as_of(moment.stamp, rate, month)


@lru_cache(maxsize=len(Rate))
def _as_of(_stamp: int, rate: Rate, month: Month) -> Census:
    """Every player's page needs it, and reading a whole list takes far longer than the page."""
    listed = Standing.objects.filter(series=rate, revision_to=CURRENT, month_from__lte=month, month_to__gt=month)
    active = listed.filter(rating__gt=0, inactive_from__gt=month)
    rows = active.values_list("player_id", "rating", "player__birth_year", "player__sex", "player__federation")
    clubs = dict(Membership.objects.filter(member_on(month.date), is_main=True).values_list("player_id", "club_id"))
    code = own_code()
    figures = [
        (key, rating, born or 0, clubs.get(key, 0), sex == Sex.FEMALE, federation in ("", code))
        for key, rating, born, sex, federation in rows
    ]
    keys, ratings, born, club, is_female, is_own = np.array(figures, np.int32).reshape(-1, 6).T.copy()
    return Census(month.date.year, code, keys, ratings, born, club, is_female > 0, is_own > 0)
