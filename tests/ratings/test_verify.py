import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import change_game
from ledger.database import execute, is_postgresql
from ledger.triggers import drop_triggers, install_triggers
from ratings.changes.amend import correct
from ratings.models import Standing
from ratings.verify import verify
from tests.registry import OFFICER, RESULTS
from tournaments.games import Pairing
from tournaments.models import Game
from tournaments.results import Result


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


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE tournaments_game SET date = '2025-02-10' WHERE round = 1",
        "UPDATE tournaments_game SET date = '2025-01-30' WHERE round = 3",
        "UPDATE tournaments_game SET date = NULL WHERE round = 3",
        "UPDATE tournaments_game SET round = 9 WHERE round = 1",
        "UPDATE tournaments_game SET result = NULL WHERE round = 4",
        "UPDATE tournaments_game SET white_id = black_id, black_id = white_id WHERE round = 1",
        "UPDATE tournaments_game SET black_id = (SELECT MAX(id) FROM players_player) WHERE round = 1",
        "DELETE FROM tournaments_game WHERE round = 1",
        "DELETE FROM tournaments_game WHERE round = 4",
        "UPDATE tournaments_entry SET adopted_rating = 1901 WHERE adopted_rating = 1900",
        "UPDATE tournaments_event SET month = month + 1",
        "UPDATE tournaments_event SET is_approved = FALSE",
        "UPDATE tournaments_tournament SET rate = 1",
        "UPDATE tournaments_tournament SET start = '2025-01-09'",
        "UPDATE players_player SET birth_year = 2012",
        "UPDATE players_player SET left_on = '2025-01-31'",
        "UPDATE ratings_openingrating SET rating = 2001",
        "UPDATE ratings_live SET rating = 2001",
    ],
)
def test_each_kind_of_fact_changed_behind_the_products_back_is_noticed(registry, sql):
    anna, bo, guest = registry.player(2000), registry.player(2000), registry.player(is_guest=True)
    short, league = registry.tournament(), registry.tournament("2025-01-01", "2025-06-30")
    registry.enter(short, guest, adopted_rating=1900)
    registry.play(anna, bo, "1-0", short, round=1), registry.play(anna, guest, "1-0", short, round=2)
    for number, date, result in ((3, "2025-01-20", "1-0"), (4, "2025-02-20", "+-"), (5, "2025-03-20", "1-0")):
        registry.play(anna, bo, result, league, round=number, date=date)
    registry.publish("2025-03")
    assert verify() == []
    execute(sql)
    assert verify() != []


@pytest.mark.parametrize(
    "sql",
    ["UPDATE ratings_standing SET rating = 2011 WHERE {}", "DELETE FROM ratings_standing WHERE {}"],
)
def test_a_superseded_edition_changed_behind_the_products_back_is_named(game, sql):
    seen = Pairing.of(game)
    board = Board(seen._replace(result=Result.DRAW), game.pk, seen)
    correct(lambda by: change_game(game.tournament, board, by), OFFICER.because("Checked"))
    assert verify() == []
    connection.check_constraints()
    drop_triggers()
    execute(sql.format("rating = 2010"))
    connection.check_constraints()
    install_triggers()
    assert [fault.split(":")[0] for fault in verify()] == ["2025-02 standard, edition 1", "2025-03 standard, edition 1"]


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
