"""The active players of one list: by rating, by age and by club."""

import numpy as np

from ratings.rules.tables import Ints
from ratings.statistics.forecasts import Figures
from ratings.statistics.listed import Listed

RATING_STEP = 100
AGE_BANDS = (0, 11, 13, 15, 17, 19, 25, 35, 45, 55, 65, 75)
# A smaller group's figures would be one person's.
SMALLEST_GROUP = 5


def describe_pool(listed: Listed, rate: int, birth_year: Ints, club: Ints) -> Figures:
    """Everyone's birth year and club are 0 for none."""
    active = np.flatnonzero(listed.active[rate])
    if len(active) < SMALLEST_GROUP:
        return {"median_rating": None, "distribution": [], "by_age": [], "clubs": []}
    ratings, birth_year, club = listed.rating[rate, active], birth_year[active], club[active]
    counts = np.bincount(ratings // RATING_STEP).tolist()
    age_band = np.searchsorted(AGE_BANDS, listed.month // 12 - birth_year, side="right") * (birth_year > 0)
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
    order = np.lexsort((ratings, group))
    groups, starts, sizes = np.unique(group[order], return_index=True, return_counts=True)
    quartiles = ratings[order][starts[:, None] + (sizes[:, None] - 1) * np.arange(1, 4) // 4].tolist()
    return {
        key: {"players": size, "lower_quartile": lower, "median": median, "upper_quartile": upper}
        for key, size, (lower, median, upper) in zip(groups.tolist(), sizes.tolist(), quartiles, strict=True)
        if key and size >= SMALLEST_GROUP
    }
