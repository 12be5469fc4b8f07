"""What holds for any games at all."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ratings.rules.history import History

quick = settings(max_examples=40, derandomize=True, deadline=None)
pairs = st.lists(st.integers(0, 5), min_size=2, max_size=2, unique=True)
games = st.lists(st.tuples(pairs, st.sampled_from([0, 0.5, 1])), min_size=1, max_size=25)
any_ratings = st.lists(st.none() | st.integers(1400, 2800), min_size=6, max_size=6)
ratings_with_k_20 = st.lists(st.integers(1400, 2399), min_size=6, max_size=6)
openings = st.sampled_from(["2023-05", "2024-02", "2026-01"])


def played(ratings, games, opening="2026-01"):
    history = History(opening)
    keys = [history.player(rating) for rating in ratings]
    history.event(*((keys[white], keys[black], score) for (white, black), score in games))
    return history


@quick
@given(any_ratings, games, openings, st.data())
def test_the_order_of_entry_changes_nothing(ratings, games, opening, data):
    shuffled = data.draw(st.permutations(games))
    assert played(ratings, games, opening).lists() == played(ratings, shuffled, opening).lists()


@quick
@given(any_ratings, games, openings)
def test_colours_change_nothing(ratings, games, opening):
    turned = [(pair[::-1], 1 - score) for pair, score in games]
    assert played(ratings, games, opening).lists() == played(ratings, turned, opening).lists()


@quick
@given(ratings_with_k_20, games)
def test_equal_k_sums_to_zero_before_rounding(ratings, games):
    standings, lines, _ = played(ratings, games).written()[-1]
    assert (len(lines), standings["total"].sum()) == (2 * len(games), 0)


@quick
@given(any_ratings, games, openings)
def test_the_lines_add_up_to_each_total(ratings, games, opening):
    history = played(ratings, games, opening)
    for player in {key for game in history.events[0].games for key in game[:2]}:
        standing, lines = history.calculation(player)
        assert standing["total"] == sum(line["change"] for line in lines)


@quick
@given(any_ratings, games, openings)
def test_a_better_result_never_lowers_a_rating(ratings, games, opening):
    (pair, _), *rest = games
    histories = [played(ratings, [(pair, score), *rest], opening) for score in (0, 0.5, 1)]
    results = [history.rating(history.events[0].games[0].white) or 0 for history in histories]
    assert results == sorted(results)
