import re
import runpy
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

import elobook.settings


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def read(**env):
        defaults = {"ELOBOOK_DATA": str(tmp_path / "data"), "ELOBOOK_SECRET_KEY": "", "DATABASE_URL": ""}
        for name, value in (defaults | env).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(elobook.settings.__file__)

    return read


def test_with_nothing_set_debug_is_off_and_the_data_is_private(settings_with, tmp_path):
    (tmp_path / "data").mkdir(mode=0o755)
    first = settings_with()
    assert not first["DEBUG"]
    assert str(settings_with()["SECRET_KEY"]) == str(first["SECRET_KEY"])
    assert [path.stat().st_mode & 0o077 for path in tmp_path.glob("**/*")] == [0, 0]
    assert str(settings_with(ELOBOOK_DATA=str(tmp_path / "other"))["SECRET_KEY"]) != str(first["SECRET_KEY"])


@pytest.mark.parametrize(
    ("url", "origin", "host", "is_secure"),
    [
        ("https://Ratings.Example.org:443/", "https://ratings.example.org", "ratings.example.org", True),
        ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443", "xn--bcher-kva.example", True),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000", "[2001:db8::1]", False),
    ],
)
def test_hosts_origins_and_cookies_follow_from_the_public_url(settings_with, url, origin, host, is_secure):
    found = settings_with(ELOBOOK_PUBLIC_URL=url)
    assert (found["CSRF_TRUSTED_ORIGINS"], found["ALLOWED_HOSTS"][-1]) == ([origin], host)
    assert (found["SESSION_COOKIE_SECURE"], found["SECURE_HSTS_SECONDS"] > 0) == (is_secure, is_secure)


def test_the_demo_shares_no_database_secret_or_mail_with_the_real_registry(settings_with, tmp_path):
    real = {"DATABASE_URL": "postgres://localhost/real", "ELOBOOK_SECRET_KEY": "real"}
    real["ELOBOOK_MAIL_URL"] = "smtp+tls://me:pw@localhost:587"
    assert settings_with(**real)["EMAIL_USE_TLS"]
    demo = settings_with(**real, ELOBOOK_DEMO="true", ELOBOOK_PUBLIC_URL="https://ratings.example.org")
    assert demo["DATABASES"]["default"]["NAME"] == tmp_path / "data" / "demo" / "registry.sqlite3"
    assert demo["SECRET_KEY"] != "real"
    assert not demo["MAIL_IS_SET_UP"]
    assert not demo["SECURE_SSL_REDIRECT"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ELOBOOK_PUBLIC_URL", "ratings.example.org"),
        ("ELOBOOK_PUBLIC_URL", "https://example.org/ratings"),
        ("DATABASE_URL", "mysql://me:hush@localhost/ratings"),
        ("DATABASE_URL", "postgres://me:hush/1@localhost/ratings"),
        ("ELOBOOK_MAIL_URL", "mail.example.org"),
        ("ELOBOOK_REQUIRE_TOTP", "ture"),
        ("ELOBOOK_TIME_ZONE", "Europe/Olso"),
        ("ELOBOOK_TRUSTED_PROXIES", "nginx"),
        ("ELOBOOK_LANGUAGE", "xx"),
        ("ELOBOOK_ENCODINGS", "utf_8,cp9999"),
        ("ELOBOOK_FEDERATION_CODE", "Norway"),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(settings_with, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        settings_with(**{name: value})
    assert "hush" not in str(refusal.value)


def test_the_deployment_check_is_clean_once_the_public_url_is_set(new_installation):
    env = {"ELOBOOK_PUBLIC_URL": "https://ratings.example.org", "ELOBOOK_SECRET_KEY": ""}
    checked = new_installation.run("check", "--deploy", "--fail-level", "WARNING", **env)
    assert checked.returncode == 0, checked.stderr


def test_the_manual_describes_every_setting_and_no_other():
    source = Path(elobook.settings.__file__)
    manual = (source.parents[1] / "docs" / "server.md").read_text()
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.M)) == set(
        re.findall(r'setting\("(\w+)"', source.read_text())
    )


@pytest.mark.parametrize(("url", "proxies"), [("https://example.org", ["127.0.0.1/32", "::1/128"]), ("", [])])
def test_a_site_with_tls_believes_the_proxy_on_its_own_machine(settings_with, url, proxies):
    assert [*map(str, settings_with(ELOBOOK_PUBLIC_URL=url)["TRUSTED_PROXIES"])] == proxies
