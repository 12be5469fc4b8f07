import time

import pytest
from django_otp.oath import TOTP

from elobook.accounts.roles import Role
from tests.elobook.staff import PASSWORD, make_account


def code_for(key, steps_ahead=0):
    codes = TOTP(key)
    codes.time = time.time() + 30 * steps_ahead
    return f"{codes.token():06}"


def try_to_sign_in(client, name="olga", password=PASSWORD, code="", address="192.0.2.1"):
    return client.post("/admin/login/", {"username": name, "password": password, "code": code}, REMOTE_ADDR=address)


@pytest.fixture
def olga(db):
    return make_account("olga", Role.OFFICER)


@pytest.fixture
def arne(db):
    return make_account("arne", Role.ARBITER)
