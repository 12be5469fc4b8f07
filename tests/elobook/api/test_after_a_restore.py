"""Clubs hold cursors and ETags while the registry goes back to an earlier state."""

import pytest
from django.core.management import call_command

from elobook.operations.players.merge import merge
from ledger.backup.commands import back_up, restore
from ledger.models import Announcement
from ledger.triggers import drop_triggers
from ratings.changes.amend import correct


def test_what_was_given_out_before_the_backup_holds_and_what_came_later_does_not(
    transactional_db, registry, client, ask, tmp_path
):
    def merged(drop):
        correct(lambda by: merge(anna, drop, by), registry.by.because("One person"))
        return ask("changes/")["results"][-1]["cursor"], client.get("/api/v1/players/")["ETag"]

    def status(tag):
        return client.get("/api/v1/players/", headers={"If-None-Match": tag}).status_code

    anna, first, second, third = (registry.player() for _ in range(4))
    kept_cursor, kept_tag = merged(first)
    back_up(tmp_path / "backup")
    lost_cursor, lost_tag = merged(second)
    drop_triggers()
    call_command("flush", interactive=False, inhibit_post_migrate=True)
    restore(tmp_path / "backup")
    assert status(kept_tag) == 304

    merged(third)
    assert [change["drop"] for change in ask(f"changes/?since={kept_cursor}")["results"]] == ["P4"]
    assert "restored from a backup" in str(ask(f"changes/?since={lost_cursor}", 409))
    assert status(lost_tag) == 200


@pytest.mark.django_db
def test_a_cursor_of_the_first_release_is_good_for_its_own_item_alone(ask):
    old = Announcement.objects.create(kind="erasure", details={"player": "1"}, stamp=None)
    new = Announcement.objects.create(kind="erasure", details={"player": "2"})
    assert ask("changes/")["results"][0]["cursor"] == str(old.pk)
    assert [change["player"] for change in ask(f"changes/?since={old.pk}")["results"]] == ["2"]
    ask(f"changes/?since={new.pk}", 409)
