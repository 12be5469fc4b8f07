"""Every free text that the public reads goes through here, which takes out withheld names."""

from functools import lru_cache

from elobook.queries.moment import Moment
from tournaments.withheld_names import PublicTexts


def public_texts(moment: Moment) -> PublicTexts:
    return _as_of(moment.stamp)


@lru_cache(maxsize=1)
def _as_of(_stamp: int) -> PublicTexts:
    """Most pages need it, and it takes longer to make than they do."""
    return PublicTexts()
