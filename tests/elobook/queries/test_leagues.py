import pytest
from django.urls import reverse

from elobook.queries.crosstables.scoreboard import crosstable
from elobook.queries.moment import Moment
from tests.elobook.pages.conftest import words


@pytest.fixture
def league(registry):
    """The fourth player moves from South to West, and South leaves a board empty."""
    a, b, c, d, e, f = (registry.player(2000, k=20, name=f"{name}, Test") for name in "ABCDEF")
    league = registry.tournament()
    for number, board, white, white_team, black, black_team, result in (
        (1, 2, d, "South", b, "North", "1/2-1/2"),
        (1, 1, a, "North", c, "South", "1-0"),
        (1, 1, e, "East", f, "West", "1/2-1/2"),
        (2, 1, c, "South", a, "North", "1-0"),
        (2, 2, b, "North", None, "South", "F"),
        (2, 1, d, "West", e, "East", "1-0"),
    ):
        teams = {"white_team": white_team, "black_team": black_team}
        registry.play(white, black, result, league, round=number, board=board, **teams)
    return league


def test_each_division_is_ordered_by_match_points_and_a_game_counts_for_the_team_it_was_played_for(league):
    teams = crosstable(Moment.now(), league.pk).teams
    assert [(t.division, t.place, t.name, t.match_points, t.score, t.games, t.players, t.par) for t in teams] == [
        (1, 1, "North", 3, 2.5, 3, 2, 1.5),
        (1, 2, "South", 1, 1.5, 3, 2, 1.5),
        (2, 1, "West", 3, 1.5, 2, 2, 1.0),
        (2, 2, "East", 1, 0.5, 2, 1, 1.0),
    ]
    assert [team.performance for team in teams] == [2000, 2000, 2193, 1807]


def test_a_match_has_its_boards_from_the_top_down_and_from_the_first_teams_side(league, client):
    matches = client.get(f"/api/v1/tournaments/{league.pk}/").json()["matches"]
    assert [(each["round"], each["division"]) for each in matches] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    assert matches[0]["teams"] == [
        {"name": "North", "score": 1.5, "match_points": 2},
        {"name": "South", "score": 0.5, "match_points": 0},
    ]
    sides = [[(side["player"]["id"], side["colour"]) for side in board["sides"]] for board in matches[0]["boards"]]
    assert sides == [[("P1", "white"), ("P3", "black")], [("P2", "black"), ("P4", "white")]]


@pytest.mark.parametrize(
    ("results", "points"),
    [(["1-0", None], [None, None]), (["1-0", "1-0", None], [2, 0]), (["--", "--"], [0, 0]), (["+-", "0-1"], [1, 1])],
)
def test_a_match_gives_its_points_once_it_is_decided(registry, results, points):
    cup = registry.tournament()
    for result in results:
        registry.play(registry.player(), registry.player(), result, cup, round=1, white_team="A", black_team="B")
    (match,) = crosstable(Moment.now(), cup.pk).matches
    assert [team.match_points for team in match.teams] == points


def test_teams_that_meet_only_through_others_are_one_division(registry, league):
    registry.play(registry.player(), registry.player(), None, league, round=3, white_team="South", black_team="East")
    table = crosstable(Moment.now(), league.pk).teams
    assert [(team.division, team.place, team.name) for team in table[:2]] == [(1, 1, "North"), (1, 2, "West")]


def test_the_pages_show_tables_matches_and_the_team_of_each_game(league, client):
    def read(address):
        return words(client.get(address))

    assert "Division 2 1 West 3 1–1–0" in read(f"/tournaments/{league.pk}/?view=teams")
    page = read(f"/tournaments/{league.pk}/?view=matches&team=South")
    assert "South 1 – 1 North 1 C, Test 1 – 0 A, Test 2 empty board 0 – 1 B, Test" in page
    assert "West" not in page
    assert "Round 1 Division" not in read(f"/tournaments/{league.pk}/?view=matches&round=2")
    games = read(reverse("pages:games", args=["P4"]))
    assert "E, Test playing for West" in games
    assert "B, Test playing for South" in games
