"""A pytest plugin for running `elobook` as real processes."""

import os
import subprocess
import sys
import uuid
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection


class Installation:
    """A data folder and a database, and the `elobook` command pointed at them."""

    def __init__(self, folder, database_url=""):
        self.folder = folder
        self.env = os.environ | {"ELOBOOK_DATA": str(folder), "DATABASE_URL": database_url, "PYTHONWARNINGS": "error"}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)  # the tests' own
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # only the browser tests need it

    def spawn(self, *arguments, **env):
        command = [sys.executable, "-m", "elobook", *map(str, arguments)]
        return subprocess.Popen(command, env=self.env | env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def run(self, *arguments, **env):
        with self.spawn(*arguments, **env) as process:
            output, errors = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def url_of_database(name):
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


@pytest.fixture
def this_installation(transactional_db, tmp_path):
    """Commands that work on the test's own database."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "postgresql":
        return Installation(tmp_path / "this", url_of_database(name))
    (tmp_path / "this").mkdir()
    (tmp_path / "this" / "registry.sqlite3").symlink_to(name)
    return Installation(tmp_path / "this")


@pytest.fixture
def new_installation(tmp_path):
    """Commands that work on a database without tables, of the kind that the tests are running on."""
    if connection.vendor != "postgresql":
        yield Installation(tmp_path / "new")
        return
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(url_of_database("postgres"), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield Installation(tmp_path / "new", url_of_database(name))
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
