import datetime
from zoneinfo import ZoneInfo

from django.core.management import call_command
from django.utils import timezone

from players.federation import own_code
from players.models import Federation, Licence

DETAILS = {"name": "Kiribati Chess", "code": "kir", "time_zone": "Pacific/Kiritimati"}


def test_name_code_and_time_zone_hold_from_the_next_request(client, officer, monkeypatch):
    client.force_login(officer)
    client.post("/admin/moving-in/federation/", DETAILS)
    assert own_code() == "KIR"
    assert all("Kiribati Chess" in client.get(address).text for address in ("/", "/admin/", "/admin/password-reset/"))
    noon = datetime.datetime(2025, 3, 1, 12, tzinfo=ZoneInfo("UTC"))
    monkeypatch.setattr(timezone, "now", lambda: noon)
    assert client.get("/api/v1/lists/standard/live/").json()["list"]["date"] == "2025-03-02"


def test_midnight_is_the_federations_for_kept_answers_and_for_commands(client, db, monkeypatch, tmp_path):
    Federation.objects.create(time_zone="Pacific/Kiritimati")  # 14 hours ahead

    def tag_at(hour):
        monkeypatch.setattr(timezone, "now", lambda: datetime.datetime(2025, 3, 1, hour, tzinfo=ZoneInfo("UTC")))
        return client.get("/api/v1/overview/")["ETag"]

    assert tag_at(0) == tag_at(9) != tag_at(10) == tag_at(23)
    (members := tmp_path / "members.csv").write_text("name\nRolf Anker\n")
    call_command("import_list", members, "--complete")
    assert Licence.objects.get().first_day == datetime.date(2025, 3, 2)


def test_a_variable_outranks_the_admin_and_the_form_says_so(client, officer, settings):
    settings.FEDERATION_CODE = "NOR"
    client.force_login(officer)
    assert "ELOBOOK_FEDERATION_CODE sets this" in client.get("/admin/moving-in/federation/").text
    client.post("/admin/moving-in/federation/", DETAILS)
    assert (own_code(), Federation.objects.values_list("name", "code").get()) == ("NOR", ("Kiribati Chess", ""))
