"""Who is on the list, and how much they play."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from elobook.pages.charts import Bars, Line, bar_chart, line_chart, long_month, month_ticks, short_month
from elobook.pages.statistics.panel import Panel, band, grouped, of_last_year
from elobook.pages.statistics.ranges import NamedRange, range_chart
from elobook.pages.templatetags.figures import month_name
from elobook.queries.statistics.figures import ListFigures, Spread, Statistics
from ratings.statistics.pool import SMALLEST_GROUP

MOST_CLUBS, MOST_CLUBS_LISTED = 12, 100
CHARTED_LISTS = 36


def pool_panels(figures: Statistics) -> list[Panel]:
    months = figures.months
    return [
        _distribution(figures),
        _active(months),
        _games(months),
        _newcomers(months),
        _ages(figures),
        _clubs(figures),
    ]


def _distribution(figures: Statistics) -> Panel:
    title, bands = _("Ratings"), figures.distribution
    if not bands:
        return Panel(title, _("There are too few active players to show their ratings."))
    sentence = _("Half of the active players are rated %(rating)s or more.") % {"rating": figures.median_rating}
    bars = Bars(_("Players"), [each.players for each in bands])
    chart = bar_chart([str(each.lowest) for each in bands], [bars], label=sentence)
    rows = [(band(each.lowest, each.highest), each.players) for each in bands]
    return Panel(title, sentence, chart, [_("Rating"), _("Players")], rows)


def _active(months: list[ListFigures]) -> Panel:
    title = _("Active players")
    if len(months) < 2 or not any(each.rated_players for each in months):
        return Panel(title, _("There are too few lists with players to show a trend."))
    then, now = of_last_year(months, with_its_start=True)[0], months[-1]
    sentence = ngettext(
        "%(now)s player is active, against %(then)s on the list of %(month)s.",
        "%(now)s players are active, against %(then)s on the list of %(month)s.",
        now.active_players,
    ) % {"now": grouped(now.active_players), "then": grouped(then.active_players), "month": month_name(then.month)}
    lines = [
        Line(_("Active"), [(each.month, each.active_players) for each in months], "series-1"),
        Line(_("All rated"), [(each.month, each.rated_players) for each in months], "muted dashed"),
    ]
    ticks = month_ticks(months[0].month, now.month)
    chart = line_chart(lines, label=sentence, x_ticks=ticks, x_format=long_month, y_includes=[0])
    rows = [(month_name(each.month), each.active_players, each.rated_players) for each in reversed(months)]
    return Panel(title, sentence, chart, [_("List"), _("Active"), _("All rated")], rows)


def _games(months: list[ListFigures]) -> Panel:
    title, recent = _("Games on each list"), of_last_year(months[1:])
    if not any(each.games for each in months):
        return Panel(title, _("No game has been rated yet."))
    games = round(sum(each.games for each in recent) / len(recent))
    sentence = ngettext(
        "Since %(month)s, a list has rated %(games)s game on average.",
        "Since %(month)s, a list has rated %(games)s games on average.",
        games,
    ) % {"month": month_name(recent[0].month), "games": grouped(games)}
    return _monthly(title, sentence, _("Games"), {each.month: each.games for each in months[1:]})


def _newcomers(months: list[ListFigures]) -> Panel:
    title, recent = _("Newcomers"), of_last_year(months[1:])
    if not any(each.newcomers for each in months):
        return Panel(title, _("Nobody has earned a first rating yet."))
    players = sum(each.newcomers for each in recent)
    sentence = ngettext(
        "%(players)s player has earned a rating since %(month)s.",
        "%(players)s players have earned a rating since %(month)s.",
        players,
    ) % {"month": month_name(recent[0].month), "players": grouped(players)}
    return _monthly(title, sentence, title, {each.month: each.newcomers for each in months[1:]})


def _monthly(title: str, sentence: str, name: str, counts: dict[int, int]) -> Panel:
    shown = list(counts)[-CHARTED_LISTS:]
    chart = bar_chart(list(map(short_month, shown)), [Bars(name, [counts[month] for month in shown])], label=sentence)
    return Panel(
        title, sentence, chart, [_("List"), name], [(month_name(month), counts[month]) for month in reversed(counts)]
    )


def _ages(figures: Statistics) -> Panel:
    title, groups = _("Rating by age"), figures.by_age
    if len(groups) < 2:
        return Panel(title, _("Too few active players have a known birth year to compare ages."))
    best = max(groups, key=lambda group: group.median)
    sentence = _("Ratings are highest at ages %(ages)s, where the median is %(rating)s.") % {
        "ages": band(best.youngest, best.oldest),
        "rating": best.median,
    }
    return _spreads(title, sentence, _("Age"), [(band(each.youngest, each.oldest), each) for each in groups])


def _clubs(figures: Statistics) -> Panel:
    title, clubs = _("Clubs compared"), figures.clubs
    if len(clubs) < 2:
        return Panel(title, _("Too few clubs have %(fewest)s or more active players.") % {"fewest": SMALLEST_GROUP})
    sentence = _("%(club)s has the highest median rating, %(rating)s.") % {
        "club": clubs[0].name,
        "rating": clubs[0].median,
    }
    panel = _spreads(title, sentence, _("Club"), [(club.name, club) for club in clubs[:MOST_CLUBS_LISTED]])
    if len(clubs) <= MOST_CLUBS_LISTED:
        return panel
    cut = _("The table has the first %(shown)s clubs, and the API has all.") % {"shown": MOST_CLUBS_LISTED}
    return panel._replace(note=f"{panel.note} {cut}")


def _spreads(title: str, sentence: str, heading: str, groups: Sequence[tuple[str, Spread]]) -> Panel:
    drawn = [
        NamedRange(name, each.lower_quartile, each.median, each.upper_quartile, str(each.median))
        for name, each in groups
    ]
    return Panel(
        title,
        sentence,
        range_chart(drawn[:MOST_CLUBS], label=sentence),
        [heading, _("Players"), _("Lower quartile"), _("Median"), _("Upper quartile")],
        [(name, each.players, each.lower_quartile, each.median, each.upper_quartile) for name, each in groups],
        _("The dot is the median, and the bar holds the middle half of the active players."),
    )
