import json
from datetime import date

import pytest

from ledger.models import AuditEntry
from ledger.writing import Refused
from players.clubs import move_to_clubs
from players.matching.remembered import remember_choices
from players.matching.values import Person
from players.merge import absorb, anonymise, release
from players.models import FormerName, Membership, NameKey, Player, RememberedChoice
from tests.players.records import save_player


def everything():
    tables = [list(model.objects.order_by("pk").values()) for model in (Player, Membership, FormerName)]
    return tables, set(NameKey.objects.values_list("key", "player"))


def test_a_merge_moves_what_is_the_players_and_its_undoing_restores_both(add, by):
    keep, drop, moved = add("Berg, Eva"), add("Holm, Eva", fide_id=5, is_withheld=True), date(2020, 1, 1)
    move_to_clubs({keep.pk: "North"}, None, by, {keep.pk: moved})
    move_to_clubs({drop.pk: "South"}, None, by)
    before = everything()
    undo = json.dumps(absorb(keep, drop, by))
    keep.refresh_from_db()
    assert (keep.fide_id, keep.is_withheld, keep.merged_records.get()) == (5, True, drop)
    assert set(keep.memberships.values_list("club__name", "start", "end", "is_main")) == {
        ("South", None, moved, True),
        ("South", moved, None, False),
        ("North", moved, None, True),
    }
    assert "Holm" not in undo
    release(keep, drop, json.loads(undo), by)
    assert everything() == before


def test_a_chain_of_merges_points_at_its_end_and_is_undone_from_there(add, by):
    first, second, third = add("One", fide_id=5), add("Two"), add("Three")
    before = everything()
    earlier, later = absorb(second, first, by), absorb(third, second, by)
    assert set(third.merged_records.all()) == {first, second}
    with pytest.raises(Refused, match="Undo that merge first"):
        release(second, first, earlier, by)
    release(third, second, later, by)
    release(second, first, earlier, by)
    assert everything() == before


def test_a_name_withheld_after_the_merge_stays_withheld_for_both(add, by):
    keep, drop = add("One"), add("Two")
    undo = absorb(keep, drop, by)
    keep.is_withheld = True
    save_player(keep, by)
    release(keep, drop, undo, by)
    assert Player.objects.filter(is_withheld=True).count() == 2


def test_a_merged_record_is_neither_merged_again_nor_edited(add, by):
    keep, drop = add("One"), add("Two")
    stale = Player.objects.get(pk=drop.pk)
    absorb(keep, drop, by)
    stale.name = "Three"
    with pytest.raises(Refused):
        save_player(stale, by)
    for pair in ((stale, keep), (keep, keep)):
        with pytest.raises(Refused):
            absorb(*pair, by)


def test_erasure_leaves_only_ids_and_birth_years_of_all_the_persons_records(add, by):
    keep, drop = add("Berg, Eva", "1", birth_date=date(2011, 5, 17), fide_id=5), add("Holm, Eva", "2")
    move_to_clubs({keep.pk: "North"}, None, by)
    remember_choices([(Person("Eva H"), drop.pk)], by)
    absorb(keep, drop, by)
    assert sorted(anonymise(keep, by)) == [keep.pk, drop.pk]
    assert (keep.national_id, keep.birth_year, keep.birth_date, keep.fide_id) == ("1", 2011, None, None)
    assert not any(model.objects.exists() for model in (FormerName, Membership, NameKey, RememberedChoice))
    assert "Eva" not in str([*Player.objects.values(), *AuditEntry.objects.filter(action="erase").values()])
