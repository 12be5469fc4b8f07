import pytest

from players.models import Player
from tests.elobook.operations.reports.sheets import load, sheet

COLUMNS = "white_federation,black_federation,black_rating"


def enter(*games, more=COLUMNS):
    return "\n".join(load(sheet(*games, more=more), create_players=True, adopt_ratings=True).warnings)


def guests():
    return set(Player.objects.filter(is_guest=True).values_list("name", flat=True))


@pytest.mark.parametrize(("registered", "reported"), [("NOR", ""), ("", "NOR"), ("", "")])
def test_under_default_settings_a_foreigner_is_a_guest_and_on_no_list(registry, registered, reported):
    members = {registry.player(1800, federation=registered) for _ in range(3)}
    warnings = enter(f"1,P1,Eva Novak,1-0,{reported},CZE,1800", f"1,P2,P3,1-0,{reported},{reported},")
    assert "New guests, who will be on no list: 1 (Eva Novak, CZE)" in warnings
    assert registry.publish().keys() == members


def test_a_newcomer_of_the_members_federation_is_a_member_without_a_word(registry):
    registry.player(1800, federation="NOR")
    assert enter("1,P1,Ola Lund,1-0,,NOR,") == ""
    assert guests() == set()


def test_a_first_report_is_taken_to_be_of_most_of_its_players_federation(db):
    warnings = enter("1,Ola Lund,Eva Novak,1-0,NOR,CZE,1800", "1,Siri Berg,Tor Dahl,1-0,NOR,NOR,1800")
    assert guests() == {"Eva Novak"}
    assert "suggests that your federation is NOR" in warnings


def test_where_only_a_few_rows_state_a_federation_those_are_guests(db):
    enter("1,Ola Lund,Eva Novak,1-0,,CZE,1800", "1,Siri Berg,Tor Dahl,1-0,,,1800")
    assert guests() == {"Eva Novak"}


def test_a_first_report_of_no_one_federation_names_those_it_makes_members(db):
    assert "on your lists" in (warnings := enter("1,Ola Lund,Eva Novak,1-0,NOR,CZE,1800"))
    assert "2 (Ola Lund, NOR; Eva Novak, CZE)" in warnings


def test_a_foreigner_with_a_national_id_is_a_member_and_the_officer_is_told(registry, settings):
    settings.FEDERATION_CODE = "NOR"
    registry.player(1800)
    warnings = enter("1,P1,Eva Novak,1-0,CZE,4711", more="black_federation,black_fide_id")
    assert "New members of another federation: 1 (Eva Novak, CZE)" in warnings
    assert guests() == set()
