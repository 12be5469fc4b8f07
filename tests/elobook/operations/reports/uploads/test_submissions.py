import datetime

import pytest
from django.contrib.auth.models import User

from elobook.operations.reports.uploads.preview import forecast_report
from elobook.operations.reports.uploads.review import last_findings, target_list
from elobook.operations.reports.uploads.submissions import (
    Upload,
    approve_report,
    send_report_back,
    settle_report,
    submit_report,
    withdraw_report,
)
from elobook.operations.tournaments.approval import send_back
from elobook.operations.tournaments.setup import delete_tournament
from ledger.audit import Actor
from ledger.models import Door, Position
from ledger.writing import Refused
from players.models import Player
from ratings.publish import due_lists
from ratings.rules.months import parse_month
from tests.elobook.operations.reports.sheets import load, sheet, stored_games
from tests.registry import OFFICER
from tournaments.models import Tournament
from tournaments.rates import Rate

ARBITER = Actor("arbiter", Door.ADMIN, is_officer=False)
REPORT = sheet("1,P1,P2,1-0", "1,P3,P4,1/2-1/2")


def send(data=REPORT, rate=None, **lacking):
    owner = User.objects.get_or_create(username="arbiter")[0]
    return submit_report([Upload("open.csv", data, **lacking)], owner, ARBITER, rate=rate)[0]


def test_an_upload_stores_no_game_until_it_is_approved(registry, four):
    report = send()
    assert (report.status, target_list(report)) == ("waiting", parse_month("2025-02"))
    assert (stored_games(), registry.live()[four[0]]) == ([], 1800)
    with pytest.raises(Refused):
        approve_report(report, ARBITER)
    approve_report(report, OFFICER)
    assert registry.live()[four[0]] == 1810
    assert report.tournaments.get().owner.username == "arbiter"
    assert bytes(report.files.get().data) == REPORT
    with pytest.raises(Refused, match="approved already"):
        approve_report(report, OFFICER)


def test_the_same_upload_again_finds_the_first(four):
    report = send()
    assert send() == report
    approve_report(report, OFFICER)
    assert send() == report


def test_a_file_without_dates_is_faulty_until_they_are_given(four):
    undated, day = sheet("1,P1,P2,1-0", start=""), datetime.date(2025, 1, 10)
    faulty = send(undated)
    assert (faulty.status, len(last_findings(faulty))) == ("faulty", 2)
    assert send(undated, start=day, end=day).status == "waiting"


def test_only_a_waiting_report_holds_back_its_list(four):
    load(sheet("1,P1,P3,1-0", start="2025-01-02", name="Stored"))
    assert send(sheet("1,P1,P3,1-0", start="2025-01-02", name="Stored")).status == "duplicate"
    assert send(b"no report").status == "faulty"
    report = send(sheet("1,P1,P2,1-0", start="2025-03-10"))
    assert due_lists(Position.read())[1] == parse_month("2025-04")
    send_report_back(report, "Wrong file", OFFICER)
    assert due_lists(Position.read())[1] is None


def test_the_forecast_is_what_approval_does_and_stores_nothing(four):
    report = send(sheet("1,P1,P2,1-0", "1,P3,Eva Novak,1-0"))
    settle_report(report, {"create_players": True}, OFFICER)
    counter = Position.read().counter
    [outcome] = forecast_report(report, OFFICER).outcomes
    assert ("Anker, Rolf", 10.0, 1810) in [(name, line.change, live) for line, name, live in outcome.lines]
    assert outcome.has_counted_games
    assert (Player.objects.count(), Tournament.objects.count(), Position.read().counter) == (4, 0, counter)


def test_the_forecast_tells_when_games_are_too_fast_to_count(four):
    [outcome] = forecast_report(
        send(sheet("1,P1,P2,1-0,60+0", "1,P3,P4,1-0,60+0", more="time_control")), OFFICER
    ).outcomes
    assert not outcome.has_counted_games


def test_what_the_officer_has_not_seen_is_not_approved(registry, four):
    report = send(sheet("1,P1,Eva Novak,1-0"))
    settle_report(report, {"create_players": True}, OFFICER)
    seen = forecast_report(report, OFFICER).trial.token
    registry.player(name="Novak, Eva")
    assert forecast_report(report, OFFICER, seen).trial.is_stale
    assert (report.status, stored_games()) == ("waiting", [])


def test_a_preview_outlives_a_write_that_does_not_concern_it(registry, four):
    report = send(sheet("1,P1,Eva Novak,1-0"))
    settle_report(report, {"create_players": True}, OFFICER)
    seen = forecast_report(report, OFFICER).trial.token
    load(sheet("1,P3,P4,1-0", name="Another"))
    assert forecast_report(report, OFFICER, seen).trial.is_stored


def test_the_parsed_copy_and_the_findings_go_when_a_report_closes(four):
    report = send(sheet("1,P1,P2,1-0", "1,P3,Eva Novak,2-0"))
    assert (b"Eva Novak" in bytes(report.files.get().parsed), report.players.count()) == (True, 3)
    withdraw_report(report, ARBITER)
    file = report.files.get()
    assert (bytes(file.parsed), report.findings, "Eva Novak" in file.names) == (b"", None, True)


def test_a_file_sent_again_with_another_rate_of_play_takes_that_rate(four):
    first, second = send(), send(rate=Rate.RAPID)
    first.refresh_from_db()
    assert (first.status, send(rate=Rate.RAPID), send()) == ("withdrawn", second, second)
    approve_report(second, OFFICER)
    assert Tournament.objects.get().rate == Rate.RAPID


@pytest.mark.parametrize("again", [{"data": sheet("1,P1,P2,0-1", "1,P3,P4,1/2-1/2")}, {"rate": Rate.RAPID}])
def test_a_report_that_only_changes_stored_games_holds_back_their_list(four, again):
    approve_report(send(), OFFICER)
    report = send(**again)
    assert (report.status, target_list(report)) == ("waiting", parse_month("2025-02"))
    assert due_lists(Position.read())[1] == parse_month("2025-02")


def test_a_replacement_names_the_list_that_rates_the_late_tournament(registry, four):
    registry.publish("2025-02")
    approve_report(send(), OFFICER)
    report = send(sheet("1,P1,P2,0-1", "1,P3,P4,1/2-1/2"))
    settle_report(report, {"replace": True}, OFFICER)
    assert target_list(report) == parse_month("2025-03")


def test_a_tournament_that_was_approved_from_a_report_is_not_deleted_after_being_sent_back(four):
    approve_report(send(), OFFICER)
    send_back(Tournament.objects.get(), "Check round 1", OFFICER)
    with pytest.raises(Refused, match="part of the record"):
        delete_tournament(Tournament.objects.get(), ARBITER)
