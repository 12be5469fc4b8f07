import pytest

from tests.elobook.operations.reports.sheets import load, refusal, sheet, stored_games
from tournaments.models import Entry

BOTH_WAYS = ("1,P1,P2,1-0", "2,Rolf Anker,P3,1-0")


def test_a_player_given_by_id_in_one_round_and_by_name_in_another_enters_once(four):
    [warning] = load(sheet(*BOTH_WAYS)).warnings
    assert "line 3: Rolf Anker is taken for the same player as P1 (line 2)" in warning
    assert (stored_games(), Entry.objects.count()) == (["1,P1,P2,1-0", "2,P1,P3,1-0"], 3)


def test_the_name_alone_is_then_sure_in_the_other_tournaments_of_the_import(four):
    load(sheet(*BOTH_WAYS), sheet("1,Rolf Anker,P4,0-1", name="Later", start="2025-01-20"))
    assert stored_games()[-1] == "1,P1,P4,0-1"


@pytest.mark.parametrize(
    "games",
    [
        ("1,P1,P2,1-0", "1,Rolf Anker,P3,1-0"),
        ("1,P1,Rolf Anker,1-0",),
        ("1,P1,P2,1-0", "1,Rolf Anker,,H"),
        (",P1,P2,1-0", ",Rolf Anker,P3,1-0"),
    ],
)
def test_an_officer_is_asked_if_the_rounds_leave_room_for_a_namesake(four, games):
    assert "seems to be the same player. Candidates: " in refusal(sheet(*games), create_players=True)[0]
