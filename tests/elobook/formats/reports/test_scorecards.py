import pytest

from elobook.formats.reports.scorecards import read_scorecard
from tournaments.findings import Findings


def read(games):
    """A bye, and then so many games."""
    sheet = "round;opponent;rating;result\n1;bye;;1\n" + "2;Rossi, Ugo;2000;1\n" * games
    findings = Findings()
    scorecard = read_scorecard(sheet.encode(), lambda player: False, findings)
    return len(scorecard.games), [error.message() for error in findings.errors]


def test_a_bye_does_not_count_towards_the_limit_of_games():
    assert read(500) == (500, [])


@pytest.mark.parametrize("games", [501, 600])
def test_games_past_the_limit_are_refused_and_not_dropped_behind_a_bye(games):
    assert read(games) == (0, ["There are more than 500 games. Split them."])
