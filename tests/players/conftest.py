import pytest

from ledger.audit import Actor
from ledger.models import Door
from players.models import Player
from players.register import save_player


@pytest.fixture
def by(db):
    return Actor("officer", Door.ADMIN, is_officer=True)


@pytest.fixture
def add(by):
    def add(name, national_id="", **details):
        player = Player(name=name, national_id=national_id, **details)
        save_player(player, by)
        return player

    return add
