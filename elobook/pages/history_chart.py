"""The chart on a player's page."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from elobook.pages.charts import Band, Line, line_chart, long_month, month_ticks
from elobook.pages.templatetags.figures import month_name
from elobook.queries.careers.history import Point
from elobook.queries.careers.steps import Step
from ratings.rules.months import Calendar


class Coming(NamedTuple):
    """A player's figures on a list that is still to be published."""

    month: int
    counted_games: int
    previous: int | None
    rating: int | None


def history_chart(
    points: Sequence[Point],
    live: Sequence[Coming],
    ranges: Sequence[tuple[int, int, int]],
    fide: Sequence[tuple[int, int | None]],
    steps: Mapping[int, list[Step]],
    calendar: Calendar,
) -> str:
    def with_steps(month: int, rating: int | None) -> list[tuple[float, int | None]]:
        """The ratings after a list's events or games are spread evenly over the time since the list before."""
        own, start = steps.get(month, []), calendar.list_before(month)
        ratings = [step.before for step in own[:1]] + [step.after for step in own[:-1]] + [rating]
        return [(start + (month - start) * at / len(ratings), one) for at, one in enumerate(ratings, 1)]

    archived = [(float(point.month), point.rating) for point in points if point.status == "archived"]
    own = [each for point in points if point.status != "archived" for each in with_steps(point.month, point.rating)]
    coming = own[-1:] + [each for one in live for each in with_steps(one.month, one.rating)] if live else []
    rated = [(math.ceil(x), rating) for x, rating in archived + own if rating]
    if not (described := rated or [(month, rating) for month, rating in fide if rating]):
        return ""
    (first, first_rating), (last, last_rating) = described[0], described[-1]
    lines: list[Line | Band] = [
        Band(_("Likely strength, unofficial"), [one for one in ranges if one[0] >= first]),
        Line("FIDE", fide if any(rating for _month, rating in fide) else [], "series-3"),
        Line(_("Archived lists"), archived + own[:1] if archived else [], "muted"),
        Line(_("Published lists"), own, "series-1"),
        Line(_("Live, unofficial"), coming, "series-2 dashed"),
    ]
    label = _("Rating history: %(first)s in %(start)s, %(last)s in %(end)s.") % {
        "first": first_rating,
        "start": month_name(first),
        "last": last_rating,
        "end": month_name(last),
    }
    months = [math.ceil(point[0]) for line in lines for point in line.points]
    return line_chart(
        [line for line in lines if line.points],
        label=label,
        x_ticks=month_ticks(min(months), max(months)),
        x_format=long_month,
        least_span=60,
        has_legend=not rated,
    )
