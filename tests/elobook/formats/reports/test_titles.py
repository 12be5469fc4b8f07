"""What the lines above a table say of the tournament."""

from datetime import date

import pytest

from tests.elobook.formats.reports.printed import CROSSTABLES
from tests.elobook.formats.reports.samples import only


def test_title_rows_give_what_neither_the_table_nor_its_sender_does():
    titles = (
        "Moor Open\nLocation : Moor\nDate : 2026/03/07 to 2026/03/08\nLast update 09.03.2026 18:02:11\nFinal Ranking\n"
    )
    text = titles + CROSSTABLES["German, by rank"]
    read_as = only(text)
    assert (read_as.name, read_as.place, read_as.start, read_as.end) == (
        "Moor Open",
        "Moor",
        date(2026, 3, 7),
        date(2026, 3, 8),
    )
    given = only(text, name="Fen Open", start=date(2026, 4, 1))
    assert (given.name, given.start, given.end) == ("Fen Open", date(2026, 4, 1), None)


@pytest.mark.parametrize("title", ["Frankfurt Sprint", "Next Generation Cup", "Moor League, round 3"])
def test_a_name_may_hold_words_like_those_of_other_titles(title):
    assert only(f"{title}\n" + CROSSTABLES["German, by rank"]).name == title


def test_a_label_and_its_value_may_have_a_cell_each():
    tournament = only("Organizer(s);Moor CC\nMoor Open\n" + CROSSTABLES["German, by rank"])
    assert (tournament.name, tournament.organiser) == ("Moor Open", "Moor CC")


@pytest.mark.parametrize("title", ["Exported 2026-05-01", "Date : 03/04/2026", "Final Ranking", "7-8 March 2026"])
def test_a_title_that_may_mean_something_else_gives_no_name_or_day(title):
    tournament = only(f"{title}\n" + CROSSTABLES["German, by rank"])
    assert (tournament.name, tournament.start) == ("", None)
