from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ledger.models import AuditEntry
from players.models import Player
from ratings.changes.amend import correct
from tests.elobook.operations.reports.sheets import load, refusal, sheet, stored_games
from tests.registry import OFFICER
from tournaments.models import Entry, Tournament
from tournaments.rates import Rate

RATINGS = "white_rating,black_rating"


def test_an_imported_report_is_approved_and_rated(registry, four):
    load(sheet("1,P1,P2,1-0", "1,Tor Dahl,P4,1/2-1/2"))
    assert registry.live()[four[0]] == 1810
    assert registry.publish() == dict(zip(four, [1810, 1790, 1800, 1800], strict=True))
    assert AuditEntry.objects.get(kind="tournament", action="import").after["games"] == 2


def test_byes_forfeits_and_games_to_come_are_kept_but_never_rated(registry, four):
    load(sheet("1,P1,BYE,1-0", "1,P2,P3,+-", "2,P1,P4,"), create_players=True)
    assert stored_games() == ["1,P1,bye,U", "1,P2,P3,+-", "2,P1,P4,"]
    assert Player.objects.count() == 4
    assert set(registry.publish().values()) == {1800}


def test_every_fault_is_told_at_once_with_its_line(four):
    next_year = timezone.localdate().year + 1
    games = ("1,P1,P2,2-0,", "1,P3,Nobody Known,1-0,", f"2,P1,P3,1-0,{next_year}-06-01", "2,P4,P99,1-0,")
    messages = refusal(sheet(*games, more="date"))
    assert sorted(message.split(":")[0] for message in messages) == [f"1.csv, line {line}" for line in (2, 3, 4, 5)]
    assert any("line 4: A result is dated" in message for message in messages)


def test_a_fault_in_one_file_stores_none(four):
    refusal(sheet("1,P1,P2,1-0"), sheet("1,P3,P3,1-0", name="Other"))
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        (sheet("1,P1,P2,1-0", name=""), "does not name"),
        (sheet("1,P1,P2,1-0", start=""), "no first day"),
        (sheet("1,P1,P2,1-0", end="2125-01-10"), "Check the year"),
        (sheet("1,P1,P9,1-0"), "No player has the id P9"),
    ],
)
def test_nothing_is_invented(four, report, cause):
    assert cause in refusal(report, create_players=True)[0]


def test_an_arbiter_cannot_import(four):
    refusal(sheet("1,P1,P2,1-0"), by=replace(OFFICER, is_officer=False))


def test_a_newcomer_in_two_tournaments_is_registered_once(four):
    later = sheet("1,NOVAK Eva,P2,1-0", start="2025-01-20")
    load(sheet("1,Eva Novak,P1,1-0"), later, create_players=True)
    assert Entry.objects.filter(player=Player.objects.get(name="Eva Novak")).count() == 2
    assert Player.objects.count() == 5


def test_newcomers_of_one_name_and_different_ids_stay_apart(four):
    files = [sheet(f"1,Eva Novak,P1,1-0,{id}", name=f"Cup {id}", more="white_id") for id in ("701", "702")]
    load(*files, create_players=True)
    assert sorted(Player.objects.filter(name="Eva Novak").values_list("national_id", flat=True)) == ["701", "702"]


def test_a_namesake_is_asked_about_in_each_tournament(registry, four):
    other = registry.player(1500, name="Anker, Rolf")
    files = sheet("1,Rolf Anker,P2,1-0"), sheet("1,Rolf Anker,P3,1-0", name="Juniors")
    first, second = refusal(*files, create_players=True)
    assert "Anker, Rolf (P1); Anker, Rolf (P5)" in first
    assert second.startswith("2.csv, line 2")
    load(*files, choices={(0, 0): four[0].pk, (1, 0): other.pk})
    assert stored_games() == ["1,P1,P2,1-0", "1,P5,P3,1-0"]


def test_a_choice_is_remembered_for_the_next_report(four):
    def report(start):
        return sheet("1,Ida Holm,P1,1-0,P2", start=start, more="white_id")

    assert "belongs to a player of another name" in refusal(report("2025-01-10"))[0]
    load(report("2025-01-10"), choices={(0, 0): four[1].pk})
    load(report("2025-01-20"))
    assert stored_games() == ["1,P2,P1,1-0"] * 2


def test_a_new_player_never_takes_anothers_id(four):
    load(sheet("1,Ida Holm,P1,1-0,P2", more="white_id"), choices={(0, 0): "member"})
    assert Player.objects.get(name="Ida Holm").national_id != "P2"


def test_two_rows_made_one_player_cannot_play_in_one_round(four):
    report = sheet("1,P1,P2,1-0", "1,Someone Else,P3,1-0")
    assert "two games of round 1" in refusal(report, choices={(0, 0): four[0].pk, (0, 2): four[0].pk})[0]


def test_overruling_a_sure_match_in_one_section_leaves_the_other(four):
    load(sheet("1,Rolf Anker,P2,1-0", name="Juniors"), sheet("1,Rolf Anker,P3,1-0"), choices={(0, 0): "member"})
    assert Entry.objects.filter(player__name="Rolf Anker").get().tournament.name == "Juniors"
    assert stored_games()[1] == "1,P1,P3,1-0"


def test_two_spellings_of_a_newcomer_are_pointed_out(four):
    plan = load(sheet("1,Eva Novak,P1,1-0", "2,Novak Eva,P2,1-0"), create_players=True)
    assert "are taken for two new players" in plan.warnings[0]


def test_a_reports_rating_is_used_only_if_adopted(registry, four):
    games = ("1,P1,Eva Novak,1-0,1950,1800", "1,P2,P3,1/2-1/2,1800,")
    plan = load(sheet(*games, more=RATINGS), create_players=True)
    assert plan.warnings == []
    assert registry.live()[four[0]] == 1800
    load(sheet(*games, start="2025-01-20", more=RATINGS), adopt_ratings=True)
    assert registry.live()[four[0]] == 1810


def test_a_foreigner_plays_as_a_guest_and_is_on_no_list(registry, four, settings):
    settings.FEDERATION_CODE = "NOR"
    games = ("1,P1,Eva Novak,1-0,1800,CZE,300100", "1,P2,P3,1/2-1/2,,,")
    report = sheet(*games, more="black_rating,black_federation,black_fide_id")
    load(report, create_players=True)
    assert Player.objects.filter(name="Eva Novak", is_guest=True, fide_id=300100).exists()
    assert registry.publish() == dict(zip(four, [1810, 1800, 1800, 1800], strict=True))


def test_numbers_too_short_for_fide_are_taken_as_national_ids(four):
    plan = load(sheet("1,Eva Novak,P1,1-0,4711", more="white_fide_id"), create_players=True)
    assert Player.objects.filter(national_id="4711", fide_id=None).exists()
    assert "holds national ids" in plan.warnings[0]


def test_the_officer_is_told_when_no_game_will_count(four):
    assert "none of its players has a rating" in load(sheet("1,Eva Novak,Jan Lis,1-0"), create_players=True).warnings[0]
    assert "kept as history" in load(sheet("1,P1,P2,1-0", start="2024-06-01")).warnings[0]


def test_the_rate_of_play_is_the_time_controls_unless_the_officer_says_otherwise(four):
    load(sheet("1,P1,P2,1-0,15+10", more="time_control"))
    load(sheet("1,P3,P4,1-0,15+10", more="time_control"), rate=Rate.STANDARD)
    assert list(Tournament.objects.order_by("pk").values_list("rate", "minutes")) == [(1, 25), (0, None)]


def test_a_report_that_missed_its_third_list_needs_the_officers_leave(registry, four):
    registry.publish("2025-03")
    load(sheet("1,P3,P4,1/2-1/2"))
    registry.publish("2025-04")
    assert "missed its third list, April 2025" in refusal(sheet("1,P1,P2,1-0"))[0]
    load(sheet("1,P1,P2,1-0"), late=True)
    assert registry.publish("2025-05")[four[0]] == 1810
    assert registry.ratings("2025-04")[four[0]] == 1800


def test_a_tournament_that_was_left_out_corrects_the_list_it_should_have_made(registry, four):
    registry.publish("2025-06")
    refusal(sheet("1,P1,P2,1-0"), left_out=True)
    correct(lambda by: load(sheet("1,P1,P2,1-0"), left_out=True, by=by), OFFICER.because("Overlooked"))
    assert [registry.ratings(month)[four[0]] for month in ("2025-01", "2025-02", "2025-06")] == [1800, 1810, 1810]


def test_more_tournaments_take_no_more_queries(registry, four):
    def queries(days):
        files = [sheet("1,P1,P2,1-0", "1,P3,P4,0-1", start=f"2025-01-{day:02}") for day in days]
        with CaptureQueriesContext(connection) as captured:
            load(*files)
        return len(captured)

    queries([1])
    assert queries([2]) == queries(range(3, 25))
