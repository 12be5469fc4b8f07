import re
from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.db.models import F
from django_otp.plugins.otp_totp.models import TOTPDevice

from ledger.models import AuditEntry
from tests.elobook.accounts.conftest import try_to_sign_in


def guess(client, times):
    return [try_to_sign_in(client, password="guess").status_code for _ in range(times)]


def let_minutes_pass(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


def test_five_wrong_passwords_lock_that_address_out_and_no_other(client, olga):
    assert guess(client, 5) == [200, 200, 200, 200, 429]
    refused = try_to_sign_in(client)
    assert (refused.status_code, refused["Retry-After"]) == (429, "900")
    assert try_to_sign_in(client, address="192.0.2.2").status_code == 302


def test_guessing_on_does_not_lengthen_a_lock_out(client, olga):
    guess(client, 5)
    let_minutes_pass(14)
    assert guess(client, 2) == [429, 429]
    let_minutes_pass(2)
    assert try_to_sign_in(client).status_code == 302


def test_trying_many_names_from_one_address_is_limited_too(client, db, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("elobook.serving.rate_limits.time", type("Clock", (), {"time": lambda: 0}))
    settings.RATE_LIMITS, settings.DATA_FOLDER = {"sign-in": 2}, tmp_path
    assert [try_to_sign_in(client, name).status_code for name in "abc"] == [200, 200, 429]


def test_the_command_lets_a_locked_out_officer_who_lost_her_phone_back_in(client, olga):
    TOTPDevice.objects.create(user=olga, name="app")
    guess(client, 5)
    call_command("reset_account", "olga", "--totp", stdout=(output := StringIO()))
    password = output.getvalue().split()[-1]
    assert try_to_sign_in(client, password=password).status_code == 302
    assert set(AuditEntry.objects.values_list("action", flat=True)) == {"reset password", "remove second factor"}
    assert password not in str(list(AuditEntry.objects.values()))


def test_the_command_names_the_accounts_that_exist(olga):
    with pytest.raises(CommandError, match=r"no account named ola\. The accounts are: olga"):
        call_command("reset_account", "ola")


def test_a_mailed_link_leads_to_the_public_site_and_sets_a_new_password(client, olga, settings, mailoutbox):
    settings.MAIL_IS_SET_UP, settings.PUBLIC_URL = True, "https://ratings.example.org"
    guess(client, 5)
    client.post("/admin/password-reset/", {"email": "olga@example.org"})
    link = re.search(r"https://ratings\.example\.org(\S+)", mailoutbox[0].body)[1]
    new = "quite another phrase"
    done = client.post(client.get(link).url, {"new_password1": new, "new_password2": new}, follow=True)
    assert done.redirect_chain == [("/admin/password-reset/done/", 302)]
    assert try_to_sign_in(client, password=new).status_code == 302
    assert AuditEntry.objects.values_list("who", "action").get() == ("olga", "reset password")


def test_without_mail_the_reset_page_names_the_command(client, olga, mailoutbox):
    assert "elobook reset_account" in client.post("/admin/password-reset/", {"email": "olga@example.org"}).text
    assert not mailoutbox
