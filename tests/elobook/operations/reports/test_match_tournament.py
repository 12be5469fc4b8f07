import datetime
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elobook.operations.reports.diff_games import Pairing, replacing
from ledger.models import AuditEntry
from ratings.changes.amend import correct
from ratings.verify import verify
from tests.elobook.operations.reports.sheets import load, refusal, sheet, stored_games
from tests.registry import OFFICER
from tournaments.models import Game, Status, Tournament
from tournaments.rates import Rate

ROUND_1, ROUND_2 = ["1,P1,P2,1-0", "1,P3,P4,0-1"], ["2,P2,P3,1/2-1/2", "2,P4,P1,0-1"]


def replace_with(report, **options):
    return correct(lambda by: load(report, replace=True, by=by, **options), OFFICER.because("Wrong results"))


@pytest.mark.parametrize(
    "again",
    [
        sheet(*ROUND_1, *ROUND_2),
        sheet(*ROUND_2, *ROUND_1, name="Another title").replace(b"\n", b"\r\n"),
        sheet("7,P2,P1,0-1", "7,P4,P3,1-0", "8,P1,P4,1-0", "8,P2,P3,1-0", start="2025-01-05", end="2025-01-10"),
    ],
)
def test_the_same_games_again_are_stopped_and_linked_unless_overruled(four, again):
    key = load(sheet(*ROUND_1, *ROUND_2)).sections[0].tournament.pk
    [message] = refusal(again)
    assert f"tournament {key}" in message
    load(again, allow_duplicate=True)
    assert Tournament.objects.count() == 2


@pytest.mark.parametrize(
    "other",
    [
        sheet(*ROUND_1, start="2025-01-11"),
        sheet(*ROUND_1, "2,P2,P3,1-0", "2,P4,P1,1-0", name="Half the same"),
        sheet("1,P1,P2,1-0", "2,P1,P2,1-0", "3,P1,P2,1-0", name="One stored game accounts for one"),
    ],
)
def test_other_dates_or_no_more_than_half_the_games_make_no_duplicate(four, other):
    load(sheet(*ROUND_1, *ROUND_2))
    load(other)
    assert Tournament.objects.count() == 2


def test_a_duplicate_is_found_within_one_import_even_among_newcomers(db):
    games = ("1,Eva Novak,Jan Lis,1-0",)
    [message] = refusal(sheet(*games), sheet(*games, name="Copy"), create_players=True)
    assert message.startswith("2.csv, line 2: “Copy” is a duplicate")


def test_a_seasons_file_that_holds_a_stored_round_is_warned_of(four):
    load(sheet(*(f"{number},P1,P2,1-0" for number in range(1, 6)), name="First day"))
    plan = load(sheet(*(f"{number},P1,P2,1-0" for number in range(1, 12)), name="Season", end="2025-01-30"))
    assert "has 5 games that read the same" in plan.warnings[0]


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


def test_a_longer_file_does_not_add_a_round_that_came_under_another_title(four):
    load(sheet(*ROUND_1), sheet(*ROUND_2, name="Round 2"))
    assert "already in “Round 2”" in refusal(sheet(*ROUND_1, *ROUND_2))[0]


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
        st.sampled_from([None, 0, 1, 2, 5]),
    ),
    max_size=8,
)


@settings(max_examples=200)
@given(games, games)
def test_replacing_turns_any_games_into_any_others_and_leaves_the_common_ones_alone(stored, reported):
    changes = replacing(*([Pairing(at, *game) for at, game in enumerate(side)] for side in (stored, reported)))
    gone = Counter(game[1:] for game in changes.removed + [old for old, _ in changes.altered])
    come = Counter(game[1:] for game in changes.added + [new for _, new in changes.altered])
    assert (gone, come) == (Counter(stored) - Counter(reported), Counter(reported) - Counter(stored))
