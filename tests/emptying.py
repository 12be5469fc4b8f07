"""A pytest plugin that lets a test which commits have its tables emptied afterwards."""

import pytest


@pytest.fixture(autouse=True)
def _lift_the_guards_afterwards(request):
    """The triggers refuse the flush. It ends by signalling a migration, which installs them again."""
    marker = request.node.get_closest_marker("django_db")
    is_marked = marker and marker.kwargs.get("transaction")
    commits = is_marked or {"transactional_db", "live_server"} & set(request.fixturenames)
    if commits:
        request.getfixturevalue("transactional_db")  # set up before this fixture, so torn down after it
    yield
    if commits:
        from ledger.triggers import drop_triggers

        drop_triggers()
