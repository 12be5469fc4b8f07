import pytest

from ledger.audit import Actor
from ledger.models import Door
from players.models import Player
from tests.players.records import register_players


@pytest.fixture
def by(db):
    return Actor("officer", Door.ADMIN, is_officer=True)


@pytest.fixture
def add(by):
    def add(name, national_id="", **details):
        player = Player(name=name, national_id=national_id, **details)
        register_players([player], by)
        return player

    return add
