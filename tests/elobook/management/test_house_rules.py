import pytest
from django.core.management import CommandError, call_command

from ratings.models import HouseRules

pytestmark = pytest.mark.django_db

HEADER = "from_rating,under_age,under_games,k\n"


@pytest.fixture
def adopt_table(tmp_path):
    def adopt(text):
        (tmp_path / "ks.csv").write_text(text)
        call_command("house_rules", "2025-01", "--k-table", str(tmp_path / "ks.csv"))
        return HouseRules.objects.get().k_table

    return adopt


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "2400,,,10\n,18,,40\n,,,20\n",
        "Our Ks\n\nK;Under age;From rating\r\n10;;2400\r\n40;18;\r\n20;;\r\n",
        "from_rating,under_age,k,who\n2400,,10,masters\n,18,40,juniors\n,,20,the rest\n",
    ],
)
def test_a_table_of_ks_is_read_from_a_sheet(adopt_table, text):
    assert adopt_table(text) == [[2400, None, None, 10], [None, 18, None, 40], [None, None, None, 20]]


def test_a_table_of_one_k_is_kept_by_later_changes_until_it_is_taken_away(adopt_table):
    adopt_table(HEADER + ",,,24\n")
    call_command("house_rules", "2025-01", "--floor=1000")
    assert HouseRules.objects.get().k_table == [[None, None, None, 24]]
    call_command("house_rules", "2025-01", "--k-table=none")
    assert HouseRules.objects.get().k_table == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a table of Ks"),
        ("rating,factor\n2400,10\n", "not a table of Ks"),
        (HEADER, "has no rows"),
        (HEADER + "2400,,,ten\n,,,20\n", "line 2: k: “ten” is not a whole number"),
        (HEADER + "2400,,,\n,,,20\n", "line 2: “2400” stands alone"),
        ("from_rating,age,k\n2400,18,10\n,,20\n", "“age” is not from_rating"),
        (HEADER + "2400,,,10\n", "last row must fit everyone"),
    ],
)
def test_a_faulty_table_of_ks_is_refused(adopt_table, text, cause):
    with pytest.raises(CommandError, match=cause):
        adopt_table(text)
    assert not HouseRules.objects.exists()


def test_the_months_of_lists_are_read_and_what_is_adopted_is_shown(capsys):
    call_command("house_rules")
    assert capsys.readouterr().out == "FIDE's rules are in force.\n"
    call_command("house_rules", "2025-01", "--list-months=10, 1;4 7")
    assert HouseRules.objects.get().list_months == [1, 4, 7, 10]
    call_command("house_rules", "2025-01", "--list-months=All", "--floor=900")
    assert HouseRules.objects.get().list_months == list(range(1, 13))
    capsys.readouterr()
    call_command("house_rules")
    assert {"2025-01", "  floor: 900"} <= set(capsys.readouterr().out.splitlines())
    with pytest.raises(CommandError, match="months' numbers"):
        call_command("house_rules", "2025-01", "--list-months=quarterly")
