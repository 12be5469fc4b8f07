from django.db.models import Q

from elobook.queries.careers.calculations import calculation
from elobook.queries.careers.games import player_games
from elobook.queries.careers.results import Encounters
from elobook.queries.clubs import all_clubs, club
from elobook.queries.crosstables.scoreboard import Scoreboard, crosstable
from elobook.queries.moment import Moment
from elobook.queries.tournaments import tournament_page
from ratings.rules.months import parse_month
from tournaments.models import Game
from tournaments.rates import Rate


def test_standings_count_byes_and_forfeits_but_par_and_performance_do_not(federation):
    table = crosstable(Moment.now(), federation.winter.pk)
    assert [
        (line.place, line.player.id, line.score, line.par, line.change, line.performance) for line in table.standings
    ] == [
        (1, "P3", 1.5, 0.6, 18, 2143),
        (1, "P1", 1.5, 1.4, -8, 1850),
        (1, "P2", 1.5, 1.0, -10, 1707),
        (4, "P5", 0.5, None, None, 1890),
        (4, "P4", 0.5, None, None, None),
    ]
    anna = [(cell.round, cell.opponent, cell.colour, cell.score) for cell in table.standings[1].results]
    assert anna == [(1, 3, "white", 0), (2, None, None, 0.5), (3, 2, "black", 1)]
    assert [(str(each.month), each.is_published) for each in table.lists] == [("2025-02", True)]


def test_a_later_page_keeps_the_places_and_figures_of_the_whole_table(federation):
    board = Scoreboard(Moment.now(), federation.winter.pk)
    rows = [(line.place, line.player.id, line.change) for line in board.standings()[2:4]]
    assert rows == [(1, "P2", -10), (4, "P5", None)]


def test_upsets_and_teams(federation):
    table = crosstable(Moment.now(), federation.winter.pk)
    assert [(upset.winner.id, upset.loser.id, upset.difference) for upset in table.upsets] == [("P3", "P1", 200)]
    # North scored 2.5 of 4, which rounds to 63%: 95 over the opponents' 1900.
    assert [(team.name, team.games, team.performance) for team in table.teams] == [
        ("North", 4, 1995),
        ("South", 2, 1707),
    ]


def test_a_tournament_not_yet_begun_shows_the_start_list(federation, registry):
    spring = registry.tournament("2025-02-20", players=[federation.anna, federation.emil])
    assert [line.rating for line in crosstable(Moment.now(), spring.pk).standings] == [1992, None]


def test_tournaments_are_paged_and_searched_in_any_letter_case(federation, registry):
    registry.tournament(name="Кубок города")
    first = tournament_page(Moment.now(), size=1)
    rest = tournament_page(Moment.now(), after=first.next)
    assert [(each.name, each.players) for each in first.rows + rest.rows] == [("Кубок города", 0), ("Winter Open", 5)]
    assert [each.name for each in tournament_page(Moment.now(), search="кубок").rows] == ["Кубок города"]


def test_a_club_has_its_roster_averages_and_results(federation):
    rook = club(Moment.now(), federation.rook.pk)
    assert [(member.id, member.ratings.standard.official) for member in rook.roster] == [
        ("P1", 1992),
        ("P3", 1818),
        ("P5", None),
    ]
    assert [average.average for average in rook.averages] == [1905, None, None]
    assert [(result.players, result.games, result.score, result.change) for result in rook.recent] == [(3, 5, 3.5, 10)]
    assert [(each.name, each.members) for each in all_clubs(Moment.now())] == [("Knight", 1), ("Rook", 3)]


def test_colours_that_no_report_gave_are_shown_nowhere(federation):
    Game.objects.update(colours_known=False)
    moment, anna = Moment.now(), federation.anna
    table, tallies = crosstable(moment, federation.winter.pk), Encounters(moment, anna).by_colour()
    for shown in (
        [cell for line in table.standings for cell in line.results],
        [side for match in table.matches for board in match.boards for side in board.sides],
        player_games(moment, anna).rows,
        calculation(moment, anna, Rate.STANDARD, parse_month("2025-02")).games,
    ):
        assert {each.colour for each in shown} == {None}
    assert (tallies.white.games, tallies.black.games) == (0, 0)
    assert tallies.total.games == Game.objects.filter(Q(white=anna) | Q(black=anna), result__lte=2).count() > 0
