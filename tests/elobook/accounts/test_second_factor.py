from base64 import b32decode

import pytest
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice

from tests.browser import follow
from tests.elobook.accounts.conftest import code_for, try_to_sign_in
from tests.elobook.staff import PASSWORD


@pytest.fixture
def device(olga):
    return TOTPDevice.objects.create(user=olga, name="app")


def test_an_officer_sets_up_an_app_in_the_browser_and_signs_in_with_it(page, olga, settings):
    settings.REQUIRE_TOTP = True

    def sign_in(code=""):
        page.goto("/admin/login/?next=/admin/auth/user/")
        page.get_by_label("Username").fill("olga")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Code").fill(code)
        follow(page, "Sign in")

    sign_in()
    key = b32decode(page.locator("#key").inner_text().replace(" ", ""))
    page.get_by_label("Code:").fill(code_for(key))
    follow(page, "Turn on")
    assert page.url.endswith("/admin/")
    page.context.clear_cookies()
    sign_in(code_for(key, steps_ahead=1))
    assert "/login/" not in page.url
    assert page.get_by_role("link", name="olga").count() >= 1


def test_the_password_alone_does_not_open_an_account_with_an_app(client, device):
    assert "also needs the code" in try_to_sign_in(client).text
    assert client.get("/admin/").status_code == 302


def test_a_code_may_be_typed_in_two_groups_and_serves_once(client, device):
    code = code_for(device.bin_key)
    assert try_to_sign_in(client, code=f"{code[:3]} {code[3:]}").status_code == 302
    assert client.get("/admin/").status_code == 200
    assert "wrong or used up" in try_to_sign_in(Client(), code=code).text


def test_wrong_codes_count_towards_the_lock_out(client, device):
    assert [try_to_sign_in(client, code="x").status_code for _ in range(5)] == [200, 200, 200, 200, 429]


def test_a_session_from_before_the_app_was_set_up_ends(client, olga):
    try_to_sign_in(client)
    TOTPDevice.objects.create(user=olga, name="app")
    assert client.get("/admin/").url.startswith("/admin/login/")


def test_where_it_is_required_nothing_else_opens_until_an_app_is_set_up(client, olga, settings):
    settings.REQUIRE_TOTP = True
    try_to_sign_in(client)
    assert client.get("/admin/auth/user/").url == "/admin/second-factor/"
    assert client.post("/admin/auth/user/add/").url == "/admin/second-factor/"


def test_a_wrong_code_sets_up_nothing(client, olga):
    try_to_sign_in(client)
    assert "wrong or used up" in client.post("/admin/second-factor/", {"code": "12"}).text
    assert not TOTPDevice.objects.exists()


def test_removing_the_app_takes_a_code(client, device):
    try_to_sign_in(client, code=code_for(device.bin_key))
    client.post("/admin/second-factor/", {"code": "12"})
    assert TOTPDevice.objects.exists()
    client.post("/admin/second-factor/", {"code": code_for(device.bin_key, steps_ahead=1)})
    assert not TOTPDevice.objects.exists()


def test_a_right_code_is_taken_straight_after_wrong_ones(client, device):
    assert [try_to_sign_in(client, code="x").status_code for _ in range(4)] == [200] * 4
    assert try_to_sign_in(client, code=code_for(device.bin_key)).status_code == 302


def test_guessing_at_the_code_that_removes_the_app_is_locked_out_too(client, device):
    try_to_sign_in(client, code=code_for(device.bin_key))
    codes = ["12"] * 5 + [code_for(device.bin_key, steps_ahead=1)]
    assert [client.post("/admin/second-factor/", {"code": code}).status_code for code in codes] == [200] * 4 + [429] * 2
    assert TOTPDevice.objects.exists()
