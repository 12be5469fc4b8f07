import pytest

from players.models import Player
from tests.elobook.operations.reports.sheets import load, sheet


def history(*rows, more="white_rating"):
    """One tournament for each row, which is a name and the columns in `more`."""
    files = [
        sheet(f'1,"{name}",P{at % 4 + 1},1-0,{said}', name=f"Cup {at}", start=f"2025-01-{at + 1:02}", more=more)
        for at, (name, said) in enumerate(rows)
    ]
    return load(*files, create_players=True)


def newcomers(field="name"):
    return list(Player.objects.order_by("pk").values_list(field, flat=True))[4:]


def test_a_second_spelling_makes_one_record_at_most_and_is_pointed_out(four):
    plan = history(("Tran, Minh Duc", 1500), *(("Tran, Duc Minh", rating) for rating in (1510, 1620, 1730)))
    assert newcomers() == ["Tran, Minh Duc", "Tran, Duc Minh"]
    assert sum("are taken for two new players" in warning for warning in plan.warnings) == 1


@pytest.mark.parametrize(
    ("second", "records"), [(("Mueller, Pawel", 1900), 1), (("Müller, Pavel", 1510), 1), (("Müller, Pavel", 1900), 2)]
)
def test_a_newcomers_spellings_are_joined_as_a_registered_players_are(four, second, records):
    history(("Müller, Pawel", 1500), second)
    assert len(newcomers()) == records


def test_an_id_that_comes_later_is_kept_and_tells_father_from_son(four):
    history(*(("Novak, Jan", id) for id in ("", 701, 702, 701, 702)), more="white_id")
    assert newcomers("national_id") == ["701", "702"]
