import datetime

import pytest
from django.core.management import call_command

from elobook.queries import wording
from elobook.queries.careers.calculations import calculation, live_calculations
from elobook.queries.careers.games import player_games
from elobook.queries.careers.history import history, rating_on
from elobook.queries.careers.profiles import profile
from elobook.queries.careers.results import Encounters, head_to_head, player_tournaments
from elobook.queries.editions import find_list
from elobook.queries.lists.rows import Filters, list_page
from elobook.queries.moment import Moment
from elobook.queries.players import Figures, cards
from elobook.queries.values import Missing
from ratings.changes.amend import amending
from ratings.models import FideRating
from ratings.rules.layouts import KReason, Outcome, Source, Verdict
from ratings.rules.months import parse_month
from tests.reading import correct_result
from tournaments.models import Status
from tournaments.rates import Rate

FEBRUARY = parse_month("2025-02")


def test_official_upcoming_and_live_ratings_are_told_apart(federation, registry, today):
    today("2025-01-31")
    registry.play(federation.dora, federation.boris, "1-0", registry.tournament("2025-02-10"))
    [card] = cards(Moment.now(), [federation.boris])
    assert card.ratings.standard == Figures(official=1900, upcoming=1890, live=1880, k=20, inactive=False)
    assert card.ratings.rapid == Figures(None, None, None, None, False)


def test_a_profile_has_rank_peak_and_k(federation):
    found = profile(Moment.now(), federation.anna)
    standard = found.ratings.standard
    assert (standard.rank, standard.active_players, standard.change, standard.career_games) == (1, 4, -8, 32)
    assert (standard.peak, str(standard.peak_month), standard.k_reason.code) == (2000, "2025-01", "normal")


def test_an_unrated_player_sees_the_games_still_needed(federation, registry):
    pool = profile(Moment.now(), federation.emil).ratings.standard.pool
    assert (pool.games, pool.score, pool.games_needed) == (1, 0.5, 4)
    spring = registry.tournament("2025-02-10", players=[federation.anna])
    registry.play(federation.anna, federation.boris, "1-0", spring)
    registry.play(federation.emil, federation.dora, "1-0", spring)
    assert profile(Moment.now(), federation.emil).ratings.standard.pool.games_needed == 3


def test_a_calculation_explains_each_game_and_the_sum(federation):
    worked = calculation(Moment.now(), federation.anna, Rate.STANDARD, FEBRUARY)
    assert (worked.base, worked.total, worked.rounded, worked.rating) == (2000, -8.0, -8, 1992)
    loss, bye, win = worked.games
    assert (bye.verdict.code, bye.score, bye.change) == ("bye", 0.5, None)
    assert (loss.opponent.name, loss.colour, loss.result, loss.score) == ("Cole, Carl", "white", "0-1", 0)
    assert (loss.difference, loss.expected, loss.k, loss.change, str(loss.start_list)) == (
        200,
        0.76,
        20,
        -15.2,
        "2025-01",
    )
    assert (win.colour, win.result, win.change, win.rules.code) == ("black", "0-1", 7.2, "fide-2024-12")


def test_a_game_that_did_not_count_says_why(federation, registry):
    dora, boris = federation.dora, federation.boris
    registry.play(dora, boris, "1-0", registry.tournament("2024-11-10"))
    withdrawn = registry.play(dora, boris, "1-0", registry.tournament("2025-02-03")).tournament
    with amending(registry.by) as amendment:
        amendment.tournament(withdrawn)
        withdrawn.status = Status.WITHDRAWN
        withdrawn.save()
    spring = registry.tournament("2025-02-10")
    for black, result in ((boris, "D-D"), (None, "U"), (boris, None)):
        registry.play(dora, black, result, spring)
    assert [game.verdict.code for game in player_games(Moment.now(), dora).rows] == [
        *("not_played_yet", "bye", "unrated_result", "withdrawn", "opponent_unrated", "forfeit", "before_opening")
    ]
    february = calculation(Moment.now(), dora, Rate.STANDARD, FEBRUARY)
    assert [game.verdict.code for game in february.games] == ["forfeit", "opponent_unrated"]


def test_a_month_without_games_carries_the_rating(federation, registry):
    registry.publish("2025-03")
    worked = calculation(Moment.now(), federation.anna, Rate.STANDARD, FEBRUARY + 1)
    assert (worked.outcome.code, worked.previous, worked.rating, worked.games, worked.total) == (
        "carried",
        1992,
        1992,
        [],
        0,
    )


def test_live_games_have_their_calculation_too(federation, registry):
    registry.play(federation.dora, federation.boris, "1-0", registry.tournament("2025-02-10"))
    [worked] = live_calculations(Moment.now(), federation.dora, Rate.STANDARD)
    assert (worked.is_live, str(worked.month), worked.rating, worked.games[0].change) == (True, "2025-03", 1900, 10)
    assert calculation(Moment.now(), federation.dora, Rate.STANDARD, FEBRUARY + 1) == worked
    assert player_games(Moment.now(), federation.dora).rows[0] == worked.games[0]


def test_an_old_edition_keeps_its_calculation(federation, registry):
    correct_result(registry, federation.upset, "1-0")
    old, new = (calculation(Moment.now(), federation.anna, Rate.STANDARD, FEBRUARY, edition) for edition in (1, 2))
    assert (old.rating, old.games[0].result, old.games[0].change, old.revised) == (1992, "0-1", -15.2, None)
    assert (new.rating, new.games[0].result, new.games[0].change, new.revised.first_published) == (
        2012,
        "1-0",
        4.8,
        1992,
    )


def test_history_has_every_list_and_marks_the_revised_ones(federation, registry):
    registry.publish("2025-03")
    correct_result(registry, federation.upset, "1-0")
    registry.publish("2025-04")
    points = history(Moment.now(), federation.anna)
    assert [
        (point.rating, point.games, point.change, point.revised and point.revised.first_published) for point in points
    ] == [
        (2000, 0, None, None),
        (2012, 2, 12, 1992),
        (2012, 0, 0, 1992),
        (2012, 0, 0, None),
    ]


@pytest.mark.parametrize(
    ("day", "expected"), [("2024-12-31", (None, None)), ("2025-01-31", (2000, 2000)), ("2025-02-01", (2012, 1992))]
)
def test_the_rating_in_force_comes_as_revised_and_as_first_published(federation, registry, day, expected):
    correct_result(registry, federation.upset, "1-0")
    found = rating_on(Moment.now(), federation.anna, Rate.STANDARD, datetime.date.fromisoformat(day))
    assert (found.rating, found.first_published) == expected


def test_games_page_without_a_gap(federation):
    first = player_games(Moment.now(), federation.anna, size=2)
    rest = player_games(Moment.now(), federation.anna, after=first.next)
    assert ([game.round for game in first.rows + rest.rows], rest.next) == ([3, 2, 1], None)


def test_results_by_tournament_colour_and_opponent(federation):
    carl, anna = federation.carl, federation.anna
    [winter] = player_tournaments(Moment.now(), carl)
    # 1.5 of 2 is 75%, which is 193 over the opponents' 1950.
    assert (winter.rating, winter.score, winter.par, winter.change, winter.performance) == (1800, 1.5, 0.6, 18, 2143)
    colours = Encounters(Moment.now(), carl).by_colour()
    assert (colours.white.draws, colours.black.wins, colours.total.percent) == (1, 1, 75)
    meetings = head_to_head(Moment.now(), anna, carl)
    assert (meetings.results.total.losses, [game.id for game in meetings.games]) == (1, [federation.upset.pk])
    assert {rival.opponent.id for rival in Encounters(Moment.now(), federation.boris).notable(None)[0]} == {"P1", "P3"}


def test_every_reason_of_the_engine_has_words():
    assert set(wording.K_REASONS) == set(KReason) - {KReason.NONE, KReason.TABLE}
    assert set(wording.SOURCES) == set(Source) - {Source.NONE}
    assert (set(wording.VERDICTS), set(wording.OUTCOMES)) == (set(Verdict), set(Outcome) - {Outcome.ARCHIVED})


def test_archived_lists_are_part_of_the_history_and_the_peak(federation, tmp_path):
    (sheet := tmp_path / "old.csv").write_text('id,name,rating\nP1,"Anker, Anna",2050\n')
    call_command("import_list", str(sheet), "--month", "2024-07", "--archive")
    moment, anna = Moment.now(), federation.anna
    assert [(str(point.month), point.status, point.rating) for point in history(moment, anna)] == [
        ("2024-07", "archived", 2050),
        ("2025-01", "past", 2000),
        ("2025-02", "current", 1992),
    ]
    assert profile(moment, anna).ratings.standard.peak == 2050
    assert rating_on(moment, anna, Rate.STANDARD, datetime.date(2024, 11, 5)).rating == 2050
    [row] = list_page(moment, find_list(moment, Rate.STANDARD, "2024-07"), Filters()).rows
    assert (row.rank, row.rating, row.k) == (1, 2050, None)
    with pytest.raises(Missing):
        find_list(moment, Rate.STANDARD, "2024-08")


@pytest.mark.parametrize(
    ("fide_rating", "title", "marks"),
    [(None, "", []), (1696, "", []), (2310, "", [("FM", 0), ("IM", 90)]), (2310, "FM", [("IM", 90)]), (2550, "GM", [])],
)
def test_title_marks_rest_on_fide_s_rating_and_show_only_within_reach(registry, today, fide_rating, title, marks):
    player = registry.player(2600, fide_id=77, title=title)
    FideRating.objects.create(player=player, fide_id=77, month=FEBRUARY, standard=fide_rating)
    registry.publish()
    assert [(mark.title, mark.points_to_go) for mark in profile(Moment.now(), player).title_marks] == marks


def test_fides_ratings_show_only_for_their_id_and_never_for_a_withheld_player(federation):
    anna = federation.anna
    FideRating.objects.create(player=anna, fide_id=111111, month=FEBRUARY, standard=2033)
    assert profile(Moment.now(), anna).fide.standard == 2033
    anna.is_withheld = True
    assert profile(Moment.now(), anna).fide is None
    anna.is_withheld, anna.fide_id = False, 333333
    assert profile(Moment.now(), anna).fide is None
