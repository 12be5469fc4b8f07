import pytest

from elobook.queries.cursors import Overtaken, slice_of


def test_rows_put_in_order_whole_go_on_unless_those_already_given_have_moved():
    following = slice_of([1, 2, 3, 4], None, 2).next
    assert slice_of([1, 2, 4, 5, 3], following, 9).rows == [4, 5, 3]
    with pytest.raises(Overtaken):
        slice_of([1, 3, 2, 4], following, 2)
