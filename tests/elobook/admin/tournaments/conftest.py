import pytest

from elobook.accounts.roles import Role
from tests.elobook.staff import signed_in
from tournaments.models import Status

NAMES = ("Anker, Rolf", "Berg, Inès", "Berg, Olav", "Dahl, Kari")


@pytest.fixture
def officer(db):
    return signed_in("officer", Role.OFFICER)


@pytest.fixture
def arbiter(db):
    return signed_in("arbiter", Role.ARBITER)


@pytest.fixture
def players(registry):
    return [registry.player(2000, k=20, name=name) for name in NAMES]


@pytest.fixture
def event(registry, players, arbiter):
    return registry.tournament(players=players, status=Status.IN_PROGRESS, owner=arbiter.user, name="Winter Open")
