"""Do the ratings foretell results?"""

from django.utils.translation import gettext as _

from elobook.pages.charts import Intervals, Line, line_chart, long_month, month_ticks, percent
from elobook.pages.statistics.panel import Panel, band, grouped
from elobook.pages.statistics.ranges import NamedRange, range_chart
from elobook.pages.templatetags.figures import figure, month_name, signed
from elobook.queries.statistics.figures import Edge, Forecasts, Scores, Statistics
from ratings.statistics.forecasts import GAP_STEP
from ratings.statistics.summary import FEWEST_GAMES


def forecast_panels(figures: Statistics) -> list[Panel]:
    if not (forecasts := figures.forecasts):
        sentence = _("Too few games to tell: it takes %(fewest)s between rated players, and the lists hold %(games)s.")
        return [
            Panel(_("Expected and actual score"), sentence % {"fewest": FEWEST_GAMES, "games": figures.forecast_games})
        ]
    return [_by_difference(forecasts), _error(forecasts), _juniors(forecasts.juniors), _white(forecasts.white)]


def _score_columns() -> list[str]:
    return [_("Games"), _("Expected"), _("Actual"), _("Interval")]


def _score_cells(scores: Scores) -> tuple[str, ...]:
    interval = f"{percent(scores.low)} – {percent(scores.high)}"
    return grouped(scores.games), percent(scores.expected), percent(scores.actual), interval


def _by_difference(forecasts: Forecasts) -> Panel:
    title, bands, whole = _("Expected and actual score"), forecasts.by_difference, forecasts.favourites
    if whole.expected > whole.high:
        sentence = _("Ratings promise too much: favourites score %(actual)s where %(expected)s is expected.")
    elif whole.expected < whole.low:
        sentence = _("Ratings promise too little: favourites score %(actual)s where %(expected)s is expected.")
    else:
        sentence = _("Favourites score as their ratings promise: %(actual)s where %(expected)s is expected.")
    sentence %= {"actual": percent(whole.actual), "expected": percent(whole.expected)}
    middles = {each.lowest + GAP_STEP / 2: each for each in bands}
    series: list[Line | Intervals] = [
        Line(_("Expected"), [(x, each.expected) for x, each in middles.items()], "muted dashed"),
        Intervals(_("Actual"), [(x, each.actual, each.low, each.high) for x, each in middles.items()], "series-1"),
    ]
    return Panel(
        title,
        sentence,
        line_chart(series, label=sentence, y_format=percent, y_includes=[0.5, 1]),
        [_("Difference"), *_score_columns()],
        [(band(each.lowest, each.highest), *_score_cells(each)) for each in bands],
        _("The higher-rated player's score, by rating difference."),
    )


def _error(forecasts: Forecasts) -> Panel:
    title, quarters = _("Forecast error"), forecasts.by_quarter
    sentence = _("The mean squared error is %(error)s; calling every game even would give %(even)s.") % {
        "error": figure(forecasts.error, 3),
        "even": figure(forecasts.even_error, 3),
    }
    if len(quarters) < 2:
        return Panel(title, sentence, note=_("There are too few games to show a trend."))
    lines = [
        Line(_("Ratings"), [(each.month, each.error) for each in quarters], "series-1"),
        Line(_("Every game even"), [(each.month, each.even_error) for each in quarters], "muted dashed"),
    ]
    ticks = month_ticks(quarters[0].month, quarters[-1].month)
    return Panel(
        title,
        sentence,
        line_chart(lines, label=sentence, x_ticks=ticks, x_format=long_month, y_includes=[0]),
        [_("Quarter from"), _("Games"), _("Ratings"), _("Every game even")],
        [
            (month_name(each.month), each.games, figure(each.error, 4), figure(each.even_error, 4))
            for each in quarters[::-1]
        ],
        _("By quarter. Lower is better."),
    )


def _juniors(edge: Edge | None) -> Panel:
    if not edge:
        return Panel(_("Juniors"), _("Juniors have played too few games against adults to tell."))
    if edge.points_low > 0:
        sentence = _("Juniors are underrated by about %(points)s rating points against adults.")
    elif edge.points_high < 0:
        sentence = _("Juniors are overrated by about %(points)s rating points against adults.")
    else:
        sentence = _("Against adults, juniors score as their ratings promise, as far as these games can tell.")
    return _edge(_("Juniors"), sentence % {"points": abs(edge.points)}, edge)


def _white(edge: Edge | None) -> Panel:
    if not edge:
        return Panel(_("White's edge"), _("The colours are known in too few games to tell."))
    if edge.points_low > 0:
        sentence = _("Having White is worth about %(points)s rating points.")
    elif edge.points_high < 0:
        sentence = _("Having Black is worth about %(points)s rating points.")
    else:
        sentence = _("These games show no clear edge for either colour.")
    return _edge(_("White's edge"), sentence % {"points": abs(edge.points)}, edge)


def _edge(title: str, sentence: str, edge: Edge) -> Panel:
    rows = [
        NamedRange(_("Expected"), edge.expected, edge.expected, edge.expected, percent(edge.expected)),
        NamedRange(_("Actual"), edge.low, edge.actual, edge.high, percent(edge.actual)),
    ]
    points = f"{signed(edge.points)} ({signed(edge.points_low)} … {signed(edge.points_high)})"
    return Panel(
        title,
        sentence,
        range_chart(rows, label=sentence),
        [*_score_columns(), _("In rating points")],
        [(*_score_cells(edge), points)],
    )
