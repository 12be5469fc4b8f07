import os
import re
import subprocess
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from elobook.accounts.roles import Role, give_role
from elobook.api.models import Token
from elobook.api.tokens import issue_token
from elobook.operations.reports.uploads.submissions import approve_report
from ledger.models import AuditEntry
from tournaments.submissions import Submission

SHEET = b"tournament,start,end,round,white,black,result\nSpring,2025-02-08,2025-02-08,1,P4,P2,1-0\n"


def arbiter(name):
    give_role(account := User(username=name), Role.ARBITER)
    return account


@pytest.fixture
def bearer(federation, registry):
    return {"Authorization": f"Bearer {issue_token(arbiter('league'), 'League site', registry.by)}"}


def send(client, headers, data=SHEET, **fields):
    return client.post("/api/v1/reports/", {"file": SimpleUploadedFile("games.csv", data), **fields}, headers=headers)


def test_a_report_sent_twice_waits_once_and_counts_only_when_approved(client, bearer, registry, ask):
    first, again = send(client, bearer), send(client, bearer)
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert (first.json()["status"], first.json()["month"]) == ("waiting", "2025-03")
    assert ask("players/P4/")["ratings"]["standard"]["live"] == 1890
    assert AuditEntry.objects.filter(kind="submission").values_list("who", "door").get() == ("league", "api")

    approve_report(Submission.objects.get(), registry.by)
    followed = client.get(first["Location"], headers=bearer)
    assert (followed.json()["status"], followed.json()["tournaments"][0]["name"]) == ("approved", "Spring")
    assert "private" in followed["Cache-Control"]
    assert ask("players/P4/")["ratings"]["standard"]["live"] == 1900


def test_a_faulty_report_is_refused_with_its_lines(client, bearer):
    answer = send(client, bearer, SHEET.replace(b"1-0", b"2-0"))
    assert (answer.status_code, answer.json()["report"]["status"]) == (422, "faulty")
    assert answer.json()["errors"][0]["message"].startswith("games.csv, line 2: ")


def test_a_request_without_a_usable_file_names_the_cause(client, bearer):
    assert client.post("/api/v1/reports/", SHEET, "text/csv", headers=bearer).status_code == 415
    refusals = [send(client, bearer, b""), send(client, bearer, start="soon"), send(client, bearer, late="yes")]
    assert [each.json()["errors"][0]["parameter"] for each in refusals] == ["file.0", "start", "late"]


def test_another_arbiter_cannot_follow_a_report(client, bearer, registry):
    other = {"Authorization": f"Bearer {issue_token(arbiter('other'), 'Other', registry.by)}"}
    url = send(client, bearer)["Location"]
    assert (client.get(url, headers=other).status_code, client.get(url).status_code) == (404, 401)


def test_a_missing_or_wrong_token_or_a_closed_account_stores_nothing(client, bearer):
    User.objects.update(is_active=False)
    for headers in ({}, {"Authorization": "Bearer wrong"}, bearer):
        refusal = send(client, headers)
        assert (refusal.status_code, refusal["WWW-Authenticate"]) == (401, "Bearer")
    assert not Submission.objects.exists()


def test_a_token_is_shown_once_kept_hashed_and_can_be_revoked(federation, client):
    client.force_login(account := arbiter("league"))
    issued = client.post("/admin/tokens/", {"name": "League site", "account": account.pk})
    [secret] = re.findall(r"elobook_[\w-]{43}", issued.text)
    assert "no-store" in issued["Cache-Control"]
    assert secret not in client.get("/admin/tokens/").text + str(
        [*Token.objects.values(), *AuditEntry.objects.values()]
    )
    assert send(client, {"Authorization": f"Bearer {secret}"}).status_code == 201
    client.post(f"/admin/tokens/{Token.objects.get().pk}/revoke/")
    assert send(client, {"Authorization": f"Bearer {secret}"}).status_code == 401


def test_an_arbiter_keeps_to_their_own_tokens(client, bearer):
    token = Token.objects.get()
    client.force_login(arbiter("other"))
    assert "League site" not in client.post("/admin/tokens/", {"name": "Mine", "account": token.account_id}).text
    assert client.post(f"/admin/tokens/{token.pk}/revoke/").status_code == 404
    assert Token.objects.get().revoked_at is None


def test_the_manuals_recipes_work(transactional_db, federation, bearer, live_server, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "api.md").read_text()
    (tmp_path / "games.csv").write_bytes(SHEET)
    given = {
        "API": f"{live_server.url}/api/v1",
        "CLUB": str(federation.rook.pk),
        "PLAYER": "P1",
        "no_proxy": "localhost",
    }
    given["TOKEN"] = bearer["Authorization"].removeprefix("Bearer ")
    expected = ['"official":1818', '"name":"Berg, Boris"', '"first_published":1992', '"name":"Cole, Carl"', "304"]
    expected += ['"new_rating":1803', '"entry":"Anker, Rolf"', '"status":"waiting"']
    for recipe, text in zip(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL), expected, strict=True):
        done = subprocess.run(
            ["sh", "-ec", recipe], env=os.environ | given, cwd=tmp_path, capture_output=True, text=True
        )
        assert (done.returncode, text in done.stdout) == (0, True), recipe + done.stdout + done.stderr
    assert (tmp_path / "list.csv").exists()
    assert list(tmp_path.glob("standard-2025-02-*swiss-manager.xlsx"))
