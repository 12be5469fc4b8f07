import pytest

from elobook.accounts.roles import Role
from tests.elobook.staff import make_account


@pytest.fixture
def officer(db):
    return make_account("officer", Role.OFFICER)


@pytest.fixture
def arbiter(db):
    return make_account("arbiter", Role.ARBITER)


@pytest.fixture
def three(registry):
    """P1 to P3, each rated 1800 with K 20: a win is worth 10 points."""
    return [registry.player(1800, k=20, name=name) for name in ("Anker, Rolf", "Berg, Ida", "Dahl, Tor")]
