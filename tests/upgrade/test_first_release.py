"""A registry of release 0.1.0, as its database and as its backup, with all that its API then answered."""

import json
import re
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

from django.db import connection

HERE = Path(__file__).parent
# Worked out better since, and meant to differ.
BETTER = {"teams", "forecasts", "forecast_games", "title_marks"}


def differences(before, now, place):
    """An answer may have gained fields. A sentence beside its code may be reworded, and a finding better placed."""
    if isinstance(before, dict) and isinstance(now, dict):
        worded = {"text"} if "code" in before else {"message", "line"} if "file" in before else set()
        for name in before.keys() - BETTER - worded:
            yield from differences(before[name], now.get(name, "missing"), f"{place} {name}")
    elif isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        for number, items in enumerate(zip(before, now, strict=True)):
            yield from differences(*items, f"{place} {number}")
    elif before != now:
        yield f"{place}: {before!r:.100} is now {now!r:.100}"


def query(folder, sql):
    with closing(sqlite3.connect(folder / "registry.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def rows_in(folder):
    with closing(sqlite3.connect(folder / "registry.sqlite3")) as database:
        own = re.compile(r'INSERT INTO "(api|auth_user"|ledger_a|players|ratings|tournaments)')
        return sorted(filter(own.match, database.iterdump()))


def test_it_migrates_verifies_answers_as_before_and_can_be_worked_on(new_installation, tmp_path):
    def run(*arguments, **env):
        done = new_installation.run(*arguments, **env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with tarfile.open(HERE / "release-0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    if connection.vendor == "sqlite":
        new_installation.folder.mkdir()
        shutil.copy(tmp_path / "registry.sqlite3", new_installation.folder)
        # As if the newest games had been replaced. Old editions still know them by their ids.
        query(new_installation.folder, "UPDATE sqlite_sequence SET seq = 900 WHERE name = 'tournaments_game'")
        run("migrate")
        assert ("tournaments_game", 900) in query(new_installation.folder, "SELECT * FROM sqlite_sequence")
        run("restore", tmp_path / "backup.zip", ELOBOOK_DATA=str(tmp_path / "restored"))
        assert rows_in(tmp_path / "restored") == rows_in(new_installation.folder)
    else:
        run("restore", tmp_path / "backup.zip")
    found = json.loads(run("shell", "-v0", "-c", (HERE / "look_at_registry.py").read_text()))

    # That release left a gap for good, though the name had been shown again.
    before = (tmp_path / "answers.json").read_text().replace(json.dumps("[…] Open"), '"Sam Shyler Open"')
    answers = json.loads(before)["answers"]
    # Statistics are worked out anew, so the erased member no longer counts for her club.
    del answers["statistics/"]["clubs"]
    assert sorted(differences(answers, found.pop("answers"), "")) == []
    assert found == {
        "faults": [],
        "tokens": {"good": 200, "revoked": 401, "closed": 401},
        "password": True,
        # Shown again, the withheld return. The erased person and a birthday do not.
        "tournaments": [
            ["Rolf Anker Winter Cup", None],
            ["Anker v […]", None],
            ["Кубок Марии Петровой", None],
            ["Sam Shyler Open", "At Rolf Anker's"],
        ],
        "reasons": [
            None,
            "Anker and […] signed the wrong sheet",
            "Reported twice, as Мария Петрова noticed",
            "One person",
            "Anker was born on […]",
        ],
        "changes": [],
        "approved_games": 2,
        "files_of_the_erased": 0,
        "later_faults": [],
    }
