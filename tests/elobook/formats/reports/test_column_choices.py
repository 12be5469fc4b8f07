"""The sender's own choice of what a table's columns hold."""

import pytest

from elobook.formats.tables.options import Choices, ReadOptions
from tests.elobook.formats.reports.samples import errors, games, only


@pytest.mark.parametrize(
    ("columns", "fault"),
    [
        ({"Naam": "white"}, "No column is headed or numbered “Naam”"),
        ({"1": "wizard"}, "cannot hold “wizard”"),
        ({"x": "round"}, "Several columns"),
    ],
)
def test_a_choice_that_does_not_fit_the_table_is_refused(columns, fault):
    assert fault in errors("white;black;result;x;x\nAnn;Bob;1-0;;\n", options=ReadOptions(Choices(columns=columns)))


def test_a_choice_outranks_a_heading():
    options = ReadOptions(Choices(columns={"white": "black", "black": "white"}))
    assert games(only("white;black;result\nAnn;Bob;1-0\n", options=options)) == [(None, "Bob", "Ann", "1-0")]
