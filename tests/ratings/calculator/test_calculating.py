from dataclasses import astuple, replace
from datetime import date

import pytest

from ratings.calculator.answer import Opponent, Prospect, TableRow, Target
from ratings.calculator.calculating import calculate
from ratings.calculator.question import BadQuestion, Game, Method, Question
from ratings.rules.editions import HOUSE_DEFAULTS, Rulebook
from ratings.rules.layouts import KReason, Verdict
from ratings.rules.months import parse_month, spell_month
from ratings.rules.pool import Needs
from ratings.rules.systems import SYSTEMS
from tournaments.rates import Rate

ELO, SEQUENTIAL = Method.ELO, Method.ELO_SEQUENTIAL


def ask(rating, *games, rulebook=None, **more):
    return calculate(Question(rating, [Game(*game) for game in games], **{"date": date(2026, 6, 1), **more}), rulebook)


@pytest.mark.parametrize(
    ("rating", "opponent", "k", "expected", "changes"),
    [
        (2400, 2300, 20, 0.640, (7.2, -2.8, -12.8)),
        (1950, 1800, 20, 0.703, (5.9, -4.1, -14.1)),
        (1600, 1800, 20, 0.240, (15.2, 5.2, -4.8)),
        (1720, 1800, 20, 0.387, (12.3, 2.3, -7.7)),
        (2100, 1800, 20, 0.849, (3.0, -7.0, -17.0)),
        (2400, 1200, 40, 0.909, (3.6, -16.4, -36.4)),
        (1200, 2400, 40, 0.091, (36.4, 16.4, -3.6)),
    ],
)
def test_elo_shows_win_draw_and_loss_side_by_side(rating, opponent, k, expected, changes):
    (game,) = ask(rating, (opponent,), k=k, method=ELO).games
    assert round(game.expected, 3) == expected
    assert (game.win, game.draw, game.loss) == pytest.approx(changes, abs=0.05)


def test_elo_gives_the_opponent_the_same_k():
    answer = ask(1613, (1609, 1), k=32, method=ELO)
    assert (round(answer.expected, 3), round(answer.change, 1), answer.new_rating) == (0.506, 15.8, 1629)
    assert answer.games[0].opponent.new_rating == 1593
    assert [str(prospect.new_rating) for prospect in answer.prospects] == ["1597", "1613", "1629"]


def test_elo_keeps_ratings_fixed_for_an_event():
    answer = ask(1800, *[(1860, 1)] * 6, *[(1860, 0)] * 3, k=20, method=ELO)
    assert (round(answer.expected, 2), round(answer.change, 1), answer.new_rating) == (3.73, 45.4, 1845)


@pytest.mark.parametrize(("score", "rating"), [(1, 1803), (0, 1797)])
def test_elo_rounds_a_half_away_from_zero(score, rating):
    assert ask(1800, (1800, score), k=5, method=ELO).new_rating == rating


def test_sequential_elo_carries_the_unrounded_rating_from_game_to_game():
    # 1 / (1 + 10 ** (-12.5 / 400)) is 0.51798.
    answer = ask(1800, (1800, 1), (None, 1), (1800,), (1800, 0), k=25, method=SEQUENTIAL)
    assert [game.rating for game in answer.games] == [1800, 1812.5, 1812.5, 1812.5]
    assert (answer.change, answer.new_rating) == (pytest.approx(12.5 - 25 * 0.51798, abs=0.001), 1800)


def test_a_sequential_prospect_is_what_those_results_would_bring():
    prospects = ask(1800, *[(1900,)] * 3, method=SEQUENTIAL).prospects
    assert prospects[6].change == pytest.approx(ask(1800, *[(1900, 1)] * 3, method=SEQUENTIAL).change)


@pytest.mark.parametrize(
    ("games", "figures", "is_all_or_nothing"),
    [
        ([(2500, 1)] * 7 + [(2500, 0)] * 3, (2649, 2647, 2660), False),
        ([(1600, 1)] * 3, (2400, 2400, 2400), True),
        ([(1600, 1)], (2400, 2400, 2400), True),
        ([(1600, 0), (1601, 0), (None, 1), (2000,)], (801, 801, 801), True),
    ],
)
def test_the_three_performances(games, figures, is_all_or_nothing):
    performance = ask(2000, *games).performance
    assert (astuple(performance)[:3], performance.is_all_or_nothing) == (figures, is_all_or_nothing)


def test_a_performance_shows_its_steps():
    performance = ask(2000, (1900, 1), (2001, 0.5)).performance
    assert astuple(performance) == (2144, 2141, 2151, 2, 1.5, 1, 0, 1950.5, 1951, 75, 193, False)


def test_fide_writes_out_each_game_for_both_sides():
    answer = ask(2450, (1900, 0.5), (2415, 1, 40))
    assert astuple(answer.games[0])[:11] == (1900, 0.5, Verdict.COUNTED, 2450, 550, 400, 0.92, -4.2, 0.8, -4.2, -9.2)
    assert [game.opponent for game in answer.games] == [Opponent(20, 0.08, 8.4, 1908), Opponent(40, 0.45, -18, 2397)]
    assert (answer.score, answer.expected, answer.change, answer.rounded_change) == (1.5, 1.47, 0.3, 0)


@pytest.mark.parametrize(
    ("rating", "more", "k", "reason"),
    [
        (1800, {}, 20, KReason.NORMAL),
        (1800, {"career_games": 29}, 40, KReason.NEW),
        (1800, {"career_games": 0}, 40, KReason.NEW),
        (1800, {"birth_year": 2008}, 40, KReason.JUNIOR),
        (1800, {"birth_year": 2007}, 20, KReason.NORMAL),
        (2300, {"birth_year": 2010}, 20, KReason.NORMAL),
        (2400, {}, 10, KReason.ELITE),
        (2350, {"highest_rating": 2400}, 10, KReason.ELITE),
        (2500, {"rate": Rate.BLITZ, "date": date(2022, 9, 30)}, 20, KReason.FLAT),
        (2500, {"k": 32}, 32, None),
    ],
)
def test_k_is_chosen_by_the_rules_unless_given(rating, more, k, reason):
    answer = ask(rating, (rating, 1), **more)
    assert (answer.k, answer.k_reason, answer.change) == (k, reason, k / 2)


@pytest.mark.parametrize(("method", "k"), [(Method.FIDE, 35), (ELO, 40)])
def test_only_fide_limits_a_given_k_by_the_700_rule(method, k):
    answer = ask(1800, *[(1800, 1)] * 20, (None, 1), k=40, method=method)
    assert (answer.k, answer.full_k, answer.change, answer.counted_games) == (k, 40, 10 * k, 20)


@pytest.mark.parametrize(
    ("day", "dated", "expected"),
    [
        (date(2024, 2, 29), "2022-10", 0.96 + 0.92),
        (date(2025, 9, 30), "2024-12", 1.84),
        (date(2025, 10, 1), "2025-10", 1.94),
    ],
)
def test_the_date_chooses_the_edition(day, dated, expected):
    answer = ask(2700, (2200, 1), (2100, 1), date=day)
    assert (spell_month(answer.rules.dated), answer.expected) == (dated, pytest.approx(expected))


def test_a_game_that_does_not_count_changes_nothing_and_says_why():
    answer = ask(2700, (2100, 0), (None, 0), rate=Rate.RAPID)
    assert [(game.verdict, str(game.change), game.opponent) for game in answer.games] == [
        (Verdict.GAP_TOO_WIDE, "0.0", None),
        (Verdict.OPPONENT_UNRATED, "0.0", None),
    ]
    assert (answer.expected, answer.change, answer.new_rating) == (0, 0, 2700)


def test_par_is_known_before_any_result():
    answer = ask(1800, (1900,), (1600,))
    assert (answer.expected, answer.score, answer.change, answer.new_rating) == (1.12, None, None, None)
    assert answer.prospects[::2] == [Prospect(0, -22.4, 1778), Prospect(1, -2.4, 1798), Prospect(2, 17.6, 1818)]


@pytest.mark.parametrize(("target", "score"), [(1700, 0), (1810, 1), (1811, 1.5), (1830, 2), (1831, None)])
def test_the_score_needed_in_the_games_to_come(target, score):
    assert ask(1800, (1800, 1), (1800,), (1800,), target=target).target == Target(target, 2, score, 1830)


@pytest.mark.parametrize(
    ("rating", "method", "is_under"), [(1410, Method.FIDE, False), (1409, Method.FIDE, True), (1409, ELO, False)]
)
def test_it_says_when_a_result_is_under_the_floor(rating, method, is_under):
    answer = ask(rating, (rating, 0), method=method)
    assert (answer.new_rating, answer.floor, answer.is_under_floor) == (rating - 10, 1400, is_under)


def test_the_table_treats_each_difference_as_a_single_game():
    rows = {row.difference: row for row in ask(2700, rate=Rate.RAPID, k=40).table}
    assert rows[100] == TableRow(100, 2600, True, 0.64, 14.4, -5.6, -25.6)
    assert (rows[500].expected, rows[600].counts) == (0.92, False)


@pytest.mark.parametrize(
    ("games", "rating", "is_under"),
    [
        ([(1600, 1)] * 3 + [(1600, 0)] * 2 + [(None, 1)], 1707, False),
        ([(1600, 1)] * 4, None, False),
        ([(2400, 0)] * 5, None, False),
        ([(1400, 0.5)] + [(1400, 0)] * 4, None, True),
        ([], None, False),
    ],
)
def test_no_rating_asks_for_a_first_rating(games, rating, is_under):
    answer = ask(None, *games)
    assert (answer.new_rating, answer.is_under_floor, answer.k, answer.change) == (rating, is_under, None, None)


def test_a_newcomer_sees_what_the_games_to_come_could_bring():
    answer = ask(None, (1800, 0.5), (1800, 0), (1800,), (1800,), (1800,), target=1800)
    assert answer.first_rating.needs == Needs(3, 0, 1800)
    assert (answer.prospects[0].new_rating, answer.target) == (1800 - 230, Target(1800, 3, 2, 1800 + 102))


def test_under_house_rules_the_unrated_play_on_the_starting_rating():
    since = parse_month("2026-01")
    rulebook = Rulebook([replace(HOUSE_DEFAULTS, since=since, dated=since, floor=800, starting_rating=1000, k_new=50)])
    answer = ask(None, (None, 1), rulebook=rulebook)
    assert (answer.rules.is_house, answer.is_starting_rating, answer.k_reason) == (True, True, KReason.SEED)
    assert (answer.new_rating, answer.games[0].opponent.new_rating, answer.is_under_floor) == (1025, 975, False)


def test_every_fault_in_a_question_is_named_at_once():
    with pytest.raises(BadQuestion, match="k: Give a whole number from 1 to 100") as raised:
        ask(0, (4000, 0.7), (1800, float("nan"), 0), k=101, birth_year=2027, career_games=-1, target=10**30)
    assert set(raised.value.faults) == {
        *("rating", "k", "birth_year", "career_games", "target"),
        *("games.0.opponent_rating", "games.0.score", "games.1.score", "games.1.opponent_k"),
    }


@pytest.mark.parametrize(("games", "day", "field"), [(501, date(2026, 1, 1), "games"), (1, date.max, "date")])
def test_input_past_a_limit_is_refused(games, day, field):
    with pytest.raises(BadQuestion, match=f"^{field}: "):
        ask(1800, *[(1800, 1)] * games, date=day)


def test_input_at_the_limits_is_answered():
    assert ask(3999, *[(1, 0)] * 500, k=100, date=date(2199, 12, 31)).change == -500


def under(system, rating, *results, **details):
    rulebook = Rulebook([replace(SYSTEMS[system], since=0, dated=0)])
    return calculate(Question(rating, [Game(*result) for result in results], date(2026, 3, 7), **details), rulebook)


def test_the_one_published_figure_of_a_federation_that_rates_by_event():
    wins = [(rating, 1) for rating in (1066, 1128, 1285, 1363, 1387, 1376, 1608)]
    assert under("by-event", 1636, (1179, 0), (1448, 0), *wins).new_rating == 1622


def test_game_by_game_each_game_is_rated_from_the_one_before():
    # +10 between equals; then 1510 expects 0.51 against 1500, and 20 x 0.49 = 9.8.
    answer = under("plain-elo", 1500, (1500, 1), (1500, None), (1500, 1))
    assert [(game.rating, game.new_rating) for game in answer.games] == [(1500, 1510), (1510, None), (1510, 1520)]
    assert (answer.new_rating, answer.change) == (1520, 19.8)
    # A loss between them costs 20 x 0.51 = 10.2, and leaves the last game between equals again.
    assert answer.prospects[0].new_rating == 1510
    assert under("plain-elo", None, (1200, 1), (1200, 1)).new_rating == 1220
    assert under("plain-elo", 1500).prospects[0].new_rating == 1500


def test_a_floor_that_holds_is_the_least_that_is_foretold():
    answer = under("by-event", 1005, (1005, 0))
    assert (answer.new_rating, answer.is_held_by_floor, answer.is_under_floor) == (1000, True, False)
    assert [prospect.new_rating for prospect in answer.prospects] == [1000, 1005, 1035]
