import subprocess
import sys
from ipaddress import ip_network
from types import SimpleNamespace

import pytest

from elobook.serving import rate_limits
from elobook.serving.clients import client_address
from elobook.serving.rate_limits import seconds_to_wait

COUNT_IN_A_WORKER = """
import pathlib, sys, types
from django.conf import settings
from elobook.serving import rate_limits
settings.configure(RATE_LIMITS={"read": 500}, DATA_FOLDER=pathlib.Path(sys.argv[1]))
rate_limits.time = types.SimpleNamespace(time=lambda: 0)
print(sum(not rate_limits.seconds_to_wait("read", "a") for _ in range(300)))
"""


@pytest.fixture
def clock(settings, tmp_path, monkeypatch):
    settings.RATE_LIMITS, settings.DATA_FOLDER = {"read": 2, "submit": 1, "free": 0}, tmp_path
    clock = SimpleNamespace(now=615, time=lambda: clock.now)
    monkeypatch.setattr(rate_limits, "time", clock)
    return clock


def test_a_client_past_the_limit_waits_for_the_next_minute(clock):
    assert [seconds_to_wait("read", "a") for _ in range(3)] == [0, 0, 45]
    assert (seconds_to_wait("read", "b"), seconds_to_wait("submit", "a"), seconds_to_wait("free", "a")) == (0, 0, 0)
    clock.now += 45
    assert seconds_to_wait("read", "a") == 0


def test_workers_share_one_count(tmp_path):
    command = [sys.executable, "-c", COUNT_IN_A_WORKER, tmp_path]
    workers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert sum(int(worker.communicate()[0]) for worker in workers) == 500


def test_a_broken_counter_lets_requests_through_and_is_logged(clock, tmp_path, caplog):
    (tmp_path / "rate-limits.sqlite3").write_text("not a database" * 100)
    assert seconds_to_wait("read", "a") == 0
    assert "cannot be counted" in caplog.text


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "client"),
    [
        ([], "127.0.0.1", "192.0.2.7", "127.0.0.1"),
        (["127.0.0.1"], "198.51.100.1", "192.0.2.7", "198.51.100.1"),
        (["127.0.0.1"], "127.0.0.1", "203.0.113.9, 192.0.2.7", "192.0.2.7"),
        (["127.0.0.1", "198.51.100.0/24"], "::ffff:127.0.0.1", "192.0.2.7,198.51.100.4", "192.0.2.7"),
        (["127.0.0.1"], "127.0.0.1", "unknown", "0.0.0.0"),
        (["127.0.0.1"], "127.0.0.1", "192.0.2.7:4711", "192.0.2.7"),
        (["127.0.0.1"], "127.0.0.1", "[2001:db8:1:2::9]:4711", "2001:db8:1:2::"),
        ([], "2001:db8:1:2:3:4:5:6", "", "2001:db8:1:2::"),
    ],
)
def test_only_a_configured_proxy_may_name_the_client(rf, settings, proxies, peer, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network(proxy) for proxy in proxies]
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client
