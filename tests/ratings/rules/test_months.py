from datetime import date

import pytest

from ratings.rules import months
from ratings.rules.editions import OUT_OF_REACH
from ratings.rules.eligibility import rating_cap


@pytest.mark.parametrize(
    ("last_day", "month"),
    [
        *[("2026-03-29", "2026-04"), ("2026-03-30", "2026-05"), ("2026-03-01", "2026-04"), ("2026-12-30", "2027-02")],
        *[("2026-02-26", "2026-03"), ("2026-02-27", "2026-04"), ("2028-02-27", "2028-03")],
    ],
)
def test_an_event_makes_the_first_list_three_days_after_it(last_day, month):
    assert months.spell_month(months.Calendar().first_list_for(date.fromisoformat(last_day))) == month


@pytest.mark.parametrize(("month", "day"), [("2026-04", "2026-03-29"), ("2027-01", "2026-12-29")])
def test_a_list_closes_three_days_before_its_date(month, day):
    assert months.Calendar().closing_date(months.parse_month(month)).isoformat() == day


@pytest.mark.parametrize("day", [1, 31])
def test_an_october_report_must_make_january_s_list(day):
    assert months.spell_month(months.Calendar().last_list_for(date(2026, 10, day))) == "2027-01"


@pytest.mark.parametrize(("last_day", "is_long"), [(30, False), (31, True)])
def test_an_event_of_more_than_30_days_is_long(last_day, is_long):
    assert months.is_long(date(2026, 3, 1), date(2026, 3, last_day)) is is_long


@pytest.mark.parametrize("text", ["2026-13", "2026-00", "2026-1", "26-01", "2026-01-01", "1899-12", "2200-01", ""])
def test_a_month_is_spelled_in_one_way(text):
    with pytest.raises(ValueError, match=f"^{text}$"):
        months.parse_month(text)


@pytest.mark.parametrize(
    ("minutes", "approved", "cap"), [(75, True, OUT_OF_REACH), (74, True, 1800), (75, False, 1800)]
)
def test_an_approved_event_at_45_plus_30_counts_for_any_rating(minutes, approved, cap):
    assert rating_cap(0, minutes, approved) == cap
