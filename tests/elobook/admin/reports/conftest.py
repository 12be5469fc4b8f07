import pytest
from django.contrib.auth.models import User

from elobook.accounts.roles import Role, give_role


def account(name, role):
    user = User.objects.create(username=name, email=f"{name}@example.org")
    give_role(user, role)
    return user


@pytest.fixture
def officer(db):
    return account("officer", Role.OFFICER)


@pytest.fixture
def arbiter(db):
    return account("arbiter", Role.ARBITER)


@pytest.fixture
def three(registry):
    """P1 to P3, each rated 1800 with K 20: a win is worth 10 points."""
    return [registry.player(1800, k=20, name=name) for name in ("Anker, Rolf", "Berg, Ida", "Dahl, Tor")]
