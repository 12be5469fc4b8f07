import time

import pytest
from django.contrib.auth.models import User
from django_otp.oath import TOTP

from elobook.accounts.roles import Role, give_role

PASSWORD = "a long enough phrase"


def make_account(name, role):
    user = User.objects.create_user(name, f"{name}@example.org", PASSWORD)
    give_role(user, role)
    return user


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
