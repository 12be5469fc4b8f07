"""A player's rating on each list, as first published and as revised."""

import datetime
from dataclasses import dataclass

from elobook.queries.careers.career import career_of
from elobook.queries.editions import ListStatus, status_of
from elobook.queries.moment import Moment
from elobook.queries.standings import Alteration, alteration, explain, holding
from elobook.queries.values import Revised
from players.models import Player
from ratings.models import ARCHIVE, CURRENT, Edition
from ratings.months import Month
from ratings.rules.months import month_of
from ratings.storage.archive import archived_lists, removed_lists
from tournaments.rates import RATE_SLUGS, Rate, RateName


@dataclass
class Point:
    """A player on one list. Where `has_calculation`, games or a change of K lie behind the figures."""

    rate: RateName
    month: Month
    status: ListStatus
    rating: int | None
    k: int | None
    games: int
    change: int | None
    inactive: bool
    has_calculation: bool
    revised: Revised | None = None


@dataclass
class InForce:
    """The rating on the list in force on a day. Prizes and eligibility went by `first_published`."""

    rate: RateName
    month: Month | None
    rating: int | None
    first_published: int | None
    revised: Revised | None


def history(moment: Moment, player: Player, rate: Rate | None = None) -> list[Point]:
    """By rate of play, then oldest first, from the first list that knows the player."""
    rates = list(Rate) if rate is None else [rate]
    series = [each + kind for each in rates for kind in (0, ARCHIVE)]
    career = career_of(moment, player)
    records, spans = career.records, {slot: held for slot, held in career.spans.items() if slot[1] in series}
    firsts = Edition.objects.filter(series__in={each for _player, each in spans}, number=1)
    lists = sorted(firsts.values_list("series", "month", "revision_id"), key=lambda row: (row[0] % ARCHIVE, row[1]))
    if any(each >= ARCHIVE for _player, each in spans):
        removed = removed_lists()
        lists = [row for row in lists if row[:2] not in removed]

    points: list[Point] = []
    alterations: dict[int, Alteration | None] = {}
    for each, month, first_revision in lists:
        for record in records if each >= ARCHIVE else records[:1]:
            held = [span for span in spans.get((record, each), ()) if span.month_from <= month < span.month_to]
            if span := holding(held, month):
                break
        slug, status = RATE_SLUGS[each % ARCHIVE], status_of(moment, each, month)
        altered = alteration(held, month, first_revision, CURRENT - 1)
        if span:
            inactive = bool(span.rating) and span.inactive_from <= month
            figures = (span.rating or None, span.k or None, span.games_on(month), span.change_on(month), inactive)
            points.append(Point(slug, Month(month), status, *figures, each < ARCHIVE and span.month_from == month))
        elif altered or (points and points[-1].rate == slug):
            points.append(Point(slug, Month(month), status, None, None, 0, None, False, False))
        else:
            continue
        alterations[len(points) - 1] = altered
    for place, revised in explain(moment, alterations).items():
        points[place].revised = revised
    return points


def rating_on(moment: Moment, player: Player, rate: Rate, day: datetime.date) -> InForce:
    archived = (one.month for one in archived_lists() if one.rate == rate and one.month <= month_of(day))
    month = moment.in_force_on(day) or max(archived, default=None)
    point = next((point for point in history(moment, player, rate) if point.month == month), None)
    rating, revised = (point.rating, point.revised) if point else (None, None)
    first_published = revised.first_published if revised else rating
    return InForce(RATE_SLUGS[rate], None if month is None else Month(month), rating, first_published, revised)
