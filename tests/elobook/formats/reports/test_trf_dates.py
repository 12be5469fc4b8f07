from datetime import date

import pytest

from tests.elobook.formats.reports.samples import errors, only, row, trf, warnings


def report(first, last, *rounds):
    players = row(1, "Ash, Ann", "2 w 1", "2 b 1"), row(2, "Birch, Bob", "1 b 0", "1 w 0")
    return trf("132".ljust(91) + "  ".join(rounds), *players, days=(f"042 {first}", f"052 {last}"))


@pytest.mark.parametrize(
    "text", ["2020-05-29", "29/05/2020", "5/29/2020", "29.05.2020", "2020/05/29", "May 29, 2020", "29. 05. 2020"]
)
def test_the_first_day_is_read_in_every_usual_spelling(text):
    assert only(report(text, text)).start == date(2020, 5, 29)


@pytest.mark.parametrize(
    "rounds", [("26/04/03", "26/04/05"), ("03/04/26", "05/04/26"), ("26.03.04", "26.05.04"), ("03.04.26", "05.04.26")]
)
def test_round_dates_take_the_order_that_fits_the_tournament(rounds):
    tournament = only(report("2026/04/03", "2026/04/05", *rounds))
    assert [game.date for game in tournament.games] == [date(2026, 4, 3), date(2026, 4, 5)]


def test_round_dates_in_the_wrong_year_are_left_out():
    text = report("2026/04/03", "2026/04/05", "25/04/03", "25/04/05")
    assert [game.date for game in only(text).games] == [None, None]
    assert "4: The date of round 1, 2 is unclear" in warnings(text)


def test_the_last_day_settles_the_order_of_the_first():
    assert only(report("03/04/2026", "15/04/2026")).start == date(2026, 4, 3)


def test_two_digit_years_are_settled_by_the_span():
    assert only(report("24/09/29", "24/10/06")).start == date(2024, 9, 29)


@pytest.mark.parametrize("rounds", [(), ("26/04/03", "26/04/10")])
def test_days_that_could_be_either_way_round_are_asked_for(rounds):
    text = report("03/04/2026", "05/04/2026", *rounds)
    assert (only(text).start, only(text).end) == (None, None)
    assert "more than one way" in warnings(text)
    assert only(text, start=date(2026, 4, 3)).end == date(2026, 4, 5)


def test_given_days_fill_only_what_the_file_lacks():
    tournament = only(report("2026/04/03", ""), name="Other", start=date(2026, 1, 1), end=date(2026, 4, 9))
    assert (tournament.name, tournament.start, tournament.end) == ("Spring Open", date(2026, 4, 3), date(2026, 4, 9))


def test_impossible_days_are_errors():
    assert "2: “2026/02/30” is not a date" in errors(report("2026/02/30", "2026/03/01"))
    assert "is before the first day" in errors(report("2026/03/02", "2026/03/01"))
