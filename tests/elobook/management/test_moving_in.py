import pytest
from django.core.management import CommandError, call_command

from ledger.models import Position
from players.models import Player
from ratings.models import Edition, FideRating, HouseRules, Standing
from tests.elobook.operations.lists.test_fide import single_list

pytestmark = pytest.mark.django_db

OPENING = "id;name;rating;k / 1;Anker, Rolf;1800;20 / 2;Berg, Ola;1200;15"


@pytest.fixture
def file(tmp_path):
    def write(text, name="list.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.replace(" / ", "\n").encode())
        return str(tmp_path / name)

    return write


def test_a_dry_run_says_what_would_change_and_a_repeat_writes_nothing(file, capsys):
    call_command("import_list", file(OPENING), "--month=2025-01", "--dry-run")
    said = capsys.readouterr()
    assert "Ratings under the floor of 1400: 1" in said.out
    assert "line 3: Berg, Ola has K 15 in the file, but the list will print K 20" in said.err
    assert not Player.objects.exists()
    call_command("import_list", file(OPENING), "--month=2025-01", "--floor=1000")
    counter = Position.read().counter
    call_command("import_list", file(OPENING), "--month=2025-01")
    assert (Position.read().counter, HouseRules.objects.get().floor) == (counter, 1000)


def test_a_floor_adopted_with_old_ratings_brings_the_ks_of_house_rules(file, capsys):
    # FIDE's rapid lists of that time had a floor of 1000 and K 20 for all.
    call_command(
        "import_list", file("id;name;rating;k / 1;Berg, Ola;550;40"), "--month=2022-01", "--rate=rapid", "--floor=600"
    )
    said = capsys.readouterr()
    assert "Ratings under the floor of 600: 1" in said.out
    assert said.err == ""


def test_a_query_stops_the_import_until_it_is_answered(file):
    call_command("import_list", file(OPENING))
    with pytest.raises(CommandError, match="--answer"):
        call_command("import_list", file("id;name / 2;Zorn, Petra"))
    call_command("import_list", file("id;name / 2;Zorn, Petra"), "--answer", "2=same")
    assert Player.objects.get(national_id="2").name == "Zorn, Petra"


def test_a_change_to_a_published_list_needs_a_reason(file, registry, capsys):
    call_command("import_list", file(OPENING), "--month=2025-01")
    registry.publish("2025-01")
    corrected = ("import_list", file(OPENING.replace("1800", "1850")), "--month=2025-01")
    with pytest.raises(CommandError, match="--reason"):
        call_command(*corrected)
    call_command(*corrected, "--dry-run")
    assert "1800 -> 1850" in capsys.readouterr().out
    assert max(registry.ratings("2025-01").values()) == 1800
    call_command(*corrected, "--reason=Mistyped")
    assert max(registry.ratings("2025-01").values()) == 1850


def test_several_past_lists_go_in_oldest_first_and_all_or_none(file):
    files = [file(OPENING, f"list-{month}.csv") for month in ("2019-07", "2018-01", "2019-01")]
    with pytest.raises(CommandError, match=r"list-2020-01\.csv, line 2"):
        call_command("import_list", *files, file("name;rating / Anker;x", "list-2020-01.csv"), "--archive")
    assert not Edition.objects.exists()
    call_command("import_list", *files, "--archive")
    assert (Edition.objects.count(), Standing.objects.count()) == (3, 2)


def test_a_past_list_is_removed_by_month_and_a_dry_run_only_says_so(file, capsys):
    call_command("import_list", file(OPENING, "list-2019-07.csv"), "--archive")
    removal = ("import_list", "--archive", "--remove", "--month=2019-07")
    for words, fault in (((file(OPENING), *removal[1:]), "no file"), ((*removal[1:], "--rate=blitz"), "no such list")):
        with pytest.raises(CommandError, match=fault):
            call_command("import_list", *words)
    call_command(*removal, "--dry-run")
    assert "Archived ratings removed, Standard July 2019: 2" in capsys.readouterr().out
    assert Edition.objects.count() == 1
    call_command(*removal)
    assert list(Edition.objects.order_by("number").values_list("rated_players", flat=True)) == [2, 0]


def test_opening_ratings_come_from_fides_list_for_one_federation(file, registry):
    data = single_list((1500001, "Anker, Rolf", "FM", 2311), (1500002, "Lund, Kai", "", 1700))
    call_command("import_list", file(data.replace(b"NOR", b"SWE", 1)), "--month=2025-01", "--federation=nor")
    assert {player.fide_id: rating for player, rating in registry.live().items()} == {1500002: 1700}
    call_command("import_fide", file(data), "--rate=rapid", "--dry-run")
    assert not FideRating.objects.exists()
    call_command("import_fide", file(data), "--rate=rapid")
    assert FideRating.objects.get().rapid == 1700


def test_house_rules_and_games_abroad_by_command(file, registry, capsys):
    player = registry.player(1800)
    call_command("house_rules", "2025-01", "--k-normal=30", "--dry-run")
    assert not HouseRules.objects.exists()
    call_command("house_rules", "2025-01", "--k-normal=30")
    games = file("opponent;federation;rating;result / Rossi, Ugo;ITA;1800;1")
    trip = ("import_abroad", "P1", games, "--name=Island Open", "--start=2025-01-10", "--end=2025-01-12")
    call_command(*trip, "--dry-run")
    assert "+15.00" in capsys.readouterr().out
    assert registry.live() == {player: 1800}
    call_command(*trip)
    assert registry.live() == {player: 1815}
    call_command("house_rules", "2025-01", "--drop")
    assert registry.live() == {player: 1810}
