from xml.etree import ElementTree

from elobook.pages.charts import HEIGHT, Bars, Intervals, Line, bar_chart, line_chart, month_ticks
from ratings.rules.months import parse_month


def shapes(chart, tag):
    return [shape.attrib for shape in ElementTree.fromstring(chart).iter(tag)]


def test_no_data_gives_no_chart():
    assert line_chart([Line("a", [(1, None)])], label="") == bar_chart([], [], label="") == ""


def test_a_single_point_stands_in_the_middle():
    [dot] = shapes(line_chart([Line("a", [(7, 1500)])], label="", least_span=100), "circle")
    assert (dot["cx"], float(dot["cy"])) == ("50%", HEIGHT / 2)


def test_a_gap_breaks_the_line():
    [path] = shapes(line_chart([Line("a", [(0, 0), (1, 10), (2, None), (3, 10), (4, 0)])], label=""), "path")
    assert path["d"] == f"M0,{HEIGHT} 25,0M75,0 100,{HEIGHT}"


def test_bars_stack_upwards_and_negative_ones_hang_from_zero():
    chart = bar_chart(["x"], [Bars("a", [1]), Bars("b", [2]), Bars("c", [-2])], label="")
    unit = HEIGHT / 5
    drawn = [(float(bar["y"]) / unit, float(bar["height"]) / unit) for bar in shapes(chart, "rect")]
    assert drawn == [(2, 1), (0, 2), (3, 2)]


def test_an_interval_fits_inside_the_frame():
    whisker = shapes(line_chart([Intervals("a", [(1, 5, 0, 10)])], label=""), "line")[-1]
    assert (float(whisker["y1"]), float(whisker["y2"])) == (HEIGHT, 0)


def test_labels_stay_text():
    chart = bar_chart(["<i>"], [Bars("<i>", [1]), Bars("b", [1])], label='"<i>')
    assert "<i>" not in chart
    assert shapes(chart, "svg")[0]["aria-label"] == '"<i>'


def test_months_are_marked_by_years_once_there_are_enough():
    def marks(first, last):
        return [text for _month, text in month_ticks(parse_month(first), parse_month(last))]

    assert marks("2025-01", "2025-02") == ["01.2025", "02.2025"]
    assert marks("2006-05", "2026-04") == ["2010", "2015", "2020", "2025"]
