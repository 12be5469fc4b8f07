import errno
import io
import json
import os
import random
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, models
from django.test.utils import isolate_apps
from django_otp.plugins.otp_totp.models import TOTPDevice

from elobook.accounts.operations import UNUSED_FIRST_ACCOUNT, make_first_account
from elobook.accounts.roles import is_officer
from ledger.backup import commands
from ledger.backup.archive import MANIFEST
from ledger.backup.commands import back_up, restore
from ledger.backup.rows import load_rows, spelling_of, stored_fields, write_rows
from ledger.models import AuditEntry
from ledger.triggers import drop_triggers, missing_triggers
from ledger.writing import Refused, writing
from players.models import Club, Membership, Player
from ratings.models import Edition, Revision
from tests.processes import Installation

pytestmark = pytest.mark.django_db(transaction=True)

AWKWARD = "tab\t line\n return\r \\N \\. \\t \b\f\v 'Ёж' \"♞\" \u2028\\"


def everything():
    kept = [model for model in apps.get_models(True) if model._meta.app_label not in ("axes", "sessions")]
    return {model._meta.label: list(model._default_manager.order_by("pk").values()) for model in kept}


def empty_the_registry():
    drop_triggers()
    call_command("flush", interactive=False, inhibit_post_migrate=True)


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members[MANIFEST])
    change(manifest, members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def saved(tmp_path):
    make_first_account()
    TOTPDevice.objects.create(user=User.objects.get(), name="app")
    player = Player.objects.create(national_id="7", name=AWKWARD, birth_year=2012, birth_date=date(2012, 2, 29))
    Membership.objects.create(player=player, club=Club.objects.create(name="\\N"), is_main=False)
    moment = datetime(2026, 3, 1, 23, 59, 59, 120000, UTC)
    AuditEntry.objects.create(at=moment, who="", kind="player", record=2**40, after={"name": AWKWARD, "k": None})
    figures = {"series": 0, "month": 1, "number": 1, "rated_players": 0, "active_players": 0}
    with writing():
        Edition.objects.create(revision_id=1, histogram=b"\0\t\n", **figures)
        Revision.objects.create(id=1, kind="publication", who="olga")
    back_up(tmp_path / "backup")
    return tmp_path / "backup"


def test_a_restored_registry_has_every_row_and_gives_out_no_old_id(saved):
    gone = Club.objects.create(name="Closed")
    Club.objects.filter(pk=gone.pk).delete()
    back_up(saved)
    before = everything()
    empty_the_registry()
    restore(saved)
    assert everything() == before
    assert is_officer(User.objects.get())
    assert missing_triggers() == []
    assert Club.objects.create(name="New").pk == gone.pk + 1
    assert saved.stat().st_mode & 0o077 == 0


def test_a_backup_goes_through_sqlite_and_back_unchanged(saved, tmp_path):
    before, sqlite = everything(), Installation(tmp_path / "sqlite")
    assert sqlite.run("restore", saved).returncode == 0
    assert sqlite.run("backup", tmp_path / "again").returncode == 0
    with closing(sqlite3.connect(sqlite.folder / "registry.sqlite3")) as file:
        assert file.execute("SELECT name FROM players_player").fetchall() == [(AWKWARD,)]
        assert ("2026-03-01 23:59:59.120000",) in file.execute("SELECT at FROM ledger_auditentry").fetchall()
    empty_the_registry()
    restore(tmp_path / "again")
    assert everything() == before


@isolate_apps("ledger")
def test_bytes_and_floats_are_kept_exactly():
    class Sample(models.Model):  # noqa: DJ008
        content = models.BinaryField(null=True)
        number = models.FloatField(null=True)

        class Meta:
            app_label = "ledger"

    values = [(bytes(range(256)), 0.1 + 0.2), (b"", 5e-324), (None, None), (b"\\N" * 2**20, -1500.0000000000002)]
    with connection.schema_editor() as editor:
        editor.create_model(Sample)
        Sample.objects.bulk_create(Sample(content=content, number=number) for content, number in values)
        write_rows(Sample, text := io.BytesIO())
        assert text.getvalue().splitlines()[1:3] == [b"2\t\\\\x\t5e-324", b"3\t\\N\t\\N"]
        assert load_rows(Sample, stored_fields(Sample), io.BytesIO(text.getvalue())) == 4
        assert list(Sample.objects.order_by("pk").values_list("content", "number")) == values
        editor.delete_model(Sample)


def test_every_column_is_of_a_kind_that_a_backup_can_hold():
    assert all(spelling_of(field) for model in apps.get_models(True) for field in stored_fields(model))


def test_a_change_made_during_a_backup_is_wholly_left_out(saved, monkeypatch):
    def add_a_club():
        Club.objects.create(name=f"Late {os.urandom(4).hex()}")
        connection.close()

    def write_after_a_change(model, out):
        with ThreadPoolExecutor() as other:
            other.submit(add_a_club).result()
        return write_rows(model, out)

    monkeypatch.setattr(commands, "write_rows", write_after_a_change)
    assert back_up(saved).tables["players_club"].rows == 1
    assert Club.objects.count() > 1


def test_a_registry_that_holds_data_is_refused_and_kept(saved):
    before = everything()
    with pytest.raises(Refused, match="already holds data"):
        restore(saved, UNUSED_FIRST_ACCOUNT)
    assert everything() == before


def test_the_first_account_counts_as_data_once_it_has_been_used(saved, client):
    empty_the_registry()
    make_first_account()
    client.force_login(User.objects.get())
    with pytest.raises(Refused, match="already holds data"):
        restore(saved, UNUSED_FIRST_ACCOUNT)
    User.objects.update(last_login=None)
    restore(saved, UNUSED_FIRST_ACCOUNT)
    assert Player.objects.count() == 1


def test_a_changed_byte_or_a_missing_end_is_refused(saved):
    whole, chance = saved.read_bytes(), random.Random(1)
    with zipfile.ZipFile(saved) as archive:
        members = [info for info in archive.infolist() if info.compress_size > 60]
    for member in members:
        broken = bytearray(whole)
        broken[member.header_offset + 50 + len(member.filename) + chance.randrange(member.compress_size - 30)] ^= 0x55
        for content in (broken, whole[: member.header_offset]):
            saved.write_bytes(content)
            with pytest.raises(Refused, match="damaged"):
                restore(saved)
    assert len(members) > 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest, members: manifest.update(format_version=2), "later release"),
        (lambda manifest, members: manifest["migrations"].append(["players", "9999_later"]), "later release"),
        (lambda manifest, members: manifest.update(is_demo=True), "holds the demo"),
        (lambda manifest, members: members.update({"tables/players_club.tsv": b""}), "players_club is not as"),
        (lambda manifest, members: members.update({"tables/players_club.tsv": b"99999\tOther\t\n"}), "do not fit"),
    ],
)
def test_a_backup_that_cannot_be_loaded_leaves_the_registry_as_it_was(saved, change, message):
    empty_the_registry()
    make_first_account()
    before = everything()
    with pytest.raises(Refused, match=message):
        restore(rewritten(saved, change), UNUSED_FIRST_ACCOUNT)
    assert everything() == before


def test_a_backup_of_older_tables_is_migrated_on(saved):
    call_command("migrate", "otp_totp", "0001", verbosity=0)
    assert "created_at" not in back_up(saved).tables["otp_totp_totpdevice"].columns
    call_command("migrate", verbosity=0)
    empty_the_registry()
    restore(saved)
    assert TOTPDevice.objects.get().throttling_failure_count == 0


def test_a_backup_replaces_no_other_file_and_an_empty_registry_replaces_no_backup(saved, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(Refused, match="is not a backup"):
        back_up(tmp_path / "notes")
    whole = saved.read_bytes()
    empty_the_registry()
    with pytest.raises(Refused, match="registry is empty"):
        back_up(saved)
    assert (saved.read_bytes(), (tmp_path / "notes").read_text()) == (whole, "mine")


def test_a_backup_has_no_name_on_the_disk_until_it_is_whole(saved, tmp_path, monkeypatch):
    (folder := tmp_path / "backups").mkdir()
    seen = []
    monkeypatch.setattr(commands, "write_rows", lambda *table: seen.extend(folder.iterdir()) or write_rows(*table))
    back_up(folder / "new.zip")
    assert (seen, list(folder.iterdir())) == ([], [folder / "new.zip"])


def test_a_full_disk_is_named_as_the_cause_and_the_older_backup_stays(saved, monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            if self.tell() > 500:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return super().write(data)

    before = saved.read_bytes()
    monkeypatch.setattr("tempfile.TemporaryFile", lambda dir: Full())
    with pytest.raises(Refused, match="cannot be written: No space left on device"):
        back_up(saved)
    assert saved.read_bytes() == before
