import datetime
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elobook.operations.reports.difference import differences
from ledger.models import AuditEntry
from players.models import Player
from ratings.changes.amend import correct
from ratings.verify import verify
from tests.elobook.operations.reports.sheets import load, refusal, sheet, stored_games
from tests.registry import OFFICER
from tournaments.diff_games import replacing
from tournaments.games import Pairing
from tournaments.models import Game, Status, Tournament
from tournaments.rates import Rate
from tournaments.results import Result

ROUND_1, ROUND_2 = ["1,P1,P2,1-0", "1,P3,P4,0-1"], ["2,P2,P3,1/2-1/2", "2,P4,P1,0-1"]


def replace_with(report, **options):
    return correct(lambda by: load(report, replace=True, by=by, **options), OFFICER.because("Wrong results"))


def test_a_short_and_a_long_file_sent_together_are_refused(four):
    assert "Send it once" in refusal(sheet(*ROUND_1), sheet(*ROUND_1, *ROUND_2))[0]


def test_a_withdrawn_tournament_can_be_sent_again(four):
    load(sheet(*ROUND_1))
    Tournament.objects.update(status=Status.WITHDRAWN)
    load(sheet(*ROUND_1))
    assert Tournament.objects.count() == 2


def test_sections_with_one_name_stay_apart_in_one_festival(four):
    first = load(sheet(ROUND_1[0])).sections[0].tournament.pk
    load(sheet(ROUND_1[1]))
    load(sheet("1,P2,P1,1-0"), rate=Rate.BLITZ)
    assert list(Tournament.objects.values_list("festival", flat=True)) == [first] * 3


def test_a_longer_file_adds_only_its_new_games(registry, four):
    load(sheet(*ROUND_1, "2,P2,P3,", "2,P4,BYE,0-1"))
    kept = set(Game.objects.filter(round=1).values_list("pk", flat=True))
    load(sheet(*ROUND_1, *ROUND_2, "3,P1,Eva Novak,1-0", end="2025-01-12"), create_players=True)
    assert stored_games()[:4] == ROUND_1 + ROUND_2
    assert kept < set(Game.objects.values_list("pk", flat=True))
    assert Tournament.objects.get().end == datetime.date(2025, 1, 12)
    assert registry.publish() == dict(zip(four, [1820, 1790, 1790, 1800], strict=True))


def test_a_longer_file_leaves_published_games_on_their_list(registry, four):
    load(sheet(*ROUND_1))
    registry.publish("2025-02")
    load(sheet(*ROUND_1, *ROUND_2, end="2025-02-05"))
    assert (registry.publish("2025-03")[four[0]], registry.ratings("2025-02")[four[0]]) == (1820, 1810)


@pytest.mark.parametrize(
    ("end", "dates", "month"),
    [
        ("2025-01-12", ("", ""), "2025-03"),
        ("2025-02-05", ("2025-01-10", "2025-02-05"), "2025-03"),
        ("2025-02-27", ("", ""), "2025-04"),
        ("2025-03-10", ("2025-01-10", "2025-03-10"), "2025-04"),
    ],
)
def test_a_longer_file_moves_the_last_day_and_only_its_new_games_wait_for_it(registry, four, end, dates, month):
    first, second = (
        [f"{game},{date}" for game in games] for games, date in zip((ROUND_1, ROUND_2), dates, strict=True)
    )
    load(sheet(*first, more="date"))
    registry.publish("2025-02")
    load(sheet(*first, *second, end=end, more="date"))
    assert str(Tournament.objects.get().end) == end
    load(sheet(*first, *second, f"3,P2,P4,,{end}", end=end, more="date"))
    registry.publish("2025-04")
    months = ("2025-02", "2025-03", "2025-04")
    assert [registry.ratings(each)[four[0]] for each in months] == [1820 if each >= month else 1810 for each in months]
    assert verify() == []


def test_a_replacement_files_a_lengthened_tournament_afresh_by_its_last_day(registry, four):
    load(sheet(*ROUND_1))
    registry.publish("2025-02")
    load(longer := sheet(*ROUND_1, *ROUND_2, end="2025-02-05"))
    replace_with(longer)
    assert (registry.publish("2025-03")[four[0]], registry.ratings("2025-02")[four[0]]) == (1820, 1800)
    assert verify() == []


def test_a_longer_file_may_repeat_a_result_in_a_later_round(four):
    load(sheet(*ROUND_1))
    load(sheet(*ROUND_1, "2,P2,P1,0-1", "2,P4,P3,1-0"))
    assert Tournament.objects.get().games.count() == 4


def test_a_replacement_with_other_days_drops_the_games_old_dates(four):
    key = load(sheet("1,P1,P2,1-0,2025-03-10", start="2025-03-10", more="date")).sections[0].tournament.pk
    replace_with(sheet("1,P1,P2,1-0"), tournament=key)
    assert Game.objects.get().date is None


def test_a_longer_file_without_rounds_does_not_repeat_games(four):
    load(sheet(*ROUND_1))
    load(sheet(",P1,P2,1-0", ",P3,P4,0-1", ",P1,P3,1-0"))
    assert Game.objects.count() == 3


@pytest.mark.parametrize("first_round", [["1,P1,P2,0-1", ROUND_1[1]], ["1,P1,P3,1-0"]])
def test_a_longer_file_that_contradicts_a_stored_result_says_so(four, first_round):
    load(sheet(*ROUND_1))
    _lead, message = refusal(sheet(*first_round, *ROUND_2))
    assert message.startswith("1.csv, line 2: This contradicts")


def ladder(*games):
    """Each is "day of January,white,black", and White wins."""
    rows = (
        f",{white},{black},1-0,{day and '2025-01-'}{day}" for day, white, black in (one.split(",") for one in games)
    )
    return sheet(*rows, start="2025-01-01", end="2025-01-26", more="date")


def days():
    return [game.date and game.date.day for game in Game.objects.order_by("pk")]


def test_a_sheet_without_rounds_may_fill_in_and_correct_its_dates(four):
    load(ladder("02,P1,P2", ",P3,P4", "05,P2,P3"))
    load(ladder("02,P1,P2", "03,P3,P4", "06,P2,P3", "20,P1,P2"))
    assert days() == [2, 3, 6, 20]


def test_a_published_game_keeps_its_date_and_the_sender_is_told(registry, four):
    load(ladder("02,P1,P2", "05,P2,P3"))
    registry.publish()
    [warning] = load(ladder("02,P1,P2", "06,P2,P3", "20,P3,P4")).warnings
    assert ("keeps its date" in warning, days()) == (True, [2, 5, 20])


def test_games_that_have_all_moved_are_put_to_the_officer(four):
    load(ladder("02,P1,P2"))
    assert "This contradicts Anker, Rolf – Berg, Ida 1-0 (2025-01-02)" in refusal(ladder("09,P1,P2"))[1]
    load(ladder("09,P1,P2"), allow_duplicate=True)
    assert (days(), Tournament.objects.count()) == ([2, 9], 1)


def test_a_sheet_of_only_the_new_games_adds_them_and_names_a_like_one(four):
    load(ladder("02,P1,P2", "05,P2,P3"))
    [warning] = load(ladder("09,P1,P2", "10,P3,P1")).warnings
    assert (warning.startswith("1.csv, line 2: Anker, Rolf – Berg, Ida 1-0 (2025-01-09) is like"), days()) == (
        True,
        [2, 5, 9, 10],
    )


def test_a_game_that_is_no_longer_in_the_file_stops_it(four):
    load(ladder("02,P1,P2", "05,P2,P3"))
    assert "no longer has Berg, Ida – Dahl, Tor" in refusal(ladder("02,P1,P2", "05,P2,P4", "06,P3,P1"))[1]


def test_renumbered_rounds_are_not_new_games(four):
    load(sheet(*ROUND_1, *ROUND_2))
    assert "contradicts" in refusal(sheet(*(f"1{game}" for game in ROUND_1 + ROUND_2)))[1]


def test_a_rating_that_first_comes_in_the_longer_file_is_used(registry, four, settings):
    settings.FEDERATION_CODE, more = "NOR", "black_federation,black_rating"
    load(sheet("1,P1,Eva Novak,1-0,CZE,", "1,P2,P3,1/2-1/2,,", more=more), create_players=True)
    longer = sheet("1,P1,Eva Novak,1-0,CZE,1800", "1,P2,P3,1/2-1/2,,", "2,P3,P1,1/2-1/2,,", more=more)
    [(_section, parts)] = differences(load(longer, choices={(0, 1): Player.objects.get(is_guest=True).pk}).sections)
    assert [part.lines for part in parts] == [["Dahl, Tor – Anker, Rolf 1/2-1/2 (round 2)"], ["Eva Novak: 1800"]]
    assert registry.publish()[four[0]] == 1810


def test_a_file_sent_again_fills_in_teams_and_boards_and_a_blank_keeps_them(four):
    load(sheet("1,P1,P2,1-0"))
    load(sheet("1,P2,P1,0-1,3,Away,Home", more="board,white_team,black_team"))
    load(sheet("1,P1,P2,1-0", "2,P2,P1,1-0"))
    assert Game.objects.values_list("board", "white_team", "black_team").get(round=1) == (3, "Home", "Away")


@pytest.mark.parametrize("options", [{}, {"allow_duplicate": True}])
def test_an_unchanged_section_is_passed_over(four, options):
    load(sheet(*ROUND_1, name="A"), sheet("1,P1,P3,1-0", name="B"))
    plan = load(sheet(*ROUND_1, *ROUND_2, name="A"), sheet("1,P1,P3,1-0", name="B"), **options)
    assert "“B” is stored already as tournament" in plan.warnings[0]
    assert (Tournament.objects.count(), Game.objects.count()) == (2, 5)


def test_a_file_for_each_round_is_one_tournament(four):
    load(
        sheet(*ROUND_2, start="2025-01-11"),
        sheet("3,P1,Eva Novak,1-0", "3,P2,P4,1-0", start="2025-01-12"),
        sheet(*ROUND_1),
        create_players=True,
    )
    tournament = Tournament.objects.get()
    assert (tournament.start.day, tournament.end.day, tournament.entries.count()) == (10, 12, 5)
    assert days() == [10, 10, 11, 11, 12, 12]


def test_round_files_of_two_sections_and_next_weeks_event_stay_apart(four):
    files = ("1,P1,P2,1-0", "1,P3,P4,1-0", "2,P2,P1,1-0", "2,P4,P3,1-0")
    load(*map(sheet, files), sheet("1,P1,P2,1-0", start="2025-01-17"))
    assert [one.games.count() for one in Tournament.objects.order_by("pk")] == [2, 2, 1]


def test_a_replacement_changes_and_audits_only_the_games_that_differ(registry, four):
    load(sheet(*ROUND_1, *ROUND_2))
    registry.publish("2025-03")
    preview = replace_with(sheet("1,P1,P2,0-1", ROUND_1[1], *ROUND_2))
    assert {(one.player, one.before.rating, one.after.rating) for one in preview.differences} == {
        (four[0].pk, 1820, 1800),
        (four[1].pk, 1790, 1810),
    }
    assert registry.ratings("2025-02", revision=1)[four[0]] == 1820
    [entry] = AuditEntry.objects.filter(kind="game")
    assert (entry.before, entry.after, entry.reason) == ({"result": 2}, {"result": 0}, "Wrong results")
    assert not list(verify())


def test_a_replacement_can_change_who_played_and_the_name_and_dates(registry, four):
    key = load(sheet("1,P1,P2,1-0", "2,P3,P1,1/2-1/2")).sections[0].tournament.pk
    registry.publish("2025-03")
    report = sheet("1,P1,P4,1-0", "2,P3,P1,1/2-1/2", name="Spring Open", start="2025-02-10")
    assert "Say which one this replaces" in refusal(report, replace=True)[0]
    replace_with(report, tournament=key)
    assert registry.ratings("2025-02") == dict.fromkeys(four, 1800)
    assert registry.ratings("2025-03") == dict(zip(four, [1810, 1800, 1800, 1790], strict=True))
    assert not four[1].entries.exists()


def test_replacing_a_late_report_leaves_it_on_the_next_list(registry, four):
    registry.publish("2025-03")
    load(sheet(*ROUND_1))
    assert not replace_with(sheet("1,P1,P2,0-1", ROUND_1[1])).lists
    assert registry.publish("2025-04")[four[0]] == 1790


games = st.lists(
    st.builds(
        lambda number, players, result: (number, None, *players[:2], result),
        st.integers(1, 3),
        st.permutations([1, 2, 3]),
        st.sampled_from([None, *map(Result, (0, 1, 2, 5))]),
    ),
    max_size=8,
)


@settings(max_examples=200)
@given(games, games)
def test_replacing_turns_any_games_into_any_others_and_leaves_the_common_ones_alone(stored, reported):
    stored, reported = ([Pairing(*game) for game in side] for side in (stored, reported))
    changes = replacing(dict(enumerate(stored)), reported)
    gone = Counter([*changes.removed.values(), *(pair.old for pair in changes.altered)])
    come = Counter(changes.added + [pair.new for pair in changes.altered])
    assert (gone, come) == (Counter(stored) - Counter(reported), Counter(reported) - Counter(stored))


NO_COLOURS = b"tournament,start,end,round,player,opponent,score\nWinter Open,2025-01-10,2025-01-10,1,P1,P2,1\n"


@pytest.mark.parametrize(
    ("is_published", "stored"), [(False, ("P2", Result.BLACK_WINS, True)), (True, ("P1", Result.WHITE_WINS, False))]
)
def test_colours_that_come_later_are_taken_or_stay_unknown(registry, four, is_published, stored):
    load(NO_COLOURS)
    if is_published:
        registry.publish()
    load(sheet("1,P2,P1,0-1", "2,P3,P1,1-0"))
    assert Game.objects.values_list("white__national_id", "result", "colours_known").get(round=1) == stored


def test_a_replacement_without_colours_keeps_those_that_are_known(four):
    load(sheet("1,P2,P1,1-0"))
    correct(lambda by: load(NO_COLOURS, by=by, replace=True), OFFICER.because("Misread"))
    assert (stored_games(), Game.objects.get().colours_known) == (["1,P2,P1,0-1"], True)


def test_a_report_fills_the_tournament_that_was_announced_for_it(registry, four):
    announced = registry.tournament("2025-01-10", name="Winter Open", organiser="Tromsø", status=Status.IN_PROGRESS)
    load(*(sheet(f"{game},90+30,150", more="time_control,weight") for game in ROUND_1))
    announced.refresh_from_db()
    assert (announced.status, announced.organiser) == (Status.APPROVED, "Tromsø")
    assert (announced.minutes, announced.weight) == (120, 150)
    assert [(one.festival_id, one.games.count()) for one in Tournament.objects.all()] == [(announced.pk, 1)] * 2
    assert registry.publish() == dict(zip(four, [1810, 1790, 1790, 1810], strict=True))


def test_a_replacement_puts_right_the_teams_of_published_games(registry, four):
    load(sheet("1,P1,P2,1-0,North,South", more="white_team,black_team"))
    registry.publish()
    replace_with(sheet("1,P1,P2,1-0,North B,South", more="white_team,black_team"))
    assert Game.objects.values_list("white_team", "black_team").get() == ("North B", "South")
