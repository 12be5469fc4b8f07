import pytest
from django.core.management import CommandError, call_command

from players.models import Player
from tests.reading import correct_result, federation, today  # noqa: F401

pytestmark = pytest.mark.usefixtures("federation")


@pytest.fixture
def export(capsysbinary):
    def run(*arguments):
        call_command("export_list", *arguments)
        return capsysbinary.readouterr().out.decode("utf-8-sig").splitlines()

    return run


def test_a_list_comes_as_csv_with_its_inactive_players(export, registry):
    registry.publish("2026-01")
    header, *rows = export("2026-01")
    assert header.startswith("rank,id,name,rating,k,games,change,inactive")
    assert rows[2].startswith(',"P4","Dahl, Dora",1890,20,0,0,true')
    assert len(rows) == 4


def test_a_rate_with_nobody_rated_gives_the_header_alone(export):
    assert len(export("2025-02", "--rate", "blitz")) == 1


def test_an_earlier_edition_reads_as_it_did(export, registry, request):
    first = export("2025-02")
    correct_result(registry, request.getfixturevalue("federation").upset, "1-0")
    assert export("2025-02", "--edition", "1") == first != export("2025-02")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_name_like_a_formula_comes_back_unchanged_through_import(tmp_path, kind):
    anna = Player.objects.filter(national_id="P1")
    anna.update(name="=SUM(A1), Anna")
    call_command("export_list", "current", "--format", kind, "--output", str(file := tmp_path / f"list.{kind}"))
    assert b'"=SUM' not in file.read_bytes()
    anna.update(name="Sum A1, Anna")
    call_command("import_list", str(file))
    assert anna.get().name == "=SUM(A1), Anna"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2031-01"], "No list has been published for January 2031"),
        (["2025-02", "--edition", "2"], "no edition 2"),
        (["March"], "such as 2026-03"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_the_file_alone(tmp_path, arguments, cause):
    (file := tmp_path / "list.csv").write_text("kept")
    with pytest.raises(CommandError, match=cause):
        call_command("export_list", *arguments, "--output", str(file))
    assert file.read_text() == "kept"
