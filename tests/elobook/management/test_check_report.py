import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.elobook.formats.reports.samples import pair, row, trf


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "open.txt"
    path.write_bytes(trf(row(1, "Béart, Inès", "2 w 1", "0000 - H"), row(2, "Birch, Bob", "1 b 0")).encode())
    return path


def test_a_sound_report_is_summed_up(file, capsys):
    call_command("check_report", file)
    out, err = capsys.readouterr()
    assert "Players: 2; games: 1, of which played: 1; byes: 1" in out
    assert err == ""


def test_json_has_games_and_byes_apart(file, capsys):
    call_command("check_report", file, "--json")
    (tournament,) = json.loads(capsys.readouterr().out)["tournaments"]
    assert (tournament["name"], tournament["start"], tournament["place"]) == ("Spring Open", "2026-03-07", None)
    assert tournament["games"] == [
        {
            "round": 1,
            "date": None,
            "white": "Béart, Inès",
            "black": "Birch, Bob",
            "result": "1-0",
            "colours_known": True,
        }
    ]
    assert tournament["byes"] == [{"round": 2, "player": "Béart, Inès", "result": "H", "points": 0.5}]


def test_a_column_is_named_by_its_heading_or_number_and_json_says_what_each_was_taken_for(file, capsys):
    file.write_bytes("Eerste;Tweede;Punt;Datum\nSæther;Bøe;1;soon\n".encode("cp1252"))
    columns = ["Eerste=white", "2=black", "punt=score", "Datum=ignore"]
    call_command("check_report", file, "--json", "--encoding=cp1252", *(f"--column={one}" for one in columns))
    answer = json.loads(capsys.readouterr().out)
    assert [column["field"] for column in answer["columns"]] == ["white", "black", "result", "ignore"]
    assert (answer["encoding"], answer["tournaments"][0]["games"][0]["white"]) == ("cp1252", "Sæther")


def test_errors_fail_the_command_and_are_printed_with_their_lines(file, capsys):
    file.write_text(trf(*pair("2 w 1", "1 b 1")))
    with pytest.raises(CommandError, match="Errors: 1"):
        call_command("check_report", file)
    assert "Error: open.txt, line 4: Ash, Ann" in capsys.readouterr().err
    with pytest.raises(CommandError):
        call_command("check_report", file, "--json")
    assert [error["line"] for error in json.loads(capsys.readouterr().out)["errors"]] == [4]


def test_a_missing_file_is_an_error(tmp_path, capsys):
    with pytest.raises(CommandError):
        call_command("check_report", tmp_path / "absent.trf")
    assert "absent.trf: The file cannot be opened" in capsys.readouterr().err


@pytest.mark.parametrize(("options", "shown"), [([], rb"D\xe9fi"), (["--json"], rb"D\u00e9fi")])
def test_an_ascii_terminal_gets_the_codes_of_other_letters(file, options, shown):
    file.write_bytes(trf(*pair()).replace("Spring Open", "Défi").encode())
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    call_command("check_report", file, *options, stdout=terminal)
    assert shown in terminal.buffer.getvalue()


def test_a_code_page_is_named_with_names_as_they_were_read(tmp_path, capsys):
    (sheet := tmp_path / "games.csv").write_bytes(
        "white;black;result\nDvořák, Jiří;Šťastný, Aleš;1-0\n".encode("cp1250")
    )
    call_command("check_report", sheet)
    printed = "".join(capsys.readouterr())
    assert "Read as cp1250" in printed
    assert "Dvořák, Jiří; Šťastný, Aleš" in printed


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--column=Naam", "Naam=name"), ("--encoding=czech", "not an encoding"), ("--no-moves=12", "12=played")],
)
def test_a_choice_that_cannot_be_read_is_refused_with_an_example(file, option, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("check_report", file, option)
