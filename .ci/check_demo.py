"""Start an installed `elobook` as a newcomer would, and check that the demo is whole, styled and translated."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

with socket.create_server(("127.0.0.1", 0)) as listener:
    PORT = listener.getsockname()[1]
BROWSER = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def fetch(path: str, form: dict[str, str] | None = None, language: str = "en") -> str:
    body = urlencode(form).encode() if form else None
    with BROWSER.open(Request(f"http://127.0.0.1:{PORT}{path}", body, {"Accept-Language": language}), None, 60) as page:
        return page.read().decode(errors="replace")


def wait_for(server: subprocess.Popen[str]) -> None:
    for _ in range(300):
        assert server.poll() is None, "the server stopped"
        with suppress(OSError):
            fetch("/health/")
            return
        time.sleep(0.2)
    sys.exit("the server did not answer")


def check_styles(path: str) -> None:
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', fetch(path))
    assert any(".css" in file for file in files), f"{path} has no styles"
    for file in files:
        assert fetch(file), f"{file} is empty"


def russian_words(page: str) -> set[str]:
    return set(re.findall("[а-яё]{3,}", page.lower()))


def check(password: str) -> None:
    token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', fetch("/admin/login/"))[0]
    fetch("/admin/login/", {"csrfmiddlewaretoken": token, "username": "officer", "password": password})
    assert "/admin/logout/" in fetch("/admin/"), "the printed password does not sign in"
    for path in ("/admin/", "/", "/api/v1/docs/"):
        check_styles(path)
    assert json.loads(fetch("/api/v1/lists/standard/current/"))["results"], "the demo has no list"
    assert len(russian_words(fetch("/", language="ru")) - russian_words(fetch("/"))) > 15, "no Russian translation"


with subprocess.Popen([sys.argv[1], "start", "--demo", f"--port={PORT}"], stdout=subprocess.PIPE, text=True) as server:
    try:
        password = next(line.split()[-1] for line in server.stdout or () if line.startswith("Password:"))
        wait_for(server)
        check(password)
    finally:
        server.terminate()
assert server.returncode == 0, "the server did not stop cleanly"
print("The installed demo serves styled, translated pages, the admin and the API.")
