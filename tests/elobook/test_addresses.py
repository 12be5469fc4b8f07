import pytest
from django.urls import reverse

from elobook.addresses import address


@pytest.mark.parametrize("key", ["P1", "987654321", "12/Б 7", "a?b#c%d", "<&'\">", "²"])
def test_an_address_is_the_one_that_django_gives(key):
    for view, parts in [("pages:player", [key]), ("pages:calculation", ["rapid", "2025-02", key])]:
        assert address(view, *parts) == reverse(view, args=parts)
