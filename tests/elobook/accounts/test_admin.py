import re

from django.contrib.auth.models import AnonymousUser, Group, User
from django.test import Client

from elobook.accounts.roles import is_arbiter, is_officer
from elobook.api.tokens import issue_token
from ledger.models import AuditEntry
from tests.elobook.accounts.conftest import try_to_sign_in
from tests.elobook.staff import PASSWORD
from tests.registry import OFFICER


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


def test_reopening_an_account_revives_neither_its_sessions_nor_its_tokens(client, olga, arne):
    browser, secret = Client(), issue_token(arne, "League site", OFFICER)
    browser.force_login(arne)
    client.force_login(olga)
    for state in ({}, {"is_active": "on"}):
        client.post(f"/admin/auth/user/{arne.pk}/change/", {"username": "arne", "role": "Arbiter"} | state)
    assert browser.get("/admin/").status_code == 302
    assert Client().get("/api/v1/reports/1/", headers={"Authorization": f"Bearer {secret}"}).status_code == 401
    assert try_to_sign_in(browser, "arne").status_code == 302
    lines = client.get("/admin/audit/?q=league+arne").context["lines"]
    assert [(line.entry.action, line.subject) for line in lines] == [
        ("revoke", "League site"),
        ("issue", "League site"),
    ]


def test_changing_ones_own_password_is_audited_and_keeps_one_signed_in(client, arne):
    client.force_login(arne)
    new = {"new_password1": "quite another phrase", "new_password2": "quite another phrase"}
    assert client.post("/admin/password_change/", new | {"old_password": "wrong"}).status_code == 200
    assert client.post("/admin/password_change/", new | {"old_password": PASSWORD}).status_code == 302
    assert AuditEntry.objects.values_list("who", "action", "record").get() == ("arne", "change password", arne.pk)
    assert client.get("/admin/").status_code == 200
