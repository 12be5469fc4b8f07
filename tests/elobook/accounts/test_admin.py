import re

from django.contrib.auth.models import AnonymousUser, Group, User
from django.test import Client

from elobook.accounts.roles import is_arbiter, is_officer
from ledger.models import AuditEntry
from tests.elobook.accounts.conftest import try_to_sign_in
from tests.elobook.staff import PASSWORD


def test_migrating_sets_up_both_roles(db):
    assert set(Group.objects.values_list("name", flat=True)) == {"Officer", "Arbiter"}


def test_each_account_has_one_role_and_an_inactive_one_has_none(olga, arne):
    root = User.objects.create_superuser("root")
    roles = [(is_officer(user), is_arbiter(user)) for user in (olga, arne, root, AnonymousUser())]
    assert roles == [(True, False), (False, True), (True, False), (False, False)]
    olga.is_active = False
    assert not olga.has_perm("players.change_player")


def test_an_officer_makes_an_arbiter_who_can_sign_in(client, olga):
    client.force_login(olga)
    assert "permission" not in client.get("/admin/auth/user/add/").text.lower()
    details = {"username": "nina", "role": "Arbiter", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/admin/auth/user/add/", details)
    assert is_arbiter(User.objects.get(username="nina"))
    assert try_to_sign_in(Client(), "nina").status_code == 302
    entry = AuditEntry.objects.get()
    assert (entry.who, entry.after["role"], "password" in entry.after) == ("olga", "Arbiter", False)


def test_a_change_of_role_is_audited(client, olga, arne):
    client.force_login(olga)
    details = {"username": "arne", "email": arne.email, "role": "Officer", "is_active": "on"}
    client.post(f"/admin/auth/user/{arne.pk}/change/", details)
    assert AuditEntry.objects.values_list("before", "after").get() == ({"role": "Arbiter"}, {"role": "Officer"})


def test_an_officer_cannot_demote_or_shut_out_herself(client, olga):
    client.force_login(olga)
    saved = client.post(f"/admin/auth/user/{olga.pk}/change/", {"username": "olga", "role": "Arbiter"})
    assert saved.status_code == 302
    assert is_officer(User.objects.get())
    assert client.post(f"/admin/auth/user/{olga.pk}/delete/", {"post": "yes"}).status_code == 403


def test_an_arbiter_cannot_see_or_change_accounts(client, arne):
    client.force_login(arne)
    assert client.get("/admin/auth/user/").status_code == 403
    details = {"username": "arne", "role": "Officer", "is_active": "on"}
    assert client.post(f"/admin/auth/user/{arne.pk}/change/", details).status_code == 403


def test_an_officer_gives_an_arbiter_a_new_password(client, olga, arne):
    client.force_login(olga)
    shown = client.post("/admin/auth/user/", {"action": "give_new_password", "_selected_action": arne.pk})
    password = re.search(r"<td><code>(.+?)</code>", shown.text)[1]
    assert try_to_sign_in(Client(), "arne").status_code == 200
    assert try_to_sign_in(Client(), "arne", password).status_code == 302
