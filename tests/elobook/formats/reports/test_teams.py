import pytest

from elobook.formats.reports.read import read_report
from tests.elobook.formats.reports.samples import only

HEAD = "tournament,organiser,date,round,board,white team,black team,white,black,result\n"


def in_match(tournament):
    return [(game.board, game.white_team, game.black_team) for game in tournament.games]


def test_a_sheets_team_and_board_belong_to_the_game_though_a_player_changes_team():
    league = only(
        HEAD + "League,The Rooks,2026-05-03,1,1,North,South,Ann,Bob,1-0\n"
        "League,,2026-05-03,1,3.2,SOUTH,north,Cy,Di,0-1\n"
        "League,,2026-05-10,2,1,North B,South,Ann,Cy,1-0\n"
    )
    assert in_match(league) == [(1, "North", "South"), (2, "South", "North"), (1, "North B", "South")]
    assert league.organiser == "The Rooks"


@pytest.mark.parametrize("empty_board", ["South,North,,Di,-+", "North,South,Di,bye,+-", "North,,Di,bye,1-0"])
def test_a_board_that_one_team_left_empty_stays_in_its_match(empty_board):
    league = only(HEAD + f"L,,2026-05-03,1,1,North,South,Ann,Bob,1-0\nL,,2026-05-03,1,2,{empty_board}\n")
    assert in_match(league)[1] == (2, "North", "South")


def test_a_board_that_is_no_number_is_an_error_on_its_line():
    report = read_report((HEAD + "L,,2026-05-03,1,top,North,South,Ann,Bob,1-0\n").encode())
    assert [(error.line, error.values) for error in report.findings.errors] == [(2, {"text": "top"})]


def test_a_trfs_games_are_played_for_its_players_teams_and_its_deputies_are_kept():
    rows = [
        f"001 {number:4}      {name:33}{'':33} 0.5       {3 - number:4} {colour} ="
        for number, name, colour in ((1, "Anker, Rolf", "w"), (2, "Berg, Olav", "b"))
    ]
    teams = [f"013 {'North':32}   1", f"013 {'South':32}   2"]
    league = only("\n".join(["012 League", "042 2026/05/03", "112 FA Dahl, Kari", "112 Eng, Per", *rows, *teams]))
    assert in_match(league) == [(None, "North", "South")]
    assert league.deputies == "FA Dahl, Kari; Eng, Per"
