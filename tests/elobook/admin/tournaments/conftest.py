import pytest
from django.contrib.auth.models import User
from django.test import Client

from elobook.accounts.roles import Role, give_role
from tournaments.models import Status

NAMES = ("Anker, Rolf", "Berg, Inès", "Berg, Olav", "Dahl, Kari")


def account(name, role):
    user = User.objects.create(username=name, email=f"{name}@example.org")
    give_role(user, role)
    client = Client()
    client.force_login(user)
    client.user = user
    return client


@pytest.fixture
def officer(db):
    return account("officer", Role.OFFICER)


@pytest.fixture
def arbiter(db):
    return account("arbiter", Role.ARBITER)


@pytest.fixture
def players(registry):
    return [registry.player(2000, k=20, name=name) for name in NAMES]


@pytest.fixture
def event(registry, players, arbiter):
    return registry.tournament(players=players, status=Status.IN_PROGRESS, owner=arbiter.user, name="Winter Open")
