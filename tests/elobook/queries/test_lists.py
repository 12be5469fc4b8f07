import datetime

import pytest

from elobook.operations.players.merge import merge
from elobook.queries.editions import all_lists, find_list
from elobook.queries.home import home
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.rows import list_page
from elobook.queries.moment import Moment
from elobook.queries.values import Missing, Unknown
from players.clubs import move_to_clubs
from players.models import Club, Player
from ratings.changes.amend import correct
from tests.reading import correct_result
from tournaments.rates import Rate


def page(name="current", edition=None, after=None, size=100, **filters):
    moment = Moment.now()
    return list_page(moment, find_list(moment, Rate.STANDARD, name, edition), Filters(**filters), after, size)


def ids(*args, **filters):
    return [row.id for row in page(*args, **filters).rows]


def test_rows_fall_by_rating_and_equal_ratings_share_a_rank(federation):
    assert [(row.rank, row.id, row.rating, row.games, row.change) for row in page().rows] == [
        (1, "P1", 1992, 2, -8),
        (2, "P2", 1890, 2, -10),
        (2, "P4", 1890, 0, 0),
        (4, "P3", 1818, 2, 18),
    ]


def test_nobody_has_a_change_on_the_opening_list(federation):
    assert [row.change for row in page("2025-01").rows] == [None] * 4


def test_filters_keep_the_rank_of_the_whole_list(federation):
    Club.objects.filter(name="Knight").update(region="East")
    assert [(row.rank, row.id) for row in page(club=federation.rook.pk).rows] == [(1, "P1"), (4, "P3")]
    assert ids(sex="F") == ["P1", "P4"]
    assert ids(region="East") == ["P2"]
    assert (ids(region="East", min_age=65), ids(region="East", max_age=15)) == (["P2"], [])
    assert (ids(min_age=65, sex="F"), ids("live", max_age=15)) == ([], ["P3"])
    assert (ids(max_age=15), ids(max_age=14), ids(min_age=65), ids(min_age=66)) == (["P3"], [], ["P2"], [])


@pytest.mark.parametrize("filters", [{"club": 999}, {"club": 2**40}, {"region": "Atlantis"}, {"edition": 2}])
def test_a_filter_that_names_nothing_is_refused_by_name(federation, filters):
    with pytest.raises(Unknown) as refusal:
        page(**filters)
    assert [refusal.value.parameter] == list(filters)


def test_a_list_shows_the_club_of_its_date(federation, registry):
    move_to_clubs({federation.anna.pk: "Knight"}, datetime.date(2025, 2, 1), registry.by)
    assert (page("2025-01").rows[0].club, page("2025-02").rows[0].club) == ("Rook", "Knight")


def test_twelve_lists_without_a_game_take_a_player_off_the_ranking(federation, registry):
    registry.publish("2026-01")
    assert ids("2025-12") == ["P1", "P2", "P4", "P3"]
    assert [(row.rank, row.inactive) for row in page("2026-01", inactive="include").rows] == [
        (1, False),
        (2, False),
        (None, True),
        (3, False),
    ]
    assert (ids("2026-01"), ids("2026-01", inactive="only")) == (["P1", "P2", "P3"], ["P4"])


def test_a_list_published_early_is_upcoming_until_its_date(federation, today):
    today("2025-01-31")
    standard = all_lists(Moment.now(), Rate.STANDARD)
    assert [(str(each.month), each.status) for each in standard] == [("2025-02", "upcoming"), ("2025-01", "current")]
    today("2025-02-01")
    assert [each.status for each in all_lists(Moment.now(), Rate.STANDARD)] == ["current", "past"]
    with pytest.raises(Missing):
        page("upcoming")


def test_the_live_list_lays_new_results_over_the_last_one(federation, registry):
    registry.play(federation.dora, federation.boris, "1-0", registry.tournament("2025-02-10"))
    assert [(row.rank, row.id, row.rating, row.games, row.change) for row in page("live").rows] == [
        (1, "P1", 1992, 0, 0),
        (2, "P4", 1900, 1, 10),
        (3, "P2", 1880, 1, -10),
        (4, "P3", 1818, 0, 0),
    ]
    assert ids("live", after=page("live", size=2).next) == ["P2", "P3"]


def test_paging_stays_on_its_edition_through_a_correction_and_a_publication(federation, registry, today):
    first = page(size=2)
    correct_result(registry, federation.upset, "1-0")
    registry.publish("2025-03")
    today("2025-03-02")
    rest = page(after=first.next)
    assert [(row.id, row.rating) for row in first.rows + rest.rows] == [
        ("P1", 1992),
        ("P2", 1890),
        ("P4", 1890),
        ("P3", 1818),
    ]
    assert rest.next is None


def test_revised_rows_say_when_why_and_what_was_first_published(federation, registry):
    registry.publish("2025-03")
    correct_result(registry, federation.upset, "1-0", "Reversed")
    correct_result(registry, federation.winter.games.get(round=2, black__isnull=False), "0-1", "Not a draw")
    for month in ("2025-02", "2025-03"):
        marks = {
            row.id: row.revised and (row.rating, row.revised.first_published, row.revised.reason)
            for row in page(month).rows
        }
        assert marks == {
            "P1": (2012, 1992, "Reversed"),
            "P2": (1900, 1890, "Not a draw"),
            "P3": (1788, 1818, "Not a draw"),
            "P4": None,
        }
    assert [(row.rating, row.revised) for row in page(edition=1).rows] == [
        (each, None) for each in (1992, 1890, 1890, 1818)
    ]


def test_a_withheld_player_keeps_the_row_but_neither_name_nor_fide_id(federation):
    Player.objects.filter(pk=federation.anna.pk).update(is_withheld=True)
    row = page().rows[0]
    assert (row.id, row.name, row.fide_id) == ("P1", "Name withheld", None)


def test_an_old_edition_withholds_a_record_merged_into_a_withheld_player(federation, registry):
    kept = registry.player(is_withheld=True)
    correct(lambda by: merge(kept, federation.anna, by), registry.by.because("One person"))
    assert [(row.id, row.name) for row in (page(edition=1).rows[0], page().rows[0])] == [
        ("P1", "Name withheld"),
        (kept.national_id, "Name withheld"),
    ]


def test_the_home_page_has_the_top_the_gains_and_the_next_list(federation, registry):
    registry.tournament("2025-02-14", "2025-02-16", name="Running")
    figures = home(Moment.now())
    assert (figures.top[0].id, [(row.id, row.change) for row in figures.gains]) == ("P1", [("P3", 18)])
    assert [each.name for each in figures.recent + figures.running] == ["Winter Open", "Running"]
    assert (str(figures.next_list), figures.closing_date) == ("2025-03", datetime.date(2025, 2, 26))


def test_an_empty_registry_has_an_empty_live_list_and_home_page(db):
    assert (page("live").rows, home(Moment.now()).list, all_lists(Moment.now())) == ([], None, [])
