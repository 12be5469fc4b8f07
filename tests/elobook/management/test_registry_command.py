import pytest

from tests.processes import Installation


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reset_account", "olga"], "or make one with `elobook migrate`."),
        (["restore", "missing.zip"], "missing.zip: No such file or directory."),
        (["start", "--port", "eighty"], "--port: give a number from 1 to 65535"),
    ],
)
def test_what_a_user_can_put_right_ends_as_a_message_and_status_1(tmp_path, arguments, message):
    ended = Installation(tmp_path).run(*arguments)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr.strip().endswith(message)
    assert "Traceback" not in ended.stderr


def test_a_database_that_cannot_be_read_is_named_as_the_cause(tmp_path):
    (tmp_path / "registry.sqlite3").write_text("something else" * 100)
    ended = Installation(tmp_path).run("reset_account", "olga")
    assert (ended.returncode, ended.stderr) == (1, "The database cannot be used: file is not a database\n")


@pytest.mark.parametrize("words", ["help", "verify", "backup copy.zip", "start --help", "check_report games.csv"])
def test_no_command_but_three_makes_a_registry(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.csv").write_text("tournament,date,white,black,result\nCup,2025-01-05,Anker,Berg,1-0\n")
    ended = Installation(tmp_path / "data").run(*words.split())
    assert ("There is no registry" in ended.stderr) == bool(ended.returncode) == words.startswith(("verify", "backup"))
    assert [path.name for path in tmp_path.iterdir()] == ["games.csv"]
