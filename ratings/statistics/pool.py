"""The active players of one list: by rating, by age and by club."""

from typing import NamedTuple

import numpy as np

from ledger.database import read_integers
from players.clubs import member_on_sql
from ratings.rules.months import list_date
from ratings.rules.tables import Ints
from ratings.statistics.book import Book
from ratings.statistics.forecasts import Figures

RATING_STEP = 100
AGE_BANDS = (0, 11, 13, 15, 17, 19, 25, 35, 45, 55, 65, 75)
# A smaller group's figures would be one person's.
SMALLEST_GROUP = 5


class People(NamedTuple):
    """By player key; 0 for none."""

    birth_year: Ints
    club: Ints


def read_people(month: int, size: int) -> People:
    people = People(np.zeros(size, np.int32), np.zeros(size, np.int32))
    keys, years = read_integers(["id", "birth_year"], "players_player WHERE birth_year IS NOT NULL")
    people.birth_year[keys] = years
    holds, days = member_on_sql(list_date(month), "m")
    keys, clubs = read_integers(["player_id", "club_id"], f"players_membership m WHERE is_main AND {holds}", days)
    people.club[keys] = clubs
    return people


def describe_pool(book: Book, people: People, month: int) -> Figures:
    active = np.flatnonzero(book.active(month))
    if len(active) < SMALLEST_GROUP:
        return {"median_rating": None, "distribution": [], "by_age": [], "clubs": []}
    ratings, birth_year, club = book.listed["rating"][active], people.birth_year[active], people.club[active]
    counts = np.bincount(ratings // RATING_STEP).tolist()
    age_band = np.searchsorted(AGE_BANDS, month // 12 - birth_year, side="right") * (birth_year > 0)
    oldest = [*(age - 1 for age in AGE_BANDS[1:]), None]
    return {
        "median_rating": int(np.sort(ratings)[(len(ratings) - 1) // 2]),
        "distribution": [
            {"lowest": band * RATING_STEP, "highest": (band + 1) * RATING_STEP - 1, "players": counts[band]}
            for band in range(int(ratings.min()) // RATING_STEP, len(counts))
        ],
        "by_age": [
            {"youngest": AGE_BANDS[band - 1], "oldest": oldest[band - 1], **spread}
            for band, spread in _spreads(age_band, ratings).items()
        ],
        "clubs": [{"id": key, **spread} for key, spread in _spreads(club, ratings).items()],
    }


def _spreads(group: Ints, ratings: Ints) -> dict[int, Figures]:
    """The size and quartiles of each group but group 0."""
    ordered = np.sort((group.astype(np.int64) << 16) + ratings)
    groups, starts, sizes = np.unique(ordered >> 16, return_index=True, return_counts=True)
    quartiles = (ordered[starts[:, None] + (sizes[:, None] - 1) * np.arange(1, 4) // 4] & 0xFFFF).tolist()
    return {
        key: {"players": size, "lower_quartile": lower, "median": median, "upper_quartile": upper}
        for key, size, (lower, median, upper) in zip(groups.tolist(), sizes.tolist(), quartiles, strict=True)
        if key and size >= SMALLEST_GROUP
    }
