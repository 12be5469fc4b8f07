"""The manual's nginx, with TLS, in front of two workers whose clock crosses the end of a month."""

import json
import re
import shutil
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest
import trustme
from django.conf import global_settings

from elobook.accounts.roles import Role
from tests.elobook.management.test_start import free_port, wait_until
from tests.elobook.staff import PASSWORD, make_account

MANUAL = Path(__file__).parents[3] / "docs/server.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
FAKETIME = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
pytestmark = pytest.mark.skipif(not (NGINX and FAKETIME), reason="needs nginx and libfaketime")


def nginx_command(folder, authority, ports):
    site = re.search(r"(?s)```nginx\n(.*?)```", MANUAL.read_text())[1]
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    site = re.sub(r"/etc/letsencrypt/\S+pem", str(folder / "site.pem"), site)
    for usual, port in ports.items():
        site = re.sub(rf"((?<=listen )|127\.0\.0\.1:){usual}\b", f"127.0.0.1:{port}", site)
    spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {spools} {site} }}")
    return [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


@pytest.fixture
def clock(tmp_path):
    (file := tmp_path / "clock").write_text("@2025-01-31 22:50:00")
    return file


@pytest.fixture
def ask(this_installation, clock, tmp_path):
    authority, ports = trustme.CA(), {usual: free_port() for usual in (443, 80, 8000)}
    authority.configure_trust(trust := ssl.create_default_context())
    browser = build_opener(ProxyHandler({}), HTTPSHandler(context=trust), HTTPCookieProcessor())
    site = f"https://localhost:{ports[443]}"

    def ask(path, form=None):
        with browser.open(
            Request(site + path, form and urlencode(form).encode(), {"Origin": site}), timeout=60
        ) as page:
            return page.read().decode()

    def is_up():
        with suppress(OSError), browser.open(f"http://localhost:{ports[8000]}/health/"):
            return ask("/health/")

    settings = {"ELOBOOK_PUBLIC_URL": site, "ELOBOOK_WORKERS": "2", "ELOBOOK_TIME_ZONE": "Europe/Oslo"}
    faked = {"LD_PRELOAD": str(FAKETIME), "FAKETIME_TIMESTAMP_FILE": str(clock), "FAKETIME_NO_CACHE": "1"}
    faked |= {"FAKETIME_DONT_FAKE_MONOTONIC": "1"}
    with (
        subprocess.Popen(nginx_command(tmp_path, authority, ports)) as proxy,
        this_installation.spawn("start", "--port", ports[8000], **settings, **faked) as server,
    ):
        try:
            wait_until(lambda: server.poll() or proxy.poll() or is_up())
            yield ask
        finally:
            proxy.terminate()
            server.terminate()


def test_staff_sign_in_and_every_worker_turns_to_the_new_list_at_midnight(registry, ask, clock, settings):
    def tops():
        return {json.loads(ask("/api/v1/lists/standard/current/"))["results"][0]["rating"] for _ in range(12)}

    registry.play(registry.player(1800), registry.player(1800), "1-0")
    registry.publish("2025-02")
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    make_account("olga", Role.OFFICER)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', ask("/admin/login/"))[1]
    assert "/admin/logout/" in ask(
        "/admin/login/", {"csrfmiddlewaretoken": token, "username": "olga", "password": PASSWORD}
    )
    assert tops() == {1800}
    clock.write_text("@2025-02-01 00:00:01")
    assert tops() == {1810}
