import datetime

import pytest

from elobook.operations.players.duplicates import dismiss, merges_to_suggest, undo_dismissal
from elobook.operations.players.edit import delete_player
from elobook.operations.players.merge import merge, unmerge
from elobook.operations.privacy.erase import erase
from ledger.audit_search import history_of
from ledger.models import AuditEntry
from ledger.writing import Refused
from players.models import Ground, Namesakes
from ratings.changes.amend import correct


@pytest.fixture
def ankers(registry):
    return [registry.player(name="Anker, Rolf", birth_year=1980) for _each in range(3)]


def pairs():
    return [(one.older, one.newer) for one in merges_to_suggest()]


def test_each_pair_comes_once_and_the_likeliest_first(registry):
    day = [registry.player(name="Holm, Eva", birth_date=datetime.date(2011, 5, 17)) for _each in range(2)]
    year = [registry.player(name="Berg, Jon", birth_year=1990) for _each in range(2)]
    assert merges_to_suggest() == [(*day, Ground.BIRTH_DATE), (*year, Ground.BIRTH_YEAR)]
    assert merges_to_suggest(1) == [(*day, Ground.BIRTH_DATE)]


def test_a_dismissed_pair_makes_room_until_that_is_undone(registry, ankers):
    first, second, third = ankers
    for _twice in range(2):
        dismiss(third.pk, second.pk, registry.by)
    assert [one[:2] for one in merges_to_suggest(2)] == pairs() == [(first, third), (first, second)]
    undo_dismissal(Namesakes.objects.get().pk, registry.by)
    assert pairs() == [(second, third), (first, third), (first, second)]
    for player in (second, third):
        assert [entry.action for entry in history_of("player", [player.pk]).order_by("-pk")] == [
            "delete",
            "dismiss",
            "register",
        ]


def test_a_dismissal_follows_a_record_into_a_merge_and_out_again(registry, ankers):
    first, second, third = ankers
    dismiss(second.pk, third.pk, registry.by)
    correct(lambda by: merge(first, second, by), registry.by.because("Registered twice"))
    assert pairs() == []
    with pytest.raises(Refused, match="merged, erased or deleted"):
        dismiss(first.pk, second.pk, registry.by)
    correct(lambda by: unmerge(second, by), registry.by.because("Cousins"))
    assert pairs() == [(first, third), (first, second)]


def test_nothing_says_whose_namesake_an_erased_person_was(registry, ankers):
    first, second, third = ankers
    dismiss(first.pk, second.pk, registry.by)
    erase(second.pk, registry.by)
    assert not Namesakes.objects.exists()
    assert set(AuditEntry.objects.filter(kind="namesakes").values_list("parent", "after")) == {(None, None)}
    assert pairs() == [(first, third)]


def test_a_paired_record_can_be_deleted(registry, ankers):
    dismiss(ankers[0].pk, ankers[1].pk, registry.by)
    delete_player(ankers[0], registry.by)
    assert pairs() == [(ankers[1], ankers[2])]
