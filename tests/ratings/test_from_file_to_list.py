"""The rules about dates, lists and time controls, from a file or a typed result to the published figure.

All start at 1800 with K 20. The favourite expects 0.53 at 20 points apart, and 0.55 at 38.
"""

import csv
import io

import pytest
from django.core.management import CommandError, call_command

from elobook.operations.tournaments.approval import approve
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import record_boards
from elobook.operations.tournaments.setup import enter_player, save_tournament
from ratings.changes.amend import NeedsConfirmation, correct
from ratings.verify import verify
from tests.elobook.operations.reports.sheets import load, sheet
from tests.registry import OFFICER, day
from tournaments.games import Pairing
from tournaments.models import Tournament
from tournaments.results import Result

FOUR = "id,name,rating,k\nP1,Rolf Anker,1800,20\nP2,Ida Berg,1800,20\nP3,Tor Dahl,1800,20\nP4,Siv Eng,1800,20\n"
MONTHLY_WINS = "1,P1,P2,1-0,2025-01-10", "2,P1,P2,1-0,2025-02-10", "3,P1,P2,1-0,2025-03-10"
REPLACE = "--replace", "--reason", "Checked"


class Shell:
    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def run(self, *words):
        self.capsys.readouterr()
        call_command(*words)
        return self.capsys.readouterr()

    def members(self, text=FOUR, month="2025-01", *words):
        (path := self.folder / "list.csv").write_text(text)
        return self.run("import_list", str(path), "--month", month, *words)

    def report(self, data, *words):
        (path := self.folder / "report.csv").write_bytes(data)
        return self.run("import_report", str(path), *words)

    def publish(self, month):
        self.run("publish", "--through", month)

    def listed(self, month, rate="standard"):
        self.publish(month)
        assert verify() == []
        self.run("export_list", month, "--rate", rate, "--output", str(path := self.folder / "out.csv"))
        return {row["id"]: int(row["rating"]) for row in csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))}

    def ratings_of(self, player, *months):
        self.publish(months[-1])
        return [self.listed(month).get(player) for month in months]


@pytest.fixture
def bare(db, tmp_path, capsys):
    return Shell(tmp_path, capsys)


@pytest.fixture
def shell(bare):
    bare.members()
    return bare


def dated(*games, **details):
    return sheet(*games, more="date", **details)


def change_details(**details):
    def change(by):
        tournament = Tournament.objects.get()
        vars(tournament).update(details)
        save_tournament(tournament, by)

    correct(change, OFFICER.because("Checked"))


def test_each_month_of_a_long_event_starts_from_its_own_list(shell):
    shell.report(dated(*MONTHLY_WINS, end="2025-03-10"))
    assert shell.ratings_of("P1", "2025-02", "2025-03", "2025-04") == [1810, 1819, 1828]


def test_a_long_event_sent_in_ever_longer_files_is_rated_as_if_sent_at_once(shell):
    for count, month in enumerate(("2025-02", "2025-03", "2025-04"), 1):
        shell.report(dated(*MONTHLY_WINS[:count], end=MONTHLY_WINS[count - 1][-10:]))
        shell.publish(month)
    assert shell.ratings_of("P1", "2025-02", "2025-03", "2025-04") == [1810, 1819, 1828]


def test_a_long_event_typed_in_is_rated_as_if_imported(registry, bare):
    anna, bo = registry.player(1800, k=20), registry.player(1800, k=20)
    save_tournament(league := Tournament(name="League", start=day("2025-01-10"), end=day("2025-03-10")), OFFICER)
    enter_player(league, anna, OFFICER), enter_player(league, bo, OFFICER)
    for number in (1, 2, 3):
        won = Pairing(number, day(f"2025-0{number}-10"), anna.pk, bo.pk, Result.WHITE_WINS)
        record_boards(league, [Board(won)], OFFICER)
        approve(league, OFFICER)
        bare.publish(f"2025-0{number + 1}")
    assert bare.ratings_of("P1", "2025-02", "2025-03", "2025-04") == [1810, 1819, 1828]


def test_a_long_event_without_dates_is_rated_whole_with_a_warning(shell):
    printed = shell.report(sheet("1,P1,P2,1-0", "2,P1,P2,1-0", "3,P1,P2,1-0", end="2025-03-10"))
    assert "without a date are rated together" in printed.err
    assert shell.ratings_of("P1", "2025-03", "2025-04") == [1800, 1830]


@pytest.mark.parametrize(("played", "rating"), [("2025-02-08", 1820), ("2025-02-09", 1819)])
def test_a_postponed_game_keeps_its_start_list_for_thirty_days(shell, played, rating):
    shell.report(dated(MONTHLY_WINS[0], f"2,P1,P2,1-0,{played}"))
    assert shell.ratings_of("P1", "2025-02", "2025-03") == [1810, rating]


def test_a_postponed_game_takes_its_own_start_list_once_the_event_is_known_to_be_long(shell):
    shell.report(dated(MONTHLY_WINS[0], "2,P1,P2,1-0,2025-02-03"))
    shell.publish("2025-03")
    change_details(end=day("2025-03-20"))
    assert shell.ratings_of("P1", "2025-02", "2025-03") == [1810, 1819]


def test_a_long_event_that_turns_out_short_becomes_one_event(shell):
    shell.report(dated("2,P3,P4,1-0,2025-02-03", "1,P1,P2,1-0,2025-01-20", start="2025-01-20", end="2026-02-03"))
    shell.publish("2025-02")
    change_details(end=day("2025-02-03"))
    assert shell.ratings_of("P1", "2025-02", "2025-03") == [1800, 1810]
    assert Tournament.objects.get().events.count() == 1


def test_a_late_result_does_not_take_rated_games_off_their_list_when_the_last_day_is_corrected(shell):
    days = {"start": "2025-01-10", "end": "2026-01-20"}
    shell.report(dated("1,P3,P4,,2025-01-10", "2,P1,P2,1-0,2025-01-20", **days))
    shell.publish("2025-02")
    shell.report(dated("1,P3,P4,1-0,2025-01-10", "2,P1,P2,1-0,2025-01-20", **days))
    change_details(end=day("2025-01-20"))
    assert (shell.ratings_of("P1", "2025-02"), shell.ratings_of("P3", "2025-02", "2025-03")) == ([1810], [1800, 1810])


def test_a_replacement_corrects_a_rated_month_while_a_late_one_waits(shell):
    february = "2,P3,P4,1-0,2025-02-10"
    shell.report(dated(MONTHLY_WINS[0], end="2025-06-01"))
    shell.publish("2025-03")
    shell.report(dated(MONTHLY_WINS[0], february, end="2025-06-01"))
    shell.report(dated("1,P1,P4,1-0,2025-01-10", february, end="2025-06-01"), *REPLACE)
    assert shell.listed("2025-03") == {"P1": 1810, "P2": 1800, "P3": 1800, "P4": 1790}
    assert shell.listed("2025-04")["P3"] == 1810


def test_a_left_out_report_takes_its_waiting_results_back_to_their_list(shell):
    shell.publish("2025-02")
    shell.report(sheet("1,P1,P2,1-0"))
    shell.report(sheet("1,P1,P2,1-0", "2,P1,P2,1-0"), "--left-out", "--reason", "Lost in the post")
    assert shell.ratings_of("P1", "2025-02", "2025-03") == [1820, 1820]


def test_a_late_report_starts_from_its_own_list_and_adds_to_the_latest(shell):
    shell.report(sheet("1,P1,P2,1-0", name="February Open", start="2025-02-10"))
    shell.publish("2025-04")
    with pytest.raises(CommandError, match="third list"):
        shell.report(sheet("1,P1,P2,1-0"))
    shell.report(sheet("1,P1,P2,1-0"), "--late")
    assert shell.ratings_of("P1", "2025-04", "2025-05") == [1810, 1820]


def test_a_replacement_can_move_a_tournament_to_a_later_list_and_another_rate(shell):
    shell.report(sheet("1,P1,P2,1-0"))
    shell.publish("2025-03")
    shell.report(sheet("1,P1,P2,1-0", end="2025-01-30"), *REPLACE)
    assert shell.ratings_of("P1", "2025-02", "2025-03") == [1800, 1810]
    shell.report(sheet("1,P1,P2,1-0", end="2025-01-30"), "--rate", "rapid", *REPLACE)
    assert (shell.listed("2025-03")["P1"], shell.listed("2025-03", "rapid")) == (1800, {"P1": 1820, "P2": 1780})


@pytest.mark.parametrize(("end", "rating"), [("2024-12-29", 1800), ("2024-12-30", 1810)])
def test_an_event_that_ended_in_time_for_the_opening_list_is_history(shell, end, rating):
    shell.report(sheet("1,P1,P2,1-0", start="2024-12-27", end=end))
    assert shell.ratings_of("P1", "2025-01", "2025-02") == [1800, rating]


def test_a_registry_with_no_opening_list_starts_empty_in_the_month_of_its_first_event(bare):
    report = sheet("1,Eva Novak,Jan Lis,1-0,1900,1700", more="white_rating,black_rating")
    bare.report(report, "--create-players", "--adopt-ratings")
    assert bare.listed("2025-01") == {}
    assert list(bare.listed("2025-02").values()) == [1910, 1690]  # 40 x 0.24


def test_a_later_opening_rating_stands_in_place_of_that_months_games(shell):
    shell.members("id,name,rating\nP1,Rolf Anker,2000\n", "2025-02", "--rate", "rapid")
    shell.report(sheet("1,P1,P2,1-0"), "--rate", "rapid")
    assert shell.listed("2025-02", "rapid") == {"P1": 2000, "P2": 1780}


def test_events_before_march_2024_follow_the_rules_of_their_day(bare):
    bare.members("id,name,rating,k\nA,Rolf Anker,2100,20\nB,Ida Berg,1600,20\nC,Tor Dahl,1500,20\n", "2024-02")
    bare.report(sheet("1,A,B,1-0", "2,A,C,1-0", start="2024-02-10"))
    # A gains 20 x (0.04 + 0.08). B and C lose 20 x 0.08, and then rise by 0.4 x 402 and 0.4 x 502.
    assert bare.listed("2024-03") == {"A": 2102, "B": 1598 + 161, "C": 1498 + 201}


def test_a_match_without_rounds_is_decided_in_the_order_of_its_days(shell):
    games = ",P1,P2,0-1,2025-01-12", ",P1,P2,1-0,2025-01-10", ",P1,P2,1-0,2025-01-11"
    shell.report(dated(*games, end="2025-01-12"))
    change_details(scheduled_games=3)
    assert shell.listed("2025-02")["P1"] == 1820


def timed(control, result="1-0"):
    return sheet(f"1,P1,P2,{result},{control}", more="time_control")


def test_a_files_time_control_goes_untested_only_if_someone_says_so(shell):
    assert "may be too fast" in shell.report(timed("60+0"), "--no-confirm-time-control").err
    assert shell.listed("2025-02")["P1"] == 1810


@pytest.mark.parametrize(("control", "rating"), [("60+29", 1800), ("60+30", 1810)])
def test_a_time_control_must_give_90_minutes_at_1800(shell, control, rating):
    shell.report(timed(control))
    assert shell.listed("2025-02")["P1"] == rating


@pytest.mark.parametrize(("control", "rating"), [("60+0", 1800), ("two hours or so", 1790)])
def test_a_replacement_keeps_a_confirmation_only_with_the_same_time_control(shell, control, rating):
    shell.report(timed("60+0"), "--confirm-time-control")
    shell.report(timed(control, "0-1"), *REPLACE)
    assert shell.listed("2025-02")["P1"] == rating


def test_a_correction_that_registers_a_player_is_confirmed_as_previewed(shell):
    shell.report(sheet("1,P1,P2,1-0"))
    shell.publish("2025-03")
    report = sheet("1,P1,P2,1-0,,", "2,P1,Eva Novak,0-1,,1800", more="white_rating,black_rating")
    options, by = {"replace": True, "create_players": True, "adopt_ratings": True}, OFFICER.because("Checked")
    with pytest.raises(NeedsConfirmation) as needed:
        load(report, by=by, **options)
    preview = needed.value.preview
    assert [(one.before.rating, one.after.rating) for one in preview.differences] == [(1810, 1800), (None, 1820)]
    load(report, by=by.confirming(needed.value.token), **options)
    assert list(shell.listed("2025-03").values()) == [1820, 1800, 1800, 1800, 1790]
