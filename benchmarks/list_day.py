"""List day: `python -m benchmarks.list_day`. With wrk on loopback, a mix of pages, search and API is held on
`elobook start`, first in quiet, then while a list is published and a correction confirmed.
"""

import argparse
import csv
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

from benchmarks.installations import Installation, free_port, postgresql_server
from benchmarks.registries import BUILT_THROUGH, Files, build
from benchmarks.synthetic import SIZES
from ratings.rules.months import spell_month
from tournaments.rates import Rate

CONNECTIONS = 8
LIST = "/api/v1/lists/standard/current/"
SCRIPT = """
local paths, at = {}, 0
for line in io.lines(%s) do paths[#paths + 1] = line end
function request() at = at %% #paths + 1; return wrk.format("GET", paths[at]) end
function done(run, latency)
  local e = run.errors
  print("figures", run.requests, e.connect + e.read + e.write + e.status + e.timeout, latency:percentile(99))
end
"""


def write_mix(files: Files, folder: Path) -> Path:
    with files.members[Rate.STANDARD].open() as members:
        players = random.Random(0).sample(list(csv.DictReader(members)), 250)
    paths = [
        path
        for number, player in enumerate(players, 1)
        for path in (
            f"/players/{player['id']}/",
            f"/search/?q={quote(player['name'])}",
            f"/api/v1/players/{player['id']}/",
            LIST,
            ("/", "/lists/standard/current/", f"/tournaments/{number}/", f"/api/v1/clubs/{number % 3 + 1}/players/")[
                number % 4
            ],
        )
    ]
    (folder / "paths").write_text("\n".join(paths))
    (folder / "mix.lua").write_text(SCRIPT % json.dumps(str(folder / "paths")))
    return folder / "mix.lua"


def get(port: int, path: str) -> bytes:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", path)
    return connection.getresponse().read()


@contextmanager
def serving(registry: Installation, workers: int) -> Iterator[int]:
    port = free_port()
    command = [sys.executable, "-m", "elobook", "start", "--port", str(port)]
    with subprocess.Popen(
        command, env=registry.env | {"ELOBOOK_WORKERS": str(workers)}, stdout=subprocess.DEVNULL
    ) as server:
        try:
            for _attempt in range(120):
                with suppress(OSError):
                    get(port, "/health/")
                    break
                time.sleep(0.25)
            yield port
        finally:
            server.terminate()


def hold(ports: list[int], script: Path, seconds: int, meanwhile: Callable[[], object] = lambda: None) -> str:
    command = ["wrk", "-t1", f"-c{CONNECTIONS // len(ports)}", f"-d{seconds}s", "--timeout", "30s", "-s", str(script)]
    loads = [
        subprocess.Popen([*command, f"http://127.0.0.1:{port}"], stdout=subprocess.PIPE, text=True) for port in ports
    ]
    meanwhile()
    figures = [map(float, re.findall(r"figures\s+(\S+)\s+(\S+)\s+(\S+)", load.communicate()[0])[0]) for load in loads]
    requests, errors, slowest = zip(*figures, strict=True)
    rate, milliseconds = sum(requests) / seconds, max(slowest) / 1000
    return f"{rate:.0f} requests/s, 99th percentile {milliseconds:.0f} ms, {sum(errors):.0f} errors"


def list_day(registry: Installation, port: int, month: int) -> None:
    """A reader beside wrk must only ever see the list as it stands before, between or after the two changes."""

    def whole_list() -> bytes:
        return get(port, f"{LIST}?page_size=1000")

    settled, seen, began = {whole_list()}, set(), time.perf_counter()
    for words in (["elobook", "publish", "--through", spell_month(month)], ["benchmarks.probes", "correction"]):
        with subprocess.Popen([sys.executable, "-m", *words], env=registry.env, stdout=subprocess.DEVNULL) as writer:
            while writer.poll() is None:
                seen.add(whole_list())
                time.sleep(0.25)
        if writer.returncode:
            sys.exit(f"{' '.join(words)} failed")
        settled.add(whole_list())
    print(
        f"  published and corrected in {time.perf_counter() - began:.0f} s; half-made lists seen: {len(seen - settled)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="nation")
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        files = Files.write(SIZES[options.size], Path(scratch, "files"), seed=1)
        script = write_mix(files, Path(scratch))
        for name, database, set_ups in (("sqlite", nullcontext(""), [1]), ("postgresql", postgresql_server(), [1, 2])):
            with database as server:
                registry = build(Path(scratch, name), server, files)
                for servers in set_ups:
                    with ExitStack() as stack:
                        ports = [
                            stack.enter_context(serving(registry, workers=2 // servers)) for _one in range(servers)
                        ]
                        hold(ports, script, 3)
                        print(f"{name}, app servers: {servers}\n  quiet: {hold(ports, script, options.seconds // 4)}")
                        changes = partial(list_day, registry, ports[0], BUILT_THROUGH + servers)
                        print(f"  list day: {hold(ports, script, options.seconds, changes)}", flush=True)


if __name__ == "__main__":
    main()
