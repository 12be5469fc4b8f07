"""Holding a running server under load with wrk, on loopback and for a set time."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.installations import Installation, free_port

SCRIPT = """
local paths, at = {}, 0
for line in io.lines(%s) do paths[#paths + 1] = line end
function request() at = at %% #paths + 1; return wrk.format("GET", paths[at]) end
function done(run, latency)
  local e = run.errors
  print("figures", run.requests, e.connect + e.read + e.write + e.status + e.timeout, latency:percentile(99))
end
"""


class Served(NamedTuple):
    requests_a_second: float
    errors: int
    # Within which 99 requests in 100 were answered.
    seconds: float


def get(port: int, path: str) -> bytes:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path)
        return connection.getresponse().read()


@contextmanager
def serving(registry: Installation) -> Iterator[int]:
    port = free_port()
    with registry.start("elobook", "start", "--port", str(port)) as server:
        try:
            for _attempt in range(120):
                with suppress(OSError):
                    get(port, "/health/")
                    break
                time.sleep(0.25)
            yield port
        finally:
            server.terminate()


class Load:
    """Visitors who ask for the paths in turn, from the start of the `with` until their time is up."""

    served: Served

    def __init__(self, port: int, paths: list[str], visitors: int, seconds: int) -> None:
        self._port, self._paths, self._visitors, self._seconds = port, paths, visitors, seconds

    def __enter__(self) -> "Load":
        self._folder = TemporaryDirectory()
        paths, script = Path(self._folder.name, "paths"), Path(self._folder.name, "mix.lua")
        paths.write_text("\n".join(self._paths))
        script.write_text(SCRIPT % json.dumps(str(paths)))
        options = ["-t1", f"-c{self._visitors}", f"-d{self._seconds}s", "--timeout", "60s", "-s", str(script)]
        self._wrk = subprocess.Popen(["wrk", *options, f"http://127.0.0.1:{self._port}"], stdout=subprocess.PIPE)
        return self

    def __exit__(self, *_error: object) -> None:
        [figures] = re.findall(rb"figures\s+(\S+)\s+(\S+)\s+(\S+)", self._wrk.communicate()[0])
        requests, errors, microseconds = map(int, figures)
        self.served = Served(requests / self._seconds, errors, microseconds / 10**6)
        self._folder.cleanup()
