"""Run by `elobook shell` on an upgraded registry: prints as JSON what it answers, and what staff can go on to do."""

import datetime
import json

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from elobook.operations.players.merge import unmerge
from elobook.operations.privacy.erase import erase
from elobook.operations.privacy.withhold import show_name
from elobook.operations.reports.uploads.submissions import approve_report, settle_report
from players.models import Player
from ratings.changes.amend import correct
from ratings.statistics.update import update_statistics
from ratings.verify import verify
from tests.registry import OFFICER
from tournaments.submissions import Submission, SubmittedFile

timezone.localdate = lambda *_zone, **_named: datetime.date(2025, 6, 15)
settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, 0)
kept = json.loads((settings.DATA_FOLDER.parent / "answers.json").read_text())
player = {one.national_id: one for one in Player.objects.all()}


def ask(path, token="good"):
    headers = {"Authorization": f"Bearer {kept['secrets'][token]}"}
    return Client(SERVER_NAME="localhost").get(f"/api/v1/{path}", headers=headers)


update_statistics()
found = {"faults": verify(), "answers": {path: ask(path).json() for path in kept["answers"]}}
found["tokens"] = {name: ask("reports/1/", name).status_code for name in kept["secrets"]}
found["password"] = User.objects.get(username="olga").check_password("a long enough phrase")

for key in ("A1", "A3"):
    show_name(player[key], OFFICER)
tournaments = sorted(ask("tournaments/").json()["results"], key=lambda one: one["id"])
found["tournaments"] = [[one["name"], one["place"]] for one in tournaments[2:6]]
found["reasons"] = [one["reason"] for one in ask("lists/standard/2025-05/").json()["list"]["editions"]]
found["changes"] = ask(f"changes/?since={kept['answers']['changes/']['results'][-1]['cursor']}").json()["results"]

settle_report(waiting := Submission.objects.get(title="June Cup"), {"late": True}, OFFICER)
approve_report(waiting, OFFICER)
found["approved_games"] = waiting.tournaments.get().games.count()
correct(lambda by: unmerge(player["A11"], by), OFFICER.because("Two people"))
erase(player["A8"].pk, OFFICER)
found["files_of_the_erased"] = sum(b"Gambitz" in bytes(file.data) for file in SubmittedFile.objects.all())
found["later_faults"] = verify()
print(json.dumps(found))
