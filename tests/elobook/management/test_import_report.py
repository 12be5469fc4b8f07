from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.elobook.operations.reports.sheets import sheet, stored_games
from tournaments.models import Tournament


@pytest.fixture
def run(tmp_path, registry):
    for _ in range(3):
        registry.player(1800, k=20)

    def import_report(data, *arguments):
        (path := tmp_path / "open.csv").write_bytes(data)
        call_command("import_report", str(path), *arguments, stdout=(output := StringIO()), stderr=StringIO())
        return output.getvalue()

    return import_report


def test_options_give_what_a_file_lacks(run):
    games = b"white,black,result\nP1,P2,1-0\n"
    with pytest.raises(CommandError, match="--name, --start and --end"):
        run(games)
    run(games, "--name", "Club night", "--start", "2025-01-10", "--end", "2025-01-11", "--rate", "Blitz")
    assert Tournament.objects.filter(name="Club night", start="2025-01-10", end="2025-01-11", rate=2).exists()


def test_a_broadcast_goes_by_its_first_event_unless_it_is_named(run):
    games = "".join(f'[Event "Round {n}"]\n[White "Eva Novak"]\n[Black "Jan Lis"]\n[Result "1-0"]\n\n' for n in (1, 2))
    arguments = (games.encode(), "--start", "2025-01-10", "--end", "2025-01-10", "--create-players", "--dry-run")
    assert "\tRound 1\t" in run(*arguments)
    assert "\tMatch\t" in run(*arguments, "--name", "Match")


def test_a_dry_run_stores_nothing(run):
    assert "new players: 1" in run(sheet("1,P1,Eva Novak,1-0"), "--create-players", "--dry-run")
    assert not stored_games()


def test_a_replacement_needs_a_reason_and_prints_whose_ratings_change(run, registry):
    run(sheet("1,P1,P2,1-0", "2,P1,P3,1/2-1/2"))
    registry.publish()
    corrected = sheet("1,P1,P2,0-1", "2,P1,P3,1/2-1/2")
    with pytest.raises(CommandError, match="needs a reason"):
        run(corrected, "--replace")
    assert "(P1)\tstandard\t2025-02\t1810 -> 1790" in run(corrected, "--replace", "--dry-run")
    assert stored_games()[0] == "1,P1,P2,1-0"
    assert "changed: 1" in run(corrected, "--replace", "--reason", "Reversed")
    assert stored_games()[0] == "1,P1,P2,0-1"


@pytest.mark.parametrize("key", ["77", "9" * 30])
def test_an_unknown_tournament_cannot_be_replaced(run, key):
    with pytest.raises(CommandError, match="There is no tournament"):
        run(sheet("1,P1,P2,1-0"), "--replace", "--reason", "Why", "--tournament", key)


@pytest.mark.parametrize(("options", "rating"), [((), 1800), (("--no-confirm-time-control",), 1810)])
def test_games_too_fast_for_their_players_are_left_out_as_in_an_upload(run, registry, options, rating):
    """At 1800, a standard game needs 90 minutes."""
    run(sheet("1,P1,P2,1-0,60+0", "2,P2,P3,1/2-1/2,60+0", more="time_control"), *options)
    assert max(registry.publish().values()) == rating


@pytest.mark.parametrize(("options", "rating"), [((), 1810), (("--no-adopt-ratings",), 1800)])
def test_guests_play_on_the_reports_ratings_as_in_an_upload(run, registry, settings, options, rating):
    settings.FEDERATION_CODE = "NOR"
    report = sheet("1,P1,Eva Novak,1-0,1800,CZE", "1,P2,P3,1/2-1/2,,", more="black_rating,black_federation")
    run(report, "--create-players", *options)
    assert max(registry.publish().values()) == rating


def test_a_weight_outranks_the_files_and_changes_only_by_a_replacement(run):
    run(sheet("1,P1,P2,1-0,200", more="weight"), "--weight", "150")
    run(sheet("1,P1,P2,1-0,200", "2,P1,P3,1-0,200", more="weight"))
    run(sheet("1,P1,P2,0-1"), "--replace", "--reason", "Misread")
    assert Tournament.objects.get().weight == 150
    run(sheet("1,P1,P2,0-1,200", more="weight"), "--replace", "--reason", "A final")
    assert Tournament.objects.get().weight == 200
    with pytest.raises(CommandError, match="not a weight"):
        run(sheet("1,P1,P2,1-0"), "--weight", "1.5")
