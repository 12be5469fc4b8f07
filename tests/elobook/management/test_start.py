import json
import os
import re
import signal
import socket
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import pytest

from tests.ledger.test_kept_backup import KEPT

SLOW_SETTINGS = """
import time
from elobook.settings import *
from ratings.statistics.strength import estimates

def begin(*facts):
    with open({begun!r}, "a") as file:
        file.write("once")
    time.sleep(60)

estimates.Estimator = begin
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("waited a minute in vain")


def is_up(port):
    with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health/", timeout=30) as answer:
        return answer.status == 200


@contextmanager
def serving(installation, port):
    with installation.spawn("start", "--port", port, ELOBOOK_WORKERS="1") as server:
        try:
            wait_until(lambda: server.poll() is not None or is_up(port))
            assert server.poll() is None, server.stderr.read()
            yield server
        finally:
            server.kill()


def test_start_migrates_serves_shows_the_first_password_once_and_stops_cleanly(new_installation):
    port = free_port()
    with serving(new_installation, port) as server:
        with urlopen(f"http://127.0.0.1:{port}/static/admin/css/base.css") as styles:
            assert styles.headers.get_content_type() == "text/css"
        second = new_installation.run("start", "--port", port)
        assert (second.returncode, f"port {port}" in second.stderr) == (1, True)
        server.send_signal(signal.SIGTERM)
        output, errors = server.communicate()
        assert (server.returncode, errors) == (0, "")
        assert not list(new_installation.folder.glob("registry.sqlite3-*"))
        assert re.search(r"Username: officer\nPassword: \S{16}\n", output)
    with serving(new_installation, port) as server:
        server.kill()  # its worker must not stay behind
        assert "Password" not in server.communicate(timeout=60)[0]
        assert not is_up(port)


def test_the_statistics_catch_up_by_themselves_after_an_upgrade_and_a_publication(new_installation):
    def month_of_range():
        with urlopen(f"http://127.0.0.1:{port}/api/v1/players/A2/range/") as answer:
            return json.load(answer)["results"][0]["month"]

    port = free_port()
    new_installation.run("restore", KEPT)
    with serving(new_installation, port):
        assert month_of_range() == "2025-03"
        new_installation.run("publish", "--through", "2025-04")
        assert month_of_range() == "2025-04"


def test_the_work_on_the_statistics_ends_with_a_killed_server(new_installation, tmp_path):
    """The work, which is made slow, holds the server's output open for as long as it lives."""
    begun = tmp_path / "begun"
    (tmp_path / "slow_settings.py").write_text(SLOW_SETTINGS.format(begun=str(begun)))
    new_installation.run("restore", KEPT)
    path = os.pathsep.join([str(tmp_path), *sys.path])
    new_installation.env |= {"DJANGO_SETTINGS_MODULE": "slow_settings", "PYTHONPATH": path}
    with serving(new_installation, free_port()) as server:
        wait_until(begun.exists)
        server.kill()
        server.communicate(timeout=30)
    assert begun.read_text() == "once"
