"""A game is rated once, under whatever title it comes again, and games that only look alike are still taken."""

import pytest

from elobook.operations.tournaments import doubles
from elobook.operations.tournaments.approval import approve, reinstate, withdraw
from elobook.operations.tournaments.doubles import keep_apart, stored_doubles, years_to_search
from ledger.writing import Refused
from ratings.changes.amend import correct
from tests.elobook.operations.reports.sheets import load, refusal, sheet
from tests.registry import OFFICER
from tournaments.models import Game, Status, Tournament
from tournaments.rates import Rate

QUAD = ["1,P1,P2,1-0", "1,P3,P4,0-1", "2,P2,P3,1/2-1/2", "2,P4,P1,0-1", "3,P1,P3,1-0", "3,P2,P4,1-0"]
RETURNS = ["4,P2,P1,0-1", "4,P4,P3,1-0", "5,P3,P2,1/2-1/2", "5,P1,P4,1-0", "6,P3,P1,0-1", "6,P4,P2,0-1"]
YEARS = range(2025, 2026)
NEXT_WEEK = "2025-01-17"


def drawn(games):
    return [game.rpartition(",")[0] + ",D-D" for game in games]


@pytest.mark.parametrize(
    ("stored", "again", "options"),
    [
        (QUAD, sheet(*QUAD), {}),
        (QUAD, sheet(*RETURNS[:4], name="Other colours", start="2025-01-05", end="2025-01-10"), {}),
        (QUAD[:3], sheet(*QUAD, *RETURNS, name="Winter Open 2025"), {}),
        (QUAD, sheet(*QUAD, start=NEXT_WEEK), {}),
        (QUAD[:4], sheet(*QUAD), {"rate": Rate.RAPID}),
        ((QUAD + RETURNS)[:10], sheet(*(QUAD + RETURNS)[:9], *drawn(RETURNS[3:4]), start=NEXT_WEEK), {}),
    ],
)
def test_the_same_games_are_stopped_and_linked_unless_overruled(four, stored, again, options):
    key = load(sheet(*stored)).sections[0].tournament.pk
    [message] = refusal(again, **options)
    assert f"tournament {key}" in message
    load(again, allow_duplicate=True, **options)
    assert Tournament.objects.count() == 2


@pytest.mark.parametrize(
    ("other", "options", "warnings"),
    [
        (sheet(*QUAD[:5], *drawn(QUAD[5:]), start=NEXT_WEEK), {}, 0),
        (sheet(*RETURNS, start=NEXT_WEEK), {}, 0),
        (sheet(*QUAD[:5], *drawn(QUAD[5:]), name="Evening"), {"rate": Rate.BLITZ}, 0),
        (sheet(*QUAD[:3], *drawn(QUAD[3:]), name="Half the same"), {}, 3),
        (sheet(*QUAD[:2], name="Under three"), {}, 2),
        (sheet("1,P1,P2,1-0", "2,P1,P2,1-0", "3,P1,P2,1-0", name="One accounts for one"), {}, 1),
        (sheet(*QUAD[:2]), {"rate": Rate.RAPID}, 2),
    ],
)
def test_other_games_pass_and_each_like_one_of_those_days_is_named(four, other, options, warnings):
    load(sheet(*QUAD))
    told = load(other, **options).warnings
    assert (Tournament.objects.count(), len(told)) == (2, warnings)
    assert all("line 2: Anker, Rolf – Berg, Ida 1-0 (round 1) is like a game" in first for first in told[:1])


@pytest.mark.parametrize("files", [[QUAD + RETURNS], [QUAD, RETURNS]])
def test_a_double_round_robin_may_end_alike_in_both_cycles(four, files):
    for games in files:
        load(sheet(*games))
    assert Tournament.objects.get().games.count() == 12


def test_a_duplicate_is_found_within_one_import_even_among_newcomers(db):
    games = [f"{number},Eva Novak,Jan Lis,1-0" for number in (1, 2, 3)]
    [message] = refusal(sheet(*games), sheet(*games, name="Copy"), create_players=True)
    assert message.startswith("2.csv, line 2: “Copy” is a duplicate")


def test_one_sheet_may_hold_two_events_of_a_day_with_like_results(four):
    load(sheet(*QUAD) + sheet(*RETURNS, name="Second").partition(b"\n")[2])
    assert Game.objects.count() == 12


def test_a_file_of_rounds_that_came_under_their_own_titles_is_stopped(four):
    load(sheet(*QUAD[:2], name="Round 1"), sheet(*QUAD[2:4], name="Round 2"))
    assert "is a duplicate" in refusal(sheet(*QUAD))[0]


def test_a_longer_file_does_not_add_rounds_that_came_under_another_title(four):
    load(sheet(*QUAD[:2]), sheet(*QUAD[2:], name="Second day"))
    assert "already in “Second day”" in refusal(sheet(*QUAD))[0]


def test_the_same_tournament_takes_the_longer_files_name_and_rate_of_play(four):
    load(sheet(*QUAD[:4]), rate=Rate.RAPID)
    load(sheet(*QUAD, name="Winter Open 2025"), rate=Rate.STANDARD, same_tournament=True)
    stored = Tournament.objects.get()
    assert (stored.name, stored.rate, stored.games.count()) == ("Winter Open 2025", Rate.STANDARD, 6)


def test_a_replacement_with_corrected_days_is_found_by_its_games(four):
    load(sheet(*QUAD))
    correct(lambda by: load(sheet(*QUAD, start=NEXT_WEEK), replace=True, by=by), OFFICER.because("Wrong days"))
    assert str(Tournament.objects.get().start) == NEXT_WEEK


def found():
    return [(one.copy.tournament.name, len(one.games), one.is_whole) for one in stored_doubles(YEARS)[0]]


def test_stored_doubles_are_found_whole_tournaments_first(four):
    load(sheet(*QUAD[:4], name="Short"))
    load(sheet(*QUAD, name="Long"), allow_duplicate=True)
    load(sheet(*RETURNS, name="Next week", start=NEXT_WEEK))
    load(sheet(RETURNS[0], name="Spelt otherwise", start=NEXT_WEEK))
    load(
        sheet(
            ",P1,P2,1-0,",
            ",P1,P2,1-0,2025-02-03",
            ",P1,P2,1-0,2025-02-20",
            name="Ladder",
            start="2025-02-01",
            end="2025-02-25",
            more="date",
        )
    )
    assert found() == [("Short", 4, True), ("Ladder", 1, False), ("Spelt otherwise", 1, False)]


def test_games_kept_apart_are_listed_again_only_when_there_are_more(four):
    load(sheet(*QUAD))
    load(sheet(*QUAD[:2], name="Other"))
    keep_apart(*stored_doubles(YEARS)[0][0].keys, 2, OFFICER)
    assert found() == []
    load(sheet(*QUAD[:3], name="Other"), allow_duplicate=True)
    assert found() == [("Other", 3, True)]


def test_a_large_registry_is_searched_some_years_at_a_time(four, monkeypatch):
    load(*(sheet(*QUAD[:2], start=f"{year}-01-10") for year in range(2021, 2026)))
    monkeypatch.setattr(doubles, "MOST_GAMES", 6)
    assert [years_to_search(year) for year in (2026, 2023)] == [(range(2023, 2027), True), (range(2021, 2024), False)]


def test_a_withdrawn_tournament_whose_games_came_again_is_reinstated_only_if_they_are_others(four):
    first = load(sheet(*QUAD)).sections[0].tournament
    withdraw(first, OFFICER)
    load(sheet(*QUAD, name="Again"))
    with pytest.raises(Refused, match="stored in “Again” too"):
        reinstate(first, OFFICER)
    reinstate(first, OFFICER, allow_duplicate=True)
    assert found() == [("Again", 6, True)]


def test_a_like_game_is_named_by_its_players_where_the_sheet_has_ids(four):
    load(sheet(*QUAD))
    [warning] = load(sheet("1,P1,Ida Berg,1-0", name="Other")).warnings
    assert "Anker, Rolf – Ida Berg 1-0 (round 1) is like a game in “Winter Open”" in warning


def test_a_typed_tournament_whose_games_are_stored_is_approved_only_if_they_are_others(registry, four):
    load(sheet(*QUAD))
    typed = registry.tournament(status=Status.IN_PROGRESS)
    for white, black in ((0, 1), (0, 2), (1, 3)):
        registry.play(four[white], four[black], "1-0", typed)
    with pytest.raises(Refused, match="Its games are stored in “Winter Open” too"):
        approve(typed, OFFICER)
    approve(typed, OFFICER, allow_duplicate=True)
    assert typed.status == Status.APPROVED
