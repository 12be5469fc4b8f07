from datetime import date

import pytest

from ledger.models import AuditEntry
from ledger.writing import Refused
from players.ids import given_id
from players.models import Player
from players.register import Details, register, update
from tests.players.records import register_players, save_player


def test_a_new_player_gets_a_key_an_id_a_birth_year_and_an_audit_entry(add):
    player = add(" Anker,  Rolf ", birth_date=date(2011, 5, 17))
    stored = Player.objects.get(pk=player.pk)
    assert (stored.name, stored.birth_year, stored.birth_date) == ("Anker, Rolf", 2011, date(2011, 5, 17))
    assert stored.national_id == player.national_id != ""
    assert AuditEntry.objects.get(kind="player", record=player.pk).after["name"] == "Anker, Rolf"


def test_a_given_id_avoids_those_stored_and_those_arriving_with_it(add, by):
    key = add("First").pk
    add("Second", given_id(key + 2))
    register_players([Player(name="Third"), Player(name="Fourth", national_id=given_id(key + 2) + "-2")], by)
    assert Player.objects.get(name="Third").national_id == given_id(key + 2) + "-3"


def test_the_number_of_queries_does_not_grow_with_the_players(by, django_assert_max_num_queries):
    with django_assert_max_num_queries(21):
        register([Details(f"Player {number}") for number in range(2000)], by)
    assert Player.objects.count() == 2000


def test_every_shared_id_is_named_and_nothing_is_stored(add, by):
    add("Anker, Rolf", "1", fide_id=15)
    with pytest.raises(Refused) as refusal:
        register([Details("A", "1"), Details("B", "2", fide_id=15), Details("C", "2")], by)
    assert len(refusal.value.messages) == 3
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    "details",
    [Details(" "), Details("x" * 121), Details("A", "1" * 33), Details("A", birth_year=99), Details("A", title="NM")],
)
def test_impossible_details_are_refused(by, details):
    with pytest.raises(Refused):
        register([details], by)


def test_only_what_differs_is_audited(add, by):
    player = add("Anker, Rolf", birth_year=1990)
    save_player(player, by)
    player.birth_date = date(1991, 2, 3)
    save_player(player, by)
    entry = AuditEntry.objects.get(action="change")
    assert entry.before == {"birth_year": 1990, "birth_date": None}
    assert entry.after == {"birth_year": 1991, "birth_date": "1991-02-03"}
    assert Player.objects.get().birth_year == 1991


@pytest.mark.parametrize("change", [{"national_id": "2"}, {"birth_year": 1980}])
def test_a_new_id_or_a_year_against_the_birth_date_is_refused(add, by, change):
    player = add("Anker, Rolf", "1", birth_date=date(1991, 2, 3))
    vars(player).update(change)
    with pytest.raises(Refused):
        save_player(player, by)


def test_two_players_can_exchange_fide_ids(add, by):
    one, other = add("One", fide_id=1), add("Other", fide_id=2)
    one.fide_id, other.fide_id = 2, 1
    update({player.pk: Details.of(player) for player in (one, other)}, by)
    assert dict(Player.objects.values_list("name", "fide_id")) == {"One": 2, "Other": 1}


def test_a_name_taken_back_is_no_longer_a_former_name(add, by):
    player = add("Berg, Eva")
    for player.name in ("Dahl, Eva", "Berg, Eva"):
        save_player(player, by)
    assert [former.name for former in player.former_names.all()] == ["Dahl, Eva"]
