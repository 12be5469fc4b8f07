"""Accounts to test with."""

from django.contrib.auth.models import User
from django.test import Client

from elobook.accounts.roles import give_role

PASSWORD = "a long enough phrase"


def make_account(name, role):
    user = User.objects.create_user(name, f"{name}@example.org", PASSWORD)
    give_role(user, role)
    return user


def signed_in(name, role):
    """A client of a new account, which is its `user`."""
    client = Client()
    client.user = make_account(name, role)
    client.force_login(client.user)
    return client
