import io

import pytest
from django.core.management import CommandError, call_command

from players.models import Player
from tests.elobook.operations.reports.sheets import sheet, stored_games

GAMES = ("1,R Anker,I Berg,1-0", "1,P3,P4,0-1", "2,P3,R Anker,1-0")


@pytest.fixture
def answer(registry, tmp_path):
    for name in ("Anker, Rolf", "Berg, Ines", "Holm, Ida", "Dahl, Tor"):
        registry.player(1800, name=name)
    (file := tmp_path / "open.csv").write_bytes(sheet(*GAMES))

    def run(*answers):
        said = io.StringIO()
        call_command("import_report", file, *(f"--answer={one}" for one in answers), stdout=said, stderr=said)
        return said.getvalue()

    return run


def test_a_doubtful_name_stops_the_report_and_the_message_says_how_to_answer(answer):
    with pytest.raises(CommandError, match=r"(?s)line 2: I Berg.*Berg, Ines \(P2\).*--answer"):
        answer("2=same:P1")
    assert not stored_games()


@pytest.mark.parametrize("answers", [["all=same"], ["open.csv:2=same"], ["2=same:p1", "I Berg=same:P2"]])
def test_answers_put_the_games_on_the_players(answer, answers):
    answer(*answers)
    assert stored_games() == ["1,P1,P2,1-0", "1,P3,P4,0-1", "2,P3,P1,1-0"]


def test_a_row_can_be_a_new_player_or_be_left_out_with_its_games(answer):
    assert "I Berg is left out, as answered. Games left out with them: 1." in answer("I Berg=skip", "all=new")
    assert stored_games() == ["1,P3,P4,0-1", f"2,P3,{Player.objects.get(name='R Anker').national_id},1-0"]
