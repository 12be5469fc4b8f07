import datetime
import random

import pytest

from elobook.operations.lists.archive import remove_archived
from elobook.operations.lists.run import BadList
from elobook.queries.careers.history import history, rating_on
from elobook.queries.careers.profiles import profile
from elobook.queries.editions import all_lists, find_list
from elobook.queries.lists.rows import Filters, list_page
from elobook.queries.moment import reading
from ledger.writing import Refused
from players.models import Player
from ratings.models import ARCHIVE, CURRENT, Edition, Standing
from ratings.rules.months import parse_month
from ratings.verify import verify
from tests.elobook.operations.lists.sheets import take, warnings
from tests.registry import OFFICER
from tournaments.rates import Rate

pytestmark = pytest.mark.django_db


def archive(month, rows):
    """Rows are {id: (rating, games, inactive)}."""
    lines = [
        f" / {key};Player{key}, Test;{rating};{games};{inactive}" for key, (rating, games, inactive) in rows.items()
    ]
    return take("id;name;rating;games;inactive" + "".join(lines), month, archive=True)


def printed(month, edition=None):
    with reading() as moment:
        found = find_list(moment, Rate.STANDARD, month, edition)
        rows = list_page(moment, found, Filters(inactive="include")).rows
    assert (found.status, found.rated_players) == ("archived", len(rows))
    return {row.id: (row.rating, row.games, row.inactive, row.change) for row in rows}


def test_only_what_changed_from_one_list_to_the_next_is_stored():
    rows = {str(key): (1500 + key, 0, False) for key in range(1, 51)}
    archive("2010-01", rows)
    del rows["2"]
    archive("2010-07", rows | {"1": (1600, 7, False)})
    assert Standing.objects.count() == 52
    july = printed("2010-07")
    assert (july["1"], july["3"], "2" in july) == ((1600, 7, False, 99), (1503, 0, False, 0), False)
    assert printed("2010-01")["1"] == (1501, 0, False, None)
    with reading() as moment:
        assert [point.rating for point in history(moment, Player.objects.get(national_id="1"))] == [1501, 1600]


def test_a_list_imported_again_gives_a_new_edition_only_if_it_differs():
    archive("2010-01", {"1": (1500, 3, False)})
    assert not archive("2010-01", {"1": (1500, 3, False)}).changes_something
    assert Edition.objects.count() == 1
    archive("2010-01", {"1": (1510, 3, False)})
    assert [printed("2010-01", edition)["1"][0] for edition in (1, 2)] == [1500, 1510]


def remove(month):
    remove_archived(parse_month(month), None, OFFICER)


@pytest.mark.parametrize("seed", range(6))
def test_lists_imported_replaced_and_removed_in_any_order_read_as_they_were_last_given(seed):
    chance, given, editions = random.Random(seed), {}, {}
    for _step in range(14):
        month = f"2010-0{chance.randint(1, 5)}"
        if given.get(month) and seed and chance.random() < 0.6:
            given[month] = {}
            remove(month)
        else:
            given[month] = {
                str(key): (chance.choice([1500, 1500, 1600]), chance.choice([0, 0, 4]), chance.random() < 0.2)
                for key in range(1, 7)
                if key == 1 or chance.random() < 0.7
            }
            archive(month, given[month])
        last = {}
        for month, rows in sorted(given.items()):
            due = {key: (*row, row[0] - last[key][0] if key in last else None) for key, row in rows.items()}
            assert printed(month) == due
            editions.setdefault((month, Edition.objects.filter(month=parse_month(month)).count()), due)
            last = rows or last
    assert {edition: printed(*edition) for edition in editions} == editions
    before, needed = {}, 0
    for _month, rows in sorted(given.items()):
        needed += len(before.keys() - rows.keys())
        needed += sum(row[1] > 0 or row[::2] != before.get(key, ())[::2] for key, row in rows.items())
        before = rows
    assert Standing.objects.filter(revision_to=CURRENT).count() == needed
    assert verify() == []


def test_a_removed_list_leaves_the_history_and_the_peak_and_frees_its_month(registry):
    archive("2010-01", {"1": (1500, 0, False)})
    archive("2025-01", {"1": (2400, 0, False)})
    remove("2025-01")
    with pytest.raises(Refused, match="no such list of January 2025"):
        remove("2025-01")
    take("id;name;rating / 1;Player1, Test;1800", "2025-01")
    registry.publish("2025-01")
    player = Player.objects.get()
    with reading() as moment:
        assert [(point.rating, point.revised) for point in history(moment, player)] == [(1500, None), (1800, None)]
        assert profile(moment, player).ratings.standard.peak == 1800
        assert [each.rated_players for each in all_lists(moment, Rate.STANDARD)] == [1, 1]
    assert verify() == []


def test_the_list_before_a_removed_one_is_in_force_again():
    archive("2010-01", {"1": (1500, 0, False)})
    archive("2010-07", {"1": (2400, 0, False)})
    remove("2010-07")
    with reading() as moment:
        assert rating_on(moment, Player.objects.get(), Rate.STANDARD, datetime.date(2010, 8, 1)).rating == 1500


def test_a_wrong_file_is_not_given_out_as_what_was_first_published():
    archive("2010-01", {"1": (2400, 0, False), "2": (2300, 0, False)})
    assert warnings(archive("2010-01", {"1": (1500, 0, False)})) == [
        "list.csv: This takes the place of the archived list of January 2010, Standard."
    ]
    right, stranger = Player.objects.order_by("national_id")
    with reading() as moment:
        assert rating_on(moment, right, Rate.STANDARD, datetime.date(2010, 2, 1)).first_published == 1500
        assert history(moment, stranger) == []


def test_removing_the_last_list_lets_the_events_of_its_time_be_rated(registry):
    archive("2024-12", {"1": (1500, 0, False)})
    white, black = registry.player(), registry.player()
    event = registry.tournament("2024-03-10", players=[registry.player()])
    for player in (white, black):
        registry.enter(event, player, adopted_rating=1800)
    registry.play(white, black, "1-0", event)
    registry.play(white, event.entries.earliest("pk").player, "1-0", event)
    assert registry.live() == {}
    remove("2024-12")
    # Both play on a seed, with K 40.
    assert registry.live() == {white: 1820, black: 1780}


def test_the_archive_ends_before_the_opening_list_whichever_comes_first(registry):
    archive("2024-12", {"1": (1500, 0, False)})
    with pytest.raises(BadList, match="The archive runs to December 2024"):
        take("id;name;rating / 1;Player1, Test;1800", "2024-12")
    take("id;name;rating / 1;Player1, Test;1800", "2025-01")
    with pytest.raises(BadList, match="opens with the list of January 2025"):
        archive("2025-01", {"1": (1500, 0, False)})
    assert list(registry.publish("2025-01").values()) == [1800]
    archive("2024-06", {"1": (1450, 0, False)})
    assert printed("2024-12")["1"] == (1500, 0, False, 50)


def test_without_opening_ratings_an_old_event_does_not_open_the_lists_inside_the_archive(registry):
    archive("2024-12", {"1": (1500, 0, False)})
    registry.play(registry.player(), registry.player(), "1-0", registry.tournament("2024-03-10"))
    registry.publish("2025-01")
    assert {edition.month for edition in Edition.objects.filter(series__lt=ARCHIVE)} == {parse_month("2025-01")}


def test_an_old_list_changes_no_member():
    take("id;name;club / 1;Hansen, Anna Marie;Rook Club")
    take("id;name;club;rating / 1;Hansen, Anna;Knight Club;1500", "2010-01", archive=True)
    assert list(Player.objects.values_list("name", "memberships__club__name")) == [("Hansen, Anna Marie", "Rook Club")]
