import datetime
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elobook.operations.lists.run import BadList
from elobook.operations.players.merge import merge
from ledger.models import AuditEntry
from players.models import Award, Licence, Player
from ratings.changes.amend import correct
from tests.elobook.operations.lists.sheets import take, warnings
from tests.registry import OFFICER

pytestmark = pytest.mark.django_db

ANKER, BERG, DAHL = "1;Anker, Rolf", "2;Berg, Ola", "3;Dahl, Eva"
DATED = "id;name;licence_from;licence_until"


def complete(day, *rows, head="id;name", **options):
    return take(" / ".join([head, *rows]), complete=True, as_of=datetime.date.fromisoformat(day), **options)


def licences():
    return [f"{one.player.national_id}: {one}" for one in Licence.objects.order_by("player", "pk")]


def awards():
    return [(one.name, str(one.first_day), str(one.last_day)) for one in Award.objects.order_by("player", "pk")]


def test_a_file_that_says_nothing_of_licences_stores_none():
    take(f"{DATED} / {ANKER};;")
    assert licences() == []


def test_licences_come_with_their_days_and_a_new_season_is_a_new_licence():
    take(f"{DATED} / {ANKER};01.09.2024;31.08.2025 / {BERG};;31.08.2025 / {DAHL};01.09.2024;")
    take(f"{DATED} / {ANKER};2025-11-01;2026-08-31 / {BERG};;2026-08-31 / {DAHL};;")
    assert licences() == [
        "1: 2024-09-01 – 2025-08-31",
        "1: 2025-11-01 – 2026-08-31",
        "2: … – 2026-08-31",
        "3: 2024-09-01 – …",
    ]


def test_a_last_day_ends_a_licence_that_had_none_and_an_empty_cell_keeps_one():
    take(f"{DATED} / {ANKER};2024-09-01; / {BERG};2024-09-01;2025-08-31")
    take(f"{DATED} / {ANKER};2025-01-01;2025-08-31 / {BERG};2024-09-01;")
    assert licences() == ["1: 2024-09-01 – 2025-08-31", "2: 2024-09-01 – 2025-08-31"]


def test_who_is_not_in_a_complete_file_lapses_and_keeps_the_gap_on_coming_back():
    complete("2025-01-01", ANKER, BERG)
    plan = complete("2025-02-01", ANKER, DAHL)
    assert [player.name for player in plan.licences.lapsing_players] == ["Berg, Ola"]
    complete("2025-04-01", ANKER, BERG, DAHL)
    assert licences() == ["1: 2025-01-01 – …", "2: 2025-01-01 – 2025-01-31", "2: 2025-04-01 – …", "3: 2025-02-01 – …"]


def test_complete_files_that_give_only_last_days_keep_the_gap_too():
    anker, berg = f"{ANKER};;2025-08-31", f"{BERG};;2025-08-31"
    complete("2025-01-01", anker, berg, head=DATED)
    complete("2025-02-01", anker, head=DATED)
    complete("2025-04-01", anker, berg, head=DATED)
    complete("2025-05-01", f"{ANKER};;2026-08-31", berg, head=DATED)
    assert licences() == ["1: … – 2026-08-31", "2: … – 2025-01-31", "2: 2025-04-01 – 2025-08-31"]


def test_a_corrected_complete_file_of_the_same_day_leaves_no_trace_of_the_wrong_one():
    complete("2025-01-01", ANKER)
    complete("2025-02-01", BERG)
    complete("2025-02-01", ANKER)
    assert licences() == ["1: 2025-01-01 – 2025-01-31", "1: 2025-02-01 – …"]


def test_a_corrected_complete_file_gives_back_the_last_days_that_the_wrong_one_took():
    take(f"{DATED} / {ANKER};2024-09-01;2025-08-31 / {BERG};2025-02-01;2025-12-31 / {DAHL};2024-09-01;")
    for _twice in range(2):
        complete("2025-02-01", DAHL)
        complete("2025-02-01", ANKER, BERG, DAHL)
        assert licences() == [
            "1: 2024-09-01 – 2025-01-31",
            "1: 2025-02-01 – 2025-08-31",
            "2: 2025-02-01 – 2025-12-31",
            "3: 2024-09-01 – …",
        ]


def test_who_comes_back_on_a_later_day_has_a_new_licence():
    take(f"{DATED} / {ANKER};2024-09-01;2025-08-31")
    complete("2025-02-01", BERG)
    complete("2025-10-01", ANKER, BERG)
    assert licences() == ["1: 2024-09-01 – 2025-01-31", "1: 2025-10-01 – …", "2: 2025-02-01 – …"]


def test_a_complete_file_leaves_a_rows_own_days_and_licences_of_later_days():
    take(f"{DATED} / {BERG};2025-09-01; / {DAHL};2025-09-01;")
    complete("2025-02-01", f"{ANKER};;2024-12-31", f"{BERG};;", head=DATED)
    assert licences() == ["2: 2025-09-01 – …", "2: 2025-02-01 – 2025-08-31", "3: 2025-09-01 – …", "1: … – 2024-12-31"]


def test_a_row_under_a_merged_id_keeps_the_player_licensed():
    complete("2025-01-01", ANKER, BERG)
    correct(partial(merge, *Player.objects.order_by("pk")), OFFICER.because("One person"))
    assert not complete("2025-02-01", BERG).licences


@pytest.mark.parametrize("is_complete", [True, False])
def test_the_same_file_twice_changes_nothing(is_complete):
    sheet = (
        f"{DATED};title;national_title_until;club;club_code;club_since / {ANKER};;2025-08-31;NM;;Rooks;7;2020-01-01"
        f" / {BERG};2024-09-01;;КМС;2026-01-01;;7; / {DAHL};;;;;;8;"
    )
    take(sheet, complete=is_complete)
    entries = AuditEntry.objects.count()
    assert not take(sheet, complete=is_complete).changes_something
    assert AuditEntry.objects.count() == entries


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([f"{BERG};;paid"], "line 2: “paid” is not a date"),
        ([f"{BERG};2025-09-01;2025-08-31"], "line 2: The last day, 2025-08-31, is before the first day, 2025-09-01"),
        ([f"{BERG};01/09/2025;"], "line 2: “01/09/2025” could be 2025-01-09 or 2025-09-01"),
        ([], "would end every licence"),
    ],
)
def test_a_bad_file_ends_no_licence(rows, message):
    complete("2025-01-01", ANKER)
    with pytest.raises(BadList, match=message):
        complete("2025-02-01", *rows, head=DATED)
    assert (licences(), Player.objects.count()) == (["1: 2025-01-01 – …"], 1)


@pytest.mark.parametrize("day", ["0001-01-01", "2205-01-01"])
def test_a_slip_in_the_files_year_is_refused(day):
    with pytest.raises(BadList, match=f"cannot be as of {day}"):
        complete(day, ANKER)


def test_a_past_list_cannot_be_complete():
    with pytest.raises(BadList, match="says nothing of licences"):
        complete("2025-02-01", f"{ANKER};1800", head="id;name;rating", month="2020-01", archive=True)


def test_the_queries_do_not_grow_with_those_who_come_and_go():
    def queries(day, numbers):
        with CaptureQueriesContext(connection) as made:
            complete(day, *(f"{number};Player {number}" for number in numbers))
        return len(made)

    complete("2025-01-01", *(f"{number};Player {number}" for number in range(1, 81)))
    queries("2025-02-01", range(1, 41))
    assert queries("2025-03-01", range(3, 43)) == queries("2025-04-01", range(41, 81))


def test_national_titles_are_told_from_fides_in_one_column():
    plan = take("id;name;звание / 1;Aa, A;ММ / 2;Bb, B;КМС / 3;Cc, C;I / 4;Dd, D;II / 5;Ee, E;1 юн. / 6;Ff, F;б/р")
    assert list(Player.objects.order_by("pk").values_list("title", "awards__name")) == [
        ("IM", None),
        *(("", name) for name in ("КМС", "I", "II", "1 юн.", None)),
    ]
    assert warnings(plan) == []


def test_a_further_title_counts_from_the_files_day_and_one_that_expired_stays_so():
    take(f"id;name;разряд;разряд до / {ANKER};1 разряд;31.12.2024")
    take(f"id;name;разряд / {ANKER};1 разряд")
    take(f"id;name;разряд / {ANKER};КМС", as_of=datetime.date(2025, 3, 1))
    take(f"id;name;разряд;разряд до / {ANKER};кмс;01.03.2028")
    assert awards() == [("1 разряд", "None", "2024-12-31"), ("КМС", "2025-03-01", "2028-03-01")]
