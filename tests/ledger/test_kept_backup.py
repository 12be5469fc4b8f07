"""A backup made by the first release, which every later release must open. Never make it anew."""

import csv
import io
from pathlib import Path

KEPT = Path(__file__).with_name("format-1.backup")
QUESTIONS = """
from django.contrib.auth.models import User
from players.models import Namesakes, RememberedChoice
from ratings.models import Live
from tournaments.submissions import SubmittedFile
print(User.objects.get().username, bytes(SubmittedFile.objects.get().data).splitlines()[1].decode())
print(sorted(Live.objects.values_list("player__national_id", "rating")))
print(Namesakes.objects.get().newer.national_id, RememberedChoice.objects.get().name)
"""


def test_the_first_releases_backup_opens_whole(new_installation):
    def run(*arguments):
        done = new_installation.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def ratings(*arguments):
        rows = csv.DictReader(io.StringIO(run("export_list", *arguments).lstrip("\ufeff")))
        return {row["name"]: int(row["rating"]) for row in rows}

    run("restore", KEPT)
    run("verify")
    # Rookwell beat her equal (+10) and one 400 below (+1.6); a correction then reversed the first game.
    assert ratings("2025-03", "--edition", 1) == {"Rookwell, Ada": 2012, "Ладьин, Борис": 1990, "Pawnsen, Inès": 1597}
    assert ratings("2025-03") == {"Ладьин, Борис": 2010, "Rookwell, Ada": 1992, "Pawnsen, Inès": 1597}
    assert ratings("2024-06") == {"Rookwell, Ada": 1950}
    # An unpublished draw across 400 points is worth 0.42 of K 20 and of K 40.
    assert run("shell", "-v0", "-c", QUESTIONS).splitlines() == [
        "arbiter April Cup,2025-04-05,2025-04-05,1,A1,A2,1-0",
        "[('A2', 2002), ('A3', 1614)]",
        "A6 Rookwell, A.",
    ]
    run("unmerge_player", "A4", "--reason", "Two people")
