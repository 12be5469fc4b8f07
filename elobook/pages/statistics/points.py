"""Is there inflation, and where do the points come from?"""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.pages.charts import Bars, Line, bar_chart, line_chart, long_month, month_ticks, short_month
from elobook.pages.statistics.panel import Panel, grouped, of_last_year
from elobook.pages.templatetags.figures import figure, month_name, signed
from elobook.queries.statistics.figures import Account, Statistics

PART_NAMES = {
    "opening_ratings": gettext_lazy("Opening ratings"),
    "first_ratings": gettext_lazy("First ratings"),
    "seeds": gettext_lazy("Seeds"),
    "floor": gettext_lazy("Lost to the floor"),
    "floor_held": gettext_lazy("Given by a floor that holds"),
    "lift": gettext_lazy("Lift of March 2024"),
    "unequal_k": gettext_lazy("Unequal K"),
    "one_sided_limits": gettext_lazy("One-sided limits"),
    "one_sided_games": gettext_lazy("One-sided games"),
    "rounding": gettext_lazy("Rounding"),
}
FROM_GAMES = ("unequal_k", "one_sided_limits", "one_sided_games", "rounding")
FROM_ARRIVALS = ("opening_ratings", "first_ratings", "seeds")


def points_panels(figures: Statistics) -> list[Panel]:
    account = figures.account[1:]  # the opening list's points are all new
    if not any(getattr(each, part) for each in account for part in PART_NAMES):
        return [Panel(_("All points"), _("No list has moved a rating yet."))]
    return [_mean_rating(figures), _games(account), _whole(account)]


def drift(figures: Statistics) -> tuple[float, int] | None:
    """How far the active players' mean rating has moved in up to a year, and since which list."""
    recent = of_last_year(figures.months, with_its_start=True)
    means = [(each.mean_rating, each.month) for each in recent if each.mean_rating]
    return (means[-1][0] - means[0][0], means[0][1]) if len(means) > 1 else None


def _mean_rating(figures: Statistics) -> Panel:
    title, months = _("Mean rating"), figures.months
    if not (moved := drift(figures)):
        return Panel(title, _("There are too few lists with players to show a trend."))
    sentence = _("The mean rating of active players has moved by %(points)s since the list of %(month)s.") % {
        "points": signed(moved[0]),
        "month": month_name(moved[1]),
    }
    chart = line_chart(
        [Line(title, [(each.month, each.mean_rating) for each in months])],
        label=sentence,
        x_ticks=month_ticks(months[0].month, months[-1].month),
        x_format=long_month,
        least_span=100,
    )
    rows = [(month_name(each.month), figure(each.mean_rating, 1)) for each in reversed(months)]
    note = _("The step in March 2024 is FIDE's single lift of all ratings under 2000.")
    return Panel(
        title, sentence, chart, [_("List"), title], rows, note if any(each.lift for each in figures.account) else ""
    )


def _sum(account: Iterable[Account], *parts: str) -> float:
    return sum(getattr(each, part) for each in account for part in parts)


def _signed(points: float) -> str:
    return f"+{grouped(points)}" if round(points) > 0 else grouped(points)


def _stacked(account: list[Account], groups: dict[str, tuple[str, ...]], label: str) -> str:
    bars = [
        Bars(name, [round(_sum([each], *parts), 2) for each in account], f"series-{number}")
        for number, (name, parts) in enumerate(groups.items(), 1)
    ]
    return bar_chart(
        [short_month(each.month) for each in account], [each for each in bars if any(each.values)], label=label
    )


def _games(account: list[Account]) -> Panel:
    title, recent = _("Points made in games"), of_last_year(account)
    since = {"month": month_name(recent[0].month)}
    if not any(getattr(each, part) for each in recent for part in FROM_GAMES):
        return Panel(title, _("Since the list of %(month)s, games have neither made nor destroyed a point.") % since)
    sentence = _("Since the list of %(month)s, games have changed the pool by %(points)s; unequal Ks gave %(k)s.") % {
        "points": _signed(_sum(recent, *FROM_GAMES)),
        "k": _signed(_sum(recent, "unequal_k")),
        **since,
    }
    return Panel(
        title,
        sentence,
        _stacked(recent, {str(PART_NAMES[part]): (part,) for part in FROM_GAMES}, sentence),
        [_("Source"), _("Points")],
        [(PART_NAMES[part], signed(_sum(recent, part), 2)) for part in FROM_GAMES],
        _("A winner gains just what the loser gives only if both have the same K and the game counts alike for both."),
    )


def _whole(account: list[Account]) -> Panel:
    title, recent = _("All points"), of_last_year(account)
    sentence = _(
        "Since the list of %(month)s, the sum of all ratings has changed by %(change)s: "
        "%(arrivals)s from new players, %(floor)s at the floor and %(rest)s otherwise."
    ) % {
        "month": month_name(recent[0].month),
        "change": _signed(change := _sum(recent, "change")),
        "arrivals": _signed(arrivals := _sum(recent, *FROM_ARRIVALS)),
        "floor": _signed(floor := _sum(recent, "floor")),
        "rest": _signed(change - arrivals - floor),
    }
    groups = {_("Games"): FROM_GAMES, _("Lost to the floor"): ("floor",), _("New players"): FROM_ARRIVALS}
    parts = [part for part in PART_NAMES if any(getattr(each, part) for each in account)]
    return Panel(
        title,
        sentence,
        _stacked(recent, groups | {_("Lift of March 2024"): ("lift",)}, sentence),
        [_("List"), *(str(PART_NAMES[part]) for part in parts), _("Change"), _("Sum of all ratings")],
        [
            (
                month_name(each.month),
                *(signed(getattr(each, part), 2 if part in FROM_GAMES else 0) for part in parts),
                *(signed(each.change), grouped(each.rating_sum)),
            )
            for each in reversed(account)
        ],
        is_wide=True,
    )
