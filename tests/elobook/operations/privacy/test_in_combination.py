"""Merging, renaming, withholding and erasing, one after another."""

import datetime

import pytest

from elobook.operations.players.edit import change_player
from elobook.operations.players.merge import merge, unmerge
from elobook.operations.privacy.erase import erase
from elobook.operations.privacy.export import personal_data
from elobook.operations.privacy.withhold import withhold
from players.licences import save_dated
from players.matching.match import match_people
from players.matching.remembered import remember_choices
from players.matching.values import Person
from players.models import Award, Licence, Player
from players.register import Details
from ratings.changes.amend import correct
from ratings.models import FideHistory
from ratings.verify import verify
from tests.elobook.admin.players.test_privacy import traces_left


@pytest.fixture
def pair(registry):
    keep, drop = registry.player(1800, name="Ravenscroft, Eva"), registry.player(1700, name="Quillfeather, Eva")
    for player in (keep, drop):
        registry.play(player, registry.player(1800), "1-0")
    registry.publish()
    return keep, drop


@pytest.fixture
def do(registry):
    return lambda operation, *given: correct(lambda by: operation(*given, by), registry.by.because("Asked"))


def renamed(player, name):
    return Details.of(Player.objects.get(pk=player.pk))._replace(name=name)


def test_a_pick_made_while_two_were_one_is_forgotten_when_they_are_parted(registry, pair, do):
    keep, drop = pair
    earlier, meanwhile = Person("Ravenscrofft, Eva"), Person("Quilfeather, Eva", national_id="P2", birth_year=1990)
    remember_choices([(earlier, keep.pk)], registry.by)
    do(merge, keep, drop)
    remember_choices([(meanwhile, keep.pk)], registry.by)
    do(unmerge, drop)
    assert [match.player for match in match_people([earlier, meanwhile])] == [keep.pk, drop.pk]
    assert personal_data(keep)["remembered_choices"] == ["Ravenscrofft, Eva"]


def test_a_member_merged_into_her_old_guest_record_stays_on_the_list(registry, pair, do):
    guest, member = registry.player(is_guest=True), pair[1]
    rating = registry.ratings("2025-02")[member]
    do(merge, guest, member)
    assert registry.ratings("2025-02")[guest] == rating
    do(unmerge, member)
    assert (Player.objects.get(pk=guest.pk).is_guest, registry.ratings("2025-02")[member], verify()) == (
        True,
        rating,
        [],
    )


def test_a_guest_who_was_also_registered_by_a_slip_stays_a_guest(registry, do):
    guest = registry.player(is_guest=True)
    do(merge, guest, registry.player(national_id=""))
    assert Player.objects.get(pk=guest.pk).is_guest


def test_an_unmerge_keeps_a_later_rename_and_gives_the_other_name_back(pair, do):
    keep, drop = pair
    do(merge, keep, drop)
    do(change_player, keep, renamed(keep, "Holm, Eva"))
    do(unmerge, drop)
    rows = [Person(name, section=at) for at, name in enumerate(["Eva Holm", "Eva Ravenscroft", "Eva Quillfeather"])]
    assert [match.player for match in match_people(rows)] == [keep.pk, keep.pk, drop.pk]


@pytest.mark.parametrize("withheld", [0, 1])
def test_a_name_withheld_before_a_merge_is_in_no_edition_after_it_or_its_undoing(client, pair, do, withheld):
    def shown():
        urls = [f"/api/v1/lists/standard/2025-02/?edition={number}" for number in (1, 2)] + [
            "/players/P3/",
            "/players/P5/",
        ]
        pages = [client.get(url) for url in urls]
        assert {page.status_code for page in pages} == {200}
        return [player.name in "".join(page.text for page in pages) for player in pair]

    do(withhold, pair[withheld])
    do(merge, *pair)
    assert shown() == [False, False]
    do(unmerge, pair[1])
    assert shown() == [withheld != 0, withheld != 1]


def test_erasing_a_merged_record_erases_the_person_under_every_name(registry, pair, do):
    keep, drop = pair
    remember_choices([(Person("Kwilfeather, Eva"), drop.pk)], registry.by)
    registry.tournament(arbiter="Eva Kwilfeather", place="Eva Holmqvist's")
    do(change_player, drop, renamed(drop, "Holmqvist, Eva"))
    do(merge, keep, drop)
    do(withhold, keep)
    do(erase, drop.pk)
    assert (traces_left(["ravenscroft", "ilfeather", "illfeather", "holmqvist"]), verify()) == (set(), [])
    assert {record["name"] for record in personal_data(drop)["records"]} == {"Erased player"}


def test_licences_and_awards_follow_a_merge_and_its_undoing_into_the_export_and_go_with_an_erasure(registry, pair, do):
    def held(player):
        data = personal_data(player)
        return [one["last_day"] for one in data["licences"]], [one["name"] for one in data["awards"]]

    keep, drop = pair
    save_dated(Licence(player=drop, last_day=(last := datetime.date(2031, 5, 17))), registry.by)
    save_dated(Award(player=drop, name="Master of Sport"), registry.by)
    do(merge, keep, drop)
    assert held(keep) == ([last], ["Master of Sport"])
    do(unmerge, drop)
    assert (held(keep), held(drop)) == (([], []), ([last], ["Master of Sport"]))
    do(erase, drop.pk)
    assert traces_left(["2031-05-17", "master of sport"]) == set()


def test_fides_history_follows_the_fide_id_and_is_exported_and_erased(registry, do):
    keep, drop = registry.player(1800), registry.player(1700, fide_id=987654321)
    FideHistory.objects.create(player=drop, fide_id=987654321, month=24300, standard=1750)
    do(merge, keep, drop)
    assert FideHistory.objects.get().player == keep
    assert [point["standard"] for point in personal_data(keep)["fide_history"]] == [1750]
    do(unmerge, drop)
    assert FideHistory.objects.get().player == drop
    do(erase, drop.pk)
    assert traces_left(["987654321"]) == set()


def test_whatever_is_kept_on_a_player_has_been_given_its_place_in_merging_exporting_and_erasing():
    """A new table that points at players must be thought of in `merge`, `unmerge`, `personal_data` and `erase`."""
    own = {"Membership", "Licence", "Award", "FormerName", "Mention", "RememberedChoice", "Namesakes", "FideRating"}
    own |= {"FideHistory"}
    rated = {"OpeningRating", "Entry", "Game", "Standing", "Merge", "Player", "Submission", "Submission_players"}
    derived = {"NameKey", "Resemblance", "Live", "FormerLive"}
    relations = [one for one in Player._meta.get_fields(include_hidden=True) if not one.concrete]
    assert {one.related_model.__name__ for one in relations} <= own | rated | derived
