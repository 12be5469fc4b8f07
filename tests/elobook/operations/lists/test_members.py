import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elobook.operations.lists.run import BadList
from elobook.operations.players.merge import merge
from ledger.models import AuditEntry
from players.matching.answers import EVERY_LINE
from players.merge import anonymise
from players.models import Club, Membership, Player
from ratings.changes.amend import NeedsConfirmation, correct
from ratings.models import OpeningRating, Standing
from tests.elobook.operations.lists.sheets import take, warnings

pytestmark = pytest.mark.django_db

MEMBERS = """
id;name;sex;birth_date;club;region;fide_id
007;Anker, Rolf;M;1970-05-17;Rook Club;North;1500001
N2;Hansen, Anna;F;2012;Knight Club;;
"""


def details(*fields):
    return list(Player.objects.order_by("pk").values_list(*fields))


def test_members_come_with_their_ids_and_clubs():
    take(MEMBERS)
    assert details("national_id", "name", "birth_year", "birth_date", "fide_id", "memberships__club__name") == [
        ("007", "Anker, Rolf", 1970, datetime.date(1970, 5, 17), 1500001, "Rook Club"),
        ("N2", "Hansen, Anna", 2012, None, None, "Knight Club"),
    ]
    assert Club.objects.get(name="Rook Club").region == "North"


@pytest.mark.parametrize(
    "sheet",
    [
        MEMBERS,
        "id;name / 1;Berg, Ola / ;Berg, Ola",
        "name;club / Ivanov, Ivan; / Ivanov, I.; / Berg, Ola;Rook Club / Berg, Ola;Knight Club",
        "name;birth_date / Berg, Ola;1970 / Berg, Ola;2010 / Borg, Ola;2010",
    ],
)
def test_the_same_file_twice_changes_nothing(sheet):
    take(sheet)
    entries = AuditEntry.objects.count()
    assert not take(sheet).changes_something
    assert AuditEntry.objects.count() == entries


def test_a_later_list_renames_and_moves_but_clears_nothing_and_leaves_ratings_alone():
    take(MEMBERS)
    plan = take("id;name;birth_date;club;rating / 7;Anker, Rolf;1970;Knight Club;1900 / n2;Hansen, Anna Marie;;;")
    assert details("name", "birth_year", "birth_date") == [
        ("Anker, Rolf", 1970, datetime.date(1970, 5, 17)),
        ("Hansen, Anna Marie", 2012, None),
    ]
    assert [(move.before, move.after) for move in plan.clubs.moves] == [("Rook Club", "Knight Club")]
    assert Membership.objects.filter(end=None, club__name="Knight Club").count() == 2
    assert not OpeningRating.objects.exists()
    assert "not imported" in warnings(plan)[0]


def test_an_id_with_a_very_different_name_or_birth_year_is_queried_and_nothing_is_stored():
    take(MEMBERS)
    sheet = "id;name;birth_date / 007;Zorn, Petra;1970 / N2;Hansen, Anna;1962 / N3;Lund, Kai;"
    with pytest.raises(BadList) as refusal:
        take(sheet)
    name, year = refusal.value.messages
    assert name.startswith("list.csv, line 2: Zorn, Petra (1970): The id belongs to a player of another name")
    assert "line 3" in year
    assert "Hansen, Anna (2012), N2" in year
    assert Player.objects.count() == 2

    take(sheet, answers={2: "skip", EVERY_LINE: "same"})
    assert details("name", "birth_year") == [("Anker, Rolf", 1970), ("Hansen, Anna", 1962), ("Lund, Kai", None)]


def test_a_row_without_an_id_never_lands_silently_on_a_namesake():
    take("id;name;birth_date / 1;Berg, Ola;1970 / 2;Berg, Ola;2010")
    for sheet in ("name;club / Berg, Ola;Rook Club", "name;birth_date / Berg, Ola;1999"):
        with pytest.raises(BadList, match="line 2: Berg, Ola"):
            take(sheet)
    take("name;birth_date;club / Ola Berg;2010;Rook Club")
    assert Membership.objects.get().player.national_id == "2"
    take("name;birth_date / Berg, Ola;1999", answers={2: "new"})
    take("name;birth_date / Berg, Ola;1999", answers={2: "new"})
    assert Player.objects.count() == 3


def test_a_namesake_under_a_new_id_is_another_member():
    take("id;name / 1;Berg, Ola")
    take("id;name / 2;Berg, Ola")
    assert Player.objects.count() == 2


def test_two_rows_that_cannot_be_told_apart_are_refused():
    with pytest.raises(BadList, match="line 3: Berg, Ola is on line 2 too"):
        take("name;rating / Berg, Ola;1500 / Berg, Ola;1800")


def test_every_fault_is_reported_at_once():
    take(MEMBERS)
    with pytest.raises(BadList) as refusal:
        take("id;name;sex;fide_id / N3;Lund, Kai;Q; / N2;Hansen, Anna;F;1500001 / N4;;M;")
    assert [message.split(":")[0] for message in refusal.value.messages] == [f"list.csv, line {n}" for n in (2, 3, 4)]


def test_a_withheld_name_in_an_export_is_no_rename():
    take(MEMBERS)
    assert not take("id;name / N2;Name withheld").changes_something


def test_an_erased_player_is_not_named_again_and_a_merged_id_leads_to_the_kept_one(registry):
    take(MEMBERS + "N3;Anker, Rolf;M;;;;")
    rolf, anna, twin = Player.objects.order_by("pk")
    anonymise(anna, registry.by)
    correct(lambda by: merge(rolf, twin, by), registry.by.because("One person"))
    plan = take("id;name;rating / N2;Hansen, Anna; / N3;Anker, R.;1800", "2025-01")
    assert not Player.objects.filter(name__in=["Hansen, Anna", "Anker, R."]).exists()
    assert OpeningRating.objects.get().player == rolf
    assert len(warnings(plan)) == 2


def test_a_birth_year_that_moves_a_published_k_is_a_correction(registry):
    take("id;name;birth_date;rating / 1;Berg, Ola;2006;1800", "2025-01")
    registry.publish("2025-01")
    sheet = "id;name;birth_date / 1;Berg, Ola;2007"
    with pytest.raises(NeedsConfirmation):
        take(sheet)
    correct(lambda by: take(sheet, by=by), registry.by.because("Birth year"))
    assert list(Standing.objects.order_by("pk").values_list("k", flat=True)) == [20, 40]


def test_the_queries_do_not_grow_with_the_list():
    take(MEMBERS, "2025-01")
    counts = []
    # The last two both find namesakes in the one before, and both fill blocks of the audit log's index.
    for size in (3, 300, 900):
        rows = "".join(f" / {size}-{n};Member{n}, Test;Club {size};1500" for n in range(size))
        with CaptureQueriesContext(connection) as queries:
            take("id;name;club;rating" + rows, "2025-01")
        counts.append(len(queries))
    assert counts[2] <= counts[1]


@pytest.mark.parametrize("is_published", [False, True])
def test_an_id_that_the_registry_gave_makes_way_for_the_federations_until_a_list_is_published(registry, is_published):
    take("name;fide_id;birth_date;rating / Anker, Rolf;1500001;;1800 / Hansen, Anna;;2012;1500", "2025-01")
    given = details("national_id")
    if is_published:
        registry.publish("2025-01")
    take(MEMBERS)
    assert details("national_id") == (given if is_published else [("007",), ("N2",)])
    assert not take(MEMBERS).changes_something


def test_a_guest_who_joins_becomes_a_member(registry):
    registry.player(name="Anker, Rolf", national_id="", fide_id=1500001, is_guest=True)
    take(MEMBERS)
    assert details("national_id", "is_guest") == [("007", False), ("N2", False)]


TWO_CLUBS = ["N1;Anker, Rolf;1650;Rook Club;1970", "N1;Anker, Rolf;1650;Knight Club;1970"]


def test_rows_of_one_player_for_several_clubs_are_one_player_whatever_their_order():
    head, clubs = "id;name;rating;club;birth_year", Membership.objects.values_list("club__name", "is_main")
    take(" / ".join([head, *TWO_CLUBS]), "2025-01")
    assert details("birth_year", "opening_ratings__rating") == [(1970, 1650)]
    assert set(clubs) == {("Rook Club", True), ("Knight Club", False)}
    assert not take(" / ".join([head, *reversed(TWO_CLUBS)])).changes_something
    take(" / ".join([head, "N1;Anker, Rolf;1650;Pawn Club;1970", *TWO_CLUBS]))
    assert set(clubs.all()) == {("Rook Club", True), ("Knight Club", False), ("Pawn Club", False)}


@pytest.mark.parametrize("other", ["Anker, Rolf;1700;;", "Anker, Ida;1650;;", "Anker, Rolf;1650;;2001"])
def test_rows_of_one_id_that_disagree_are_refused(other):
    with pytest.raises(BadList, match="also on line 2"):
        take(f"id;name;rating;club;birth_year / {TWO_CLUBS[1]} / N1;{other}")
