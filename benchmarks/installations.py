"""Scratch installations of the product, on either database, driven as real processes."""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psycopg


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None

    def __add__(self, other: Any) -> "Cost":
        return Cost(self.seconds + other.seconds, max(self.megabytes or 0, other.megabytes or 0))


class Release(NamedTuple):
    """A source tree, and a Python that has its libraries."""

    source: Path
    python: str


THIS_RELEASE = Release(Path(__file__).parent.parent, sys.executable)


def install_release(commit: str, folder: Path) -> Release:
    """An earlier release from this repository's history, with the libraries that it locked."""
    archive = subprocess.run(["git", "archive", commit], cwd=THIS_RELEASE.source, check=True, capture_output=True)
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    subprocess.run(["make", "install", f"PYTHON={sys.executable}"], cwd=folder, check=True, capture_output=True)
    return Release(folder, str(folder / ".venv/bin/python"))


def run(command: list[object], env: dict[str, str] | None = None, cwd: Path | None = None) -> tuple[Cost, str]:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        # A child's peak memory starts from its parent's, so a small process stands between.
        peak = "import os, resource, sys; code = os.spawnvp(os.P_WAIT, sys.argv[1], sys.argv[1:])\n"
        peak += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr); sys.exit(code)"
        began = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-S", "-c", peak, *map(str, command)], env=env, cwd=cwd, stdout=output, stderr=errors
        )
        seconds = time.perf_counter() - began
        output.seek(0), errors.seek(0)
        if done.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()[-3000:]}")
        peak_size = int(errors.read().split()[-1]) / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(seconds, peak_size), output.read()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def postgresql_program(name: str) -> str:
    debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debians[-1]) if debians else shutil.which(name) or sys.exit(f"PostgreSQL's {name} is not installed.")


@contextmanager
def postgresql_server() -> Iterator[str]:
    """A server of its own, with PostgreSQL's default settings. Gives its URL without a database."""
    user, port = "postgres" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(name: str, *arguments: str) -> None:
            command = [postgresql_program(name), "-D", folder, *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        control("initdb", "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        control("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgres://postgres@127.0.0.1:{port}"
        finally:
            control("pg_ctl", "stop", "-m", "immediate")


class Installation:
    """An empty registry, or a copy of another. Without a server it is on SQLite."""

    def __init__(
        self, folder: Path, server: str, copy_of: "Installation | None" = None, release: Release = THIS_RELEASE
    ) -> None:
        self.folder, self.server, self.release = folder, server, release
        self.url = server and f"{server}/{folder.name}"
        self.file = folder / "registry.sqlite3"
        folder.mkdir(parents=True)
        if server:
            self._ask(f"CREATE DATABASE {folder.name}" + (f" TEMPLATE {copy_of.folder.name}" if copy_of else ""))
        elif copy_of:
            with closing(sqlite3.connect(copy_of.file)) as source, closing(sqlite3.connect(self.file)) as copy:
                source.backup(copy)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("ELOBOOK_")}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is not compiled at each start
        self.env |= {"ELOBOOK_DATA": str(folder), "DATABASE_URL": self.url, "ELOBOOK_READS_A_MINUTE": str(10**9)}

    def command(self, *arguments: object) -> Cost:
        return self._run("elobook", *arguments)[0]

    def probe(self, name: str, *arguments: object) -> dict[str, float]:
        """Run one of `benchmarks.probes` inside the installation. Its figures are seconds; `peak` is its memory."""
        cost, output = self._run("benchmarks.probes", name, *arguments)
        return json.loads(output) | {"peak": cost.megabytes}

    def start(self, module: str, *arguments: str) -> subprocess.Popen:
        command = [self.release.python, "-m", module, *arguments]
        return subprocess.Popen(command, env=self.env, cwd=self.release.source, stdout=subprocess.DEVNULL)

    def remove(self) -> None:
        shutil.rmtree(self.folder)
        if self.server:
            self._ask(f"DROP DATABASE {self.folder.name} WITH (FORCE)")

    def _run(self, module: str, *arguments: object) -> tuple[Cost, str]:
        return run([self.release.python, "-m", module, *arguments], self.env, self.release.source)

    def _ask(self, statement: str) -> None:
        with psycopg.connect(f"{self.server}/postgres", autocommit=True) as connection:
            connection.execute(statement)
