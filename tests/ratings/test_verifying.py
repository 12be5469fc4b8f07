import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from ledger.database import execute, is_postgresql
from ledger.triggers import drop_triggers, install_triggers
from ratings.models import Standing
from ratings.verifying import verify
from tests.registry import RESULTS
from tournaments.models import Game


@pytest.fixture
def game(registry):
    game = registry.play(registry.player(2000, name="Anker, Rolf"), registry.player(2000), "1-0")
    registry.publish("2025-03")
    connection.check_constraints()  # PostgreSQL alters no table while checks on it are pending
    return game


def test_a_game_changed_behind_the_products_back_is_named(game, capsys):
    Game.objects.update(result=RESULTS["0-1"])
    with pytest.raises(CommandError):
        call_command("verify")
    assert "2025-02 standard, Anker, Rolf (P1): rating is 2010, but the facts give 1990." in capsys.readouterr().out


def test_an_unpublished_game_changed_behind_the_products_back_is_named(registry, game):
    later = registry.play(game.white, game.black, "1-0", registry.tournament("2025-03-10"))
    Game.objects.filter(pk=later.pk).update(result=RESULTS["0-1"])
    assert "live standard, Anker, Rolf (P1): rating is 2019, but the facts give 1999." in verify()


def test_a_result_slipped_in_is_named(game):
    Game.objects.create(tournament=game.tournament, round=2, white=game.black, black=game.white, result=RESULTS["1-0"])
    assert [game.tournament.name in fault for fault in verify()] == [True]


def test_missing_triggers_and_a_standing_cut_short_are_named(game):
    drop_triggers()
    assert any("guard_ratings_standing_update is missing" in fault for fault in verify())
    execute("UPDATE ratings_standing SET month_to = month_from + 1 WHERE rating = 2010")
    install_triggers()
    assert verify() == ["Anker, Rolf (P1): the standard ratings have a gap or an overlap."]


COLUMNS = ", ".join(field.column for field in Standing._meta.fields if not field.primary_key)


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE ratings_standing SET rating = 2800",
        "UPDATE ratings_standing SET id = id + 100",
        "UPDATE ratings_standing SET month_to = month_from + 1 WHERE rating = 2010",
        "UPDATE ratings_standing SET revision_to = 1",
        "DELETE FROM ratings_standing",
        f"INSERT INTO ratings_standing ({COLUMNS}) SELECT {COLUMNS.replace('series', '1')} FROM ratings_standing",
        "UPDATE ratings_edition SET active_players = 9",
        "DELETE FROM ratings_edition",
        "UPDATE ratings_revision SET who = 'nobody'",
        "DELETE FROM ratings_revision",
        "replace",
    ],
)
def test_raw_sql_cannot_change_a_published_edition(game, sql):
    if sql == "replace":
        copy = f"SELECT id, {COLUMNS.replace('revision_from', '2')} FROM ratings_standing"
        sql = (
            "TRUNCATE ratings_standing" if is_postgresql() else f"REPLACE INTO ratings_standing (id, {COLUMNS}) {copy}"
        )
    with pytest.raises(DatabaseError, match="published edition cannot be changed"), transaction.atomic():
        execute(sql)
    assert verify() == []
