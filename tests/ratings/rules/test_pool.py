"""First ratings, and the pool of games behind one."""

from dataclasses import replace

import pytest

from ratings.rules.editions import HOUSE_DEFAULTS, Rulebook
from ratings.rules.engine import make_lists
from ratings.rules.layouts import STANDING, Outcome, Source, Verdict, join
from ratings.rules.pool import Needs, Steps, describe_pool, pool_on
from tests.ratings.rules.history import History, named
from tests.ratings.rules.random_histories import LISTS, random_history


def results(opponent, scores):
    return [(opponent, {"1": 1, "=": 0.5, "0": 0}[score]) for score in scores]


def newcomer(*events, opening="2026-01"):
    """Each event is its list, the opponents' rating and the scores."""
    history = History(opening)
    player = history.player()
    for on, opponent, scores in events:
        history.meet(player, *results(opponent, scores), began=on - 1)
    return history, player


def pool_after(lists, *events, opening="2026-01"):
    history, player = newcomer(*events, opening=opening)
    standings, month = join([each[0] for each in history.written(40)], STANDING), history.opening + lists
    return pool_on(standings[standings["player"] == player][::-1], month, Rulebook().at(month))


@pytest.mark.parametrize(
    ("opening", "opponent", "scores", "rating"),
    [
        ("2026-01", 1600, "1110", None),
        ("2026-01", 1600, "11100", 1657 + 50),
        ("2026-01", 1562, "=0000", 1630 - 230),
        ("2026-01", 1561, "=0000", None),
        ("2026-01", 2400, "11111", 2200),
        ("2026-01", 2400, "00000", None),
        ("2026-01", 1602, "111100", 1652 + 95),  # Ra 1651.5 and p 0.625 both round up
        ("2024-03", 1600, "11100", 1657 + 50),
        ("2024-02", 2400, "11111", 2400 + 100),
        ("2023-01", 1600, "111=0", 1600 + 40),
        ("2023-01", 1600, "11=00", 1600),
        ("2023-01", 1072, "11000", 1072 - 72),
        ("2023-01", 1071, "11000", None),
    ],
)
def test_a_first_rating(opening, opponent, scores, rating):
    history, player = newcomer((1, opponent, scores), opening=opening)
    assert history.rating(player) == rating


def test_only_the_first_event_is_left_out_for_a_zero():
    history, player = newcomer((1, 2400, "000"), (1, 1800, "00"), (2, 1800, "111"))
    assert history.row(player, after=2) == (1850, 40, 5, False)
    assert [line["verdict"] for line in history.calculation(player)[1]][2:4] == [
        Verdict.FIRST_EVENT_ZERO,
        Verdict.POOLED,
    ]


@pytest.mark.parametrize(("last", "rating"), [(26, 1800), (27, None)])
def test_a_pool_holds_the_games_of_26_lists(last, rating):
    history, player = newcomer((1, 1800, "=="), (last, 1800, "==="))
    assert history.rating(player, after=last) == rating


def test_games_that_expire_as_a_seed_empties_the_pool_are_not_taken_out_twice():
    history, player = newcomer((1, 1800, "=="), (28, 1800, "====="))
    history.meet(player, (1400, 0), adopted={player: 1400}, began=26)
    assert history.calculation(player, after=27)[0]["outcome"] == Outcome.UNDER_FLOOR
    assert history.row(player, after=28)[:3] == (1800, 40, 5)


def test_one_rated_since_the_event_began_is_rated_in_it_but_the_opponent_is_not():
    history, player = newcomer((1, 1800, "====="))
    (opponent,) = history.meet(player, (1800, 1), began=0, on=2)
    assert (history.rating(player, after=2), history.rating(opponent, after=2)) == (1820, 1800)
    assert history.calculation(player, after=2)[1][0]["source"] == Source.PREVIOUS_LIST
    assert history.calculation(opponent, after=2)[1][0]["opponent_source"] == Source.NONE


def test_the_pool_that_made_a_first_rating_shows_its_steps():
    events = (1, 2400, "0"), (2, 1600, "11"), (3, 1600, "100")
    pool = pool_after(3, *events)
    assert (pool.games, pool.score, pool.opponents_sum, pool.is_enough, pool.needs) == (5, 3, 8000, True, None)
    assert (pool.minimum_games, pool.floor) == (5, 1400)
    assert pool.steps == Steps(2, 1800, 7, 4, 11600, 1657, 57, 50, 1707, 1707)
    assert pool_after(4, *events) is None


def test_the_steps_show_the_maximum_and_the_old_formula():
    assert pool_after(1, (1, 2400, "11111")).steps == Steps(2, 1800, 7, 6, 15600, 2229, 86, 309, 2538, 2200)
    assert pool_after(1, (1, 1600, "111=0"), opening="2023-01").steps == Steps(
        0, 0, 5, 3.5, 8000, 1600, 70, 40, 1640, 1640
    )


@pytest.mark.parametrize(
    ("lists", "events", "games", "needs"),
    [
        (1, [], 0, Needs(5, 1.5, 1400)),  # 1514 - 102; one point gives 1514 - 158
        (1, [(1, 1800, "=0")], 2, Needs(3, 0, 1800)),
        (1, [(1, 1400, "=00")], 3, Needs(2, 1, 1400)),
        (1, [(1, 1400, "=00000")], 6, Needs(3, 3, 1400)),  # 1473 - 65; two wins give 1480 - 110
        (26, [(1, 1800, "=0")], 2, Needs(3, 0, 1800)),
        (27, [(1, 1800, "=0")], 0, Needs(5, 1.5, 1400)),
    ],
)
def test_what_an_unrated_player_still_needs(lists, events, games, needs):
    pool = pool_after(lists, *events)
    assert (pool.games, pool.is_enough, pool.needs) == (games, False, needs)


def test_a_pool_that_would_do_once_old_losses_expire_still_needs_a_game():
    pool = pool_after(27, (1, 1400, "=" + "0" * 20), (2, 1400, "====="))
    assert (pool.steps.rating, pool.is_enough, pool.needs) == (1514, False, Needs(1, 0, 1400))


def test_no_score_is_named_where_none_would_do():
    assert describe_pool(HOUSE_DEFAULTS, 5, 1, 2500).needs is None


@pytest.mark.parametrize(("events", "score"), [([], 0.5), ([(1, 1800, "0")], 0)])
def test_a_first_event_needs_half_a_point_however_low_the_floor(events, score):
    history, player = newcomer(*events)
    standings = history.written()[-1][0]
    rules = replace(HOUSE_DEFAULTS, floor=100)
    assert pool_on(standings[standings["player"] == player], history.opening + 1, rules).needs.score == score


@pytest.mark.parametrize("seed", range(3))
def test_every_first_rating_is_explained_by_its_pool(seed):
    history = random_history(seed)
    standings = join([each[0] for each in history.written(LISTS)], STANDING)
    firsts = named(standings[standings["outcome"] == Outcome.FIRST_RATING])
    assert firsts
    for first in firsts:
        own = standings[(standings["player"] == first["player"]) & (standings["rate"] == first["rate"])]
        pool = pool_on(own, first["month"], Rulebook(history.house).at(first["month"]))
        assert (pool.games, pool.steps.rating) == (first["games"], first["rating"] - first["lift"])


def test_after_a_fall_under_the_floor_everything_starts_afresh():
    events = (1, 1562, "=0000"), (2, 1400, "0"), (3, 1800, "=="), (27, 1800, "===")
    history, player = newcomer(*events)
    assert history.calculation(player, after=2)[0]["career"] == 0
    assert history.row(player, after=27)[:3] == (1800, 40, 5)
    fallen = pool_after(2, *events)
    assert (fallen.games, fallen.opponents_sum, fallen.steps) == (0, 0, None)


def test_the_games_behind_a_first_rating_do_not_expire_from_a_later_pool():
    history, player = newcomer((1, 1562, "=0000"), (2, 1400, "0"), (28, 1800, "====="))
    assert history.row(player, after=28)[:3] == (1800, 40, 5)


@pytest.mark.parametrize(("losses", "needs"), [(102, Needs(100, 100, 1400)), (103, None)])
def test_what_is_needed_looks_a_hundred_games_ahead(losses, needs):
    """Against 1400 the score must round to 50%: 101 of 204 does, and 101 of 205 does not."""
    assert describe_pool(HOUSE_DEFAULTS, losses, 0, losses * 1400).needs == needs


def test_the_pool_that_made_a_rating_after_a_fall_holds_all_the_games_since():
    pool = pool_after(4, (1, 1562, "=0000"), (2, 1400, "0"), (3, 1800, "=="), (4, 1800, "==="))
    assert (pool.games, pool.steps.rating) == (5, 1800)


def test_after_a_fall_a_first_event_needs_half_a_point_again():
    history, player = newcomer((1, 1562, "=0000"), (2, 1400, "0"))
    standings, rules = join([each[0] for each in history.written(2)], STANDING), replace(HOUSE_DEFAULTS, floor=100)
    assert pool_on(standings[standings["player"] == player], history.opening + 2, rules).needs.score == 0.5


def test_a_pool_is_taken_to_have_begun_unless_that_is_denied():
    assert describe_pool(HOUSE_DEFAULTS, 2, 1, 3600).needs == Needs(3, 0, 1800)


def test_one_who_has_never_played_has_an_empty_pool():
    pool = pool_after(1)
    assert (pool.games, pool.score, pool.opponents_sum, pool.steps) == (0, 0, 0, None)


@pytest.mark.parametrize("first", [3, 26, 27, 28, 29, 30])
@pytest.mark.parametrize(
    ("events", "games"),
    [
        ([(1, 1800, "=="), (4, 1800, "="), (5, 1800, "=")], 5),
        ([(1, 1800, "=="), (5, 1800, "="), (29, 1800, "=")], 6),
        ([(10, 1562, "=0000"), (11, 1400, "0"), (12, 1800, "=")], 5),
    ],
)
def test_a_pool_taken_up_from_stored_standings_holds_the_same_games(first, events, games):
    """Four more draws follow on list 30, which holds the games from list 5 on, and none from before a fall."""
    history, player = newcomer(*events, (30, 1800, "===="))
    before = join([each[0] for each in history.written(first - 1)], STANDING)
    *_, last = make_lists(history.facts(range(history.opening + first, history.opening + 31), before=before))
    standings = last.written()[0]
    assert standings[standings["player"] == player][["rating", "games"]].tolist() == [(1800, games)]
