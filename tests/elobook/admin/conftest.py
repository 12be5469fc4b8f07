import pytest

from elobook.accounts.roles import Role
from tests.elobook.staff import make_account


@pytest.fixture
def officer(db):
    return make_account("olga", Role.OFFICER)
