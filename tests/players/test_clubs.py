from datetime import date

import pytest

from ledger.models import AuditEntry
from ledger.writing import Refused
from players import clubs
from players.clubs import main_clubs, move_to_clubs, save_club, save_membership
from players.models import Club, Membership

MAY, JUNE, JULY = (date(2024, month, 1) for month in (5, 6, 7))


def history(player):
    return set(player.memberships.values_list("club__name", "start", "end"))


def test_a_move_ends_the_old_membership_on_the_day_the_new_one_starts(add, by):
    player = add("Anker, Rolf")
    move_to_clubs({player.pk: "North"}, None, by)
    move_to_clubs({player.pk: "South"}, JUNE, by)
    assert history(player) == {("North", None, JUNE), ("South", JUNE, None)}
    for day, club in ((date(2024, 5, 31), "North"), (JUNE, "South")):
        assert main_clubs([player.pk], day)[player.pk].name == club


def test_the_same_club_in_other_letters_changes_nothing(add, by):
    player = add("Anker, Rolf")
    move_to_clubs({player.pk: "Ладья"}, MAY, by)
    entries = AuditEntry.objects.count()
    move_to_clubs({player.pk: " ЛАДЬЯ "}, JUNE, by)
    assert (Club.objects.count(), AuditEntry.objects.count()) == (1, entries)
    with pytest.raises(Refused):
        save_club(Club(name="ладья"), by)


def test_moves_out_of_order_on_one_day_and_to_no_club_never_overlap(add, by):
    player = add("Anker, Rolf")
    for club, day in (("South", JULY), ("West", MAY), ("North", MAY), ("", JUNE)):
        move_to_clubs({player.pk: club}, None, by, {player.pk: day})
    assert history(player) == {("North", MAY, JUNE), ("South", JULY, None)}


@pytest.mark.parametrize("day", [MAY, JULY])
def test_the_same_club_with_another_day_corrects_the_day_of_the_move(add, by, day):
    player = add("Anker, Rolf")
    move_to_clubs({player.pk: "North"}, None, by)
    move_to_clubs({player.pk: "South"}, JUNE, by)
    assert clubs.change_club(player, Club.objects.get(name="South"), day, by).start == day
    assert history(player) == {("North", None, day), ("South", day, None)}


def test_leaving_when_there_is_no_club_is_refused(add, by):
    with pytest.raises(Refused, match="none to leave"):
        clubs.change_club(add("Anker, Rolf"), None, MAY, by)


def test_two_clubs_cannot_share_a_code(by):
    save_club(Club(name="North", code="303"), by)
    with pytest.raises(Refused, match="North has the code 303"):
        save_club(Club(name="South", code=" 303"), by)


def test_a_second_main_club_is_refused_but_a_second_club_is_not(add, by):
    player, club = add("Anker, Rolf"), Club(name="South")
    save_club(club, by)
    move_to_clubs({player.pk: "North"}, None, by, {player.pk: JUNE})
    membership = Membership(player=player, club=club, start=MAY, end=JULY)
    with pytest.raises(Refused, match="North"):
        save_membership(membership, by)
    membership.is_main = False
    save_membership(membership, by)
    with pytest.raises(Refused, match="members"):
        clubs.delete_club(club, by)
    clubs.delete_membership(membership, by)
    clubs.delete_club(club, by)
    assert sorted(AuditEntry.objects.filter(action="delete").values_list("kind", flat=True)) == ["club", "membership"]
