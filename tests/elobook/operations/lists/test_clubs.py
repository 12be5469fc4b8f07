import datetime

import pytest

from elobook.operations.lists.run import BadList
from players.models import Club, Membership
from tests.elobook.operations.lists.sheets import take, warnings

pytestmark = pytest.mark.django_db

HEAD, ANKER, BERG = "id;name;club;club_code;club_since", "1;Anker, Rolf", "2;Berg, Ola"
MARCH = datetime.date(2025, 3, 1)


def stays():
    return [(one.club.name, str(one.start), str(one.end)) for one in Membership.objects.order_by("player", "pk")]


def clubs():
    return list(Club.objects.values_list("name", "code"))


def test_a_move_takes_its_own_day_or_else_the_files():
    take(f"{HEAD} / {ANKER};Rooks;; / {BERG};Rooks;;2020-01-01")
    take(f"{HEAD} / {ANKER};Pawns;; / {BERG};Pawns;;2025-01-15", as_of=MARCH)
    assert stays() == [
        ("Rooks", "None", "2025-03-01"),
        ("Pawns", "2025-03-01", "None"),
        ("Rooks", "2020-01-01", "2025-01-15"),
        ("Pawns", "2025-01-15", "None"),
    ]


@pytest.mark.parametrize("day", ["2025-02-01", "2025-04-01"])
def test_a_later_file_corrects_the_day_of_a_move(day):
    take(f"{HEAD} / {ANKER};Rooks;;")
    take(f"{HEAD} / {ANKER};Pawns;;", as_of=MARCH)
    take(f"{HEAD} / {ANKER};Pawns;;{day}")
    assert stays() == [("Rooks", "None", day), ("Pawns", day, "None")]


def test_an_older_move_does_not_undo_a_later_one_unsaid():
    take(f"{HEAD} / {ANKER};Pawns;;2025-03-01")
    plan = take(f"{HEAD} / {ANKER};Rooks;;2024-01-01")
    assert "Anker, Rolf stays in Pawns, since that move is the later one (2025-03-01)." in warnings(plan)[0]
    assert stays() == [("Pawns", "2025-03-01", "None"), ("Rooks", "2024-01-01", "2025-03-01")]


def test_a_club_is_known_by_its_code_through_a_new_name_and_lost_zeros():
    take(f"{HEAD} / {ANKER};;0303; / {BERG};Pawns;;")
    plan = take(f"{HEAD} / {ANKER};Rooks;303; / {BERG};Pawns;404;")
    assert (clubs(), plan.clubs.moves) == ([("Pawns", "404"), ("Rooks", "0303")], [])


def test_a_code_may_pass_from_one_club_to_another():
    take(f"{HEAD} / {ANKER};Rooks;1; / {BERG};Pawns;2;")
    take(f"{HEAD} / {BERG};Pawns;3; / {ANKER};Rooks;2;")
    assert clubs() == [("Pawns", "3"), ("Rooks", "2")]


@pytest.mark.parametrize("second", ["Rooks;404", "Knights;303", "Pawns;303"])
def test_names_and_codes_that_disagree_are_refused(second):
    Club.objects.create(name="Pawns")
    with pytest.raises(BadList, match=r"line 3: .* but Rooks has the code 303"):
        take(f"{HEAD} / {ANKER};Rooks;303; / {BERG};{second};")
    assert clubs() == [("Pawns", "")]


def test_a_file_without_days_leaves_a_recorded_day_of_joining_as_it_is():
    take(f"{HEAD} / {ANKER};Rooks;;")
    take(f"{HEAD} / {ANKER};Pawns;;2025-05-15")
    plan = take(f"{HEAD} / {ANKER};Pawns;;", as_of=MARCH)
    assert "joining Pawns on 2025-05-15, and that day is kept" in warnings(plan)[0]
    assert stays() == [("Rooks", "None", "2025-05-15"), ("Pawns", "2025-05-15", "None")]
