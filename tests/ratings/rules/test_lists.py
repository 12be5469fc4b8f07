"""Making a list: rounding, K, seeds, the floor, inactivity and house rules."""

import pytest

from ratings.rules.editions import Rulebook
from ratings.rules.layouts import KReason, Outcome, Source, Verdict
from ratings.rules.months import parse_month, spell_month
from tests.ratings.rules.history import BLITZ, RAPID, STANDARD, History, house


def after(rating, *results, opening="2026-01", rate=STANDARD, **player):
    history = History(opening)
    own = history.player(rating, rate=rate, **player)
    history.meet(own, *results, rate=rate)
    return history.row(own, rate=rate)


@pytest.mark.parametrize(("opponent", "rating"), [(2415, 2449), (2485, 2451), (2420, 2450), (2480, 2450)])
def test_half_a_point_of_change_rounds_away_from_zero(opponent, rating):
    assert after(2450, (opponent, 0.5)).rating == rating


def test_the_change_is_rounded_once_for_all_events_on_a_list():
    history = History()
    player = history.player(2450)
    history.meet(player, (2480, 0.5))
    history.meet(player, (2480, 0.5))
    assert history.rating(player) == 2451


@pytest.mark.parametrize(("k", "wins", "gain"), [(40, 17, 340), (40, 18, 342), (20, 35, 350), (20, 36, 342)])
def test_k_times_games_is_at_most_700(k, wins, gain):
    assert after(1800, *[(1800, 1)] * wins, k=k).rating == 1800 + gain


@pytest.mark.parametrize(
    ("rating", "player", "k"),
    [
        (1800, {"career": 28}, 40),
        (1800, {"career": 29}, 20),
        (2389, {}, 20),
        (2390, {}, 10),
        (2279, {"birth_year": 2008}, 40),
        (2280, {"birth_year": 2008}, 20),
        (2280, {"birth_year": 2008, "career": 5}, 40),
        (1800, {"birth_year": 2007}, 20),
        (1800, {"birth_year": 0}, 20),
        (2200, {"k": 10}, 10),
        (2200, {"k": 20, "birth_year": 2012}, 20),
        (2200, {"k": 40}, 40),
    ],
)
def test_k_after_a_win_against_an_equal(rating, player, k):
    assert after(rating, (rating, 1), **player).k == k


def test_k_stays_10_after_falling_back_under_2400():
    assert after(2400, (2400, 0))[:2] == (2395, 10)


def test_a_junior_s_k_ends_on_the_january_list_after_the_18th_birthday():
    history = History("2026-11")
    older, younger = history.player(1800, birth_year=2008), history.player(1800, birth_year=2009)
    assert [(rows[0, older].k, rows[0, younger].k) for rows in history.lists(2)] == [(40, 40), (40, 40), (20, 40)]
    assert history.written(2)[-1][0]["player"].tolist() == [older]


def test_an_event_uses_its_start_list_and_adds_to_the_latest():
    history = History()
    player = history.player(1800, career=29)
    history.meet(player, (1800, 1))
    history.meet(player, (1800, 1), on=2)
    assert [rows[0, player][:2] for rows in history.lists(2)] == [(1800, 40), (1820, 20), (1840, 20)]


@pytest.mark.parametrize(("standard", "row"), [(2399, (2419, 10, 1)), (2400, (2405, 10, 1)), (1800, (1820, 40, 1))])
def test_one_game_on_a_standard_seed_gives_a_rapid_rating(standard, row):
    history = History()
    player = history.player(standard)
    history.meet(player, (standard, 1), rate=RAPID)
    standing, (line,) = history.calculation(player, rate=RAPID)
    assert history.row(player, rate=RAPID)[:3] == row
    assert (standing["outcome"], line["source"], line["k_reason"]) == (
        Outcome.SEEDED,
        Source.STANDARD_LIST,
        KReason.SEED,
    )


def test_a_rapid_rating_seeds_nothing():
    history = History()
    player = history.player(1800, rate=RAPID)
    history.meet(player, (1800, 1), rate=BLITZ)
    history.meet(player, (1800, 1))
    assert (history.row(player, rate=BLITZ), history.row(player)) == (None, None)


def test_the_latest_seed_is_the_base_and_games_without_one_are_dropped():
    history = History()
    player = history.player()
    history.meet(player, (1900, 1), adopted={player: 1900}, began=0, on=3)
    history.meet(player, (1700, 0.5), adopted={player: 1700}, began=1, on=3)
    history.meet(player, (2500, 1), began=2, on=3)
    assert history.row(player, after=3)[:3] == (1720, 40, 2)
    assert history.calculation(player, after=3)[1][2]["verdict"] == Verdict.NOT_ON_SEED


def test_a_guest_is_never_on_a_list():
    history = History()
    guest = history.player(2000, is_guest=True)
    (host,) = history.meet(guest, (2000, 1), adopted={guest: 2000})
    assert history.lists()[-1] == {(STANDARD, host): (1990, 20, 1, False)}


@pytest.mark.parametrize(("rating", "left"), [(1410, 1400), (1409, None)])
def test_a_result_under_1400_leaves_the_player_unrated(rating, left):
    row = after(rating, (rating, 0))
    assert (row and row.rating) == left


def test_an_opening_rating_under_the_floor_stands_until_the_next_counted_game():
    assert after(1200, (None, 1)).rating == 1200
    assert after(1200, (1200, 1)) is None


@pytest.mark.parametrize(("lists", "inactive"), [(12, False), (13, True)])
def test_twelve_lists_without_a_game_make_a_player_inactive(lists, inactive):
    history = History()
    player = history.player(1800, inactive=True)
    history.meet(player, (1800, 0.5))
    assert history.row(player, after=lists) == (1800, 20, 0, inactive)


def test_a_player_who_has_left_is_inactive_whatever_was_played():
    history = History()
    player = history.player(1800, leaves=history.opening + 1)
    history.meet(player, (1800, 1), began=1)
    assert [rows[0, player].inactive for rows in history.lists(2)] == [False, True, True]


@pytest.mark.parametrize(("rating", "lifted"), [(1000, 1400), (1501, 1701), (1998, 1999), (1999, 1999), (2001, 2001)])
def test_march_2024_lifted_ratings_under_2000(rating, lifted):
    assert after(rating, opening="2024-02", rate=BLITZ).rating == lifted


@pytest.mark.parametrize(("rating", "result"), [(1010, 1400), (1009, None), (1510, 1700)])
def test_the_lift_came_after_february_s_games_and_the_floor_of_1000(rating, result):
    row = after(rating, (rating, 0), opening="2024-02")
    assert (row and row.rating) == result


@pytest.mark.parametrize(
    ("opening", "row"), [("2022-08", (2510, 20)), ("2022-09", (2510, 10)), ("2022-10", (2505, 10))]
)
def test_rapid_had_a_flat_k_until_october_2022(opening, row):
    assert after(2500, (2500, 1), opening=opening, rate=RAPID)[:2] == row


@pytest.mark.parametrize(
    ("month", "dated"),
    [
        ("1999-01", "2022-01"),
        ("2022-10", "2022-10"),
        ("2024-11", "2024-03"),
        ("2025-09", "2024-12"),
        ("2030-01", "2025-10"),
    ],
)
def test_an_edition_is_known_by_the_date_of_its_text(month, dated):
    assert spell_month(Rulebook().at(parse_month(month)).dated) == dated


def test_house_rules_hold_from_their_month_in_whatever_order_they_are_given():
    rulebook = Rulebook([house("2025-01", floor=900), house("2024-12", floor=1000)])
    assert [rulebook.at(parse_month(month)).floor for month in ("2024-11", "2024-12", "2026-01")] == [1400, 1000, 900]
    assert [rules.is_house for rules in rulebook.versions] == [False] * 4 + [True] * 2


def test_a_starting_rating_lets_a_school_event_of_newcomers_count():
    history = History(house=[house("2026-01", floor=800, starting_rating=1000)])
    winner, loser = history.player(), history.player()
    history.event((winner, loser, 1))
    assert (history.rating(winner), history.rating(loser)) == (1020, 980)


def test_house_rules_bring_no_lift_and_their_k_reaches_the_idle():
    history = History("2024-01", house=[house("2024-02", k_normal=16)])
    player = history.player(1500)
    assert [rows[0, player][:2] for rows in history.lists(2)] == [(1500, 20), (1500, 16), (1500, 16)]


@pytest.mark.parametrize(
    ("figures", "k", "player", "printed"),
    [
        ({"k_elite": 20}, 20, {}, KReason.NORMAL),
        ({"k_new": 20}, 20, {}, KReason.NORMAL),
        ({"k_junior": 20}, 20, {"birth_year": 2015}, KReason.JUNIOR),
        ({"new_games": 50}, 20, {}, KReason.NORMAL),
    ],
)
def test_an_opening_k_that_two_house_groups_share_implies_nothing(figures, k, player, printed):
    history = History(house=[house("2026-01", **figures)])
    assert history.calculation(history.player(1500, k, **player), after=0)[0]["k_reason"] == printed


def test_a_starting_rating_is_not_for_guests():
    history = History(house=[house("2026-01", floor=800, starting_rating=1000)])
    member, guest = history.player(1000), history.player(is_guest=True)
    history.event((member, guest, 1))
    (line,) = history.calculation(guest)[1]
    assert (history.rating(member), line["rating"], line["source"]) == (1000, 0, 0)


def test_standings_are_written_by_rate_of_play_and_then_by_player():
    history = History()
    rapid, standard = history.player(1800, rate=RAPID), history.player(1800)
    assert history.written()[0][0]["player"].tolist() == [standard, rapid]


def test_a_new_edition_writes_a_standing_only_where_k_or_its_reason_changes():
    history = History("2022-09")
    history.player(1800), history.player()
    was_flat = history.player(1800, rate=RAPID)
    standings = history.written()[1][0]
    assert standings[["player", "k", "k_reason"]].tolist() == [(was_flat, 20, KReason.NORMAL)]


def test_an_unrated_player_has_no_k():
    history = History()
    player = history.player(1400)
    history.meet(player, (1400, 0))
    standing, _ = history.calculation(player)
    assert (standing["rating"], standing["k"], standing["k_reason"]) == (0, 0, KReason.NONE)


def test_even_the_least_flat_k_is_a_seed_s_k_and_says_nothing_of_an_opening_player_s_past():
    history = History("2026-01", [house("2026-01", flat_fast_k=1, k_elite=1)])
    seeded, listed = history.player(1800), history.player(1800, k=1, rate=RAPID)
    history.event((seeded, listed, 1), rate=RAPID)
    assert history.calculation(seeded, rate=RAPID)[1][0]["k"] == 1
    assert history.calculation(listed, rate=RAPID)[0]["highest"] == 1800
